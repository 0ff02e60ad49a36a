//! Guesses at how far a board is from the target. They order a search, and prove nothing.

pub(crate) mod condition_gap;
mod goal_distance;
pub(crate) mod novelty;
mod plans;
mod sentence_cost;
mod terrain;

use babalint_engine::{Kind, World};
use babalint_model::words::Behaviour;

use crate::space::aim::Aim;
use crate::space::explorer::Explorer;

/// Roughly a number of pushes.
pub(crate) type Cost = u8;
pub(crate) const NEVER: Cost = Cost::MAX;

/// Some guesses look at each cell for each word. Past this, they cost more than they can save.
pub(crate) const AFFORDABLE: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub cost: Cost,
    /// The first sentence to form, on the way that has this cost.
    pub next_sentence: Option<[Kind; 3]>,
}

impl Estimate {
    pub const fn of(cost: Cost) -> Self {
        Self { cost, next_sentence: None }
    }
}

pub(crate) trait Evaluator {
    /// Takes note of a board whose successors are about to be estimated.
    fn visit(&mut self, _world: &World) {}

    fn estimate(&mut self, world: &World, aim: &Aim) -> Estimate;

    /// The work done since this was last asked.
    fn take_work(&mut self) -> usize {
        0
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// Makes an evaluator for a search whose board is as it starts, or nothing if it has no part in it.
type Start = fn(&Explorer) -> Option<Box<dyn Evaluator>>;

const ALL: &[Start] = &[sentence_cost::start, condition_gap::start, goal_distance::start];

/// The sum of the evaluators' estimates.
pub(crate) struct Heuristic(Vec<Box<dyn Evaluator>>);

impl Heuristic {
    pub fn new(explorer: &Explorer) -> Self {
        Self(ALL.iter().filter_map(|start| start(explorer)).collect())
    }

    pub fn visit(&mut self, world: &World) {
        for evaluator in &mut self.0 {
            evaluator.visit(world);
        }
    }

    /// [`NEVER`] is kept for a board with no player.
    pub fn estimate(&mut self, world: &World, aim: &Aim) -> Estimate {
        if !world.has_object_that_may(Behaviour::PLAYER) {
            return Estimate::of(NEVER);
        }
        let mut sum = Estimate::of(0);
        for evaluator in &mut self.0 {
            let Estimate { cost, next_sentence } = evaluator.estimate(world, aim);
            sum.cost = sum.cost.saturating_add(cost).min(NEVER - 1);
            sum.next_sentence = sum.next_sentence.or(next_sentence);
        }
        sum
    }

    pub fn take_work(&mut self) -> usize {
        self.0.iter_mut().map(|it| it.take_work()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|it| it.bytes()).sum()
    }
}
