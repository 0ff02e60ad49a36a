//! What the command line and `babalint.toml` say about one file.

use babalint_formats::ReadOptions;
use babalint_model::level::Allow;

use crate::finding::Severity;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub reading: ReadOptions,
    /// Unless it is given, whether the level's pack loads a mod.
    pub mod_changes_rules: Option<bool>,
    /// A lint's severity, or nothing for `off`. The last entry for a lint wins.
    pub severities: Vec<(&'static str, Option<Severity>)>,
    /// Each with the id of the one level that it is for, if it names one.
    pub allows: Vec<(Option<String>, Allow)>,
}

impl Settings {
    /// Nothing when the lint is off.
    pub fn severity(&self, lint: &str, default: Severity) -> Option<Severity> {
        let set = self.severities.iter().rfind(|(other, _)| *other == lint);
        set.map_or(Some(default), |(_, severity)| *severity)
    }
}
