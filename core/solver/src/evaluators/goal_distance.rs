//! Guesses how far a player has to walk to something that is WIN.
//!
//! Where a walk is hard in itself, among things that move, nothing else tells a board near the goal from
//! one far away.

use babalint_engine::{Board, Id, World};
use babalint_model::words::Behaviour;
use smallvec::SmallVec;

use super::{Cost, Estimate, Evaluator};
use crate::space::aim::Aim;
use crate::space::explorer::Explorer;
use crate::space::survey::GOALS;

/// On each side, only so many objects are measured.
const MEASURED: usize = 12;
/// The steps that are reckoned with while nothing is WIN, and the most that count.
const USUAL_STEPS: usize = 12;
const MOST_STEPS: usize = 50;

struct GoalDistance {
    step_quarters: usize,
}

pub(super) fn start(explorer: &Explorer) -> Option<Box<dyn Evaluator>> {
    Some(Box::new(GoalDistance { step_quarters: explorer.config.step_quarters }))
}

impl Evaluator for GoalDistance {
    fn estimate(&mut self, world: &World, aim: &Aim) -> Estimate {
        if !matches!(aim, Aim::Win) {
            return Estimate::of(0);
        }
        let some = |behaviour| -> SmallVec<[Id; MEASURED]> {
            let nouns = world.table.nouns_that_may(behaviour);
            nouns.flat_map(|noun| world.board.members(noun)).copied().take(MEASURED).collect()
        };
        let steps = distance(&world.board, &some(Behaviour::YOU), &some(GOALS));
        let steps = steps.unwrap_or(USUAL_STEPS).min(MOST_STEPS);
        Estimate::of((steps * self.step_quarters / 4) as Cost)
    }
}

/// The steps between the nearest two, with nothing in the way.
pub(super) fn distance(board: &Board, some: &[Id], others: &[Id]) -> Option<usize> {
    let spot = |id: &Id| board.spot(board.object(*id).at);
    let steps = some.iter().take(MEASURED).flat_map(|one| {
        let others = others.iter().take(MEASURED).filter(move |other| *other != one);
        others.map(move |other| spot(one).offset_to(spot(other)))
    });
    steps.map(|(across, down)| (across.abs() + down.abs()) as usize).min()
}
