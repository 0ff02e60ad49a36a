//! Findings for the workspace's files that are not open.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use babalint_core::{CONFIG_NAME, ConfigError, FileKind, GameFiles, PACK_NAME, Workspace};
use rayon::prelude::*;
use tower_lsp::lsp_types::*;

use super::document::{Setting, View};
use super::features::diagnostics;
use super::progress::Progress;
use super::session::Session;
use super::worker::off_loop;
use crate::disk::{self, Origin};

/// The files that have findings, each with them.
type Shown = BTreeMap<PathBuf, Vec<Diagnostic>>;
/// Every file that a walk has met, with what is shown for it. A level of the game's editor has
/// findings in two files, and `world_data.txt` stands for its whole pack.
pub type Known = BTreeMap<PathBuf, Shown>;

fn check(
    path: &Path,
    unsaved: Option<&Arc<GameFiles>>,
    setting: &Setting,
) -> (Shown, Option<ConfigError>) {
    let views: Vec<View> = match path.parent().filter(|_| path.ends_with(PACK_NAME)) {
        Some(pack) => setting
            .workspace
            .check_pack(pack)
            .into_iter()
            // A stray sidecar's finding is kept under its level's path, in a pack or not.
            .filter(|it| !setting.workspace.is_stray_sidecar(it.path()))
            .filter_map(|it| View::of(it, setting))
            .collect(),
        None if let Some(files) = unsaved => {
            Vec::from_iter(View::of(setting.workspace.open_game(path, files), setting))
        }
        None if path.exists() => Vec::from_iter(View::from_disk(path, Origin::Walked, setting)),
        None => {
            let sidecar = setting.workspace.check_sidecar(&Workspace::text_file(path));
            Vec::from_iter(sidecar.and_then(|it| View::of(it, setting)))
        }
    };
    let mut shown = Shown::new();
    for view in &views {
        shown.insert(view.document.path().into(), diagnostics::of_board(view));
        shown.insert(view.document.text_path(), diagnostics::all(view));
    }
    shown.retain(|_, findings| !findings.is_empty());
    (shown, views.first().and_then(View::config_error).cloned())
}

impl Session {
    pub async fn files_changed(&self, events: Vec<FileEvent>) {
        if self.reconfigure_if_stale().await {
            return;
        }
        let sort = move || {
            let paths: BTreeSet<_> = events
                .iter()
                .filter_map(|it| it.uri.to_file_path().ok())
                .map(|it| Workspace::level_file(&it))
                .collect();
            let has_ignores =
                paths.iter().any(|it| it.ends_with(".gitignore") || it.ends_with(".ignore"));
            let folders: BTreeSet<_> =
                paths.iter().flat_map(|it| it.ancestors().skip(1).take(2)).collect();
            let packs: Vec<_> = folders.into_iter().map(|it| it.join(PACK_NAME)).collect();
            let (there, gone): (Vec<_>, Vec<_>) =
                paths.into_iter().partition(|it| it.exists() || Workspace::text_file(it).exists());
            (
                Vec::from_iter(
                    there.into_iter().filter(|it| FileKind::of(it).is_walked() || it.is_dir()),
                ),
                gone,
                packs,
                has_ignores,
            )
        };
        let Ok((there, gone, packs, has_ignores)) = off_loop(sort).await else { return };
        let (mut known, unknown): (Vec<_>, Vec<_>) =
            there.into_iter().partition(|it| self.state().on_disk.contains_key(it));
        let under = |path: &PathBuf| {
            Vec::from_iter(
                self.state()
                    .on_disk
                    .range(path.clone()..)
                    .map(|it| it.0)
                    .take_while(|it| it.starts_with(path))
                    .cloned(),
            )
        };
        for some in gone.chunks(256) {
            self.forget(some.iter().flat_map(under).collect()).await;
        }
        known.extend(packs.into_iter().filter(|it| self.state().on_disk.contains_key(it)));
        self.check_files(known).await;
        // Only a walk can tell whether a new file is ignored, or what a new folder holds.
        if has_ignores || !unknown.is_empty() {
            self.scan(false).await;
        }
    }

    /// If a configuration has come, gone or changed, checks everything again, and says so.
    pub async fn reconfigure_if_stale(&self) -> bool {
        let workspace = self.state().setting.workspace.clone();
        if off_loop(move || workspace.is_current()).await.unwrap_or(true) {
            return false;
        }
        let (documents, errors) = self.state().reconfigure();
        for uri in errors.iter().filter_map(|error| Url::from_file_path(&error.path).ok()) {
            self.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
        for document in documents {
            self.publish(document).await;
        }
        self.scan(true).await;
        self.refresh_views().await;
        true
    }

    /// Walks the workspace's folders, and checks all their files or only the new ones. Calls that come
    /// during a walk share the next one.
    pub async fn scan(&self, checks_all: bool) {
        *self.state().next_scan.get_or_insert(false) |= checks_all;
        let _one_at_a_time = self.scanning.lock().await;
        let Some(checks_all) = self.state().next_scan.take() else { return };
        let (roots, workspace, known) = {
            let state = self.state();
            (
                state.roots.clone(),
                state.setting.workspace.clone(),
                Vec::from_iter(state.on_disk.keys().cloned()),
            )
        };
        if roots.is_empty() && known.is_empty() {
            return;
        }
        let progress =
            if checks_all { Progress::begin(self, "Checking levels", false).await } else { None };
        let walk = move || {
            let errors: Vec<_> = roots
                .iter()
                .filter_map(|it| workspace.check_config(&it.join(CONFIG_NAME)).err())
                .collect();
            let mut met: BTreeSet<_> = roots
                .iter()
                .flat_map(|root| disk::walk(root, &workspace))
                .map(|it| it.path)
                .collect();
            let gone = known
                .into_iter()
                .filter(|it| if checks_all { !met.contains(it) } else { !met.remove(it) })
                .collect();
            (Vec::from_iter(met), gone, errors)
        };
        let (paths, gone, errors) = off_loop(walk).await.unwrap_or_default();
        tracing::info!("found {} files to check", paths.len());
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
        self.forget(gone).await;
    }

    async fn forget(&self, paths: Vec<PathBuf>) {
        for path in paths {
            self.record(&path, Shown::new()).await;
            self.state().on_disk.remove(&path);
        }
        tokio::task::yield_now().await;
    }

    /// Checks a level as a client has it; with no files, as it is on disk again.
    pub async fn set_unsaved(&self, path: PathBuf, files: Option<GameFiles>) {
        let was_unsaved = match files {
            Some(files) => self.state().unsaved.insert(path.clone(), files.into()).is_some(),
            None => self.state().unsaved.remove(&path).is_some(),
        };
        let is_unsaved = self.state().unsaved.contains_key(&path);
        let is_in_workspace = self.state().roots.iter().any(|root| path.starts_with(root));
        if is_unsaved || was_unsaved && is_in_workspace {
            self.check_files(vec![path]).await;
        } else if was_unsaved {
            self.forget(vec![path]).await;
        }
    }

    pub async fn check_files(&self, paths: Vec<PathBuf>) {
        let setting = self.state().setting.clone();
        let unsaved = self.state().unsaved.clone();
        let checked_unsaved = unsaved.clone();
        let work = move || {
            let check = |path: PathBuf| (check(&path, unsaved.get(&path), &setting), path);
            paths.into_par_iter().map(check).collect::<Vec<_>>()
        };
        for ((findings, error), path) in off_loop(work).await.unwrap_or_default() {
            // A newer version has a check of its own.
            if self.state().unsaved.get(&path) != checked_unsaved.get(&path) {
                continue;
            }
            self.record(&path, findings).await;
            if let Some(error) = error {
                self.show_config_error(&error).await;
            }
        }
    }

    /// Publishes the findings that have changed, but for a file whose open document speaks for it.
    async fn record(&self, source: &Path, mut shown: Shown) {
        let _in_order = self.publishing.lock().await;
        let changes: Vec<_> = {
            let mut state = self.state();
            let is_open = |path: &PathBuf| {
                !source.ends_with(PACK_NAME)
                    && state.documents.values().any(|it| it.path.as_ref() == Some(path))
            };
            shown.retain(|path, _| !is_open(path));
            let mut before = state.on_disk.get(source).cloned().unwrap_or_default();
            before.retain(|path, _| !is_open(path));
            let paths: BTreeSet<_> = before
                .keys()
                .chain(shown.keys())
                .filter(|it| before.get(*it) != shown.get(*it))
                .collect();
            let changes = paths
                .into_iter()
                .filter_map(|it| {
                    Some((
                        Url::from_file_path(it).ok()?,
                        shown.get(it).cloned().unwrap_or_default(),
                    ))
                })
                .collect();
            state.on_disk.insert(source.into(), shown);
            changes
        };
        for (uri, findings) in changes {
            self.client.publish_diagnostics(uri, findings, None).await;
        }
    }

    /// Hands a file over to its newly opened document, which may spell its URI differently.
    pub async fn withdraw(&self, path: &Path, opened_as: &Url) {
        let shown = self
            .state()
            .on_disk
            .get_mut(&Workspace::level_file(path))
            .and_then(|it| it.remove(path));
        if let Some(uri) =
            Url::from_file_path(path).ok().filter(|uri| uri != opened_as && shown.is_some())
        {
            self.client.publish_diagnostics(uri, Vec::new(), None).await;
        }
    }
}
