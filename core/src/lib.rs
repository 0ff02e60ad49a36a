//! Reads, lints and solves *Baba Is You*-style levels, where words on the grid spell the rules.
//!
//! The crate is pure: text in, findings out. It opens no file and starts no thread.
//!
//! ```
//! use babalint_core::{Board, Dialect};
//!
//! let mut board = Board::new(4, 3, Dialect::Course)?;
//! for (column, word) in ["BABA", "IS", "YOU"].into_iter().enumerate() {
//!     board.place(word, column, 0)?;
//! }
//! let baba = board.place("baba", 0, 2)?;
//!
//! let reading = board.read()?;
//! assert_eq!(reading.active_rules(), ["BABA IS YOU", "TEXT IS PUSH"]);
//! assert!(reading.has_property(baba, "YOU"));
//! assert_eq!(reading.problems()[0].lint, "no-win");
//! # Ok::<(), babalint_core::Error>(())
//! ```
//!
//! A level generator can ask whether its level can be won:
//!
//! ```
//! use babalint_core::{Board, Outcome, Solution};
//!
//! let reading = Board::parse("BABA IS YOU\nFLAG IS WIN\nbaba . flag")?[0].read()?;
//! let solution = reading.solve(64 << 20, |boards| boards < 100_000);
//! assert_eq!(solution, Solution::Shortest("RR".into()));
//! assert_eq!(reading.replay("RLRR")?, Outcome::Won(4));
//! # Ok::<(), babalint_core::Error>(())
//! ```
//!
//! A front, such as the command line or an editor, starts from a [`Workspace`]. That is given
//! files as bytes and opens them as [`Document`]s, whose [`CheckedLevel`]s answer in plain data:
//!
//! ```
//! use std::collections::BTreeMap;
//! use babalint_core::Workspace;
//!
//! let files = BTreeMap::from([
//!     ("babalint.toml".into(), b"lints.no-win = 'off'".to_vec()),
//!     ("a.baba".into(), b"BABA IS YOU\nbaba".to_vec()),
//! ]);
//! let document = Workspace::new(files, None).open("a.baba".as_ref());
//! assert_eq!(document.levels()[0].findings()[0].lint, "ragged-row");
//! assert_eq!(document.fixed().0.text(), "BABA IS YOU\nbaba . .");
//! ```
//!
//! Everything here keeps working in later releases. The crates that this one is built from
//! (`babalint-model` and the others) make no such promise.
#![warn(missing_docs)]

mod board;
mod checked;
mod document;
mod error;
mod features;
mod finding;
mod lints;
mod progress;
pub mod protocol;
mod render;
mod settings;
#[cfg(test)]
mod tests;
mod workspace;

pub use babalint_formats::convert::{Target, keke_set};
pub use babalint_formats::{FileKind, Mark};
pub use babalint_model::Dialect;
pub use babalint_model::analysis::Role;
pub use babalint_model::cell::{Cell, Facing};
pub use babalint_model::grid::{Address, Point};
pub use babalint_model::level::Goal;
pub use babalint_solver::Progress;

pub use self::board::{Board, Id, Outcome, Problem, Reading, Solution};
pub use self::checked::CheckedLevel;
pub use self::document::Document;
pub use self::error::Error;
pub use self::features::actions::{GridChange, QuickFix};
pub use self::features::change::Change;
pub use self::features::complete::{Suggestion, SuggestionKind};
pub use self::features::convert::{Conversion, GameFiles, follow_description};
pub use self::features::coverage::Coverage;
pub use self::features::diagram::{Diagram, DiagramCell};
pub use self::features::facts::{CellFacts, Fact, ObjectFacts};
pub use self::features::inspect::{GridPlace, InspectedObject, Inspection, Nearest, Toward};
pub use self::features::key_moves::KeyFrame;
pub use self::features::map::MapItem;
pub use self::features::outline::{Hint, Symbol, TileClass, Token};
pub use self::features::plan::{Keeping, NearestMiss};
pub use self::features::possibilities::Possibilities;
pub use self::features::progress::{Milestone, PackOutcome, PackProgress};
pub use self::features::reach::{Extent, Reach};
pub use self::features::replay::{Ending, Frame, Moves, Replay, ReplayOutcome};
pub use self::features::review::{
    Approach, Difficulty, ForbiddenRule, IdleRule, NeededStep, Review, Shortcut, SpareObject,
    StoryStep, Verdict,
};
pub use self::features::scene::{Brush, Entry, Picture, PlayedScene, Scene};
pub use self::features::solve::{Budget, Search, SearchOutcome};
pub use self::features::summary::{Spelling, Summary};
pub use self::finding::{Finding, Fix, Severity};
pub use self::lints::Lint;
pub use self::workspace::{
    CONFIG_NAME, ConfigError, Files, PACK_NAME, PackFiles, Workspace, config_schema,
};

/// Places in a text, changes to it, and what a front needs to word and print messages.
pub mod text {
    pub use babalint_model::text::{
        Edit, LineIndex, Place, Span, count, excerpt, is_unprintable, list, printable,
    };
}

/// The limits that a front has to know.
pub mod limits {
    pub use babalint_model::limits::{FILE_BYTES, FINDINGS};
}
