//! What the command line and `babalint.toml` say about one file.

use std::sync::Arc;

use crate::Dialect;
use crate::finding::Severity;
use crate::grid::Convention;
use crate::level::Allow;
use crate::lints::Lint;
use crate::words::{Definition, Lexicon};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The `--dialect` flag, which beats the header.
    pub forced_dialect: Option<Dialect>,
    /// The configuration's dialect, for `.baba` files and spreadsheets whose header has none.
    pub dialect: Option<Dialect>,
    pub words: Vec<(String, Definition)>,
    /// A lint's severity, or nothing for `off`. The last entry for a lint wins.
    pub severities: Vec<(&'static Lint, Option<Severity>)>,
    /// Each with the id of the one level that it is for, if it names one.
    pub allows: Vec<(Option<String>, Allow)>,
    pub convention: Arc<Convention>,
}

impl Settings {
    /// The words of a level whose file, or format, asks for this dialect.
    pub fn lexicon(&self, dialect: Dialect) -> Lexicon {
        let mut lexicon = Lexicon::new(self.forced_dialect.unwrap_or(dialect));
        for (word, definition) in &self.words {
            lexicon.declare(word, definition.clone());
        }
        lexicon
    }

    /// Nothing when the lint is off.
    pub fn severity(&self, lint: &Lint) -> Option<Severity> {
        let set = self.severities.iter().rfind(|(other, _)| *other == lint);
        set.map_or(Some(lint.severity), |(_, severity)| *severity)
    }
}
