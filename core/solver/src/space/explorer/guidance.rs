//! What a strategy asks about the board as it stands: what to aim for, and whether that is still of use.

use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;

use super::{Explorer, Sought};
use crate::query::Query;
use crate::space::aim::Aim;
use crate::space::dead_ends::{DeadEnds, borders};
use crate::space::rule_sets::RuleSet;
use crate::space::subgoals::Stage;

impl Explorer<'_> {
    /// Works out what can never happen. The board must be as the search starts.
    pub fn analyse(&mut self, analysis: &Analysis, query: &Query) {
        let dead_ends = DeadEnds::new(analysis, self.world(), query, self.goals);
        self.work += dead_ends.work;
        self.dead_ends = Some(dead_ends);
    }

    /// Whether the target is proved out of reach from the board as it stands. The answer is no while
    /// the analysis has had its share of the work.
    pub fn is_dead_end(&mut self) -> bool {
        let Some(dead_ends) = &mut self.dead_ends else { return false };
        let before = dead_ends.work;
        let share =
            self.work / 100 * self.config.dead_end_percent + self.config.dead_end_head_start;
        if before + dead_ends.usual_effort >= share {
            return false;
        }
        let wants_any = self.seeks_other_goal && self.other_goal.is_none();
        let goals = if wants_any { &Goal::ALL } else { self.goals };
        let open: Vec<_> = self.subgoals.left(self.stage).map(|it| &it.step).collect();
        // The way to the furthest step is wanted even if the one after it cannot be taken.
        let open = if self.sought == Sought::Plan { &open[..open.len().min(1)] } else { &open };
        let is_dead = dead_ends.is_dead(self.engine.world(), goals, self.stage, open);
        self.work += dead_ends.work - before;
        is_dead
    }

    /// For each cell, whether something is known to stand in the way there for ever.
    pub fn blocked_cells(&self) -> Vec<bool> {
        match &self.dead_ends {
            Some(dead_ends) => dead_ends.is_blocked.clone(),
            None => borders(&self.world().board),
        }
    }

    /// The first subgoal that is open, or else the target.
    pub fn aim(&self) -> &Aim {
        self.subgoals.open(self.stage).next().map_or(&self.aim, |subgoal| &subgoal.aim)
    }

    /// One of the open subgoals by its place, counted round and round, or else the target.
    pub fn any_aim(&self, place: usize) -> &Aim {
        let count = self.subgoals.open(self.stage).count().max(1);
        self.subgoals.open(self.stage).nth(place % count).map_or(&self.aim, |subgoal| &subgoal.aim)
    }

    /// Those of all the subgoals that are left, the open ones first.
    pub fn aims_left(&self) -> impl Iterator<Item = &Aim> {
        self.subgoals.left(self.stage).map(|subgoal| &subgoal.aim)
    }

    #[inline]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// How many rules differ from those that the plan so far would leave of the first ones.
    pub fn count_off_plan(&self, first: &RuleSet, now: &RuleSet) -> usize {
        self.subgoals.count_off_plan(self.stage, first, now)
    }

    /// How many subgoals are left.
    pub fn steps_left(&self) -> usize {
        self.subgoals.count() - self.stage.rank()
    }
}
