//! The boards that a search has seen, each once, and how it came to them.

use std::hash::BuildHasher;

use babalint_engine::Engine;
use babalint_engine::world::Spot;
use babalint_model::moves::Move;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

/// Where a node starts in the arena. The first is the level's start.
pub(super) type Node = u32;
pub(super) const ROOT: Node = 0;

// A node is these four numbers, and then its snapshot.
const PARENT: usize = 0;
const EDGE: usize = 1;
const TABLE: usize = 2;
const LENGTH: usize = 3;
const HEAD: usize = 4;

/// A walk to a spot, if any, and then a move.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: Option<Spot>,
    pub key: Move,
}

pub(super) struct Store {
    arena: Vec<u32>,
    /// Hashes only find a candidate: snapshots are compared whole.
    index: HashTable<(u32, Node)>,
}

impl Store {
    /// A store whose root is the board as it stands.
    pub fn new(play: &mut dyn Engine) -> Self {
        let mut store = Self { arena: Vec::new(), index: HashTable::new() };
        store.add(play, ROOT, Edge { from: None, key: Move::Wait });
        store
    }

    /// Adds the board as it stands, unless it has been seen.
    pub fn add(&mut self, play: &mut dyn Engine, parent: Node, edge: Edge) -> Option<Node> {
        let start = self.arena.len();
        self.arena.extend([
            parent,
            edge.from.unwrap_or(0) << 3 | edge.key as u32,
            play.table_id(),
            0,
        ]);
        play.snapshot(&mut self.arena);
        self.arena[start + LENGTH] = (self.arena.len() - start - HEAD) as u32;

        let (arena, node) = (&self.arena, start as Node);
        let new = snapshot(arena, node);
        let hash = FxBuildHasher.hash_one(new) as u32;
        let is_same = |it: &(u32, Node)| it.0 == hash && snapshot(arena, it.1) == new;
        match self.index.entry(widen(hash), is_same, |it| widen(it.0)) {
            Entry::Vacant(entry) => Some(entry.insert((hash, node)).get().1),
            Entry::Occupied(_) => {
                self.arena.truncate(start);
                None
            }
        }
    }

    pub fn restore(&self, play: &mut dyn Engine, node: Node) {
        play.restore(snapshot(&self.arena, node), self.arena[node as usize + TABLE]);
    }

    /// Where the node after this one is, or will be.
    pub fn after(&self, node: Node) -> Node {
        node + HEAD as u32 + self.arena[node as usize + LENGTH]
    }

    /// Where the next new node will be.
    pub fn end(&self) -> Node {
        self.arena.len() as Node
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Each node from the root on, with the edge that leaves it, up to `last` and its edge.
    pub fn path(&self, last: Node, edge: Edge) -> Vec<(Node, Edge)> {
        let mut path = vec![(last, edge)];
        while let Some(&(node, _)) = path.last().filter(|(node, _)| *node != ROOT) {
            let packed = self.arena[node as usize + EDGE];
            let from = Some(packed >> 3).filter(|spot| *spot != 0);
            let key = Move::ALL[packed as usize & 7];
            path.push((self.arena[node as usize + PARENT], Edge { from, key }));
        }
        path.reverse();
        path
    }

    /// The memory in use, with what the index needs while it next grows, if that is soon.
    pub fn bytes(&self) -> usize {
        let is_nearly_full = self.index.len() > self.index.capacity() / 16 * 15;
        self.arena.len() * size_of::<u32>()
            + self.index.allocation_size() * if is_nearly_full { 3 } else { 1 }
    }
}

#[inline]
fn snapshot(arena: &[u32], node: Node) -> &[u32] {
    &arena[node as usize + HEAD..][..arena[node as usize + LENGTH] as usize]
}

/// The table takes its place from a hash's low bits and its tag from the high ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ u64::from(hash) << 32
}
