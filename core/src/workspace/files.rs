//! Where a workspace gets its bytes.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// Some files: a disk, or a map from paths to bytes.
pub trait Files: Send + Sync {
    /// A file's bytes. It may stop one byte past [`crate::limits::FILE_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Whether an ordinary file has this path.
    fn is_file(&self, path: &Path) -> bool;

    /// The names of what is in a folder. Only the lints of a pack ask.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }

    /// The one spelling of a folder's path, whose ancestors are the folders above it.
    fn resolve(&self, folder: &Path) -> PathBuf {
        folder.to_owned()
    }
}

impl Files for BTreeMap<PathBuf, Vec<u8>> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn is_file(&self, path: &Path) -> bool {
        self.contains_key(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let from_folder = self.range(folder.to_owned()..).map(|(path, _)| path);
        let below = from_folder.take_while(|path| path.starts_with(folder));
        let inside = below.filter(|path| path.parent() == Some(folder));
        inside.filter_map(|path| Some(path.file_name()?.to_str()?.into())).collect()
    }
}
