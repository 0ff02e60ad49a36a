//! Breadth-first search over single moves: the first moves that it finds are the fewest.

use babalint_model::moves::Move;

use super::{Advance, Entrant, LowerBound, SLICE, Strategy};
use crate::Config;
use crate::query::Target;
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::store::{Edge, Node, ROOT, Store};

pub(super) static ENTRANT: Entrant = Entrant {
    finds: |query, _| query.target != Target::Nothing,
    is_random: false,
    debt,
    shortening_share: |config| config.breadth_first_share,
    start: |explorer, _| Box::new(BreadthFirst::new(explorer)),
};

/// Levels that it can finish at all, it mostly finishes at once.
fn debt(work: usize, config: &Config) -> usize {
    let is_late = work >= config.breadth_first_trial * SLICE;
    let toll = if is_late { config.breadth_first_late_toll } else { config.breadth_first_toll };
    work.saturating_sub(config.breadth_first_head_start * SLICE) * toll
}

struct BreadthFirst {
    /// Nodes lie in the order that they were found, so the store is also the queue.
    store: Store,
    next: Node,
    end_of_layer: Node,
    bound: LowerBound,
}

impl BreadthFirst {
    fn new(explorer: &mut Explorer) -> Self {
        explorer.restart();
        let store = Store::new(explorer, true);
        let bound = LowerBound { depth: 0, unknown_at: None };
        Self { next: ROOT, end_of_layer: store.end(), store, bound }
    }

    /// Tries every move from the next board.
    fn expand(&mut self, explorer: &mut Explorer) -> Advance {
        self.store.load(explorer, self.next);
        let checkpoint = explorer.checkpoint();
        let mut advance = Advance::Going;
        for &key in explorer.engine.keys() {
            match explorer.try_move(key) {
                MoveResult::Goal => {
                    let mut moves = self.store.moves(self.next);
                    moves.push(key);
                    // The first move that keeps to the subgoals comes before any that skips one.
                    if explorer.steps_left() == 0 {
                        return Advance::Found(moves);
                    }
                    advance = Advance::Found(moves);
                }
                MoveResult::Changed => {
                    let child = self.store.add(explorer, self.next, &[Edge::of(key)]);
                    if child.is_some() {
                        explorer.count_board();
                    }
                    explorer.work += 4 + explorer.world().board.touched().len();
                }
                MoveResult::Unchanged | MoveResult::DeadEnd => {}
            }
            explorer.undo(checkpoint);
        }
        advance
    }
}

impl Strategy for BreadthFirst {
    fn advance(&mut self, explorer: &mut Explorer, _until: usize) -> Advance {
        if self.next == self.store.end() {
            return Advance::Exhausted;
        }
        explorer.may_have_missed = false;
        let advance = self.expand(explorer);
        if explorer.may_have_missed {
            self.bound.unknown_at.get_or_insert(self.bound.depth + 1);
        }
        self.next = self.store.after(self.next);
        if self.next == self.end_of_layer {
            self.bound.depth += 1;
            self.end_of_layer = self.store.end();
        }
        advance
    }

    fn goes_on_with(&mut self, _explorer: &mut Explorer, _best: &[Move]) -> bool {
        true
    }

    fn store(&self) -> &Store {
        &self.store
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }

    fn lower_bound(&self) -> Option<LowerBound> {
        Some(self.bound)
    }
}
