//! Lists the files under a folder that may hold levels.

use std::path::Path;
use std::sync::Arc;

use babalint_core::{FileKind, Workspace};
use ignore::WalkBuilder;

use super::{LevelFile, Origin};

/// Sorted by path. Ignore files and `exclude` are respected, hidden files are left out, and
/// links to folders are not followed, so a link to a parent cannot make the walk endless.
pub fn walk(folder: &Path, workspace: &Arc<Workspace>) -> Vec<LevelFile> {
    let filter = workspace.clone();
    let walker = WalkBuilder::new(folder)
        .require_git(false)
        .filter_entry(move |entry| !filter.excludes(entry.path()))
        .build();
    let mut files = Vec::new();
    for entry in walker {
        match entry {
            Ok(entry) if FileKind::of(entry.path()).is_walked() => {
                let Some(kind) = entry.file_type() else { continue };
                // A dangling link is reported; a pipe or a device would block the read.
                let is_file = || entry.path().metadata().map_or(true, |target| target.is_file());
                if kind.is_file() || kind.is_symlink() && is_file() {
                    files.push((entry.into_path(), Origin::Walked));
                }
            }
            Ok(entry) if workspace.is_stray_sidecar(entry.path()) => {
                let level = Workspace::level_file(entry.path());
                // A dangling link of that name is met on its own.
                if !workspace.excludes(&level) && !level.is_symlink() {
                    files.push((level, Origin::Missing));
                }
            }
            Err(ignore::Error::WithPath { path, err }) if err.is_io() => {
                files.push((path, Origin::Unlisted(err.to_string())));
            }
            _ => {}
        }
    }
    if folder == Path::new(".") {
        files
            .iter_mut()
            .for_each(|(path, _)| *path = path.strip_prefix(".").unwrap_or(path).into());
    }
    files.sort_unstable_by(|(one, _), (other, _)| one.as_os_str().cmp(other.as_os_str()));
    files.into_iter().map(|(path, origin)| LevelFile { path, origin }).collect()
}
