//! The `.l` level that a board last asked about. Its files come with each request, and this spares
//! reading and analysing them again for each tile that the pointer crosses.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use babalint_core::GameFiles;

use super::document::{Setting, View};

#[derive(Default)]
pub struct Drawn(Mutex<Option<Reading>>);

struct Reading {
    path: PathBuf,
    files: GameFiles,
    view: Arc<View>,
}

impl Drawn {
    fn last(&self) -> MutexGuard<'_, Option<Reading>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each new drawing calls this, since the level's pack or configuration may have changed.
    pub fn forget(&self) {
        *self.last() = None;
    }

    /// It may have to read the level, so call it off the event loop.
    pub fn view(&self, path: PathBuf, files: GameFiles, setting: &Setting) -> Option<Arc<View>> {
        if let Some(last) = &*self.last()
            && last.path == path
            && last.files == files
        {
            return Some(last.view.clone());
        }
        let view = Arc::new(View::of(setting.workspace.open_game(&path, &files), setting)?);
        *self.last() = Some(Reading { path, files, view: view.clone() });
        Some(view)
    }
}
