//! What the command line and `babalint.toml` say about one file.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use babalint_formats::ReadOptions;
use babalint_model::level::{Allow, Level};

use crate::finding::Severity;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub reading: ReadOptions,
    /// Unless it is given, whether the level's pack loads a mod.
    pub mod_changes_rules: Option<bool>,
    /// A lint's severity, or nothing for `off`. The last entry for a lint wins.
    pub severities: Vec<(&'static str, Option<Severity>)>,
    pub allows: Vec<ConfiguredAllow>,
    /// The folder of the user's copy of the game.
    pub game: Option<std::path::PathBuf>,
    pub pack: PackSettings,
}

/// What a folder of text levels says of itself as a pack.
#[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PackSettings {
    /// As the game lists it. By default, the folder's.
    pub name: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// The level where a player starts, without its extension. By default, the top map.
    pub start: Option<String>,
}

/// An `[[allow]]` table.
#[derive(Clone, Debug)]
pub(crate) struct ConfiguredAllow {
    /// The id of the one level that it is for, if it names one.
    pub level: Option<String>,
    pub allow: Allow,
    pub usage: Arc<Usage>,
}

impl ConfiguredAllow {
    pub fn is_for(&self, level: &Level) -> bool {
        self.level.is_none() || self.level == level.header.id
    }
}

/// What has come of an `[[allow]]` table in all the files opened so far.
#[derive(Debug, Default)]
pub(crate) struct Usage {
    pub has_matched: AtomicBool,
    /// It has accepted a finding, or its lint has not looked.
    pub may_be_needed: AtomicBool,
}

impl Usage {
    pub fn note(&self, may_be_needed: bool) {
        self.may_be_needed.fetch_or(may_be_needed, Ordering::Relaxed);
    }
}

impl Settings {
    /// Whether the configuration gives the lint a level.
    pub fn names(&self, lint: &str) -> bool {
        self.severities.iter().any(|(other, _)| *other == lint)
    }

    /// Nothing when the lint is off.
    pub fn severity(&self, lint: &str, default: Severity) -> Option<Severity> {
        let set = self.severities.iter().rfind(|(other, _)| *other == lint);
        set.map_or(Some(default), |(_, severity)| *severity)
    }
}
