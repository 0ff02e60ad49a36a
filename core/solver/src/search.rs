//! The searches that a caller can ask for.

use babalint_engine::Replay;
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use crate::budget::{Meter, quotas};
use crate::portfolio;
use crate::query::{Answer, Conclusion, Query, Target};
use crate::{Budget, Formation, Progress, Proof, Step, UnknownReason, Verdict};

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
        }
    }

    /// Looks for a shortest win, from the start and around the hint: moves that win, or once did.
    pub fn run(analysis: &Analysis, hint: &[Move], budget: Budget) -> Self {
        Self::for_any_goal(analysis, budget, |analysis, meter| {
            let mut search = Self::skipped(UnknownReason::Stopped);
            search.take(portfolio::answer(analysis, Query { hint, ..Query::SHORTEST_WIN }, meter));
            search
        })
    }

    /// The same around the stored solution, in turns with a search for a win that skips each of the
    /// level's `must-…` lines, and for each rule of its `never-form` lines.
    pub fn examine(analysis: &Analysis, budget: Budget) -> Self {
        Self::for_any_goal(analysis, budget, Self::examine_with)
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

    fn examine_with(analysis: &Analysis, meter: &mut Meter) -> Self {
        let stored = analysis.level.header.solution.as_deref().unwrap_or_default();
        let mut search = Self::skipped(UnknownReason::Stopped);
        let (mut open, mut may_be_shorter) = (Step::required(analysis), true);
        search.note_skips(analysis, stored, &mut open);
        let forbidden = &analysis.level.header.forbidden;
        let mut open_rules: Vec<usize> = (0..forbidden.len()).collect();
        search.formations = vec![Formation::Unsettled(UnknownReason::Stopped); forbidden.len()];
        for quota in quotas() {
            open_rules.retain(|place| search.try_to_form(analysis, *place, quota, meter));
            if may_be_shorter {
                let hint = search.verdict.solution().unwrap_or(stored).to_vec();
                let quota =
                    if open.is_empty() && open_rules.is_empty() { usize::MAX } else { quota };
                let query = Query { hint: &hint, quota, ..Query::SHORTEST_WIN };
                let answer = portfolio::answer(analysis, query, meter);
                may_be_shorter = answer.is_cut_off;
                if let Some(moves) = answer.moves().filter(|moves| *moves != hint) {
                    search.note_skips(analysis, moves, &mut open);
                }
                search.take(answer);
            }
            if search.verdict.is_unwinnable() {
                open.clear();
            }
            for step in open.clone() {
                if open.contains(&step) {
                    search.try_without(analysis, step, quota, &mut open, meter);
                }
            }
            if meter.end.is_some() || !may_be_shorter && open.is_empty() && open_rules.is_empty() {
                break;
            }
        }
        let why = meter.end.unwrap_or(UnknownReason::Stopped);
        for place in open_rules {
            search.formations[place] = Formation::Unsettled(why);
        }
        search.unsettled.extend(open.into_iter().map(|step| (step, why)));
        let shortest = search.shortcuts.iter().map(|it| &it.1).min_by_key(|moves| moves.len());
        if let Some(moves) = shortest
            && search.verdict.solution().is_none_or(|best| moves.len() < best.len())
        {
            search.verdict = Verdict::Solved { moves: moves.clone(), is_shortest: false };
        }
        search
    }

    /// Searches for moves that form the forbidden rule at this place. Says whether more work could tell
    /// more.
    fn try_to_form(
        &mut self,
        analysis: &Analysis,
        place: usize,
        quota: usize,
        meter: &mut Meter,
    ) -> bool {
        let header = &analysis.level.header;
        let pattern = &header.forbidden[place].pattern;
        let hint = header.solution.as_deref().unwrap_or_default();
        let query = Query { target: Target::Rule(pattern), hint, quota, ..Query::ANY_WIN };
        let answer = portfolio::answer(analysis, query, meter);
        let formation = match answer.conclusion {
            Conclusion::Found { moves, .. } => Formation::by(analysis, pattern, &moves),
            Conclusion::Exhausted(_) => Some(Formation::Never),
            Conclusion::Open(_) if answer.is_cut_off || meter.end.is_some() => None,
            Conclusion::Open(why) => Some(Formation::Unsettled(why)),
        };
        let Some(formation) = formation else { return true };
        self.formations[place] = formation;
        false
    }

    /// Searches for a win that skips a step. The step stays open if more work could tell more.
    fn try_without(
        &mut self,
        analysis: &Analysis,
        step: Step,
        quota: usize,
        open: &mut Vec<Step>,
        meter: &mut Meter,
    ) {
        let hint = analysis.level.header.solution.as_deref().unwrap_or_default();
        let query = Query { banned: std::slice::from_ref(&step), hint, quota, ..Query::ANY_WIN };
        let answer = portfolio::answer(analysis, query, meter);
        match answer.conclusion {
            Conclusion::Found { moves, .. } => self.note_skips(analysis, &moves, open),
            Conclusion::Open(_) if answer.is_cut_off || meter.end.is_some() => {}
            Conclusion::Open(why) => {
                open.retain(|it| *it != step);
                self.unsettled.push((step, why));
            }
            Conclusion::Exhausted(_) => open.retain(|it| *it != step),
        }
    }

    /// Takes the open steps that these moves win without as shortcuts.
    fn note_skips(&mut self, analysis: &Analysis, moves: &[Move], open: &mut Vec<Step>) {
        for step in Step::skipped(open, analysis, moves) {
            open.retain(|it| *it != step);
            self.shortcuts.push((step, moves.to_vec()));
        }
    }

    /// A query that had no time to start takes no win away.
    fn take(&mut self, answer: Answer) {
        if answer.moves().is_some() || self.verdict.solution().is_none() {
            self.verdict = answer.verdict();
        }
        self.first_win = self.first_win.take().or(answer.first_found);
        self.other_goal = self.other_goal.or(answer.other_goal);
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
