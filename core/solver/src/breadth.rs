//! Breadth-first search over single moves: the first win that it finds is a shortest one.

use crate::explorer::{Advance, Explorer, Landing};
use crate::store::{Edge, Node, ROOT, Store};

pub(crate) struct Breadth {
    /// Nodes lie in the order that they were found, so the store is also the queue.
    pub store: Store,
    next: Node,
    end_of_layer: Node,
    /// No list of this many moves, or fewer, wins.
    pub depth: usize,
    /// The fewest moves that reach something which the model cannot follow.
    pub unknown_at: Option<usize>,
}

impl Breadth {
    pub fn new(explorer: &mut Explorer) -> Self {
        explorer.restart();
        let store = Store::new(&mut *explorer.engine, true);
        Self { next: ROOT, end_of_layer: store.end(), store, depth: 0, unknown_at: None }
    }

    /// Tries every move from one more board.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Advance {
        if self.next == self.store.end() {
            return Advance::Exhausted;
        }
        self.store.load(&mut *explorer.engine, self.next);
        explorer.may_have_missed = false;
        let (checkpoint, mut found) = (explorer.world().checkpoint(), Advance::Going);
        for &key in explorer.engine.keys() {
            match explorer.try_move(key) {
                Landing::Won => {
                    found = Advance::Found([self.store.moves(self.next), vec![key]].concat());
                }
                Landing::Board => {
                    if self
                        .store
                        .add(&mut *explorer.engine, self.next, &[Edge::step(key)])
                        .is_some()
                    {
                        explorer.count_board();
                    }
                    explorer.work += 4 + explorer.world().board.touched().len();
                }
                Landing::Same | Landing::Nothing => {}
            }
            explorer.engine.undo(checkpoint);
            if let Advance::Found(_) = found {
                break;
            }
        }
        if explorer.may_have_missed {
            self.unknown_at.get_or_insert(self.depth + 1);
        }
        self.next = self.store.after(self.next);
        if self.next == self.end_of_layer {
            (self.depth, self.end_of_layer) = (self.depth + 1, self.store.end());
        }
        found
    }
}
