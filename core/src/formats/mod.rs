//! The file formats. A reader never stops at the first fault: it gives a level and its findings.

mod auto;
pub mod baba;
pub mod convert;
pub mod game;
mod input;
mod json;
mod json_text;
pub mod keke;
mod source;

pub use input::{Format, Input, Kind};
pub use source::{Alias, Row, Source, Style};

use std::sync::Arc;

use crate::finding::{Finding, Findings, Mark};
use crate::grid::Convention;
use crate::level::{Level, Object};
use crate::lints::{empty_level, too_complex};
use crate::words::Lexicon;

/// One level as it came out of its file.
pub struct Loaded {
    pub level: Level,
    pub source: Source,
    pub findings: Findings,
    /// The grid convention that the file carries, which beats the configuration's.
    pub convention: Option<Arc<Convention>>,
}

impl Loaded {
    fn new(lexicon: Lexicon, style: Style) -> Self {
        Self {
            level: Level::new(lexicon),
            source: Source::new(style),
            findings: Findings::default(),
            convention: None,
        }
    }

    /// A level of a format that has an engine of its own.
    fn with_engine(lexicon: Lexicon, style: Style) -> Self {
        let mut loaded = Self::new(lexicon, style);
        loaded.level.has_engine = true;
        loaded
    }

    /// Gives up on the board, for the reason in `finding`.
    fn fail(mut self, finding: Finding) -> Self {
        self.source.forget_board();
        self.findings.push(finding);
        self
    }

    /// `objects` is in reading order, as the source's spans are.
    fn finish(mut self, width: usize, height: usize, objects: Vec<Object>) -> Self {
        let mark = || Mark::text(self.source.anchor);
        let finding = match self.level.set_board(width, height, objects) {
            Err(limit) => too_complex::finding(limit, mark()),
            Ok(()) if !self.level.has_board() => empty_level::finding(mark()),
            Ok(()) => return self,
        };
        self.fail(finding)
    }
}
