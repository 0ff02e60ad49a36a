//! Rates a board by whether it shows something new: an object, or two, where none has been.
//!
//! Facts are remembered apart for each set of rules and each estimate, so that progress makes
//! old places interesting again. The memory is lossy, which can only change the order of a search.

use babalint_engine::{Checkpoint, ObjectState, World};

use super::Cost;

const WORDS: usize = 1 << 17;
/// With more displaced bodies than this, pairs are too many to tell anything.
const PAIRED: usize = 24;

pub(crate) struct Novelty {
    seen: Vec<u64>,
    facts: usize,
}

impl Default for Novelty {
    fn default() -> Self {
        Self { seen: vec![0; WORDS], facts: 0 }
    }
}

impl Novelty {
    /// 0 for a new fact, 1 for a new pair of facts, and otherwise 2. Needs a fresh snapshot.
    pub fn rate(&mut self, world: &World, since: Checkpoint, cost: Cost) -> u8 {
        if self.facts > WORDS * 16 {
            *self = Self::default();
        }
        let context = u64::from(world.table_id()) << Cost::BITS | u64::from(cost);
        let touched = world.board.touched();
        let others = if touched.len() <= PAIRED { touched } else { &[] };
        let mut rating = 2;
        for (id, _) in world.changes(since) {
            let one = fact(world.board.object(*id));
            if self.is_new(context, one) {
                rating = 0;
            }
            for other in
                others.iter().map(|id| fact(world.board.object(*id))).filter(|other| *other != one)
            {
                if self.is_new(context, one.max(other) << u32::BITS | one.min(other)) {
                    rating = rating.min(1);
                }
            }
        }
        rating
    }

    fn is_new(&mut self, context: u64, fact: u64) -> bool {
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (fact.wrapping_mul(MIX).rotate_left(29) ^ context).wrapping_mul(MIX) >> 32;
        let (word, bit) = (&mut self.seen[(hash >> 6) as usize % WORDS], 1 << (hash & 63));
        let is_new = *word & bit == 0;
        *word |= bit;
        self.facts += usize::from(is_new);
        is_new
    }

    pub fn bytes(&self) -> usize {
        WORDS * size_of::<u64>()
    }
}

fn fact(object: &ObjectState) -> u64 {
    /// A level has at most 1,000 names, each with a thing and a word.
    const KIND_BITS: u32 = 11;
    let at = if object.exists { object.at } else { 0 };
    u64::from(at) << KIND_BITS | object.kind.index() as u64
}
