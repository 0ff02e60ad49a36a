//! Best-first search over pushes. It orders boards and discards none, so it too is exhaustive.

use crate::estimate::Estimator;
use crate::explorer::{Advance, Explorer, Landing};
use crate::frontier::{Frontier, Rating};
use crate::novelty::Novelty;
use crate::store::{Edge, Node, ROOT, Store};
use crate::walk::Walk;

pub(crate) struct Guided {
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
    pub fn new(explorer: &mut Explorer, is_exact: bool) -> Self {
        explorer.restart();
        let mut frontier = Frontier::default();
        frontier.push(
            ROOT,
            Rating { table: explorer.world().table_id(), cost: 0, novelty: 0, depth: 0 },
        );
        Self {
            store: Store::new(&mut *explorer.engine, is_exact),
            frontier,
            estimator: Estimator::new(explorer.world()),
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
    pub fn advance(&mut self, explorer: &mut Explorer, until: usize) -> Advance {
        let is_fresh = self.edges.is_empty();
        if is_fresh {
            let Some(next) = self.frontier.pop() else { return Advance::Exhausted };
            self.current = next;
        }
        let (node, depth) = self.current;
        self.store.load(&mut *explorer.engine, node);
        if is_fresh {
            self.list_edges(explorer);
        }
        let checkpoint = explorer.world().checkpoint();
        while let Some(edge) = self.edges.pop() {
            edge.from.into_iter().for_each(|at| self.walk.jump(explorer, at));
            match explorer.try_move(edge.key) {
                Landing::Won => {
                    self.store.load(&mut *explorer.engine, ROOT);
                    self.edges.clear();
                    return Advance::Found(
                        self.walk.spell(explorer, self.store.path(node).into_iter().chain([edge])),
                    );
                }
                Landing::Board => {
                    if let Some(child) = self.store.add(&mut *explorer.engine, node, &[edge]) {
                        explorer.count_board();
                        let world = explorer.world();
                        let cost = self.estimator.estimate(world);
                        let novelty = self.novelty.rate(world, checkpoint, cost);
                        let (table, depth) = (world.table_id(), depth.saturating_add(1));
                        self.frontier.push(child, Rating { table, cost, novelty, depth });
                        explorer.work +=
                            self.estimator.take_work() + 2 * world.board.touched().len();
                    }
                }
                Landing::Same | Landing::Nothing => {}
            }
            explorer.engine.undo(checkpoint);
            if explorer.work >= until {
                break;
            }
        }
        Advance::Going
    }

    fn list_edges(&mut self, explorer: &mut Explorer) {
        if !self.walk.explore(explorer) {
            self.edges.extend(explorer.engine.keys().iter().rev().map(|key| Edge::step(*key)));
        } else if self.is_new_region(explorer) {
            self.edges.extend(self.walk.exits.iter().rev());
        } else {
            return;
        }
        self.estimator.visit(explorer.world());
        explorer.work += self.estimator.take_work();
    }

    /// Boards that differ only in where the walker stands in its region have the same exits.
    fn is_new_region(&mut self, explorer: &mut Explorer) -> bool {
        // With PULL about, a walk may not be possible the other way.
        let Some(&corner) =
            self.walk.region.iter().min().filter(|_| self.walk.walker.pulls.is_empty())
        else {
            return true;
        };
        let checkpoint = explorer.world().checkpoint();
        self.walk.jump(explorer, corner);
        let is_new = self.store.is_new_outline(!explorer.world().outline());
        explorer.engine.undo(checkpoint);
        is_new
    }
}
