//! Looks for wins, and for what they have in common.
//!
//! One search is a `race` between strategies. `breadth` finds a shortest win where the level is
//! small, `guided` proves most of what can be proved, `scout` finds wins in levels of real size,
//! `mend` repairs moves that once won, and `shorten` makes a win shorter. A race may ban some
//! [`Step`]s, which is how a shortcut is found, and how a [`Review`] finds other approaches.

mod breadth;
mod budget;
mod estimate;
mod explorer;
mod frontier;
mod gap;
mod guided;
mod mend;
mod novelty;
mod race;
mod random;
mod replay;
mod result;
mod review;
mod rule_sets;
mod scout;
mod search;
mod shorten;
mod step;
mod store;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod undo;
mod walk;

pub use budget::Budget;
pub use replay::replay;
pub use result::{Progress, UnknownReason, Verdict};
pub use review::{Approach, Review};
pub use search::Search;
pub use step::Step;
