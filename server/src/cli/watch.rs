//! `check --watch`: runs again whenever a level or a configuration is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use babalint_core::{CONFIG_NAME, FileKind, Workspace};
use notify::{Event, RecursiveMode, Watcher};

use super::{Exit, output};

/// The game saves a level as several files, and editors save in several steps.
const SETTLE: Duration = Duration::from_millis(120);

/// Ends only with an error, or when the process is interrupted.
pub fn run(paths: &[PathBuf], check: impl Fn() -> Result<Exit>) -> Result<Exit> {
    ensure!(paths.iter().all(|path| path != Path::new("-")), "--watch cannot watch standard input");
    let paths = paths
        .iter()
        .map(|path| path.canonicalize().with_context(|| format!("cannot find {}", path.display())));
    let paths = paths.collect::<Result<Vec<_>>>()?;
    let (sender, events) = mpsc::channel();
    let named = paths.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|it| {
            !it.kind.is_access() && it.paths.iter().any(|path| matters(path, &named))
        }) {
            _ = sender.send(());
        }
    })?;
    // A file is replaced when it is saved, so its folder is watched, as is a configuration's.
    let above = paths.iter().flat_map(|path| {
        let folders = path.ancestors().enumerate().skip(1);
        folders.filter(|(steps, it)| *steps == 1 && path.is_file() || it.join(CONFIG_NAME).exists())
    });
    let above = above.map(|(_, folder)| (folder, RecursiveMode::NonRecursive));
    let below = paths
        .iter()
        .filter(|path| path.is_dir())
        .map(|it| (it.as_path(), RecursiveMode::Recursive));
    for (folder, mode) in above.chain(below) {
        watcher
            .watch(folder, mode)
            .with_context(|| format!("cannot watch {}", folder.display()))?;
    }
    loop {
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

fn matters(changed: &Path, paths: &[PathBuf]) -> bool {
    let level = Workspace::level_file(changed);
    let is_hidden =
        changed.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let may_hold_levels = FileKind::of(&level).is_walked()
        || changed.extension().is_some_and(|it| it == "png")
        || changed.extension().is_none() && !is_hidden && !changed.is_file();
    changed.ends_with(CONFIG_NAME)
        || paths.iter().any(|path| *path == level || changed.starts_with(path) && may_hold_levels)
}
