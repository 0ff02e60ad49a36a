//! The searches that a caller can ask for.

mod examine;
mod merge;
mod solve;

use babalint_engine::{Outcome, Replay};
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use crate::budget::{Meter, quotas};
use crate::portfolio;
use crate::query::Query;
use crate::{Budget, Formation, NearestMiss, Progress, Proof, Step, UnknownReason, Verdict};

#[derive(Clone, Debug)]
pub struct Search {
    pub verdict: Verdict,
    /// What the solution reaches.
    pub goal: Option<Goal>,
    pub progress: Progress,
    /// The first win that was found. From moves that fail, it is likely the one most like them.
    pub first_win: Option<Vec<Move>>,
    /// What can be reached that is not the level's goal.
    pub other_goal: Option<Goal>,
    /// Each required step that a win was seen to skip, with that win.
    pub shortcuts: Vec<(Step, Vec<Move>)>,
    /// Each required step that was neither skipped nor proved to be needed, and why.
    pub unsettled: Vec<(Step, UnknownReason)>,
    /// For each rule of the level's `never-form` lines, whether it can be formed.
    pub formations: Vec<Formation>,
    /// Whether a win keeps to the level's `plan` and `must-…` lines, if that was sought.
    pub keeping: Option<Keeping>,
    /// Where none was found that does, the moves that got furthest in the plan.
    pub nearest: Option<NearestMiss>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// The solution does, and may be the shortest that does.
    Kept {
        is_shortest: bool,
    },
    Impossible,
    Unsettled,
}

impl Search {
    pub fn skipped(why: UnknownReason) -> Self {
        Self {
            verdict: Verdict::Unknown(why),
            goal: None,
            progress: Progress::default(),
            first_win: None,
            other_goal: None,
            shortcuts: Vec::new(),
            unsettled: Vec::new(),
            formations: Vec::new(),
            keeping: None,
            nearest: None,
        }
    }

    /// Looks for a shortest win, from the start and around the hint: moves that win, or once did. One
    /// that keeps to the level's `plan` and `must-…` lines comes before any other.
    pub fn run(analysis: &Analysis, hint: &[Move], budget: Budget) -> Self {
        Self::for_any_goal(analysis, budget, |analysis, meter| {
            solve::solve(analysis, &[], hint, meter)
        })
    }

    /// The same among the wins that begin with some moves.
    pub fn after(analysis: &Analysis, start: &[Move], budget: Budget) -> Self {
        Self::for_any_goal(analysis, budget, |analysis, meter| {
            let replay = Replay::of(analysis, start);
            if replay.outcome != Outcome::Won || analysis.level.header.is_map {
                return solve::solve(analysis, start, &[], meter);
            }
            let moves = start[..replay.moves].to_vec();
            let verdict = Verdict::Solved { moves, is_shortest: false };
            Self { verdict, ..Self::skipped(UnknownReason::Stopped) }
        })
    }

    /// Looks for a shortest win around the stored solution, in turns with a search for a win that skips each of the
    /// level's `must-…` lines, and for each rule of its `never-form` lines.
    pub fn examine(analysis: &Analysis, budget: Budget) -> Self {
        Self::for_any_goal(analysis, budget, examine::examine)
    }

    /// Tries boards for as long as the budget lasts, and says whether those were all. It is for the
    /// budget's observer to look at them.
    pub fn take_census(analysis: &Analysis, budget: Budget) -> bool {
        portfolio::answer(analysis, Query::CENSUS, &mut Meter::new(budget)).is_exhausted()
    }

    fn for_any_goal(
        analysis: &Analysis,
        budget: Budget,
        search: impl Fn(&Analysis, &mut Meter) -> Self,
    ) -> Self {
        let mut meter = Meter::new(budget);
        let mut found = search(analysis, &mut meter);
        let other = found.with_other_goal(analysis);
        if other.is_none() && matches!(found.verdict, Verdict::Unwinnable(Proof::Analysis(_))) {
            found.other_goal = other_goal(analysis, &mut meter);
        }
        if let Some(other) = &other {
            found = search(other, &mut meter);
        }
        found.finish(other.as_ref().unwrap_or(analysis), &meter);
        found
    }

    /// Once a win is proved out of reach, a level with no `goal` line has whichever other goal was
    /// seen. This is that level.
    pub(crate) fn with_other_goal(&self, analysis: &Analysis) -> Option<Analysis> {
        if !self.verdict.is_unwinnable() || analysis.level.header.goal.is_some() {
            return None;
        }
        Some(analysis.with_goal(self.other_goal?))
    }

    /// Adds what the whole search has used, and what its solution reaches.
    pub(crate) fn finish(&mut self, analysis: &Analysis, meter: &Meter) {
        self.progress = meter.used;
        self.goal = match (self.verdict.solution(), babalint_engine::goals(analysis)) {
            (None, _) => None,
            (Some(_), [goal]) => Some(*goal),
            (Some(moves), _) => Replay::of(analysis, moves).goal,
        };
        if let (Verdict::Unknown(why @ UnknownReason::Stopped), Some(end)) =
            (&mut self.verdict, meter.end)
        {
            *why = end;
        }
    }
}

/// A goal that a moment's search reaches, in a level whose own goal is ruled out.
fn other_goal(analysis: &Analysis, meter: &mut Meter) -> Option<Goal> {
    let own = analysis.level.header.goal?;
    let query = Query { quota: quotas().next()?, ..Query::ANY_WIN };
    let mut others = Goal::ALL.into_iter().filter(|goal| *goal != own);
    others
        .find(|goal| portfolio::answer(&analysis.with_goal(*goal), query, meter).moves().is_some())
}
