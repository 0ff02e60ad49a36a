//! What the command line and the configuration say about reading a file.

use std::sync::Arc;

use babalint_model::Dialect;
use babalint_model::grid::Convention;
use babalint_model::words::{Definition, Lexicon};

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The `--dialect` flag, which beats the header.
    pub forced_dialect: Option<Dialect>,
    /// The configuration's dialect, for `.baba` files and spreadsheets whose header has none.
    pub dialect: Option<Dialect>,
    pub words: Vec<(String, Definition)>,
    /// For a level of the game's editor that is in a pack: whether a mod may change the rules.
    pub has_mod: Option<bool>,
    pub convention: Arc<Convention>,
    /// The most faults or findings of one kind in a level, if not the usual.
    pub most_findings: Option<usize>,
}

impl ReadOptions {
    pub fn most_findings(&self) -> usize {
        self.most_findings.unwrap_or(babalint_model::limits::FINDINGS)
    }

    /// The words of a level whose file, or format, asks for this dialect.
    pub fn lexicon(&self, dialect: Dialect) -> Lexicon {
        let mut lexicon = Lexicon::new(self.forced_dialect.unwrap_or(dialect));
        for (word, definition) in &self.words {
            lexicon.declare(word, definition.clone());
        }
        lexicon
    }
}
