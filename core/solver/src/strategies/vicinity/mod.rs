//! Vicinity search, in pushes: it may leave some known moves anywhere, and rejoin them anywhere later.
//!
//! Each board is queued under the known board that it is most like, by the length of the win that it
//! would give if it could be made to match. The queues take turns, so that every part of the known
//! moves is looked at. It proves nothing.

mod trace;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use babalint_model::moves::Move;
use rustc_hash::FxHashMap;

use self::trace::{Trace, Weights};
use super::{Advance, Entrant, SLICE, Strategy};
use crate::random::Random;
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::store::{Edge, Node, ROOT, Store};
use crate::space::walk::Walk;

pub(super) static ENTRANT: Entrant = Entrant {
    finds: |query, config| config.vicinity && !query.hint.is_empty(),
    is_random: true,
    debt: |work, config| (work + SLICE) * config.vicinity_toll,
    shortening_share: |config| config.vicinity_share,
    start: |explorer, hint| Box::new(Vicinity::new(explorer, hint)),
};

/// What a board takes in its queue and in the table of lengths, with their room to grow.
const BOARD_BYTES: usize = 56;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    /// The length of the win that it may give.
    estimate: u32,
    node: Node,
    /// The moves that lead to it.
    length: u32,
}

struct Vicinity {
    store: Store,
    trace: Trace,
    weights: Weights,
    walk: Walk,
    /// A queue for each point of the trace, and the one whose turn it is.
    queues: Vec<BinaryHeap<Reverse<Queued>>>,
    turn: usize,
    /// For each outline, the fewest moves that are known to lead to it.
    lengths: FxHashMap<u64, u32>,
    edges: Vec<(Edge, u32)>,
}

impl Vicinity {
    fn new(explorer: &mut Explorer, hint: &[Move]) -> Self {
        let trace = Trace::of(explorer, hint);
        let config = explorer.config;
        // No one scale suits every level, so each search draws its own.
        let scale =
            1 + Random(config.seed ^ hint.len() as u64).below(config.vicinity_scales) as i16;
        let weights = Weights {
            misplaced: config.misplaced_cost * scale,
            per_cell: config.misplaced_cell_cost,
            most: config.most_misplaced_cost * scale,
            stray: config.stray_cost * scale,
            other_rules: config.other_rules_cost * scale,
        };
        let mut queues = vec![BinaryHeap::new(); trace.remaining.len()];
        queues[0].push(Reverse(Queued { estimate: 0, node: ROOT, length: 0 }));
        explorer.restart();
        Self {
            store: Store::new(explorer, false),
            trace,
            weights,
            walk: Walk::default(),
            queues,
            turn: 0,
            lengths: FxHashMap::default(),
            edges: Vec::new(),
        }
    }

    fn pop(&mut self) -> Option<Queued> {
        for _ in 0..self.queues.len() {
            let queue = self.turn;
            self.turn = (self.turn + 1) % self.queues.len();
            if let Some(Reverse(next)) = self.queues[queue].pop() {
                return Some(next);
            }
        }
        None
    }

    /// Lists the pushes from the board as it stands, or else the moves, each with its length.
    fn list_edges(&mut self, explorer: &mut Explorer) {
        self.edges.clear();
        if self.walk.explore(explorer) {
            let exits = self.walk.exits.iter().rev();
            self.edges.extend(exits.map(|edge| (*edge, self.walk.length_of(*edge))));
        } else {
            self.edges.extend(explorer.engine.keys().iter().map(|key| (Edge::of(*key), 1)));
        }
    }

    /// Queues the board as it stands, unless it has been reached in as few moves.
    fn open(&mut self, explorer: &mut Explorer, parent: Node, edge: Edge, length: u32) {
        let known = self.lengths.entry(explorer.outline() as u64).or_insert(u32::MAX);
        if *known <= length {
            return;
        }
        *known = length;
        let node = self.store.push(explorer, parent, &[edge]);
        explorer.count_board();
        let rules = explorer.rules().hash;
        let nearest = self.trace.nearest(explorer.world(), rules, self.weights);
        let estimate = length + (self.trace.remaining[nearest.point] + nearest.distance) as u32;
        self.queues[nearest.point].push(Reverse(Queued { estimate, node, length }));
        explorer.work += self.trace.effort() + 2 * explorer.world().board.touched().len();
    }
}

impl Strategy for Vicinity {
    /// Expands one board. What is left of a big one after its turn is dropped.
    fn advance(&mut self, explorer: &mut Explorer, until: usize) -> Advance {
        let Some(Queued { node, length, .. }) = self.pop() else { return Advance::GaveUp };
        self.store.load(explorer, node);
        explorer.work += 4;
        if self.lengths.get(&(explorer.outline() as u64)).is_some_and(|known| *known < length) {
            return Advance::Going;
        }
        self.list_edges(explorer);
        let checkpoint = explorer.checkpoint();
        while let Some((edge, moves)) = self.edges.pop() {
            if (length + moves) as usize >= explorer.to_beat || explorer.work > until + 4 * SLICE {
                continue;
            }
            if let Some(from) = edge.from {
                self.walk.jump(explorer, from);
            }
            match explorer.try_move(edge.key) {
                MoveResult::Goal => {
                    let mut path = self.store.path(node);
                    path.push(edge);
                    return Advance::Found(self.walk.spell(explorer, path));
                }
                MoveResult::Changed => self.open(explorer, node, edge, length + moves),
                MoveResult::Unchanged | MoveResult::DeadEnd => {}
            }
            explorer.undo(checkpoint);
        }
        Advance::Going
    }

    fn store(&self) -> &Store {
        &self.store
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.lengths.len() * BOARD_BYTES
    }
}
