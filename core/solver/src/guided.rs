//! Best-first search over pushes. It orders boards and discards none, so it too is exhaustive.

use babalint_engine::Engine;
use babalint_engine::world::BodyId;
use babalint_model::moves::Move;

use super::estimate::Estimator;
use super::explorer::{Explorer, Landing, Status};
use super::frontier::{Frontier, Rating};
use super::novelty::Novelty;
use super::store::{Edge, Node, ROOT, Store};
use super::walk::Walk;

pub(super) struct Guided {
    pub store: Store,
    frontier: Frontier,
    estimator: Estimator,
    novelty: Novelty,
    walk: Walk,
    /// The board being expanded with its depth, and the edges still to try from it, last first.
    current: (Node, u16),
    edges: Vec<Edge>,
}

impl Guided {
    pub fn new(explorer: &mut Explorer) -> Self {
        let play = &mut *explorer.play;
        let mut frontier = Frontier::default();
        frontier.push(ROOT, Rating { table: play.table_id(), cost: 0, novelty: 0, depth: 0 });
        Self {
            store: Store::new(play),
            frontier,
            estimator: Estimator::new(play),
            novelty: Novelty::default(),
            walk: Walk::default(),
            current: (ROOT, 0),
            edges: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.frontier.bytes() + self.estimator.bytes() + self.novelty.bytes()
    }

    /// Tries the pushes, or else the moves, from the most promising board. On a big board it
    /// stops at the work `until`, and goes on from there when it is next called.
    pub fn advance(&mut self, explorer: &mut Explorer, until: usize) -> Status {
        if self.edges.is_empty() {
            let Some(next) = self.frontier.pop() else { return Status::Exhausted };
            self.current = next;
        }
        let (node, depth) = self.current;
        self.store.restore(&mut *explorer.play, node);
        let walker = Walk::walker(&mut *explorer.play);
        if self.edges.is_empty() {
            self.list_edges(explorer, walker);
        }
        let checkpoint = explorer.play.checkpoint();
        while let Some(edge) = self.edges.pop() {
            if let Some((you, spot)) = walker.zip(edge.from) {
                self.walk.jump(&mut *explorer.play, you, spot);
            }
            match explorer.try_edge(&mut self.store, node, edge) {
                Landing::Won => return Status::Solved(self.spell(&mut *explorer.play, node, edge)),
                Landing::New(child) => {
                    let play = &*explorer.play;
                    let cost = self.estimator.estimate(play);
                    let novelty = self.novelty.rate(play, checkpoint.moment, cost);
                    let (table, depth) = (play.table_id(), depth.saturating_add(1));
                    self.frontier.push(child, Rating { table, cost, novelty, depth });
                    explorer.work += self.estimator.take_work() + play.displaced().len();
                }
                Landing::Nothing => {}
            }
            explorer.play.undo(checkpoint);
            if explorer.work >= until {
                break;
            }
        }
        Status::Going
    }

    fn list_edges(&mut self, explorer: &mut Explorer, walker: Option<BodyId>) {
        if let Some(you) = walker {
            self.walk.explore(&*explorer.play, you);
            self.edges.extend(self.walk.exits.iter().rev());
            explorer.work += self.walk.region.len();
        } else {
            self.edges.extend(explorer.keys().iter().rev().map(|&key| Edge { from: None, key }));
        }
        self.estimator.visit(&*explorer.play);
        explorer.work += self.estimator.take_work();
    }

    /// The moves of the path that ends with this edge, walks included.
    fn spell(&mut self, play: &mut dyn Engine, last: Node, edge: Edge) -> Vec<Move> {
        let mut moves = Vec::new();
        for (node, edge) in self.store.path(last, edge) {
            self.store.restore(play, node);
            if let Some((spot, you)) = edge.from.zip(Walk::walker(play)) {
                self.walk.explore(play, you);
                moves.extend(self.walk.steps_to(play, spot));
            }
            moves.push(edge.key);
        }
        moves
    }
}
