//! What a search is asked, and what it answers.

use std::collections::BTreeSet;

use babalint_model::level::Goal;
use babalint_model::moves::Move;
use babalint_model::rules::RulePattern;

use crate::{Proof, Step, UnknownReason, Verdict};

/// What the moves are to bring about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target<'a> {
    /// The level's own goal.
    Win,
    /// A rule that fits this, and is not in force at the start.
    Rule(&'a RulePattern),
    /// Nothing: the search is a census, and only sees every board.
    Nothing,
}

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub target: Target<'a>,
    pub banned: &'a [Step],
    /// Moves that reach the target, or once did.
    pub hint: &'a [Move],
    /// If not, the first moves that are found are made shorter only for a moment.
    pub wants_shortest: bool,
    /// The most work to do.
    pub quota: usize,
}

impl Query<'_> {
    pub const ANY_WIN: Self = Self {
        target: Target::Win,
        banned: &[],
        hint: &[],
        wants_shortest: false,
        quota: usize::MAX,
    };
    pub const SHORTEST_WIN: Self = Self { wants_shortest: true, ..Self::ANY_WIN };
    pub const CENSUS: Self = Self { target: Target::Nothing, ..Self::ANY_WIN };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    /// The moves have been replayed, and reach the target.
    Found {
        moves: Vec<Move>,
        is_shortest: bool,
    },
    /// No moves reach the target.
    Exhausted(Proof),
    Open(UnknownReason),
}

/// Rules that moves have brought into force.
#[derive(Default)]
pub(crate) struct Formed {
    pub spelled: BTreeSet<String>,
    /// Those, and what they come to for each noun, as ALL and GROUP do.
    pub in_force: BTreeSet<String>,
}

pub(crate) struct Answer {
    pub conclusion: Conclusion,
    /// The first moves that were found, before they were made shorter.
    pub first_found: Option<Vec<Move>>,
    /// How many boards it took to find those.
    pub states_to_find: Option<usize>,
    /// What some move has reached that is not the level's goal.
    pub other_goal: Option<Goal>,
    /// For a census, the rules that it saw formed.
    pub formed: Formed,
    /// Whether it was stopped by its quota, so that more work could tell more.
    pub is_cut_off: bool,
}

impl Answer {
    /// That of a search which never began.
    pub fn open(why: UnknownReason) -> Self {
        Self {
            conclusion: Conclusion::Open(why),
            first_found: None,
            states_to_find: None,
            other_goal: None,
            formed: Formed::default(),
            is_cut_off: false,
        }
    }

    pub fn moves(&self) -> Option<&[Move]> {
        match &self.conclusion {
            Conclusion::Found { moves, .. } => Some(moves),
            _ => None,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        matches!(self.conclusion, Conclusion::Exhausted(_))
    }

    /// What it says of the level, where the target was a win and nothing was banned.
    pub fn verdict(&self) -> Verdict {
        match self.conclusion.clone() {
            Conclusion::Found { moves, is_shortest } => Verdict::Solved { moves, is_shortest },
            Conclusion::Exhausted(proof) => Verdict::Unwinnable(proof),
            Conclusion::Open(why) => Verdict::Unknown(why),
        }
    }
}
