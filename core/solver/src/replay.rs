//! Judges moves that may solve a level by a BONUS or a transformation.

use babalint_engine::{Outcome, Replay, Unknown};
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use crate::budget::Meter;
use crate::portfolio;
use crate::query::Query;
use crate::{Budget, Verdict};

/// As much of a search as every check can wait for.
const QUOTA: usize = 2_000_000;
const BYTES: usize = 64 << 20;

/// What some moves come to. Where they end on another goal than a win, and the level names no goal,
/// they solve it if a short search proves that there is no win.
pub fn replay(analysis: &Analysis, moves: &[Move]) -> Replay {
    let replay = Replay::of(analysis, moves);
    let (Outcome::NotWon(_), Some(goal), None) =
        (replay.outcome, replay.goal, analysis.level.header.goal)
    else {
        return replay;
    };
    let mut go_on = |progress: crate::Progress| progress.best.is_none();
    let mut meter = Meter::new(Budget::new(BYTES, &mut go_on));
    let query = Query { quota: QUOTA, ..Query::ANY_WIN };
    match portfolio::answer(&analysis.with_goal(Goal::Win), query, &mut meter).verdict() {
        Verdict::Solved { .. } => replay,
        Verdict::Unwinnable(_) => Replay::of(&analysis.with_goal(goal), moves),
        Verdict::Unknown(_) => Replay { outcome: Outcome::Unknown(Unknown::Goal(goal)), ..replay },
    }
}
