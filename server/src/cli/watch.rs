//! `check --watch`: runs again whenever a level or a configuration is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use babalint_core::{CONFIG_NAME, FileKind, Workspace};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Exit, output};
use crate::disk;

/// The game saves a level as several files, and editors save in several steps.
const SETTLE: Duration = Duration::from_millis(120);

/// Ends only with an error, or when the process is interrupted.
pub fn run(paths: &[PathBuf], check: impl Fn() -> Result<Exit>) -> Result<Exit> {
    ensure!(paths.iter().all(|path| path != Path::new("-")), "--watch cannot watch standard input");
    let paths = paths
        .iter()
        .map(|path| path.canonicalize().with_context(|| format!("cannot find {}", path.display())));
    let paths = paths.collect::<Result<Vec<_>>>()?;
    let working_folder = std::env::current_dir().context("cannot find the working folder")?;
    let (sender, events) = mpsc::channel();
    loop {
        // A watch and a working folder both stay with a folder that has been replaced, as by
        // `git checkout`, so each run takes them anew. While it is gone, the check says so.
        let _watcher = watch(&paths, sender.clone())?;
        _ = std::env::set_current_dir(&working_folder);
        output::clear_terminal()?;
        // A configuration that is broken now may be mended by the next save.
        match check() {
            Ok(Exit::Interrupted) => return Ok(Exit::Interrupted),
            Ok(_) => {}
            Err(error) => output::complain(&format!("{error:#}")),
        }
        output::note("Watching for changes; Ctrl-C stops.\n");
        events.recv()?;
        while events.recv_timeout(SETTLE).is_ok() {}
    }
}

/// Sends a message for each change that matters, until the watcher is dropped.
fn watch(paths: &[PathBuf], changes: mpsc::Sender<()>) -> Result<RecommendedWatcher> {
    let named = paths.to_vec();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Ok(event) = event else { return };
        let is_change =
            !event.kind.is_access() && event.paths.iter().any(|path| matters(path, &named));
        if is_change || event.need_rescan() {
            _ = changes.send(());
        }
    })?;
    for path in paths {
        // From the top down, so that a folder which appears meanwhile is noticed by its parent.
        for folder in folders_above(path).into_iter().rev() {
            // One that may not be listed is no reason to leave the levels unwatched.
            let result = watcher.watch(folder, RecursiveMode::NonRecursive);
            if path.is_file() && path.parent() == Some(folder) {
                result.with_context(|| format!("cannot watch {}", folder.display()))?;
            }
        }
    }
    for folder in paths.iter().filter(|path| path.is_dir()) {
        match watcher.watch(folder, RecursiveMode::Recursive) {
            Err(error) if !is_gone(&error) => {
                return Err(error).with_context(|| format!("cannot watch {}", folder.display()));
            }
            _ => {}
        }
    }
    Ok(watcher)
}

/// Whether a folder was removed while its watch was being set, which its parent's watch then tells.
fn is_gone(error: &notify::Error) -> bool {
    match &error.kind {
        notify::ErrorKind::PathNotFound => true,
        notify::ErrorKind::Io(cause) => cause.kind() == std::io::ErrorKind::NotFound,
        _ => false,
    }
}

/// The folders in which a path may be replaced, or its configuration saved, from the nearest upwards.
fn folders_above(path: &Path) -> Vec<&Path> {
    let repository = disk::repository_of(path);
    let mut folders = Vec::new();
    let mut has_existing_parent = false;
    for folder in path.ancestors().skip(1) {
        let is_in_repository = repository.is_some_and(|root| folder.starts_with(root));
        if !has_existing_parent || is_in_repository || folder.join(CONFIG_NAME).exists() {
            folders.push(folder);
        }
        has_existing_parent |= folder.is_dir();
    }
    folders
}

fn matters(changed: &Path, paths: &[PathBuf]) -> bool {
    let level = Workspace::level_file(changed);
    let is_hidden =
        changed.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let may_hold_levels = FileKind::of(&level).is_walked()
        || changed.extension().is_some_and(|it| it == "png")
        || changed.extension().is_none() && !is_hidden && !changed.is_file();
    changed.ends_with(CONFIG_NAME)
        || paths.iter().any(|path| path.starts_with(changed))
        || paths.iter().any(|path| *path == level || changed.starts_with(path) && may_hold_levels)
}
