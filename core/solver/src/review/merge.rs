//! Puts together the reviews that several lanes have made of one level.

use babalint_model::analysis::Analysis;

use super::Review;

impl Review {
    /// Takes the wins and the rules that other lanes have found, and draws the conclusions again.
    pub fn merge(&mut self, analysis: &Analysis, others: impl IntoIterator<Item = Self>) {
        let mut wins = Vec::new();
        for other in others {
            // A rule that is in neither of its lists has come into force there.
            let is_unseen =
                |rule: &String| other.unsettled.contains(rule) || other.ruled_out.contains(rule);
            self.unsettled.retain(is_unseen);
            self.ruled_out.retain(is_unseen);
            self.formable.extend(other.formable);
            if !self.search.has_other_goal_than(&other.search) {
                self.states_to_win = self.states_to_win.or(other.states_to_win);
                wins.extend(other.wins.into_iter().map(|it| it.moves));
                wins.extend(other.search.verdict.solution().map(<[_]>::to_vec));
            }
            self.search.merge(other.search);
        }

        let other_goal =
            self.search.goal.filter(|goal| !babalint_engine::goals(analysis).contains(goal));
        let with_other_goal = other_goal.map(|goal| analysis.with_goal(goal));
        let analysis = with_other_goal.as_ref().unwrap_or(analysis);
        for moves in wins {
            self.add(analysis, &moves);
        }
        self.conclude(analysis);
    }
}
