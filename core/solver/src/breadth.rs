//! Breadth-first search over single moves: the first win that it finds is a shortest one.

use super::explorer::{Explorer, Landing, Status};
use super::store::{Edge, Node, ROOT, Store};

pub(super) struct Breadth {
    /// Nodes lie in the order that they were found, so the store is also the queue.
    pub store: Store,
    next: Node,
    end_of_layer: Node,
    /// No list of this many moves, or fewer, wins.
    pub depth: usize,
    /// The fewest moves that reach something which the model cannot follow.
    pub doubt_at: Option<usize>,
}

impl Breadth {
    pub fn new(explorer: &mut Explorer) -> Self {
        let store = Store::new(&mut *explorer.play);
        Self { next: ROOT, end_of_layer: store.end(), store, depth: 0, doubt_at: None }
    }

    /// Tries every move from one more board.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Status {
        if self.next == self.store.end() {
            return Status::Exhausted;
        }
        self.store.restore(&mut *explorer.play, self.next);
        explorer.may_have_missed = false;
        let checkpoint = explorer.play.checkpoint();
        for &key in explorer.keys() {
            let edge = Edge { from: None, key };
            if let Landing::Won = explorer.try_edge(&mut self.store, self.next, edge) {
                let path = self.store.path(self.next, edge);
                return Status::Solved(path.into_iter().map(|(_, edge)| edge.key).collect());
            }
            explorer.play.undo(checkpoint);
        }
        if explorer.may_have_missed {
            self.doubt_at.get_or_insert(self.depth + 1);
        }
        self.next = self.store.after(self.next);
        if self.next == self.end_of_layer {
            (self.depth, self.end_of_layer) = (self.depth + 1, self.store.end());
        }
        Status::Going
    }
}
