//! Best-first search over pushes. It orders boards and discards none, so it too is exhaustive.

use super::estimate::Estimator;
use super::explorer::{Explorer, Landing, Status};
use super::frontier::{Frontier, Rating};
use super::novelty::Novelty;
use super::store::{Arc, Node, ROOT, Store};
use super::walk::Walk;
use crate::moves::Move;
use crate::play::Play;
use crate::play::world::BodyId;

pub(super) struct Guided {
    pub store: Store,
    frontier: Frontier,
    estimator: Estimator,
    novelty: Novelty,
    walk: Walk,
    /// The board being expanded with its depth, and the arcs still to try from it, last first.
    current: (Node, u16),
    arcs: Vec<Arc>,
}

impl Guided {
    pub fn new(explorer: &mut Explorer) -> Self {
        let play = &mut explorer.play;
        let mut frontier = Frontier::default();
        frontier.push(ROOT, Rating { table: play.table_id, cost: 0, novelty: 0, depth: 0 });
        Self {
            store: Store::new(play),
            frontier,
            estimator: Estimator::new(play),
            novelty: Novelty::default(),
            walk: Walk::default(),
            current: (ROOT, 0),
            arcs: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.frontier.bytes() + self.estimator.bytes() + self.novelty.bytes()
    }

    /// Tries the pushes, or else the moves, from the most promising board. On a big board it
    /// stops at the work `until`, and goes on from there when it is next called.
    pub fn advance(&mut self, explorer: &mut Explorer, until: usize) -> Status {
        if self.arcs.is_empty() {
            let Some(next) = self.frontier.pop() else { return Status::Exhausted };
            self.current = next;
        }
        let (node, depth) = self.current;
        self.store.restore(&mut explorer.play, node);
        let walker = Walk::walker(&mut explorer.play);
        if self.arcs.is_empty() {
            self.list_arcs(explorer, walker);
        }
        let checkpoint = explorer.play.checkpoint();
        while let Some(arc) = self.arcs.pop() {
            if let Some((you, spot)) = walker.zip(arc.from) {
                self.walk.jump(&mut explorer.play, you, spot);
            }
            match explorer.try_arc(&mut self.store, node, arc) {
                Landing::Won => return Status::Solved(self.spell(&mut explorer.play, node, arc)),
                Landing::New(child) => {
                    let play = &explorer.play;
                    let cost = self.estimator.estimate(play);
                    let novelty = self.novelty.rate(play, checkpoint.moment, cost);
                    let (table, depth) = (play.table_id, depth.saturating_add(1));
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

    fn list_arcs(&mut self, explorer: &mut Explorer, walker: Option<BodyId>) {
        if let Some(you) = walker {
            self.walk.explore(&explorer.play, you);
            self.arcs.extend(self.walk.exits.iter().rev());
            explorer.work += self.walk.region.len();
        } else {
            self.arcs.extend(explorer.keys().iter().rev().map(|&key| Arc { from: None, key }));
        }
        self.estimator.visit(&explorer.play);
        explorer.work += self.estimator.take_work();
    }

    /// The moves of the path that ends with this arc, walks included.
    fn spell(&mut self, play: &mut Play, last: Node, arc: Arc) -> Vec<Move> {
        let mut moves = Vec::new();
        for (node, arc) in self.store.path(last, arc) {
            self.store.restore(play, node);
            if let Some((spot, you)) = arc.from.zip(Walk::walker(play)) {
                self.walk.explore(play, you);
                moves.extend(self.walk.steps_to(play, spot));
            }
            moves.push(arc.key);
        }
        moves
    }
}
