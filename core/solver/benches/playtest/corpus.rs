//! The public levels, and work on each of them with one core.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use babalint_formats::{FileKind, Input, ReadOptions};
use babalint_model::analysis::Analysis;

pub struct Puzzle {
    /// Its path in the corpus.
    pub name: String,
    pub analysis: Analysis,
}

pub fn root() -> Option<PathBuf> {
    Some(Path::new(&std::env::var_os("BABALINT_CORPUS")?).join("corpus"))
}

/// Every level under these files and folders of the corpus that is not a map.
pub fn read(root: &Path, names: &[&str]) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for name in names {
        read_into(root, &root.join(name), &mut puzzles);
    }
    puzzles
}

fn read_into(root: &Path, path: &Path, puzzles: &mut Vec<Puzzle>) {
    if path.is_dir() {
        let mut entries: Vec<_> = path.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
        entries.sort();
        for entry in entries {
            read_into(root, &entry, puzzles);
        }
        return;
    }
    let bytes = std::fs::read(path).unwrap();
    let input = match path.extension().and_then(|it| it.to_str()) {
        Some("l") => {
            Input::from_game(&bytes, Ok(&std::fs::read(path.with_extension("ld")).unwrap()))
        }
        Some("json") => Input::from_bytes(&bytes, FileKind::Json),
        Some("baba") => Input::from_bytes(&bytes, FileKind::Baba),
        _ => return,
    };
    let options = ReadOptions::default();
    let name = path.strip_prefix(root).unwrap_or(path).display().to_string();
    input.read(&options, &mut |loaded| {
        if !loaded.level.header.is_map {
            let analysis = Analysis::new(loaded.level, options.convention.clone());
            puzzles.push(Puzzle { name: name.clone(), analysis });
        }
    });
}

/// The result of some work on each item, in order. Each core takes one item at a time.
pub fn each<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results = Mutex::new(Vec::new());
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                loop {
                    let place = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(place) else { return };
                    let result = work(item);
                    results.lock().unwrap().push((place, result));
                }
            });
        }
    });
    let mut results = results.into_inner().unwrap();
    results.sort_by_key(|(place, _)| *place);
    results.into_iter().map(|(_, result)| result).collect()
}
