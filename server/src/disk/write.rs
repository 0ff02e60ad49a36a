//! Writes files so that a crash or a full disk leaves the old content whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use babalint_core::{Document, Files, GameFiles, Workspace};
use tempfile::NamedTempFile;

use super::Disk;

/// A file's new content, written in full beside it.
struct Staged {
    new: NamedTempFile,
    target: PathBuf,
}

fn cannot_write(path: &Path) -> impl FnOnce() -> String {
    move || format!("cannot write {}", path.display())
}

fn saved_meanwhile(path: &Path) -> String {
    let name = path.display();
    format!("{name} was saved while babalint worked on it, and is left as it is; run this again")
}

/// Replaces a file, or creates it. A symbolic link stays a link, and the file keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    // A pipe or a device, such as /dev/null, is written to and never replaced.
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes).with_context(cannot_write(path));
    }
    stage(path, bytes).and_then(Staged::commit).with_context(cannot_write(path))
}

/// The same for a file that held `old` when it was read, or was not there. If it has been saved
/// since, it is left alone.
pub fn update(path: &Path, old: &[u8], new: &[u8]) -> Result<()> {
    let staged = stage(path, new).with_context(cannot_write(path))?;
    ensure!(fs::read(path).unwrap_or_default() == old, saved_meanwhile(path));
    staged.commit().with_context(cannot_write(path))
}

/// Gives a document a new text.
pub fn save(document: &Document, text: &str) -> Result<()> {
    update(&document.text_path(), &document.encode(document.text()), &document.encode(text))
}

/// The files of a level of the game's editor as they are now. One that is not there is empty.
pub fn read_pair(level: &Path) -> Result<GameFiles> {
    let read = |path: PathBuf| {
        if !path.is_file() {
            return Ok(Vec::new());
        }
        Disk.read(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let (board, description) = (read(level.into())?, read(level.with_extension("ld"))?);
    Ok(GameFiles::new(board, description, read(Workspace::text_file(level))?))
}

/// Writes a level of the game's editor whose files were `old` when they were read. If it has been
/// saved since, it is left alone. Nothing is replaced until all its files are written in full, and
/// the `.ld`, which fits the old board too, goes first.
pub fn replace_pair(level: &Path, old: &GameFiles, files: &GameFiles) -> Result<()> {
    let paths = [level.with_extension("ld"), level.into(), Workspace::text_file(level)];
    let contents = [Some(&files.description), Some(&files.board), files.sidecar.as_ref()];
    let mut staged = Vec::new();
    for (path, bytes) in paths.iter().zip(contents) {
        let old = fs::read(path).ok();
        if let Some(bytes) = bytes.filter(|new| old.as_ref() != Some(new)) {
            staged.push((path, old, stage(path, bytes).with_context(cannot_write(path))?));
        }
    }
    ensure!(read_pair(level)? == *old, saved_meanwhile(level));
    let mut done: Vec<(&PathBuf, Option<Vec<u8>>)> = Vec::new();
    for (path, old, file) in staged {
        if let Err(cause) = file.commit() {
            for (path, old) in done.into_iter().rev() {
                _ = old.map_or_else(|| Ok(fs::remove_file(path)?), |old| replace(path, &old));
            }
            return Err(cause).with_context(cannot_write(path));
        }
        done.push((path, old));
    }
    Ok(())
}

impl Staged {
    /// On Windows, `tempfile`'s own `persist` fails while any program has the target open.
    fn commit(self) -> io::Result<()> {
        let path = self.new.into_temp_path().keep().map_err(|failure| failure.error)?;
        fs::rename(&path, &self.target).inspect_err(|_| _ = fs::remove_file(&path))
    }
}

pub fn create_folder_of(file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot create the folder {}", folder.display()))
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is no ordinary file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".babalint-");
    // A new file gets what the umask allows, not a temporary file's private mode.
    #[cfg(unix)]
    if old.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut new = builder.tempfile_in(target.parent().unwrap_or(&target))?;
    new.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        // Only a privileged user can give a file away; anyone else already owns the result.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    Ok(Staged { new, target })
}

#[test]
fn a_file_that_was_saved_meanwhile_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.baba");
    fs::write(&path, "saved since").unwrap();
    assert!(
        update(&path, b"as it was read", b"formatted")
            .unwrap_err()
            .to_string()
            .contains("was saved while")
    );
    assert_eq!(fs::read(&path).unwrap(), b"saved since");
}

#[test]
fn a_file_that_another_program_has_open_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.baba");
    fs::write(&path, "old").unwrap();
    let reader = fs::File::open(&path).unwrap();
    replace(&path, b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(io::read_to_string(reader).unwrap(), "old");
}

#[test]
fn a_replacement_that_fails_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.baba");
    let staged = stage(&path, b"new").unwrap();
    fs::create_dir(&path).unwrap();
    assert!(staged.commit().is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
