//! Looks for a shorter win that goes another way: without each of the known win's steps in turn.

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;

use crate::budget::Meter;
use crate::query::Query;
use crate::{Approach, Step, portfolio};

/// How many searches share one round's work.
const SEARCHES: usize = 6;

#[derive(Default)]
pub(super) struct OtherWays {
    /// How often each step has been done without. Nothing stands for a search with no ban and no hint.
    tries: Vec<(Option<Step>, usize)>,
    /// Each search has a seed of its own.
    searches: u64,
}

impl OtherWays {
    /// Does one round's searches, each like `query`. Gives the wins that they find.
    pub fn search(
        &mut self,
        analysis: &Analysis,
        query: Query,
        best: &[Move],
        meter: &mut Meter,
    ) -> Vec<Vec<Move>> {
        let mut wins = Vec::new();
        if !meter.budget.config.other_ways || meter.end.is_some() {
            return wins;
        }
        let whole = [query.start, best].concat();
        let mut steps = Approach::of(analysis, &whole).map(|it| it.steps).unwrap_or_default();
        steps.retain(|step| !query.plan.contains(step) && !query.required.contains(step));
        steps.sort();
        for _ in 0..SEARCHES {
            let place = self.least_tried(&steps);
            let banned = self.tries[place].0.as_slice();
            let hint = if banned.is_empty() { &[] } else { best };
            self.searches += 1;
            let query = Query {
                banned,
                hint,
                seed: self.searches,
                quota: query.quota / 2,
                shortening: Some(query.quota / 4),
                ..query
            };
            let answer = portfolio::answer(analysis, query, meter);
            wins.extend(answer.moves().map(<[Move]>::to_vec));
            // No win does without it.
            self.tries[place].1 =
                if answer.is_exhausted() { usize::MAX } else { self.tries[place].1 + 1 };
        }
        wins
    }

    /// The place in `tries` of the next search, which is without one of these steps or without any.
    fn least_tried(&mut self, steps: &[Step]) -> usize {
        let mut least = (usize::MAX, 0);
        for step in [None].into_iter().chain(steps.iter().cloned().map(Some)) {
            let place =
                self.tries.iter().position(|(known, _)| *known == step).unwrap_or_else(|| {
                    self.tries.push((step, 0));
                    self.tries.len() - 1
                });
            if self.tries[place].1 < least.0 {
                least = (self.tries[place].1, place);
            }
        }
        least.1
    }
}
