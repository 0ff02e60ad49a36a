//! From words on the board to the rules in force.
//!
//! `runs` finds the words, `grammar` cuts them into sentences, `expand` and `resolve` decide
//! which rules stand, and `judge` applies them to one object.

pub mod conditions;
mod expand;
pub mod grammar;
mod judge;
mod letters;
mod resolve;
mod rule;
mod rulebook;
mod runs;
pub mod written;

pub use conditions::{Subject, Truth};
pub use judge::Judge;
pub use resolve::{Cause, Effect, EffectId};
pub use rule::{Condition, Rule, RuleId, Sentence, SentenceId, Statement, Term};
pub use rulebook::{Loop, RuleStatus, Rulebook};
