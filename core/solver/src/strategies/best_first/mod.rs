//! Best-first search over pushes. It drops only the boards that are proved to be dead ends, so it is
//! exhaustive.

mod open_list;

use self::open_list::{OpenList, Rating};
use super::{Advance, Entrant, Strategy};
use crate::evaluators::Heuristic;
use crate::evaluators::novelty::Novelty;
use crate::space::explorer::{Explorer, Mark, MoveResult};
use crate::space::store::{Edge, Node, ROOT, Store};
use crate::space::walk::Walk;

pub(crate) static ENTRANT: Entrant = Entrant {
    finds: |_, config| config.best_first,
    is_random: false,
    debt: |work, config| work * config.best_first_toll,
    shortening_share: |_| 0,
    start: |explorer, _| Box::new(BestFirst::new(explorer)),
};

struct BestFirst {
    store: Store,
    open_list: OpenList,
    heuristic: Heuristic,
    novelty: Novelty,
    walk: Walk,
    /// The board being expanded, its depth, and the edges still to try from it, last first.
    node: Node,
    depth: u16,
    edges: Vec<Edge>,
}

impl BestFirst {
    fn new(explorer: &mut Explorer) -> Self {
        explorer.restart();
        let mut open_list = OpenList::default();
        let table = explorer.world().table_id();
        open_list.push(ROOT, Rating { table, cost: 0, novelty: 0, depth: 0, steps_left: 0 });
        Self {
            store: Store::new(explorer, explorer.needs_exact_boards),
            open_list,
            heuristic: Heuristic::new(explorer),
            novelty: Novelty::default(),
            walk: Walk::default(),
            node: ROOT,
            depth: 0,
            edges: Vec::new(),
        }
    }

    /// Lists the pushes from the board as it stands, or else the moves.
    fn list_edges(&mut self, explorer: &mut Explorer) {
        let has_walker = self.walk.explore(explorer);
        if has_walker && !self.is_new_region(explorer) || explorer.is_dead_end() {
            return;
        }
        if has_walker {
            self.edges.extend(self.walk.exits.iter().rev());
        } else {
            self.edges.extend(explorer.engine.keys().iter().rev().map(|key| Edge::of(*key)));
        }
        self.heuristic.visit(explorer.world());
        explorer.work += self.heuristic.take_work();
    }

    /// Boards that differ only in where the walker stands in its region have the same exits.
    fn is_new_region(&mut self, explorer: &mut Explorer) -> bool {
        // With PULL about, a walk may not be possible the other way.
        if !self.walk.walker.pulls.is_empty() {
            return true;
        }
        let Some(&corner) = self.walk.region.iter().min() else { return true };
        let checkpoint = explorer.checkpoint();
        self.walk.jump(explorer, corner);
        let is_new = self.store.is_new_outline(!explorer.outline());
        explorer.undo(checkpoint);
        is_new
    }

    /// Puts the board as it stands on the open list, unless it has been seen.
    fn open(&mut self, explorer: &mut Explorer, edge: Edge, parent: Mark) {
        let Some(child) = self.store.add(explorer, self.node, &[edge]) else { return };
        explorer.count_board();
        let world = explorer.world();
        let cost = self.heuristic.estimate(world, explorer.aim()).cost;
        let rating = Rating {
            table: world.table_id(),
            cost,
            novelty: self.novelty.rate(world, parent.world, cost),
            depth: self.depth.saturating_add(1),
            steps_left: explorer.steps_left(),
        };
        self.open_list.push(child, rating);
        explorer.work += self.heuristic.take_work() + 2 * world.board.touched().len();
    }
}

impl Strategy for BestFirst {
    /// Expands the most promising board. A big one may take several calls.
    fn advance(&mut self, explorer: &mut Explorer, until: usize) -> Advance {
        let is_fresh = self.edges.is_empty();
        if is_fresh {
            let Some(next) = self.open_list.pop() else {
                let is_exact = self.store.is_exact() || explorer.is_outline_exact();
                return if is_exact { Advance::Exhausted } else { Advance::ExhaustedOutlines };
            };
            (self.node, self.depth) = next;
        }
        self.store.load(explorer, self.node);
        if is_fresh {
            self.list_edges(explorer);
        }
        let checkpoint = explorer.checkpoint();
        while let Some(edge) = self.edges.pop() {
            if let Some(from) = edge.from {
                self.walk.jump(explorer, from);
            }
            match explorer.try_move(edge.key) {
                MoveResult::Goal => {
                    let mut path = self.store.path(self.node);
                    path.push(edge);
                    // The search may go on from here, so its own walk is left as it is.
                    return Advance::Found(Walk::default().spell(explorer, path));
                }
                MoveResult::Changed => self.open(explorer, edge, checkpoint),
                MoveResult::Unchanged | MoveResult::DeadEnd => {}
            }
            explorer.undo(checkpoint);
            if explorer.work >= until {
                break;
            }
        }
        Advance::Going
    }

    fn store(&self) -> &Store {
        &self.store
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + self.open_list.bytes() + self.heuristic.bytes() + self.novelty.bytes()
    }
}
