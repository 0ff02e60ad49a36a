//! Findings for the workspace's files that are not open.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use babalint_core::{CONFIG_NAME, ConfigError, FileKind, Workspace};
use rayon::prelude::*;
use tower_lsp::lsp_types::*;

use super::document::View;
use super::features::diagnostics;
use super::positions::Unit;
use super::progress::Progress;
use super::session::{Session, off_loop};
use crate::disk::{self, Origin};

/// Every file that the last walk met, with its findings on disk.
pub type Known = HashMap<PathBuf, Vec<Diagnostic>>;

fn check(path: &Path, workspace: &Workspace, unit: Unit) -> (Vec<Diagnostic>, Option<ConfigError>) {
    match View::from_disk(path, Origin::Walked, workspace, unit).filter(|_| path.exists()) {
        Some(view) => (diagnostics::all(&view), view.config_error().cloned()),
        None => (Vec::new(), None),
    }
}

impl Session {
    pub async fn watch_files(&self) {
        let workspace = self.state().capabilities.workspace.clone();
        if workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration) != Some(true)
        {
            return;
        }
        let watch =
            |glob: &str, kind| FileSystemWatcher { glob_pattern: glob.to_owned().into(), kind };
        let watchers = vec![
            watch("**/*.{baba,json,txt,l,ld}", None),
            watch("**/{babalint.toml,.gitignore,.ignore}", None),
            // A folder that is moved or deleted is one event, under the folder's name.
            watch("**/*", Some(WatchKind::Create | WatchKind::Delete)),
        ];
        let registration = Registration {
            id: "levels".into(),
            method: "workspace/didChangeWatchedFiles".into(),
            register_options: serde_json::to_value(DidChangeWatchedFilesRegistrationOptions {
                watchers,
            })
            .ok(),
        };
        _ = self.client.register_capability(vec![registration]).await;
    }

    pub async fn files_changed(&self, events: Vec<FileEvent>) {
        let paths: Vec<PathBuf> = events
            .iter()
            .filter_map(|it| Some(Workspace::level_file(&it.uri.to_file_path().ok()?)))
            .collect();
        let is_named =
            |names: &[&str]| paths.iter().any(|path| names.iter().any(|name| path.ends_with(name)));
        if is_named(&[CONFIG_NAME]) {
            return self.reconfigure().await;
        }
        let (known, unknown): (Vec<_>, Vec<_>) = {
            let state = self.state();
            paths
                .iter()
                .cloned()
                .partition(|path| state.on_disk.contains_key(path) && path.exists())
        };
        // Only a walk can tell whether a new file is ignored, or what a folder held.
        let matters = |path: &PathBuf| {
            FileKind::of(path).is_walked()
                || path.is_dir()
                || self.state().on_disk.keys().any(|it| it.starts_with(path))
        };
        if is_named(&[".gitignore", ".ignore"]) || unknown.iter().any(matters) {
            self.scan(false).await;
        } else {
            self.check_files(known).await;
        }
    }

    /// Forgets every configuration, and checks everything again.
    async fn reconfigure(&self) {
        let (documents, errors) = self.state().reconfigure();
        for uri in errors.iter().filter_map(|error| Url::from_file_path(&error.path).ok()) {
            self.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
        for document in documents {
            self.publish(document).await;
        }
        self.scan(true).await;
        self.refresh_views().await;
    }

    /// Walks the workspace's folders. Calls that come during a walk share the next one.
    pub async fn scan(&self, shows_progress: bool) {
        self.state().needs_scan = true;
        let _one_at_a_time = self.scanning.lock().await;
        let (roots, workspace) = {
            let mut state = self.state();
            if !std::mem::take(&mut state.needs_scan)
                || state.roots.is_empty() && state.on_disk.is_empty()
            {
                return;
            }
            (state.roots.clone(), state.workspace.clone())
        };
        let progress = if shows_progress {
            Progress::begin(self, "Checking levels", false).await
        } else {
            None
        };
        let walk = move || {
            let errors: Vec<_> = roots
                .iter()
                .filter_map(|it| workspace.check_config(&it.join(CONFIG_NAME)).err())
                .collect();
            (
                roots
                    .iter()
                    .flat_map(|root| disk::walk(root, &workspace))
                    .map(|it| it.path)
                    .collect::<Vec<_>>(),
                errors,
            )
        };
        let (paths, errors) = off_loop(walk).await.unwrap_or_default();
        tracing::info!("found {} files that may hold levels", paths.len());
        for error in &errors {
            self.show_config_error(error).await;
        }
        const BATCH: usize = 256;
        for (number, batch) in paths.chunks(BATCH).enumerate() {
            self.check_files(batch.to_vec()).await;
            if let Some(progress) = &progress {
                let done = number * BATCH + batch.len();
                progress
                    .report(format!("{done} of {} files", paths.len()), done * 100 / paths.len())
                    .await;
            }
        }
        let met: rustc_hash::FxHashSet<&PathBuf> = paths.iter().collect();
        let gone: Vec<_> =
            self.state().on_disk.keys().filter(|path| !met.contains(path)).cloned().collect();
        for path in gone {
            self.record(&path, Vec::new()).await;
            self.state().on_disk.remove(&path);
        }
    }

    pub async fn check_files(&self, paths: Vec<PathBuf>) {
        let (workspace, unit) = {
            let state = self.state();
            (Arc::clone(&state.workspace), state.unit)
        };
        let work = move || {
            paths
                .into_par_iter()
                .map(|path| (check(&path, &workspace, unit), path))
                .collect::<Vec<_>>()
        };
        for ((findings, error), path) in off_loop(work).await.unwrap_or_default() {
            self.record(&path, findings).await;
            if let Some(error) = error {
                self.show_config_error(&error).await;
            }
        }
    }

    /// Publishes a file's findings if they changed, unless its open document speaks for it.
    async fn record(&self, path: &Path, findings: Vec<Diagnostic>) {
        let _in_order = self.publishing.lock().await;
        let (shown, changed) = {
            let mut state = self.state();
            let is_open = state.documents.values().any(|it| it.path.as_deref() == Some(path));
            let shown = if is_open { Vec::new() } else { findings };
            let before = state.on_disk.insert(path.to_owned(), shown.clone()).unwrap_or_default();
            let changed = before != shown && !is_open;
            (shown, changed)
        };
        if let Some(uri) = Url::from_file_path(path).ok().filter(|_| changed) {
            self.client.publish_diagnostics(uri, shown, None).await;
        }
    }

    /// Hands a file over to its newly opened document, which may spell its URI differently.
    pub async fn withdraw(&self, path: &Path, opened_as: &Url) {
        let shown = self.state().on_disk.get_mut(path).map(std::mem::take).unwrap_or_default();
        if let Some(uri) =
            Url::from_file_path(path).ok().filter(|uri| uri != opened_as && !shown.is_empty())
        {
            self.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
    }
}
