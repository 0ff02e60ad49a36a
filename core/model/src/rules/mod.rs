//! From words on the board to the rules in force.
//!
//! `reader` has `grammar` cut runs of words into sentences, `expand` and `resolve` decide which
//! rules stand, and `judge` applies them to one object, with the help of `conditions`.

mod conditions;
mod expand;
pub mod grammar;
mod judge;
mod letters;
mod pattern;
mod reader;
mod resolve;
mod rule;
mod rulebook;
mod runs;
mod view;
pub mod wildcards;
pub mod written;

pub use expand::ordinary_nouns;
pub use judge::{Judge, JudgeMemory, Truth};
pub(crate) use letters::Speller;
pub use pattern::RulePattern;
pub use reader::{SentenceReader, Spelled};
pub use resolve::{Cause, Effect, EffectId};
pub use rule::{Condition, Rule, RuleId, Sentence, SentenceId, Statement, Term};
pub use rulebook::{Loop, MOST_READINGS, RuleStatus, Rulebook};
pub use view::{BoardView, LevelView, Subject};
