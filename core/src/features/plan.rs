//! How moves and searches stand to a level's `plan` and `must-…` lines.

use babalint_formats::baba;
use babalint_model::analysis::Analysis;
use babalint_model::level::{Demand, Tile};
use babalint_model::moves::Move;
use babalint_model::words::Class;
use babalint_solver::{self as solver, Step, Verdict};
use serde::Serialize;

use crate::{CheckedLevel, Moves, Search, SearchOutcome};

/// Whether a win keeps to a level's `plan` and `must-…` lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Keeping {
    /// The solution does.
    Kept,
    /// No win can.
    Impossible,
    /// None was found that does.
    Unsettled,
}

/// The moves that got furthest in a plan.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NearestMiss {
    /// The moves.
    #[cfg_attr(test, ts(type = "string"))]
    pub solution: Moves,
    /// How many `plan` lines they keep to.
    pub steps: usize,
}

/// Why the cell that a line names cannot be meant.
pub(crate) fn wrong_cell(demand: &Demand, analysis: &Analysis) -> Option<String> {
    let grid = analysis.grid();
    match *demand {
        Demand::Use(_, Some(_)) if Step::demanded(demand, analysis).is_empty() => {
            Some("no such object starts in that cell".into())
        }
        Demand::Reach(at) if !grid.spot(at).is_ok_and(|spot| grid.has(spot)) => {
            Some(format!("{at} is outside the board, which runs from {}", grid.extent()))
        }
        _ => None,
    }
}

/// Why a `plan` line cannot be meant.
pub(crate) fn wrong_step(demand: &Demand, analysis: &Analysis) -> Option<String> {
    let Demand::Use(used, None) = demand else { return wrong_cell(demand, analysis) };
    // A rule may create an object that is not there yet, if its name can be spelled.
    let could_give = |tile: Tile| {
        tile.name == used.name
            || matches!(analysis.lexicon().class(tile.name), Class::Letter | Class::Note)
    };
    if analysis.level.objects().iter().any(|it| could_give(it.tile)) {
        return None;
    }
    Some("the level has no such object, and no word to make one".into())
}

/// How many whole lines of the plan so many of the solver's steps are. A line with AND has several.
fn count_lines(analysis: &Analysis, mut steps: usize) -> usize {
    let plan = &analysis.level.header.plan;
    for (place, line) in plan.iter().enumerate() {
        match steps.checked_sub(Step::demanded(&line.demand, analysis).len()) {
            Some(left) => steps = left,
            None => return place,
        }
    }
    plan.len()
}

fn plan_line(demand: &Demand, analysis: &Analysis) -> String {
    format!("plan: {}", baba::spell_plan_step(demand, analysis.lexicon()))
}

impl CheckedLevel {
    /// The `must-…` lines that these moves win without, and the `plan` lines that they do not take in turn.
    pub(crate) fn lines_not_kept(&self, moves: &[Move]) -> Vec<String> {
        let mut lines = self.skips(moves);
        if self.analysis.level.header.plan.is_empty() {
            return lines;
        }
        // The steps after a skipped one may still be taken, so each skipped one is struck out.
        let mut rest = Analysis::new(self.analysis.level.clone(), self.analysis.convention.clone());
        loop {
            let taken = count_lines(&rest, Step::count_planned(&rest, moves));
            if taken == rest.level.header.plan.len() {
                return lines;
            }
            let skipped = rest.level.header.plan.remove(taken);
            lines.push(plan_line(&skipped.demand, &self.analysis));
        }
    }

    /// `skips` has the lines that the search's solution does not keep to.
    pub(super) fn keeping(&self, found: &solver::Search, skips: &[String]) -> Option<Keeping> {
        let header = &self.analysis.level.header;
        if header.plan.is_empty() && header.requirements.is_empty() {
            return None;
        }
        Some(match (&found.verdict, found.keeping) {
            (Verdict::Solved { .. }, _) if skips.is_empty() => Keeping::Kept,
            (Verdict::Unwinnable(_), _) | (_, Some(solver::Keeping::Impossible)) => {
                Keeping::Impossible
            }
            _ => Keeping::Unsettled,
        })
    }

    pub(super) fn nearest_miss(&self, found: &solver::NearestMiss) -> NearestMiss {
        NearestMiss {
            solution: Moves(found.moves.clone()),
            steps: count_lines(&self.analysis, found.steps),
        }
    }

    pub(super) fn notes_on_lines(&self, search: &Search) -> Vec<String> {
        let header = &self.analysis.level.header;
        let mut notes = Vec::new();
        for line in &header.plan {
            if let Some(cause) = wrong_step(&line.demand, &self.analysis) {
                let line = plan_line(&line.demand, &self.analysis);
                notes.push(format!("`{line}` is at fault: {cause}"));
            }
        }
        let lines = match (header.plan.is_empty(), header.requirements.is_empty()) {
            (true, _) => "the `must-…` lines",
            (false, true) => "the plan",
            (false, false) => "both the plan and the `must-…` lines",
        };
        let win = if search.from.is_some() { "win from there" } else { "win" };
        match (search.keeping, search.outcome) {
            (Some(Keeping::Kept), _) => notes.push(format!("It keeps to {lines}")),
            (Some(Keeping::Impossible), SearchOutcome::Solved | SearchOutcome::Unknown) => {
                notes.push(format!("No {win} can keep to {lines}: that is proved"));
            }
            (Some(Keeping::Unsettled), SearchOutcome::Solved) => {
                notes.push(format!(
                    "No {win} was found that keeps to {lines}, but there may be one"
                ));
            }
            _ => {}
        }
        if let Some(nearest) = &search.nearest {
            notes.push(self.show_steps_reached(nearest.steps));
        }
        notes
    }

    fn show_steps_reached(&self, steps: usize) -> String {
        let Some(next) = self.analysis.level.header.plan.get(steps) else {
            return "The search reached every step of the plan, but did not win from there".into();
        };
        let reached = match steps {
            0 => "never reached step 1".to_owned(),
            1 => "reached step 1, never 2".to_owned(),
            2 => "reached steps 1 and 2, never 3".to_owned(),
            _ => format!("reached steps 1 to {steps}, never {}", steps + 1),
        };
        format!("The search {reached}: `{}`", plan_line(&next.demand, &self.analysis))
    }
}
