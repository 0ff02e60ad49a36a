//! The file formats. A reader never stops at the first fault: it gives a level and its faults.

mod auto;
pub mod baba;
pub mod convert;
pub mod edit;
mod fault;
pub mod game;
mod input;
mod json;
mod json_text;
pub mod keke;
mod mark;
mod options;
mod source;

use std::sync::Arc;

use babalint_model::Dialect;
use babalint_model::grid::Convention;
use babalint_model::level::{Level, Object};
pub use fault::{Fault, FaultKind, Faults, Misspelling, Remark, RemarkKind};
pub use input::{FileKind, Format, Input};
pub use mark::Mark;
pub use options::ReadOptions;
pub use source::{Alias, Row, SourceMap, Style};

/// One level as it came out of its file.
pub struct Loaded {
    pub level: Level,
    pub source: SourceMap,
    pub faults: Faults,
    /// The grid convention that the file carries, which beats the configuration's.
    pub convention: Option<Arc<Convention>>,
    map_lines: Vec<baba::map::MapLine>,
}

impl Loaded {
    fn new(options: &ReadOptions, dialect: Dialect, style: Style) -> Self {
        Self {
            level: Level::new(options.lexicon(dialect)),
            source: SourceMap::new(style),
            faults: Faults::new(options),
            convention: None,
            map_lines: Vec::new(),
        }
    }

    /// A level that stands in no file.
    pub fn of_level(level: Level) -> Self {
        Self { level, ..Self::new(&ReadOptions::default(), Dialect::default(), Style::Fixed) }
    }

    /// A level of a format that has an engine of its own.
    fn with_engine(options: &ReadOptions, dialect: Dialect, style: Style) -> Self {
        let mut loaded = Self::new(options, dialect, style);
        loaded.level.has_engine = true;
        loaded
    }

    /// Gives up on the board, for the reason in `fault`.
    fn fail(mut self, fault: Fault) -> Self {
        self.source.forget_board();
        self.faults.push(fault);
        self
    }

    /// `objects` is in reading order, as the source's spans are.
    fn finish(mut self, width: usize, height: usize, objects: Vec<Object>) -> Self {
        let mark = || Mark::text(self.source.anchor);
        if self.source.rows.iter().any(|row| row.cells.len() != width) {
            self.faults.push(Fault::new(FaultKind::RaggedRows, mark()));
        }
        let fault = match self.level.set_board(width, height, objects) {
            Err(limit) => Fault::past(limit, mark()),
            Ok(()) if !self.level.has_board() => Fault::new(FaultKind::NoRows, mark()),
            Ok(()) => return self,
        };
        self.fail(fault)
    }
}
