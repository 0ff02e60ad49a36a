//! What the server remembers between messages, and the pushing of diagnostics.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use babalint_core::protocol::Snapshot;
use babalint_core::{ConfigError, Dialect, FileKind, GameFiles, Workspace};
use tokio::sync::Semaphore;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::document::{Setting, Version, View};
use super::drawn::Drawn;
use super::features::diagnostics;
use super::features::notification::refusal;
use super::positions::{Buffer, Unit};
use super::worker::{Worker, off_loop};
use crate::disk::{Disk, Origin};

pub struct Session {
    pub client: Client,
    pub drawn: Arc<Drawn>,
    state: Mutex<State>,
    /// Held from checking that findings are current until they are sent, to keep them in order.
    pub publishing: tokio::sync::Mutex<()>,
    pub scanning: tokio::sync::Mutex<()>,
    /// Requests wait for their turn here, where a cancelled one is dropped at no cost.
    turns: Arc<Semaphore>,
    worker: Worker,
}

pub struct State {
    pub setting: Setting,
    pub documents: HashMap<Url, Arc<Version>>,
    /// The broken configurations that the user has been told of.
    pub config_errors: Vec<ConfigError>,
    pub roots: Vec<PathBuf>,
    pub on_disk: super::disk::Known,
    /// The levels of the game's editor that a client has changed, and has not saved.
    pub unsaved: HashMap<PathBuf, Arc<GameFiles>>,
    pub seen: super::board::Seen,
    /// The walk that has been asked for and has not begun: whether it checks known files too.
    pub next_scan: Option<bool>,
    /// The latest search: its progress bar, and the flag that stops it.
    pub search: Option<(Option<ProgressToken>, Arc<AtomicBool>)>,
}

fn decode(files: Option<Snapshot>) -> Result<Option<GameFiles>> {
    files.map(|it| it.files()).transpose().map_err(refusal)
}

impl State {
    /// Gives the open documents under the new configuration, and the errors of the old one.
    pub fn reconfigure(&mut self) -> (Vec<Arc<Version>>, Vec<ConfigError>) {
        self.setting.workspace = self.setting.workspace.reloaded().into();
        for it in self.documents.values_mut() {
            *it = it.revised(it.version, it.buffer.clone(), self.setting.clone()).into();
        }
        (self.documents.values().cloned().collect(), std::mem::take(&mut self.config_errors))
    }
}

impl Session {
    pub fn new(client: Client, forced_dialect: Option<Dialect>) -> Self {
        let state = State {
            setting: Setting {
                workspace: Workspace::new(Disk, forced_dialect).into(),
                capabilities: Arc::default(),
                unit: Unit::default(),
                first_root: None,
            },
            documents: HashMap::new(),
            config_errors: Vec::new(),
            roots: Vec::new(),
            on_disk: Default::default(),
            unsaved: HashMap::new(),
            seen: Default::default(),
            next_scan: None,
            search: None,
        };
        Self {
            client,
            state: state.into(),
            publishing: Default::default(),
            scanning: Default::default(),
            drawn: Default::default(),
            turns: Semaphore::new(1).into(),
            worker: Worker::start(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn open(&self, item: TextDocumentItem) -> Arc<Version> {
        let mut state = self.state();
        let buffer = Buffer::new(&item.text, state.setting.unit);
        let document =
            Version::new(item.uri, &item.language_id, item.version, buffer, state.setting.clone());
        let document = Arc::new(document);
        state.documents.insert(document.uri.clone(), document.clone());
        document
    }

    pub fn edit(&self, params: DidChangeTextDocumentParams) -> Option<Arc<Version>> {
        let State { documents, setting, .. } = &mut *self.state();
        let document = documents.get_mut(&params.text_document.uri)?;
        let mut buffer = document.buffer.clone();
        params.content_changes.iter().for_each(|change| buffer.apply(change));
        *document = document.revised(params.text_document.version, buffer, setting.clone()).into();
        Some(document.clone())
    }

    /// A file of the workspace goes back to the findings of its saved text.
    pub async fn close(&self, uri: Url) {
        let path = self.state().documents.remove(&uri).and_then(|document| document.path.clone());
        {
            let _in_order = self.publishing.lock().await;
            self.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
        if let Some(path) = path
            .map(|it| Workspace::level_file(&it))
            .filter(|path| self.state().on_disk.contains_key(path))
        {
            self.check_files(vec![path]).await;
        }
    }

    /// Sends a level's findings afresh, since a search has added to what is known of it.
    pub async fn check_again(&self, uri: &Url) {
        let file = uri.to_file_path().ok().map(|it| Workspace::level_file(&it));
        let text = file.as_deref().map(Workspace::text_file);
        let open = {
            let State { documents, setting, .. } = &mut *self.state();
            let is_it =
                |it: &&mut Arc<Version>| it.uri == *uri || text.is_some() && it.path == text;
            documents.values_mut().find(is_it).map(|it| {
                *it = it.revised(it.version, it.buffer.clone(), setting.clone()).into();
                it.clone()
            })
        };
        match (open, file) {
            (Some(document), _) => self.publish(document).await,
            (None, Some(file)) if self.state().on_disk.contains_key(&file) => {
                self.check_files(vec![file]).await
            }
            (None, _) => {}
        }
    }

    /// Tells the client that what it shows is stale, though no text has changed.
    pub async fn refresh_views(&self) {
        let workspace = self.capabilities().workspace.clone().unwrap_or_default();
        if workspace.semantic_tokens.is_some_and(|it| it.refresh_support == Some(true)) {
            _ = self.client.semantic_tokens_refresh().await;
        }
        if workspace.inlay_hint.is_some_and(|it| it.refresh_support == Some(true)) {
            _ = self.client.inlay_hint_refresh().await;
        }
    }

    pub fn capabilities(&self) -> Arc<ClientCapabilities> {
        self.state().setting.capabilities.clone()
    }

    /// Answers a request from the document as it is now; with nothing if it is not open. On a large
    /// document, one that an edit has overtaken while it waited is refused.
    pub async fn ask<T: Send + 'static>(
        &self,
        uri: &Url,
        feature: impl FnOnce(&View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.ask_with(uri, None, feature).await
    }

    /// The same, where the client may hold a level of the game's editor itself.
    pub async fn ask_with<T: Send + 'static>(
        &self,
        uri: &Url,
        files: Option<Snapshot>,
        feature: impl FnOnce(&View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        /// Below this, an answer takes less time than the next key does.
        const LARGE: usize = 32 << 10;
        let (document, work) = self.prepare(uri, decode(files)?, feature);
        let turn = self.turns.clone().acquire_owned().await;
        if document.is_some_and(|it| it.buffer.len() > LARGE && !self.is_current(&it)) {
            return Err(Error::content_modified());
        }
        self.worker.run(move || (work(), turn).0).await
    }

    /// The same for the questions that a board asks about the `.l` level that it has drawn.
    pub async fn ask_of_drawn<T: Send + 'static>(
        &self,
        path: PathBuf,
        files: GameFiles,
        feature: impl FnOnce(&View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let drawn = self.drawn.clone();
        let setting = self.state().setting.clone();
        let turn = self.turns.clone().acquire_owned().await;
        let work = move || {
            let _turn = turn;
            let view = drawn.view(path, files, &setting)?;
            feature(&view)
        };
        self.worker.run(work).await
    }

    /// The same for a search, which must keep nothing waiting. It also says whether the text is
    /// still the one that was searched.
    pub async fn ask_at_length<T: Send + 'static>(
        &self,
        uri: &Url,
        files: Option<Snapshot>,
        feature: impl FnOnce(&View) -> Option<T> + Send + 'static,
    ) -> Result<Option<(T, bool)>> {
        let (before, work) = self.prepare(uri, decode(files)?, feature);
        let found = off_loop(work).await?;
        let now = before.as_ref().and_then(|it| self.state().documents.get(&it.uri).cloned());
        let is_current = before.zip(now).is_none_or(|(before, now)| {
            before.version == now.version || before.buffer.text() == now.buffer.text()
        });
        Ok(found.map(|it| (it, is_current)))
    }

    /// An editor cannot open a `.l` file as text, so that is read from disk, with its `.babalint` file as
    /// the editor has it.
    fn prepare<T, F: FnOnce(&View) -> Option<T>>(
        &self,
        uri: &Url,
        files: Option<GameFiles>,
        feature: F,
    ) -> (Option<Arc<Version>>, impl FnOnce() -> Option<T> + use<T, F>) {
        let state = self.state();
        let binary = uri
            .to_file_path()
            .ok()
            .map(|path| {
                if path.extension().is_some_and(|it| it == "ld") {
                    path
                } else {
                    Workspace::level_file(&path)
                }
            })
            .filter(|path| uri.scheme() == "file" && FileKind::of(path) == FileKind::Game);
        let document = match binary.as_deref().map(Workspace::text_file) {
            None => state.documents.get(uri).cloned(),
            sidecar => state.documents.values().find(|it| it.path == sidecar).cloned(),
        };
        let (open, setting) = (document.clone(), state.setting.clone());
        (document, move || match (files.zip(binary.as_ref()), open) {
            (Some((files, path)), _) => {
                feature(&View::of(setting.workspace.open_game(path, &files), &setting)?)
            }
            (_, Some(document)) => feature(document.view()),
            _ => feature(&View::from_disk(&binary?, Origin::Named, &setting)?),
        })
    }

    fn is_current(&self, document: &Arc<Version>) -> bool {
        self.state().documents.get(&document.uri).is_some_and(|it| Arc::ptr_eq(it, document))
    }

    /// Checks a version and sends its findings, unless a newer one has come meanwhile.
    pub async fn publish(&self, document: Arc<Version>) {
        // One check at a time: the versions of a burst that wait here are passed over unchecked.
        let _in_order = self.publishing.lock().await;
        if !self.is_current(&document) {
            return;
        }
        let checked = document.clone();
        let Ok(findings) = self.worker.run(move || diagnostics::all(checked.view())).await else {
            return;
        };
        if self.is_current(&document) {
            self.client
                .publish_diagnostics(document.uri.clone(), findings, Some(document.version))
                .await;
        }
        if let Some(error) = document.view().config_error() {
            self.show_config_error(error).await;
        }
    }

    /// Tells the user once, and marks the place in the file.
    pub async fn show_config_error(&self, error: &ConfigError) {
        if self.state().config_errors.contains(error) {
            return;
        }
        tracing::warn!("{error}");
        self.state().config_errors.push(error.clone());
        let message = format!("babalint is using its default settings. {error}");
        self.client
            .show_message(MessageType::ERROR, super::features::notification::inert(&message))
            .await;
        if let Ok(uri) = Url::from_file_path(&error.path) {
            self.client.publish_diagnostics(uri, vec![diagnostics::of_config(error)], None).await;
        }
    }
}
