//! Learns of changes to files.

use std::time::Duration;

use tower_lsp::lsp_types::*;

use super::session::Session;

impl Session {
    /// Never ends. It looks at the configurations itself, since one may lie above the workspace, and
    /// Neovim would watch all that is under such a folder.
    pub async fn watch_files(&self) {
        let poll = async {
            loop {
                tokio::time::sleep(Duration::from_secs(2)).await;
                self.reconfigure_if_stale().await;
            }
        };
        futures::join!(self.ask_client_to_watch(), poll);
    }

    async fn ask_client_to_watch(&self) {
        let can = self.capabilities().workspace.as_ref().and_then(|it| it.did_change_watched_files);
        if can.and_then(|it| it.dynamic_registration) != Some(true) {
            return;
        }
        let watch =
            |glob: &str, kind| FileSystemWatcher { glob_pattern: glob.to_owned().into(), kind };
        let watchers = vec![
            watch("**/*.{baba,json,txt,l,ld,babalint}", None),
            watch("**/{babalint.toml,.gitignore,.ignore}", None),
            // A folder that is moved or deleted is one event, under the folder's name.
            watch("**/*", Some(WatchKind::Create | WatchKind::Delete)),
        ];
        let register_options =
            serde_json::to_value(DidChangeWatchedFilesRegistrationOptions { watchers }).ok();
        let registration = Registration {
            id: "levels".into(),
            method: "workspace/didChangeWatchedFiles".into(),
            register_options,
        };
        _ = self.client.register_capability(vec![registration]).await;
    }
}
