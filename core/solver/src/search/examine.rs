//! The search that the lints want: for a win, for a shorter one, and against each line of the header.

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;

use super::Search;
use crate::budget::{Meter, quotas};
use crate::query::{Answer, Conclusion, Query, Target};
use crate::{Formation, Step, UnknownReason, Verdict, portfolio};

/// The header's lines together get at least so many times the work of the search for a shorter win.
const LINE_SHARE: usize = 4;

/// Its questions take turns, each with a quota that grows from round to round.
struct Examiner<'a, 'b> {
    analysis: &'a Analysis,
    meter: &'a mut Meter<'b>,
    stored: &'a [Move],
    search: Search,
    /// The required steps, and the places of the forbidden rules, that more work could tell more of.
    open_steps: Vec<Step>,
    open_rules: Vec<usize>,
    /// Whether more work could find a win, or a shorter one; and one that follows the level's plan.
    may_be_shorter: bool,
    may_follow_plan: bool,
}

pub(super) fn examine(analysis: &Analysis, meter: &mut Meter) -> Search {
    let header = &analysis.level.header;
    let mut examiner = Examiner {
        analysis,
        meter,
        stored: header.solution.as_deref().unwrap_or_default(),
        search: Search::skipped(UnknownReason::Stopped),
        open_steps: Step::required(analysis),
        open_rules: (0..header.forbidden.len()).collect(),
        may_be_shorter: true,
        may_follow_plan: !header.plan.is_empty(),
    };
    let unsettled = Formation::Unsettled(UnknownReason::Stopped);
    examiner.search.formations = vec![unsettled; header.forbidden.len()];
    examiner.note_skips(examiner.stored);
    for quota in quotas() {
        examiner.work(quota);
        if examiner.meter.end.is_some() || !examiner.may_be_shorter && !examiner.has_open_lines() {
            break;
        }
    }
    examiner.finish()
}

impl Examiner<'_, '_> {
    fn has_open_lines(&self) -> bool {
        !self.open_steps.is_empty() || !self.open_rules.is_empty()
    }

    fn ask(&mut self, query: Query) -> Answer {
        portfolio::answer(self.analysis, query, self.meter)
    }

    /// Whether a query that settled nothing could with more work.
    fn needs_more(&self, answer: &Answer) -> bool {
        answer.is_cut_off || self.meter.end.is_some()
    }

    fn work(&mut self, quota: usize) {
        let lines = (self.open_rules.len() + self.open_steps.len()).max(1);
        let line_quota = quota.saturating_mul(LINE_SHARE.div_ceil(lines));
        for place in self.open_rules.clone() {
            self.try_to_form(place, line_quota);
        }
        if self.may_be_shorter {
            self.try_to_win(quota);
        }
        if self.search.verdict.is_unwinnable() {
            self.open_steps.clear();
        }
        for step in self.open_steps.clone() {
            if self.open_steps.contains(&step) {
                self.try_without(step, line_quota);
            }
        }
    }

    /// Searches for a first win, or a shorter one.
    fn try_to_win(&mut self, quota: usize) {
        if self.search.verdict.solution().is_some() {
            self.may_follow_plan = false;
        }
        if self.may_follow_plan {
            self.try_plan(quota.saturating_mul(LINE_SHARE));
        }
        let hint = self.search.verdict.solution().unwrap_or(self.stored).to_vec();
        let is_alone = !self.has_open_lines() && !self.may_follow_plan;
        let quota = if is_alone { usize::MAX } else { quota };
        let answer =
            self.ask(Query { hint: &hint, quota, shortening: Some(quota), ..Query::ANY_WIN });
        self.may_be_shorter = answer.is_cut_off;
        if let Some(moves) = answer.moves().filter(|moves| *moves != hint) {
            self.note_skips(moves);
        }
        // A query that had no time to start takes no win away.
        if answer.moves().is_some() || self.search.verdict.solution().is_none() {
            self.search.verdict = answer.verdict();
        }
        self.search.first_win = self.search.first_win.take().or(answer.first_found);
        self.search.other_goal = self.search.other_goal.or(answer.other_goal);
    }

    fn try_plan(&mut self, quota: usize) {
        let (plan, hint) = (Step::planned(self.analysis), self.stored);
        let answer = self.ask(Query { plan: &plan, hint, quota, ..Query::ANY_WIN });
        self.may_follow_plan = answer.is_cut_off;
        if let Some(moves) = answer.moves().map(<[Move]>::to_vec).or(answer.skipping_win) {
            self.search.first_win = answer.first_found;
            self.note_win(moves);
        }
    }

    /// Searches for moves that form the forbidden rule at this place.
    fn try_to_form(&mut self, place: usize, quota: usize) {
        let pattern = &self.analysis.level.header.forbidden[place].pattern;
        let target = Target::Rule(pattern);
        let answer = self.ask(Query { target, hint: self.stored, quota, ..Query::ANY_WIN });
        let formation = match answer.conclusion {
            Conclusion::Found { moves, .. } => Formation::by(self.analysis, pattern, &moves),
            Conclusion::Exhausted(_) => Some(Formation::Never),
            Conclusion::Open(_) if self.needs_more(&answer) => None,
            Conclusion::Open(why) => Some(Formation::Unsettled(why)),
        };
        if let Some(formation) = formation {
            self.search.formations[place] = formation;
            self.open_rules.retain(|it| *it != place);
        }
    }

    /// Searches for a win that skips a step.
    fn try_without(&mut self, step: Step, quota: usize) {
        let known = self.search.verdict.solution().unwrap_or_default().to_vec();
        // The author's own win and the shortest take turns as the one to search around.
        let is_own_turn = (quota.ilog2() / 2).is_multiple_of(2) && !self.stored.is_empty();
        let hint = if is_own_turn || known.is_empty() { self.stored } else { &known };
        let banned = std::slice::from_ref(&step);
        let answer = self.ask(Query { banned, hint, quota, ..Query::ANY_WIN });
        match answer.conclusion {
            Conclusion::Found { moves, .. } => return self.note_win(moves),
            Conclusion::Open(_) if self.needs_more(&answer) => return,
            Conclusion::Open(why) => self.search.unsettled.push((step.clone(), why)),
            Conclusion::Exhausted(_) => {}
        }
        self.open_steps.retain(|it| *it != step);
    }

    fn note_win(&mut self, moves: Vec<Move>) {
        self.note_skips(&moves);
        if self.search.verdict.solution().is_none_or(|best| moves.len() < best.len()) {
            self.search.verdict = Verdict::Solved { moves, is_shortest: false };
        }
    }

    /// Takes the open steps that these moves win without as shortcuts.
    fn note_skips(&mut self, moves: &[Move]) {
        for step in Step::skipped(&self.open_steps, self.analysis, moves) {
            self.open_steps.retain(|it| *it != step);
            self.search.shortcuts.push((step, moves.to_vec()));
        }
    }

    fn finish(mut self) -> Search {
        let why = self.meter.end.unwrap_or(UnknownReason::Stopped);
        for place in self.open_rules {
            self.search.formations[place] = Formation::Unsettled(why);
        }
        self.search.unsettled.extend(self.open_steps.into_iter().map(|step| (step, why)));
        self.search
    }
}
