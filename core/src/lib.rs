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
//! The items on this page keep working in later releases. The hidden modules serve the
//! `babalint` binary, which pins this crate's exact version, and may change at any time.

mod api;

pub use api::{Board, Error, Id, Outcome, Problem, Reading, Solution};
pub use dialect::Dialect;
pub use finding::Severity;

#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod cell;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod complete;
mod dialect;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod facts;
#[doc(hidden)]
pub mod finding;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod grid;
#[doc(hidden)]
pub mod level;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod lints;
#[doc(hidden)]
pub mod moves;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod summary;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod words;
