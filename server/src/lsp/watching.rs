//! Asks the client to tell of changes to files.

use std::time::Duration;

use babalint_core::CONFIG_NAME;
use tower_lsp::lsp_types::*;

use super::session::Session;

impl Session {
    /// Where the client cannot watch files, this never ends: it looks at the configurations itself.
    pub async fn watch_files(&self) {
        let can = self
            .capabilities()
            .workspace
            .as_ref()
            .and_then(|it| it.did_change_watched_files)
            .unwrap_or_default();
        while can.dynamic_registration != Some(true) {
            tokio::time::sleep(Duration::from_secs(2)).await;
            self.reconfigure_if_stale().await;
        }
        let watch =
            |glob: &str, kind| FileSystemWatcher { glob_pattern: glob.to_owned().into(), kind };
        let mut watchers = vec![
            watch("**/*.{baba,json,txt,l,ld,babalint}", None),
            watch("**/{babalint.toml,.gitignore,.ignore}", None),
            // A folder that is moved or deleted is one event, under the folder's name.
            watch("**/*", Some(WatchKind::Create | WatchKind::Delete)),
        ];
        let roots = self.state().roots.clone();
        watchers.extend(roots.iter().flat_map(|root| root.ancestors().skip(1)).filter_map(
            |above| {
                if can.relative_pattern_support != Some(true) {
                    return Some(watch(
                        &above.join(CONFIG_NAME).to_str()?.replace('\\', "/"),
                        None,
                    ));
                }
                let pattern = RelativePattern {
                    base_uri: OneOf::Right(Url::from_file_path(above).ok()?),
                    pattern: CONFIG_NAME.into(),
                };
                Some(FileSystemWatcher { glob_pattern: GlobPattern::Relative(pattern), kind: None })
            },
        ));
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
