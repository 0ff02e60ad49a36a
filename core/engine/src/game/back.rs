//! BACK, and the history of turns that it rewinds.
//!
//! A history is kept only in a level that has the word. Each turn points to the one before it, so
//! a snapshot names a whole history with one number.

use std::ops::Range;

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;
use rustc_hash::FxHashMap;

use super::Game;
use super::marks::Mark;
use crate::{CellIndex, Checkpoint, Id, ObjectState};

/// What one turn did to the object with one identity.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Share {
    identity: u32,
    /// Where it began the turn, if it moved.
    from: Option<CellIndex>,
    /// How it began the turn, if it moved or turned.
    facing: Option<Facing>,
    is_created: bool,
    /// What it was converted from.
    source: Option<ObjectState>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct PastTurn {
    /// The number of the turn before it, in [`History::turns`] and from 1; 0 for none.
    before: u32,
    /// Counted from 1.
    number: u32,
    shares: Vec<Share>,
}

#[derive(Default)]
pub(super) struct History {
    turns: Vec<PastTurn>,
    known: FxHashMap<PastTurn, u32>,
    start: Option<Checkpoint>,
    /// The present turn's conversions: each result, and what it came from.
    conversions: Vec<(Id, ObjectState)>,
    /// The part of the board's journal that does not make the turn count.
    overlooked: Range<usize>,
    is_rewinding: bool,
}

impl History {
    #[inline]
    pub fn begin_turn(&mut self, start: Checkpoint) {
        self.conversions.clear();
        (self.start, self.overlooked, self.is_rewinding) = (Some(start), 0..0, false);
    }

    pub fn overlook(&mut self, changes: Range<usize>) {
        self.overlooked = changes;
    }

    fn past(&self, id: u32) -> Option<&PastTurn> {
        self.turns.get((id as usize).checked_sub(1)?)
    }
}

impl Game {
    #[inline]
    fn keeps_history(&self) -> bool {
        self.world.kinds.spellable.contains(Behaviour::BACK)
    }

    fn turn_number(&self) -> u32 {
        self.history.past(self.world.state.history).map_or(0, |turn| turn.number) + 1
    }

    pub(super) fn note_conversion(&mut self, result: Id, source: ObjectState) {
        if self.keeps_history() {
            self.history.conversions.push((result, ObjectState { arrival: 0, ..source }));
        }
    }

    #[inline]
    pub(super) fn refresh_rewind_marks(&mut self) {
        if self.keeps_history() {
            (0..self.world.board.id_count() as Id).for_each(|id| self.refresh_rewind_mark(id));
            self.turn.effort += self.world.board.id_count() / 4;
        }
    }

    pub(super) fn refresh_rewind_mark(&mut self, id: Id) {
        let old = self.world.board.object(id).memory.rewind_mark;
        let new = match self.exists(id) && self.is(id, Behaviour::BACK) {
            true if old == 0 => self.turn_number() + 1,
            true => old,
            false => 0,
        };
        if new != old {
            self.world.board.change(id, |object| object.memory.rewind_mark = new);
        }
    }

    pub(super) fn rewind(&mut self) {
        if !self.may(Behaviour::BACK) {
            return;
        }
        let (listed, now, present) =
            (self.list(Behaviour::BACK), self.turn_number(), self.shares());
        let round = self.marks.new_stamp();
        for id in listed.iter().map(|it| it.id) {
            let memory = self.world.board.object(id).memory;
            if memory.rewind_mark == 0 {
                continue;
            }
            let Some(undone) = (2 * memory.rewind_mark).checked_sub(now) else { continue };
            self.history.is_rewinding = true;
            if std::mem::replace(&mut self.marks.stamps_mut(id).listed.0, round) == round
                || now < memory.rewind_mark
            {
                continue;
            }
            let mut past =
                std::iter::successors(self.history.past(self.world.state.history), |it| {
                    self.history.past(it.before)
                });
            let shares = if undone == now {
                Some(&present)
            } else {
                past.find(|it| it.number == undone).map(|it| &it.shares)
            };
            let share = shares
                .and_then(|all| all.iter().find(|it| it.identity == memory.identity))
                .copied();
            self.turn.effort += (now - undone) as usize;
            if let Some(share) = share {
                self.undo_share(id, share);
            }
        }
        self.give_back(listed);
    }

    fn undo_share(&mut self, id: Id, share: Share) {
        let at = share.from.unwrap_or(self.world.board.object(id).at);
        if let Some(facing) = share.facing {
            self.world.board.put(id, at, facing);
            self.marks.set(id, Mark::SENT, true);
        }
        if share.is_created {
            self.world.board.remove(id);
        }
        if share.is_created
            && let Some(source) = share.source
        {
            let memory = crate::board::Memory { holder: 0, followed: 0, ..source.memory };
            if let Some(back) =
                self.create_with(ObjectState { at, memory, flags: 0, ..source }, Mark::NEWBORN)
            {
                let mark = source.memory.rewind_mark;
                self.world
                    .board
                    .change(back, |it| (it.facing, it.memory.rewind_mark) = (source.facing, mark));
            }
        }
    }

    /// What the present turn has done so far, by identity.
    fn shares(&self) -> Vec<Share> {
        let mut shares: Vec<Share> = Vec::new();
        let mut places = FxHashMap::default();
        self.each_change(|_, id, old, new| {
            let at = *places.entry(new.memory.identity).or_insert_with(|| {
                shares.push(Share {
                    identity: new.memory.identity,
                    from: None,
                    facing: None,
                    is_created: false,
                    source: None,
                });
                shares.len() - 1
            });
            let share = &mut shares[at];
            if !old.exists {
                share.is_created = true;
                share.source = self.history.conversions.iter().find(|it| it.0 == id).map(|it| it.1);
            } else if (old.at, old.facing) != (new.at, new.facing) {
                share.facing.get_or_insert(old.facing);
                if old.at != new.at {
                    share.from.get_or_insert(old.at);
                }
            }
        });
        shares.retain(|share| share.is_created || share.facing.is_some());
        shares.sort_by_key(|share| share.identity);
        shares
    }

    /// Visits each change of the present turn: its place in the journal, the object's id, and its
    /// state before and after.
    fn each_change(&self, mut visit: impl FnMut(usize, Id, &ObjectState, &ObjectState)) {
        let changes = self.history.start.map_or(&[][..], |start| self.world.changes(start));
        let first = self.world.board.journal.len() - changes.len();
        self.world
            .after_each(changes)
            .into_iter()
            .zip(changes)
            .enumerate()
            .for_each(|(at, (new, (id, old)))| visit(first + at, *id, old, &new));
    }

    /// Adds the present turn to the history, unless nothing happened in it.
    #[inline]
    pub(super) fn record_turn(&mut self) {
        if !self.keeps_history() {
            return;
        }
        let mut counts = self.history.is_rewinding;
        self.each_change(|at, _, old, new| {
            let is_seen = (old.at, old.facing, old.exists) != (new.at, new.facing, new.exists);
            counts |= is_seen && !self.history.overlooked.contains(&at);
        });
        if counts {
            let turn = PastTurn {
                before: self.world.state.history,
                number: self.turn_number(),
                shares: self.shares(),
            };
            let History { turns, known, .. } = &mut self.history;
            self.world.reader.other_bytes += 200 + 2 * size_of_val(&turn.shares[..]);
            self.world.state.history = *known.entry(turn).or_insert_with_key(|turn| {
                turns.push(turn.clone());
                turns.len() as u32
            });
        }
    }
}
