//! Reads files from the disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use babalint_core::{Document, Files, Workspace, limits};

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_limited(File::open(path)?)
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries =
            std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into()).collect()
    }

    fn resolve(&self, folder: &Path) -> PathBuf {
        let folder = Path::new(".").join(folder);
        folder.canonicalize().or_else(|_| std::path::absolute(folder)).unwrap_or_default()
    }
}

/// Reads at most one byte more than a level may have, so that no file can exhaust memory.
fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8 << 10);
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// How a file came to be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Named outright: it is read, or refused with the reason.
    Named,
    /// Met in a folder: it is passed over unless it shows itself to be a level.
    Walked,
    StandardInput,
    /// A `.l` that is not there, though its `.ld` or its sidecar is. It is no level, but it may be
    /// the cause of a finding in those.
    Missing,
    /// A part of a folder that could not be listed, and why.
    Unlisted(String),
}

/// One file that may hold levels.
#[derive(Clone)]
pub struct LevelFile {
    pub path: PathBuf,
    pub origin: Origin,
}

impl LevelFile {
    /// Nothing for a walked file that is no level.
    pub fn open(&self, workspace: &Workspace) -> Option<Document> {
        let bytes = match &self.origin {
            Origin::Missing => return None,
            Origin::Unlisted(cause) => Err(io::Error::other(cause.clone())),
            Origin::StandardInput => read_limited(io::stdin().lock()),
            Origin::Named | Origin::Walked => Disk.read(&self.path),
        };
        let document = workspace.open_bytes(&self.path, bytes);
        (document.is_level() || self.origin != Origin::Walked).then_some(document)
    }
}
