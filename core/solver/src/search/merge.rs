//! Puts together what several lanes have found in one level.

use super::{Keeping, Search};
use crate::{Formation, Verdict};

impl Search {
    /// Takes what another lane's search of the same kind has shown with moves.
    pub fn merge(&mut self, other: Self) {
        self.progress.states += other.progress.states;
        self.progress.simulated += other.progress.simulated;
        for (own, theirs) in self.formations.iter_mut().zip(&other.formations) {
            if is_better_shown(theirs, own) {
                *own = theirs.clone();
            }
        }
        if self.has_other_goal_than(&other) {
            return;
        }
        if let Some(moves) = other.verdict.solution()
            && other.has_better_win_than(self)
        {
            self.verdict = Verdict::Solved { moves: moves.to_vec(), is_shortest: false };
            self.goal = other.goal;
            self.progress.best = Some(moves.len());
            if other.is_kept() {
                self.keeping = Some(Keeping::Kept { is_shortest: false });
            }
        }
        if self.keeping == Some(Keeping::Unsettled) && other.keeping == Some(Keeping::Impossible) {
            self.keeping = other.keeping;
        }
        let misses = other.nearest.into_iter().chain(self.nearest.take());
        if !self.is_kept() {
            self.nearest = misses.max_by_key(|it| it.steps);
        }
        self.first_win = self.first_win.take().or(other.first_win);
        for (step, moves) in other.shortcuts {
            self.unsettled.retain(|(open, _)| *open != step);
            match self.shortcuts.iter_mut().find(|(known, _)| *known == step) {
                Some((_, known)) if known.len() > moves.len() => *known = moves,
                Some(_) => {}
                None => self.shortcuts.push((step, moves)),
            }
        }
    }

    /// Whether both have a solution, and those are no answers to one question.
    pub(crate) fn has_other_goal_than(&self, other: &Self) -> bool {
        self.goal.is_some() && other.goal.is_some() && self.goal != other.goal
    }

    fn is_kept(&self) -> bool {
        matches!(self.keeping, Some(Keeping::Kept { .. }))
    }

    /// A win that keeps to the level's lines is better than a shorter one that does not.
    fn has_better_win_than(&self, other: &Self) -> bool {
        match (self.verdict.solution(), other.verdict.solution()) {
            (None, _) => false,
            (Some(_), None) => true,
            (Some(_), Some(_)) if self.is_kept() != other.is_kept() => self.is_kept(),
            (Some(own), Some(theirs)) => own.len() < theirs.len(),
        }
    }
}

fn is_better_shown(new: &Formation, old: &Formation) -> bool {
    match (new, old) {
        (Formation::Shown { moves: new, .. }, Formation::Shown { moves: old, .. }) => {
            new.len() < old.len()
        }
        (Formation::Shown { .. }, _) => true,
        _ => false,
    }
}
