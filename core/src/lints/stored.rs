//! What a level's stored solution comes to. It is played once, however often the level is linted.

use std::sync::OnceLock;

use babalint_engine::{Outcome, Replay};
use babalint_model::analysis::Analysis;
use babalint_solver::Approach;

#[derive(Default)]
pub(crate) struct StoredSolution {
    replay: OnceLock<Replay>,
    win: OnceLock<Option<Approach>>,
}

impl StoredSolution {
    /// Nothing if no solution is stored.
    pub fn replay(&self, analysis: &Analysis) -> Option<Replay> {
        let moves = analysis.level.header.solution.as_ref()?;
        Some(*self.replay.get_or_init(|| babalint_solver::replay(analysis, moves)))
    }

    /// What it does, if it wins.
    pub fn win(&self, analysis: &Analysis) -> Option<&Approach> {
        let moves = analysis.level.header.solution.as_ref()?;
        let replay = self.replay(analysis).filter(|it| it.outcome == Outcome::Won)?;
        let find = || match replay.goal {
            Some(goal) if !babalint_engine::goals(analysis).contains(&goal) => {
                Approach::of(&analysis.with_goal(goal), moves)
            }
            _ => Approach::of(analysis, moves),
        };
        self.win.get_or_init(find).as_ref()
    }
}
