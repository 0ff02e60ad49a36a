//! The search for one good win: first for one that keeps to the level's lines, and then for any.

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;

use super::{Keeping, Search};
use crate::budget::Meter;
use crate::query::{Answer, Conclusion, Query, Target};
use crate::{Step, UnknownReason, Verdict, portfolio};

/// The work for getting as far as may be with a plan that cannot win.
const NEAREST_QUOTA: usize = 12_000_000;

pub(super) fn solve(
    analysis: &Analysis,
    start: &[Move],
    hint: &[Move],
    meter: &mut Meter,
) -> Search {
    let (plan, required) = (Step::planned(analysis), Step::required(analysis));
    let any = Query { start, hint, shortening: Some(usize::MAX), ..Query::ANY_WIN };
    let steered = Query { plan: &plan, required: &required, ..any };
    let mut search = Search::skipped(UnknownReason::Stopped);
    let mut answer = ask(analysis, steered, meter, &mut search);
    let has_lines = !plan.is_empty() || !required.is_empty();
    if has_lines {
        search.keeping = Some(match &mut answer.conclusion {
            Conclusion::Found { is_shortest, .. } => {
                let is_shortest_kept = *is_shortest;
                *is_shortest &= !answer.has_seen_skipping_win;
                Keeping::Kept { is_shortest: is_shortest_kept }
            }
            Conclusion::Exhausted(_) => Keeping::Impossible,
            Conclusion::Open(_) => Keeping::Unsettled,
        });
    }
    if has_lines && answer.moves().is_none() {
        search.nearest = answer.nearest.take();
        if answer.is_exhausted() && !plan.is_empty() {
            // Boards were dropped for not leading to a win, though they may lead further in the plan.
            let query =
                Query { target: Target::Plan, required: &[], quota: NEAREST_QUOTA, ..steered };
            let further = portfolio::answer(analysis, query, meter).nearest;
            search.nearest = search.nearest.into_iter().chain(further).max_by_key(|it| it.steps);
        }
        let skipping = answer.skipping_win.take();
        let hint = skipping.as_deref().unwrap_or(hint);
        answer = ask(analysis, Query { hint, ..any }, meter, &mut search);
        if let (None, Some(moves)) = (answer.moves(), skipping) {
            answer.conclusion = Conclusion::Found { moves, is_shortest: false };
        }
    }
    search.verdict = answer.verdict();
    search.put_after(start);
    search
}

/// Notes in `search` what turns up on the way.
fn ask(analysis: &Analysis, query: Query, meter: &mut Meter, search: &mut Search) -> Answer {
    let mut answer = portfolio::answer(analysis, query, meter);
    search.first_win = answer.first_found.take();
    search.other_goal = search.other_goal.or(answer.other_goal);
    answer
}

impl Search {
    /// Puts the moves that were made before the search in front of those that it found.
    fn put_after(&mut self, start: &[Move]) {
        if start.is_empty() {
            return;
        }
        let put = |moves: &mut Vec<Move>| *moves = [start, moves].concat();
        if let Verdict::Solved { moves, is_shortest } = &mut self.verdict {
            put(moves);
            *is_shortest = false;
        }
        if let Some(Keeping::Kept { is_shortest }) = &mut self.keeping {
            *is_shortest = false;
        }
        self.first_win.iter_mut().for_each(put);
        self.nearest.iter_mut().map(|it| &mut it.moves).for_each(put);
    }
}
