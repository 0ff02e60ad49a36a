//! From words on the board to the rules in force.
//!
//! `runs` finds the words, `grammar` cuts them into sentences, `expand` and `resolve` decide
//! which rules stand, and `judge` applies them to one object.

pub(crate) mod conditions;
mod expand;
pub(crate) mod grammar;
mod judge;
mod letters;
mod resolve;
mod rule;
mod rulebook;
mod runs;

pub use conditions::{Piece, Truth};
pub use judge::Judge;
pub use resolve::{Cause, Effect, EffectId};
pub use rule::{Condition, Rule, RuleId, Sentence, SentenceId, Statement, Term};
pub use rulebook::{Loop, Rulebook, Status};
