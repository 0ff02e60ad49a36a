//! Whether some moves bring a rule into force, as a `never-form` line asks.

use babalint_engine::Unknown;
use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;
use babalint_model::rules::RulePattern;

use crate::query::{Query, Target};
use crate::space::explorer::{Explorer, MoveResult};
use crate::{Config, UnknownReason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formation {
    /// The last of these moves brings this rule into force.
    Shown {
        rule: String,
        moves: Vec<Move>,
    },
    /// No moves do.
    Never,
    Unsettled(UnknownReason),
}

impl Formation {
    /// What these moves show. Nothing unless they form a rule that fits, and leave nothing to chance.
    pub fn by(analysis: &Analysis, pattern: &RulePattern, moves: &[Move]) -> Option<Self> {
        let query = Query { target: Target::Rule(pattern), ..Query::ANY_WIN };
        let mut explorer = Explorer::new(analysis, &query, Config::default()).ok()?;
        let (result, made) = explorer.play_for_good(moves);
        if result != MoveResult::Goal || explorer.unknown == Some(Unknown::Chance) {
            return None;
        }
        Some(Self::Shown { rule: explorer.found_rule()?.to_owned(), moves: moves[..made].to_vec() })
    }
}
