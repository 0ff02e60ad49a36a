//! The files that the page has been given.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use babalint_core::protocol::Request;
use babalint_core::{CONFIG_NAME, CheckedLevel, Document, Files, PACK_NAME, Workspace, limits};
use serde::{Deserialize, Serialize};

use crate::answers::{Answer, FileText, Finding, Listed, PackProgress};
use crate::convert::as_text;
use crate::level::{self, Question};
use crate::offsets::Offsets;

/// Where the page puts the sprites and palettes of the user's copy of the game.
const GAME: &str = ".game";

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
    /// Whether a configuration or a picture has changed since the workspace read it.
    is_stale: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Call {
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
    /// Of the pack in this folder.
    Progress {
        path: PathBuf,
    },
    Text {
        path: PathBuf,
    },
    /// Moves that a search of a level has found in a worker.
    Remember {
        path: PathBuf,
        level: usize,
        moves: Vec<String>,
    },
    /// One that the server answers too.
    Request {
        path: PathBuf,
        level: usize,
        #[cfg_attr(test, ts(type = "{ ask: keyof Requests }"))]
        request: Request,
    },
    Question {
        path: PathBuf,
        level: usize,
        question: Question,
    },
}

/// The page finds every answer under `value`, where an [`Answer`] has it too.
#[derive(Serialize)]
struct Reply<T> {
    value: T,
}

fn to_json(reply: impl Serialize) -> Result<String, String> {
    serde_json::to_string(&reply).map_err(|cause| cause.to_string())
}

fn no_answer() -> Result<String, String> {
    to_json(Reply { value: () })
}

impl Default for Session {
    fn default() -> Self {
        let store = Store::default();
        Self { workspace: Workspace::new(store.clone(), None), store, open: None, is_stale: false }
    }
}

impl Session {
    /// The JSON for the page, or what went wrong.
    pub fn answer(&mut self, call: Call, mut bytes: Vec<u8>) -> Result<String, String> {
        if !matches!(call, Call::Put { .. } | Call::Remove { .. }) && take(&mut self.is_stale) {
            let with_game = self.workspace.reloaded().with_game(Path::new(GAME));
            self.workspace = with_game.unwrap_or_else(|_| self.workspace.reloaded());
        }
        match call {
            Call::Put { path, size } => {
                bytes.resize(size.min(limits::FILE_BYTES + 1), b' ');
                self.store.files().insert(path.clone(), bytes);
                self.forget(&path);
                no_answer()
            }
            Call::Remove { path } => {
                self.store.files().remove(&path);
                self.forget(&path);
                no_answer()
            }
            Call::List { path } => to_json(Answer::List(self.list(&path)?)),
            Call::Progress { path } => {
                let babalint_core::PackProgress { outcome, reason, svg, .. } =
                    self.workspace.progress(&path).map_err(|it| it.to_string())?;
                to_json(Answer::Progress(PackProgress { outcome, reason, svg }))
            }
            Call::Text { path } => {
                let document = Self::open(&mut self.open, &self.workspace, &path);
                to_json(Answer::Text(FileText {
                    path: document.text_path(),
                    text: document.text().to_owned(),
                    is_editable: document.is_editable(),
                }))
            }
            Call::Remember { path, level, moves } => {
                let moves = moves.iter().filter_map(|it| it.parse().ok()).collect();
                let document = Self::open(&mut self.open, &self.workspace, &path);
                if let Some(level) = document.levels().get(level) {
                    self.workspace.remember(level, moves);
                }
                self.open = None;
                no_answer()
            }
            Call::Request { path, level, request } => {
                let document = Self::open(&mut self.open, &self.workspace, &path);
                let answer = document.answer(level, request, &Offsets::of(document.text()));
                to_json(Reply { value: answer.map_err(|it| it.to_string())? })
            }
            Call::Question { path, level, question } => {
                let document = Self::open(&mut self.open, &self.workspace, &path);
                match level::answer(&self.workspace, document, level, question)? {
                    Some(answer) => to_json(answer),
                    None => no_answer(),
                }
            }
        }
    }

    fn forget(&mut self, changed: &Path) {
        self.open = None;
        let is_picture = changed.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        self.is_stale |= is_picture || changed.ends_with(CONFIG_NAME);
    }

    fn open<'a>(
        open: &'a mut Option<Document>,
        workspace: &Workspace,
        path: &Path,
    ) -> &'a Document {
        open.take_if(|it| it.path() != path);
        open.get_or_insert_with(|| workspace.open(path))
    }

    fn list(&self, path: &Path) -> Result<Vec<Listed>, String> {
        self.workspace.check_config(path).map_err(|it| it.to_string())?;
        let documents = match path.parent().filter(|_| path.ends_with(PACK_NAME)) {
            Some(pack) => self.workspace.check_pack(pack),
            None => vec![self.workspace.open(path)],
        };
        let mut levels = Vec::new();
        for document in &documents {
            document.each_level(|level| {
                levels.push(Listed {
                    path: level.path().to_owned(),
                    mark: level.mark(),
                    digest: digest(&level),
                    has_solution: level.solution().is_some(),
                    is_won: level.coverage().won > 0,
                    is_played: level.is_played(),
                    id: level.id().map(String::from),
                    title: level.title().map(String::from),
                    is_level: document.is_level(),
                    is_playable: level.has_board() && !level.is_map(),
                    findings: level.findings().iter().map(Finding::from).collect(),
                });
            });
        }
        Ok(levels)
    }
}

fn digest(level: &CheckedLevel) -> String {
    let mut hasher = DefaultHasher::new();
    (level.mark(), as_text(level)).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
