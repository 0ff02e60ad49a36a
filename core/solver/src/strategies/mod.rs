//! The ways to search. The portfolio gives each of [`ALL`] its turns.

pub(crate) mod best_first;
mod breadth_first;
mod cuts;
mod go_explore;
mod repair;
mod vicinity;

use babalint_model::moves::Move;

use crate::Config;
use crate::query::Query;
use crate::space::explorer::Explorer;
use crate::space::store::Store;

/// The work of one turn, and between two looks at the budget: about 0.4 ms.
pub(crate) const SLICE: usize = 10_000;

/// When memory runs out, they are given up in this order.
pub(crate) const ALL: &[&Entrant] = &[
    &repair::ENTRANT,
    &cuts::ENTRANT,
    &breadth_first::ENTRANT,
    &best_first::ENTRANT,
    &vicinity::ENTRANT,
    &go_explore::AFRESH,
    &go_explore::ENTRANT,
];

/// How a strategy takes part in the portfolio.
pub(crate) struct Entrant {
    /// Whether it looks for the first moves.
    pub finds: fn(&Query, &Config) -> bool,
    /// Whether another seed sends it another way, so that more cores can each run one.
    pub is_random: bool,
    /// From the work that it has had: the strategy for which this is lowest has the next turn.
    pub debt: fn(usize, &Config) -> usize,
    /// Its share of the work of making them shorter.
    pub shortening_share: fn(&Config) -> usize,
    /// It is given the best moves so far, or else the query's hint.
    pub start: fn(&mut Explorer, &[Move]) -> Box<dyn Strategy>,
}

pub(crate) trait Strategy {
    /// Does a little more. One that could take long stops once the explorer's work reaches `until`.
    fn advance(&mut self, explorer: &mut Explorer, until: usize) -> Advance;

    /// Is told of shorter moves. Unless it answers true, it is started afresh with them.
    fn goes_on_with(&mut self, _explorer: &mut Explorer, _best: &[Move]) -> bool {
        false
    }

    /// The boards that it has kept.
    fn store(&self) -> &Store;

    fn bytes(&self) -> usize;

    /// Nothing unless it tries lists of moves in the order of their length.
    fn lower_bound(&self) -> Option<LowerBound> {
        None
    }
}

/// How a strategy stands after some work.
pub(crate) enum Advance {
    Going,
    /// These moves reached the target in the search. They have yet to be replayed.
    Found(Vec<Move>),
    /// It has tried every board that can be reached.
    Exhausted,
    /// The same, but it took boards to be alike that may not be.
    ExhaustedOutlines,
    /// It has nothing more to try, which proves nothing.
    GaveUp,
}

#[derive(Clone, Copy)]
pub(crate) struct LowerBound {
    /// No list of this many moves, or fewer, reaches the target.
    pub depth: usize,
    /// The fewest moves that reach something which the model cannot follow.
    pub unknown_at: Option<usize>,
}
