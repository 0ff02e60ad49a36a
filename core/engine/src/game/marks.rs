//! What a turn knows of each object, and no later turn does.

use crate::Id;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Mark: u8 {
        /// Created in this turn, or chosen for conversion in it.
        const FRESH = 1;
        /// Created in this turn, other than by the ordinary conversion of an object.
        const NEWBORN = 1 << 1;
        const BROKEN = 1 << 2;
        /// Its height is `FLOATING`, and not that of its whole noun.
        const OWN_HEIGHT = 1 << 3;
        const FLOATING = 1 << 4;
        /// TELE leaves it alone.
        const SENT = 1 << 5;
        /// To be destroyed when the present step of the effects ends.
        const VICTIM = 1 << 6;
    }
}

/// Numbers that count for an object only while they equal the current one of their kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamps {
    /// The round in which it was listed as a mover, and its place in the list.
    pub listed: (u64, u32),
    /// The pass in which a move of its was queued, and the place of the last in the queue.
    pub queued: (u64, u32),
    /// The sweep in which a step of its was accepted.
    pub accepted: u64,
    /// The chain in which it was dragged.
    pub dragged: u64,
}

pub(super) struct Marks {
    marks: Vec<Mark>,
    marked: Vec<Id>,
    stamps: Vec<Stamps>,
    last_stamp: u64,
}

impl Marks {
    pub fn new(ids: usize) -> Self {
        Self {
            marks: vec![Mark::empty(); ids],
            marked: Vec::new(),
            stamps: vec![Stamps::default(); ids],
            last_stamp: 0,
        }
    }

    #[inline]
    pub fn make_room(&mut self, ids: usize) {
        if self.marks.len() < ids {
            self.marks.resize(ids, Mark::empty());
            self.stamps.resize(ids, Stamps::default());
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.marked.drain(..).for_each(|id| self.marks[id as usize] = Mark::empty());
    }

    /// Takes a mark from every object.
    pub fn clear_all(&mut self, mark: Mark) {
        self.marked.iter().for_each(|id| self.marks[*id as usize].remove(mark));
    }

    #[inline]
    pub fn has(&self, id: Id, mark: Mark) -> bool {
        self.marks[id as usize].intersects(mark)
    }

    pub fn set(&mut self, id: Id, mark: Mark, is_on: bool) {
        let marks = &mut self.marks[id as usize];
        if marks.is_empty() && is_on {
            self.marked.push(id);
        }
        marks.set(mark, is_on);
    }

    /// A number that no object has yet.
    #[inline]
    pub fn new_stamp(&mut self) -> u64 {
        self.last_stamp += 1;
        self.last_stamp
    }

    #[inline]
    pub fn stamps(&self, id: Id) -> &Stamps {
        &self.stamps[id as usize]
    }

    #[inline]
    pub fn stamps_mut(&mut self, id: Id) -> &mut Stamps {
        &mut self.stamps[id as usize]
    }
}
