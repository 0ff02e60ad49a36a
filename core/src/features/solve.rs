//! Searches for a win. The caller keeps the clock.

use std::fmt;

use babalint_engine::Unknown;
use babalint_model::text::count;
use babalint_solver::{self as solver, Progress, UnknownReason, Verdict};
use serde::Serialize;

use crate::lints::{self, Lint, Runs};
use crate::{CheckedLevel, Goal, Keeping, Moves, NearestMiss};

/// What a search may use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Budget {
    /// About how much memory.
    pub bytes: usize,
    /// The most boards to try. With no other limit, the answer is the same on every run and machine.
    pub states: Option<usize>,
    /// Lane 0 is the whole search. To use more cores, run other lanes beside it: each hunts in its
    /// own way, and proves nothing. [`CheckedLevel::join_searches`] puts their finds together.
    pub lane: usize,
}

impl Budget {
    /// So much memory.
    pub fn new(bytes: usize) -> Self {
        Self { bytes, states: None, lane: 0 }
    }

    pub(crate) fn with(self, go_on: &mut dyn FnMut(Progress) -> bool) -> solver::Budget<'_> {
        let (states, lane) = (self.states.unwrap_or(usize::MAX), self.lane as u64);
        solver::Budget { states, lane, ..solver::Budget::new(self.bytes, go_on) }
    }
}

/// Whether a level can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SearchOutcome {
    /// A solution was found, and replayed.
    Solved,
    /// No moves win.
    Unwinnable,
    /// The search gave up.
    Unknown,
}

impl fmt::Display for SearchOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["solved", "unwinnable", "unknown"][*self as usize])
    }
}

/// What a search found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Search {
    /// Whether the level can be won.
    pub outcome: SearchOutcome,
    /// Moves that win.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub solution: Option<Moves>,
    /// What they reach.
    #[cfg_attr(test, ts(type = "\"win\" | \"bonus\" | \"transform\" | null"))]
    pub goal: Option<Goal>,
    /// Whether no fewer moves win.
    pub shortest: bool,
    /// The level's `must-…` and `plan` lines that the solution does not keep to: `must-use: rock`.
    pub skips: Vec<String>,
    /// Whether a win keeps to those lines. Nothing for a level without any.
    pub keeping: Option<Keeping>,
    /// Where no win was found that keeps to the plan, the moves that got furthest in it.
    pub nearest: Option<NearestMiss>,
    /// What there is to say of those lines, as sentences without their full stops.
    pub notes: Vec<String>,
    /// The moves that were made before the search. The outcome is only about what can follow them.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub from: Option<Moves>,
    /// How many boards were tried.
    pub states: usize,
    /// Why the outcome is unknown.
    pub reason: Option<String>,
    #[serde(skip)]
    pub(crate) found: Box<solver::Search>,
}

/// The words after "solved" or "won" that name a goal other than a win.
pub(crate) fn by_what(goal: Option<Goal>) -> &'static str {
    match goal {
        Some(Goal::Bonus) => " by taking a BONUS",
        Some(Goal::Transform) => " by transforming the level",
        Some(Goal::Win) | None => "",
    }
}

pub(crate) fn why_unwinnable(search: &solver::Search) -> String {
    let Verdict::Unwinnable(proof) = &search.verdict else { return String::new() };
    match search.other_goal {
        Some(goal) => format!("{}; `goal: {}` can be reached", proof.show(), goal.name()),
        None => proof.show(),
    }
}

impl Search {
    /// The rest of a sentence that starts with the outcome: " in 3 moves, the shortest: RRU".
    pub fn details(&self) -> String {
        let quality = match self.found.keeping {
            _ if self.shortest => "the shortest",
            Some(solver::Keeping::Kept { is_shortest: true }) => {
                "the shortest that keeps to its lines"
            }
            _ => "maybe not the shortest",
        };
        match (&self.solution, &self.reason) {
            (Some(moves), _) => {
                format!(
                    "{} in {}, {quality}: {moves}",
                    by_what(self.goal),
                    count(moves.len(), "move")
                )
            }
            (_, Some(reason)) => match &self.from {
                Some(from) => format!(" after {from}: {reason}"),
                None => format!(": {reason}"),
            },
            _ => match &self.from {
                Some(from) => format!(
                    " after {from}: {}. Other first moves may still win",
                    why_unwinnable(&self.found)
                ),
                None => format!(": {}", why_unwinnable(&self.found)),
            },
        }
    }

    /// Says that a search which the caller stopped was cancelled, and did not run out of time.
    pub fn cancelled_if(mut self, is_cancelled: bool) -> Self {
        if is_cancelled && self.found.verdict == Verdict::Unknown(UnknownReason::Stopped) {
            self.reason = Some("the search was cancelled".into());
        }
        self
    }
}

impl CheckedLevel {
    /// Searches for as long as `go_on`, which is called often, answers true. The stored solution
    /// plays no part. A win that keeps to the level's `plan` and `must-…` lines comes before any other.
    pub fn solve(&self, budget: Budget, go_on: impl FnMut(Progress) -> bool) -> Search {
        self.improve(&Moves::default(), budget, go_on)
    }

    /// The same, starting from some moves: it shortens them if they win, and mends them if not.
    pub fn improve(
        &self,
        Moves(moves): &Moves,
        budget: Budget,
        mut go_on: impl FnMut(Progress) -> bool,
    ) -> Search {
        self.search(|| solver::Search::run(&self.analysis, moves, budget.with(&mut go_on)))
    }

    /// Makes some moves, and searches on from there. A solution begins with them.
    pub fn solve_from(
        &self,
        from: &Moves,
        budget: Budget,
        mut go_on: impl FnMut(Progress) -> bool,
    ) -> Search {
        let run = || solver::Search::after(&self.analysis, &from.0, budget.with(&mut go_on));
        self.search_from(Some(from.clone()).filter(|it| !it.is_empty()), run)
    }

    /// All that the lints want searched: it improves the stored solution, and looks for wins that
    /// skip a `must-…` line.
    pub fn examine(&self, budget: Budget, mut go_on: impl FnMut(Progress) -> bool) -> Search {
        self.search(|| solver::Search::examine(&self.analysis, budget.with(&mut go_on)))
    }

    /// The search of lane 0, with what [other lanes](Budget::lane) have found beside it.
    pub fn join_searches(&self, whole: Search, others: Vec<Search>) -> Search {
        if others.is_empty() {
            return whole;
        }
        let mut found = *whole.found;
        for other in others {
            found.merge(*other.found);
        }
        self.search_from(whole.from, || found)
    }

    pub(crate) fn search(&self, run: impl FnOnce() -> solver::Search) -> Search {
        self.search_from(None, run)
    }

    fn search_from(&self, from: Option<Moves>, run: impl FnOnce() -> solver::Search) -> Search {
        let mut found = match self.is_playable() {
            false => solver::Search::skipped(UnknownReason::Model(Unknown::Misread)),
            true => run(),
        };
        let (outcome, reason) = match found.verdict {
            Verdict::Solved { .. } => (SearchOutcome::Solved, None),
            Verdict::Unwinnable(_) => (SearchOutcome::Unwinnable, None),
            Verdict::Unknown(why) => {
                (SearchOutcome::Unknown, Some(why.show(self.analysis.lexicon())))
            }
        };
        let solution = found.verdict.solution().map(|moves| Moves(moves.to_vec()));
        let skips =
            solution.as_ref().map(|moves| self.lines_not_kept(&moves.0)).unwrap_or_default();
        // Fixes store the first win as the mended solution, so it has to keep to the lines.
        if found.first_win.as_ref().is_some_and(|moves| !self.lines_not_kept(moves).is_empty()) {
            found.first_win = match &solution {
                Some(moves) if skips.is_empty() => Some(moves.0.clone()),
                _ => None,
            };
        }
        let keeping = self.keeping(&found, &skips);
        let mut nearest = None;
        if keeping != Some(Keeping::Kept) {
            nearest = found.nearest.as_ref().map(|it| self.nearest_miss(it));
        }
        let mut search = Search {
            outcome,
            solution,
            goal: found.goal,
            skips,
            keeping,
            nearest,
            notes: Vec::new(),
            from,
            shortest: matches!(found.verdict, Verdict::Solved { is_shortest: true, .. }),
            states: found.progress.states,
            reason,
            found: Box::new(found),
        };
        search.notes = self.notes_on_lines(&search);
        search
    }

    /// Whether a search could add to the findings.
    pub fn wants_search(&self) -> bool {
        let needs_it = |lint: &&Lint| {
            matches!(lint.runs, Runs::AfterSearch(_) | Runs::AgainAfterSearch(_))
                && self.file.settings.severity(lint.name, lint.severity).is_some()
        };
        self.faults.list.is_empty()
            && lints::is_understood(&self.analysis)
            && Lint::all().iter().any(needs_it)
    }

    /// Lints the level again, with what a search of it found. One that began after some moves says
    /// nothing of the level, and is ignored.
    pub fn add_search(&mut self, search: &Search) {
        if search.from.is_some() {
            return;
        }
        self.verdict = Some(search.found.verdict.clone());
        self.lint(Some(&search.found));
    }
}
