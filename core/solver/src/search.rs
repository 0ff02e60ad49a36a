//! The searches that a caller can ask for.

use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use crate::budget::{Meter, quotas};
use crate::race::{self, Aim, Finish, Task};
use crate::{Budget, Deed, Progress, UnknownReason, Verdict};

#[derive(Clone, Debug)]
pub struct Search {
    pub verdict: Verdict,
    pub progress: Progress,
    /// The first win that was found. From moves that fail, it is likely the one most like them.
    pub first_win: Option<Vec<Move>>,
    /// What can be reached that is not the level's goal.
    pub other_goal: Option<Goal>,
    /// Each required deed that a win was seen to skip, with that win.
    pub shortcuts: Vec<(Deed, Vec<Move>)>,
}

impl Search {
    pub fn skipped(why: UnknownReason) -> Self {
        let (progress, first_win, other_goal, shortcuts) = Default::default();
        Self { verdict: Verdict::Unknown(why), progress, first_win, other_goal, shortcuts }
    }

    /// Looks for a shortest win, from the start and around the hint: moves that win, or once did.
    pub fn run(analysis: &Analysis, hint: &[Move], budget: Budget) -> Self {
        let mut meter = Meter::new(budget);
        let Finish { verdict, first_win, other_goal, .. } =
            race::run(analysis, Task { hint, ..Task::new(Aim::Shortest) }, &mut meter);
        Self { verdict, progress: meter.used, first_win, other_goal, shortcuts: Vec::new() }
    }

    /// The same around the stored solution, in turns with a search for a win that skips each of the
    /// level's `must-…` lines.
    pub fn examine(analysis: &Analysis, budget: Budget) -> Self {
        let stored = analysis.level.header.solution.as_deref().unwrap_or_default();
        let (mut meter, mut open) = (Meter::new(budget), Deed::required(analysis));
        let (mut search, mut is_open) = (Self::skipped(UnknownReason::Stopped), true);
        for quota in quotas() {
            if is_open {
                let hint = search.verdict.solution().unwrap_or(stored);
                let quota = if open.is_empty() { usize::MAX } else { quota };
                let finish = race::run(
                    analysis,
                    Task { hint, quota, ..Task::new(Aim::Shortest) },
                    &mut meter,
                );
                is_open = finish.is_cut_off;
                search.take(finish);
            }
            open.retain(|deed| {
                let known =
                    search.shortcuts.iter().map(|it| &it.1[..]).chain(search.verdict.solution());
                let hint = known
                    .into_iter()
                    .find(|moves| deed.is_skipped_by(analysis, moves))
                    .map(<[_]>::to_vec);
                let task =
                    Task { aim: Aim::Win, banned: std::slice::from_ref(deed), hint: stored, quota };
                let (skip, is_cut_off) = hint.map_or_else(
                    || {
                        let finish = race::run(analysis, task, &mut meter);
                        (finish.verdict.solution().map(<[_]>::to_vec), finish.is_cut_off)
                    },
                    |moves| (Some(moves), false),
                );
                let Some(moves) = skip else { return is_cut_off };
                search.shortcuts.push((deed.clone(), moves));
                false
            });
            if meter.end.is_some()
                || search.verdict == Verdict::Unwinnable
                || (!is_open && open.is_empty())
            {
                break;
            }
        }
        let shortest = search.shortcuts.iter().map(|it| &it.1).min_by_key(|moves| moves.len());
        if let Some(moves) =
            shortest.filter(|it| search.verdict.solution().is_none_or(|best| it.len() < best.len()))
        {
            search.verdict = Verdict::Solved { moves: moves.clone(), is_shortest: false };
        }
        Self { progress: meter.used, ..search }
    }

    /// A race that had no time to start takes no win away.
    fn take(&mut self, finish: Finish) {
        if finish.verdict.solution().is_some() || self.verdict.solution().is_none() {
            self.verdict = finish.verdict;
        }
        self.first_win = self.first_win.take().or(finish.first_win);
        self.other_goal = self.other_goal.or(finish.other_goal);
    }
}
