//! Moves that searches have found. They are played again whenever their level is read, so that what
//! they show is a finding for just as long as it is true.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Moves;

/// For each level, only so many are kept, the newest first.
const MOST: usize = 12;

/// Some moves, with the id of their level in a file of many.
pub(crate) type KnownMoves = Vec<(Option<String>, Moves)>;

#[derive(Default)]
pub(super) struct Known(Mutex<HashMap<PathBuf, KnownMoves>>);

impl Known {
    fn files(&self) -> MutexGuard<'_, HashMap<PathBuf, KnownMoves>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn of(&self, path: &Path) -> KnownMoves {
        self.files().get(path).cloned().unwrap_or_default()
    }

    pub fn add(&self, path: &Path, id: Option<&str>, found: Vec<Moves>) {
        let mut files = self.files();
        let of_file = files.entry(path.to_owned()).or_default();
        let older = of_file.extract_if(.., |(level, _)| level.as_deref() == id).map(|it| it.1);
        let mut kept: Vec<Moves> = Vec::new();
        for moves in found.into_iter().chain(older) {
            if kept.len() < MOST && !kept.contains(&moves) {
                kept.push(moves);
            }
        }
        of_file.extend(kept.into_iter().map(|moves| (id.map(String::from), moves)));
    }
}
