//! Best-first search over pushes. It orders boards and discards none, so it too is exhaustive.

use super::estimate::Estimator;
use super::explorer::{Explorer, Landing, Status};
use super::novelty::Novelty;
use super::store::{Arc, Node, ROOT, Store};
use super::walk::Walk;
use crate::moves::Move;
use crate::play::Play;

use super::frontier::{Frontier, Rating};

pub(super) struct Guided {
    pub store: Store,
    frontier: Frontier,
    estimator: Estimator,
    novelty: Novelty,
    walk: Walk,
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
            arcs: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.frontier.bytes() + self.estimator.bytes() + self.novelty.bytes()
    }

    /// Tries every push, or else every move, from the most promising board.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Status {
        let Some((node, depth)) = self.frontier.pop() else { return Status::Exhausted };
        self.store.restore(&mut explorer.play, node);
        let walker = Walk::walker(&mut explorer.play);
        self.arcs.clear();
        if let Some(you) = walker {
            self.walk.explore(&explorer.play, you);
            self.arcs.extend(&self.walk.exits);
            explorer.work += self.walk.region.len();
        } else {
            self.arcs.extend(explorer.keys().iter().map(|&key| Arc { from: None, key }));
        }
        self.estimator.visit(&explorer.play);

        let checkpoint = explorer.play.checkpoint();
        for &arc in &self.arcs {
            if let Some((you, spot)) = walker.zip(arc.from) {
                self.walk.jump(&mut explorer.play, you, spot);
            }
            match explorer.try_arc(&mut self.store, node, arc) {
                Landing::Won => return Status::Solved(self.spell(&mut explorer.play, node, arc)),
                Landing::New(child) => {
                    let play = &explorer.play;
                    let cost = self.estimator.estimate(play);
                    let novelty = self.novelty.rate(play, checkpoint.moment, cost);
                    self.frontier.push(
                        child,
                        Rating {
                            table: play.table_id,
                            cost,
                            novelty,
                            depth: depth.saturating_add(1),
                        },
                    );
                    explorer.work += self.estimator.take_work() + play.displaced().len();
                }
                Landing::Nothing => {}
            }
            explorer.play.undo(checkpoint);
        }
        Status::Going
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
