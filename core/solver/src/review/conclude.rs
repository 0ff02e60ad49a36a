//! Draws a review's conclusions from the wins that it has found, and from the searches that found none.

use std::collections::BTreeSet;

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;

use super::rating::Rating;
use super::{Approach, Review, spare};
use crate::query::Query;
use crate::space::dead_ends::DeadEnds;
use crate::{Formation, Step, Verdict};

impl Review {
    /// Takes a win, and gives its place among the wins.
    pub(super) fn add(&mut self, analysis: &Analysis, moves: &[Move]) -> Option<usize> {
        if let Some(known) = self.wins.iter().position(|it| it.moves == moves) {
            return Some(known);
        }
        let new = Approach::told(analysis, moves)?;
        for step in &new.steps {
            if let Step::Form(rule) = step {
                self.formable.insert(rule.clone());
            }
        }
        if self.search.verdict.solution().is_none_or(|best| new.moves.len() < best.len()) {
            self.search.verdict = Verdict::Solved { moves: new.moves.clone(), is_shortest: false };
        }
        self.wins.push(new);
        Some(self.wins.len() - 1)
    }

    /// Whether no win has an idea that is only a part of this one's.
    pub fn is_minimal(&self, win: &Approach) -> bool {
        !self.wins.iter().any(|other| other.idea != win.idea && other.idea.is_part_of(&win.idea))
    }

    /// One win for each idea: the stored one, and then the shortest of each other. An idea that only
    /// adds to another is left out, unless it is that of the shortest win.
    pub(super) fn choose_approaches(&self) -> Vec<&Approach> {
        let mut by_length: Vec<&Approach> = self.wins.iter().collect();
        by_length.sort_by_key(|it| (it.moves.len(), !self.is_minimal(it)));
        let mut chosen = Vec::from_iter(self.wins.first().filter(|_| self.is_first_stored));
        for (place, win) in by_length.into_iter().enumerate() {
            let is_new = chosen.iter().all(|it| it.idea != win.idea);
            if is_new && (place == 0 || self.is_minimal(win)) {
                chosen.push(win);
            }
        }
        chosen
    }

    /// The steps of the first approach's story that every win takes, as `must-…` lines would ask them.
    pub(super) fn common_steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for taken in self.choose_approaches().first().iter().flat_map(|it| &it.story) {
            let step = taken.step.anywhere();
            if !steps.contains(&step) && self.is_taken_by_all(&step) {
                steps.push(step);
            }
        }
        steps
    }

    /// A win whose story leaves out what it only pushes aside, where another win of its idea does not.
    fn tidied(&self, win: &Approach) -> Approach {
        let mut win = win.clone();
        let alike: Vec<_> = self.wins.iter().filter(|it| it.idea == win.idea).collect();
        let is_detour =
            |step: &Step| win.in_the_way.contains(step) && alike.iter().any(|it| it.skips(step));
        win.story =
            win.story.iter().filter(|it| !is_detour(&it.step.anywhere())).cloned().collect();
        win
    }

    /// Whether every win that was found takes this step.
    pub fn is_taken_by_all(&self, step: &Step) -> bool {
        self.wins.iter().all(|it| !it.skips(step))
    }

    /// Whether every win is proved to take this step.
    pub fn is_proved(&self, step: &Step) -> bool {
        self.proved.contains(&BTreeSet::from([step.clone()]))
    }

    pub(super) fn conclude(&mut self, analysis: &Analysis) {
        let (common, required) = (self.common_steps(), Step::required(analysis));
        // The budget may have run out before a step's turn, and the analysis needs none.
        for step in common.iter().chain(&required).filter(|_| !self.wins.is_empty()) {
            if !self.is_proved(step) && is_plainly_needed(analysis, step) {
                self.proved.push([step.clone()].into());
            }
        }
        self.needed =
            common.into_iter().map(|step| (step.clone(), self.is_proved(&step))).collect();
        self.approaches = self.choose_approaches().into_iter().map(|it| self.tidied(it)).collect();

        self.shortcuts.clear();
        for step in required {
            let skipping = self.wins.iter().filter(|it| it.skips(&step));
            if let Some(win) = skipping.min_by_key(|it| it.moves.len()) {
                self.shortcuts.push((step, self.tidied(win)));
            }
        }
        self.search.shortcuts =
            self.shortcuts.iter().map(|(step, win)| (step.clone(), win.moves.clone())).collect();
        for (forbidden, formation) in
            analysis.level.header.forbidden.iter().zip(&mut self.search.formations)
        {
            if let Formation::Unsettled(_) = formation {
                let shown = self
                    .wins
                    .iter()
                    .find_map(|it| Formation::by(analysis, &forbidden.pattern, &it.moves));
                *formation = shown.unwrap_or(formation.clone());
            }
        }

        if !spare::still_holds(analysis, &self.approaches, &self.spare) {
            self.spare.clear();
        }
        let easiest: Vec<_> = self.approaches.iter().filter(|it| self.is_minimal(it)).collect();
        let ideas: Vec<_> = easiest.iter().map(|it| &it.idea).collect();
        let rating = Rating::of(analysis, &ideas, &self.formable);
        self.rules_needed = rules_needed(analysis, &easiest);
        self.rating = rating;
    }

    /// For how many moves a win keeps to the boards of the stored solution. Nothing without one.
    pub fn parting(&self, analysis: &Analysis, moves: &[Move]) -> Option<usize> {
        let own = self.wins.first().filter(|it| self.is_first_stored && it.moves != moves)?;
        let known: BTreeSet<u128> = outlines(analysis, &own.moves).into_iter().collect();
        Some(
            outlines(analysis, moves).iter().take_while(|it| known.contains(it)).count().max(1) - 1,
        )
    }
}

/// The outline of the board at the start, and after each move.
fn outlines(analysis: &Analysis, moves: &[Move]) -> Vec<u128> {
    let Ok(mut engine) = babalint_engine::start(analysis, 0) else { return Vec::new() };
    let mut outlines = vec![engine.world().outline()];
    for key in moves {
        if engine.step(*key, None).is_err() {
            break;
        }
        engine.forget();
        outlines.push(engine.world().outline());
    }
    outlines
}

/// The rules that the first of these wins forms, breaks or relies on.
fn rules_needed(analysis: &Analysis, wins: &[&Approach]) -> Vec<String> {
    let Some(win) = wins.first() else { return Vec::new() };
    let mut rules = win.relied_on(analysis);
    for step in &win.idea.steps {
        if let Step::Form(rule) | Step::Break(rule) = step {
            rules.push(rule.clone());
        }
    }
    rules
}

/// Whether the analysis rules out a win without this step.
fn is_plainly_needed(analysis: &Analysis, step: &Step) -> bool {
    if !matches!(step, Step::Form(_)) {
        return false;
    }
    let query = Query { banned: std::slice::from_ref(step), ..Query::ANY_WIN };
    let Ok(engine) = babalint_engine::start(analysis, 0) else { return false };
    DeadEnds::new(analysis, engine.world(), &query, babalint_engine::goals(analysis))
        .at_start
        .is_some()
}
