//! Names files as GitHub does: from the root of their repository.

use std::path::{Path, PathBuf};

use babalint_core::Files;

use super::Disk;

/// The nearest folder with a `.git`, from this one upwards.
pub fn repository_of(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|it| it.join(".git").exists())
}

/// The path from the root of the working folder's repository, or else of the file's own. Where there
/// is neither, it is from the job's workspace or the working folder. A file outside them all has its
/// absolute path.
pub fn path_in_repository(path: &Path) -> PathBuf {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return path.to_owned();
    };
    if path == Path::new("-") {
        return path.to_owned();
    }
    let folder = Disk.resolve(folder);
    let here = Disk.resolve(Path::new(""));
    // Without git, the checkout action unpacks an archive there.
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map(|it| Disk.resolve(it.as_ref()));
    let roots = [repository_of(&here), repository_of(&folder), workspace.as_deref(), Some(&here)];
    for root in roots.into_iter().flatten() {
        if let Ok(inside) = folder.strip_prefix(root) {
            return inside.join(name);
        }
    }
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
