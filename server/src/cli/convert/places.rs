//! Where converted levels go, and where they must not.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use babalint_core::{CheckedLevel, FileKind, Workspace};
use rustc_hash::FxHashSet;

use super::To;
use crate::disk::LevelFile;

pub fn is_folder(path: &Path) -> bool {
    path.is_dir() && FileKind::of(path) != FileKind::Game
        || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// A folder keeps its shape, and a level of a set is named by its id.
pub fn place(root: &Path, level: &CheckedLevel) -> PathBuf {
    let file = level.path();
    let stem = if root.is_dir() {
        file.strip_prefix(root).unwrap_or(file)
    } else {
        file.file_name().unwrap_or_default().as_ref()
    };
    let stem = stem.with_extension("");
    let Some(id) = level.id() else { return stem };
    // An id is a user's text, and must not lead out of the folder.
    let safe =
        id.chars().take(60).map(|it| if it.is_alphanumeric() || it == '-' { it } else { '_' });
    let safe = Some(String::from_iter(safe)).filter(|it| !it.is_empty()).unwrap_or("_".into());
    if root.is_dir() { stem.join(safe) } else { safe.into() }
}

/// A name that Windows can hold. It reserves the names of devices, whatever their case and
/// extension, so those get a `_`.
fn without_device(name: &str) -> String {
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    let device = stem.trim_end_matches(' ').to_ascii_uppercase();
    let is_reserved = match device.strip_prefix("COM").or(device.strip_prefix("LPT")) {
        Some(port) => port.chars().count() == 1 && "0123456789¹²³".contains(port),
        None => ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&device.as_str()),
    };
    if is_reserved { format!("{stem}_{rest}") } else { name.to_owned() }
}

/// The same place on every system, since levels are passed from one to another.
fn portable(place: &Path) -> PathBuf {
    let mut path = PathBuf::new();
    for folder in place.parent().into_iter().flatten() {
        let mut name = without_device(&folder.to_string_lossy());
        // Windows drops these from the end of a name. A file's own name ends in its extension.
        if name.ends_with(['.', ' ']) {
            name.push('_');
        }
        path.push(name);
    }
    path.join(without_device(&place.file_name().unwrap_or_default().to_string_lossy()))
}

/// Levels that would share a name, if only where case does not count, get `-2`, `-3` and so on.
pub fn in_folder<'a>(
    folder: &Path,
    places: impl Iterator<Item = &'a Path>,
    to: To,
) -> Vec<PathBuf> {
    let mut taken = FxHashSet::default();
    let name = |place: &Path| {
        let place = portable(place);
        let base = place.to_string_lossy();
        let mut names = (1..)
            .map(|number| if number == 1 { base.to_string() } else { format!("{base}-{number}") });
        let name = names.find(|name| taken.insert(name.to_uppercase())).unwrap_or_default();
        folder.join(format!("{name}.{}", to.extension()))
    };
    places.map(name).collect()
}

/// Fails if any of the files is in the way. Not even `--force` lets a source be replaced with less
/// than it holds, or a file of the game's editor with text.
pub fn ensure_free(
    paths: &[PathBuf],
    sources: &[LevelFile],
    to: To,
    is_forced: bool,
) -> Result<()> {
    let sources: FxHashSet<_> =
        sources.iter().filter_map(|it| it.path.canonicalize().ok()).collect();
    for path in paths {
        let (name, is_of_game) =
            (path.display(), FileKind::of(&Workspace::level_file(path)) == FileKind::Game);
        if to == To::Game {
            ensure!(
                FileKind::of(path) == FileKind::Game,
                "{name} does not end in .l, as the game's levels do"
            );
        } else {
            ensure!(
                !is_of_game,
                "{name} is named as a file of the game's editor, which only `--to game` writes"
            );
            ensure!(
                path.canonicalize().map_or(true, |it| !sources.contains(&it)),
                "{name} is the file being converted, and would lose whatever is not carried over; write to another"
            );
        }
        let companions = [path.with_extension("ld"), Workspace::text_file(path)]
            .into_iter()
            .filter(|_| is_of_game);
        for path in [path.clone()].into_iter().chain(companions) {
            let is_in_the_way = path.is_file() || path.is_symlink() && !path.exists();
            ensure!(
                is_forced || !is_in_the_way,
                "{} exists; pass --force to replace it",
                path.display()
            );
        }
    }
    Ok(())
}
