//! The files that the page has been given.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use babalint_core::{CONFIG_NAME, Document, Files, PACK_NAME, Workspace, limits};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::level::{self, Question};
use crate::{Answer, reply};

#[derive(Clone, Default)]
struct Store(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

impl Store {
    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Store {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files().read(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files().is_file(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.files().list(folder)
    }
}

pub struct Session {
    store: Store,
    workspace: Workspace,
    /// The file that was last asked about.
    open: Option<Document>,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Request {
    /// Of a file that is past the limit, only the start need follow.
    Put {
        path: PathBuf,
        size: usize,
    },
    Remove {
        path: PathBuf,
    },
    /// The levels in a file, each with its findings; for `world_data.txt`, those of its pack.
    List {
        path: PathBuf,
    },
    Text {
        path: PathBuf,
    },
    #[serde(untagged)]
    Level {
        path: PathBuf,
        level: usize,
        #[serde(flatten)]
        question: Question,
    },
}

impl Default for Session {
    fn default() -> Self {
        let store = Store::default();
        Self { workspace: Workspace::new(store.clone(), None), store, open: None }
    }
}

impl Session {
    pub fn answer(&mut self, request: Request, bytes: &[u8]) -> Answer {
        match request {
            Request::Put { path, size } => {
                let mut bytes = bytes.to_vec();
                bytes.resize(size.min(limits::FILE_BYTES + 1), b' ');
                self.store.files().insert(path.clone(), bytes);
                self.forget(&path);
                reply(())
            }
            Request::Remove { path } => {
                self.store.files().remove(&path);
                self.forget(&path);
                reply(())
            }
            Request::List { path } => reply(self.list(&path)?),
            Request::Text { path } => {
                let document = Self::open(&mut self.open, &self.workspace, &path);
                let (text, path) = (document.text(), document.text_path());
                reply(json!({"text": text, "path": path, "editable": document.is_editable()}))
            }
            Request::Level { path, level, question } => level::answer(
                &self.workspace,
                Self::open(&mut self.open, &self.workspace, &path),
                level,
                question,
            ),
        }
    }

    fn forget(&mut self, changed: &Path) {
        self.open = None;
        if changed.ends_with(CONFIG_NAME) {
            self.workspace = self.workspace.reloaded();
        }
    }

    fn open<'a>(
        open: &'a mut Option<Document>,
        workspace: &Workspace,
        path: &Path,
    ) -> &'a Document {
        open.take_if(|it| it.path() != path);
        open.get_or_insert_with(|| workspace.open(path))
    }

    fn list(&self, path: &Path) -> Result<Value, String> {
        self.workspace.check_config(path).map_err(|it| it.to_string())?;
        let documents = match path.parent().filter(|_| path.ends_with(PACK_NAME)) {
            Some(pack) => self.workspace.check_pack(pack),
            None => vec![self.workspace.open(path)],
        };
        let mut levels = Vec::new();
        for document in &documents {
            document.each_level(|level| {
                let findings = level.findings().iter().map(
                    |it| json!({"code": it.lint, "severity": it.severity, "message": it.message}),
                );
                levels.push(json!({
                    "path": level.path(),
                    "id": level.id(),
                    "title": level.title(),
                    "isLevel": document.is_level(),
                    "isPlayable": level.has_board() && !level.is_map(),
                    "findings": findings.collect::<Value>(),
                }));
            });
        }
        Ok(levels.into())
    }
}
