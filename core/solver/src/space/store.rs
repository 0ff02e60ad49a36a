//! The boards that a search has seen, each once, and how it came to them.

use std::hash::BuildHasher;

use babalint_engine::CellIndex;
use babalint_model::moves::Move;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::explorer::Explorer;

/// Where a node starts in the arena. The first is where the search starts.
pub(crate) type Node = u32;
pub(crate) const ROOT: Node = 0;

// A node is these two numbers, then its snapshot, and then the edges that led to it.
const PARENT: usize = 0;
const LENGTHS: usize = 1;
const HEAD: usize = 2;
/// The bits of `LENGTHS` that count edges.
const EDGE_BITS: u32 = 8;
/// The bits of a packed edge that hold its key. The others hold its cell, or 0.
const KEY_BITS: u32 = 4;

/// A walk to a cell, if any, and then a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub from: Option<CellIndex>,
    pub key: Move,
}

impl Edge {
    /// The most that can lead from one node to the next.
    pub const MOST: usize = (1 << EDGE_BITS) - 1;

    pub fn of(key: Move) -> Self {
        Self { from: None, key }
    }

    fn pack(self) -> u32 {
        self.from.unwrap_or(0) << KEY_BITS | self.key as u32
    }

    fn unpack(packed: u32) -> Self {
        let cell = packed >> KEY_BITS;
        let from = if cell == 0 { None } else { Some(cell) };
        Self { from, key: Move::ALL[packed as usize % (1 << KEY_BITS)] }
    }
}

/// When two boards count as the same.
enum Index {
    /// Hashes only find a candidate: snapshots are compared whole.
    Snapshots(HashTable<(u32, Node)>),
    /// By their outlines, which proves something only where the engine says that those are exact.
    Outlines(HashTable<u128>),
}

pub(crate) struct Store {
    arena: Vec<u32>,
    index: Index,
    /// The first node to have taken the most steps of the plan, and how many.
    pub furthest: Node,
    pub most_planned: u16,
}

impl Store {
    /// A store whose root is the board as it stands.
    pub fn new(explorer: &mut Explorer, is_exact: bool) -> Self {
        let index = if is_exact {
            Index::Snapshots(HashTable::new())
        } else {
            Index::Outlines(HashTable::new())
        };
        let mut store = Self { arena: Vec::new(), index, furthest: ROOT, most_planned: 0 };
        store.add(explorer, ROOT, &[]);
        store
    }

    pub fn is_exact(&self) -> bool {
        matches!(self.index, Index::Snapshots(_))
    }

    /// Adds the board as it stands, unless it has been seen.
    pub fn add(&mut self, explorer: &mut Explorer, parent: Node, edges: &[Edge]) -> Option<Node> {
        self.add_tagged(explorer, parent, edges, 0)
    }

    /// The same, where boards with equal outlines and different tags count as different.
    pub fn add_tagged(
        &mut self,
        explorer: &mut Explorer,
        parent: Node,
        edges: &[Edge],
        tag: u64,
    ) -> Option<Node> {
        if !self.is_exact() && !self.is_new_outline(explorer.outline() ^ u128::from(tag)) {
            return None;
        }
        let node = self.push(explorer, parent, edges);
        let arena = &self.arena;
        if let Index::Snapshots(index) = &mut self.index {
            let new = snapshot(arena, node);
            let hash = FxBuildHasher.hash_one(new) as u32;
            match index.entry(
                widen(hash),
                |it| it.0 == hash && snapshot(arena, it.1) == new,
                |it| widen(it.0),
            ) {
                Entry::Vacant(entry) => _ = entry.insert((hash, node)),
                Entry::Occupied(_) => {
                    self.arena.truncate(node as usize);
                    return None;
                }
            }
        }
        Some(node)
    }

    /// Adds the board as it stands, whether or not it has been seen.
    pub fn push(&mut self, explorer: &mut Explorer, parent: Node, edges: &[Edge]) -> Node {
        let start = self.arena.len();
        self.arena.extend([parent, 0]);
        explorer.save(&mut self.arena);
        self.arena[start + LENGTHS] =
            ((self.arena.len() - start - HEAD) as u32) << EDGE_BITS | edges.len() as u32;
        self.arena.extend(edges.iter().map(|edge| edge.pack()));
        if explorer.stage().planned > self.most_planned {
            self.most_planned = explorer.stage().planned;
            self.furthest = start as Node;
        }
        start as Node
    }

    /// Notes an outline, and says whether it is new. In an exact store every outline is.
    pub fn is_new_outline(&mut self, outline: u128) -> bool {
        let Index::Outlines(index) = &mut self.index else { return true };
        let entry = index.entry(outline as u64, |it| *it == outline, |it| *it as u64);
        let is_new = matches!(entry, Entry::Vacant(_));
        entry.or_insert(outline);
        is_new
    }

    pub fn load(&self, explorer: &mut Explorer, node: Node) {
        explorer.load(snapshot(&self.arena, node));
    }

    fn edges(&self, node: Node) -> &[u32] {
        let start = node as usize + HEAD + snapshot(&self.arena, node).len();
        &self.arena[start..][..self.arena[node as usize + LENGTHS] as usize & Edge::MOST]
    }

    /// Where the node after this one is, or will be.
    pub fn after(&self, node: Node) -> Node {
        node + (HEAD + snapshot(&self.arena, node).len() + self.edges(node).len()) as u32
    }

    /// Where the next new node will be.
    pub fn end(&self) -> Node {
        self.arena.len() as Node
    }

    /// The edges from the root to a node.
    pub fn path(&self, mut node: Node) -> Vec<Edge> {
        let mut path = Vec::new();
        while node != ROOT {
            path.extend(self.edges(node).iter().rev().copied().map(Edge::unpack));
            node = self.arena[node as usize + PARENT];
        }
        path.reverse();
        path
    }

    /// The same as moves, where no edge has a walk.
    pub fn moves(&self, node: Node) -> Vec<Move> {
        self.path(node).into_iter().map(|edge| edge.key).collect()
    }

    /// The memory in use, with what the index needs while it next grows, if that is soon.
    pub fn bytes(&self) -> usize {
        let (len, capacity, bytes) = match &self.index {
            Index::Snapshots(it) => (it.len(), it.capacity(), it.allocation_size()),
            Index::Outlines(it) => (it.len(), it.capacity(), it.allocation_size()),
        };
        self.arena.len() * size_of::<u32>() + bytes * if len > capacity / 16 * 15 { 3 } else { 1 }
    }
}

#[inline]
fn snapshot(arena: &[u32], node: Node) -> &[u32] {
    &arena[node as usize + HEAD..][..(arena[node as usize + LENGTHS] >> EDGE_BITS) as usize]
}

/// The table takes its place from a hash's low bits and its tag from the high ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ u64::from(hash) << 32
}
