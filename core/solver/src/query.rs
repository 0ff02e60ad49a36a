//! What a search is asked, and what it answers.

use std::collections::BTreeSet;

use babalint_model::level::Goal;
use babalint_model::moves::Move;
use babalint_model::rules::RulePattern;

use crate::{NearestMiss, Proof, Step, UnknownReason, Verdict};

/// What the moves are to bring about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target<'a> {
    /// The level's own goal.
    Win,
    /// A rule that fits this, and is not in force at the start.
    Rule(&'a RulePattern),
    /// The last step of the plan.
    Plan,
    /// Nothing: the search is a census, and only sees every board.
    Nothing,
}

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    /// Moves that are made first. All others, asked or answered, follow on from them.
    pub start: &'a [Move],
    pub target: Target<'a>,
    /// Steps to take on the way: these in order, and those in any.
    pub plan: &'a [Step],
    pub required: &'a [Step],
    pub banned: &'a [Step],
    /// Moves that reach the target, or once did.
    pub hint: &'a [Move],
    /// The most work to do for finding moves.
    pub quota: usize,
    /// The most work to do for then making them shorter. By default, a moment's.
    pub shortening: Option<usize>,
}

impl Query<'_> {
    pub const ANY_WIN: Self = Self {
        start: &[],
        target: Target::Win,
        plan: &[],
        required: &[],
        banned: &[],
        hint: &[],
        quota: usize::MAX,
        shortening: None,
    };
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
    /// The first win that was met which skips a step that was asked for, and whether there was any.
    pub skipping_win: Option<Vec<Move>>,
    pub has_seen_skipping_win: bool,
    /// The moves that got furthest in the plan, if there is one.
    pub nearest: Option<NearestMiss>,
    /// What some move has reached that is not the level's goal.
    pub other_goal: Option<Goal>,
    /// The rules that it saw formed. Only a census that has run its course has seen them all.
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
            skipping_win: None,
            has_seen_skipping_win: false,
            nearest: None,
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
