//! The boards that best-first search has yet to try, in several orders that take turns.
//!
//! No one order suits every level: an estimate leads straight to most wins and straight past
//! some. So each board is listed in all of them, and is tried when the first gets to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use babalint_engine::TableId;

use crate::evaluators::Cost;
use crate::space::store::Node;

/// What each subgoal that is left adds to an estimate, and the bits that the sum has in a key.
const SUBGOAL_COST: u64 = 30;
const COST_BITS: u32 = 12;

pub(crate) struct Rating {
    pub table: TableId,
    pub cost: Cost,
    /// 0 for a board with a new fact, 1 for a new pair of facts, and otherwise 2.
    pub novelty: u8,
    /// The number of edges from the start.
    pub depth: u16,
    /// How many subgoals are still to be taken.
    pub steps_left: usize,
}

/// A key, and a place in the list of boards.
type Queue = BinaryHeap<Reverse<(u32, u32)>>;

#[derive(Default)]
pub(crate) struct OpenList {
    /// Each board with its depth, until it is tried.
    boards: Vec<Option<(Node, u16)>>,
    /// Newest and cheapest first.
    greedy: Queue,
    /// Cheapest first, with the way there counted in.
    cautious: Queue,
    /// A queue for each set of rules, so that every new set gets its share of attention.
    by_rules: Vec<Queue>,
    /// The sets of rules that have boards to try, those with the least attention so far first.
    attention: BinaryHeap<Reverse<(u32, TableId)>>,
    visits: Vec<u32>,
    turn: usize,
}

impl OpenList {
    pub fn push(&mut self, node: Node, Rating { table, cost, novelty, depth, steps_left }: Rating) {
        let place = self.boards.len() as u32;
        self.boards.push(Some((node, depth)));
        let cost = u64::from(cost) + SUBGOAL_COST * steps_left as u64;
        let (novelty, table) = (u64::from(novelty), table as usize);
        // Each key packs its parts, the first in the highest bits, so that keys compare as numbers.
        let cost = cost.min((1 << COST_BITS) - 1);
        let greedy = ((novelty << COST_BITS | cost) << u16::BITS | u64::from(depth)) as u32;
        let cautious = ((2 * cost + u64::from(depth)) << COST_BITS | cost) as u32;
        self.greedy.push(Reverse((greedy, place)));
        self.cautious.push(Reverse((cautious, place)));
        if self.by_rules.len() <= table {
            self.by_rules.resize_with(table + 1, Queue::new);
            self.visits.resize(table + 1, 0);
        }
        if self.by_rules[table].is_empty() {
            self.attention.push(Reverse((self.visits[table], table as TableId)));
        }
        self.by_rules[table].push(Reverse((greedy, place)));
    }

    pub fn pop(&mut self) -> Option<(Node, u16)> {
        self.turn += 1;
        match self.turn % 3 {
            0 => take(&mut self.greedy, &mut self.boards),
            1 => take(&mut self.cautious, &mut self.boards),
            _ => self.pop_by_rules(),
        }
    }

    fn pop_by_rules(&mut self) -> Option<(Node, u16)> {
        loop {
            let Reverse((_, table)) = self.attention.pop()?;
            let (queue, visits) =
                (&mut self.by_rules[table as usize], &mut self.visits[table as usize]);
            let board = take(queue, &mut self.boards);
            *visits += 1;
            if !queue.is_empty() {
                self.attention.push(Reverse((*visits, table)));
            }
            if board.is_some() {
                return board;
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.boards.len() * (size_of::<Option<(Node, u16)>>() + 4 * size_of::<(u32, u32)>())
            + self.by_rules.len() * 4 * size_of::<Queue>()
    }
}

/// The first board of a queue that has not been tried. Nothing once all have been.
fn take(queue: &mut Queue, boards: &mut [Option<(Node, u16)>]) -> Option<(Node, u16)> {
    std::iter::from_fn(|| queue.pop()).find_map(|Reverse((_, place))| boards[place as usize].take())
}
