//! The Keke engine's lists, marks and tops.
//!
//! A refresh leaves all of them following from the rules and from where things stand. Only what
//! differs from that is stored, in the objects' flags, so that a snapshot stays small.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;

use super::Keke;
use crate::{CellIndex, Id, Noun, ObjectState, TableId};

const OUT_OF_THE_LIST: u8 = 1;
const OUT_OF_NOUNS_LIST: u8 = 1 << 1;
/// On the usual top of a cell that has none, or on a top that is not the usual one.
const ODD_TOP: u8 = 1 << 2;
/// The marks of a thing that is out of the list, and so is never cleared of them.
const LOOSE: u8 = 1 << 3;
const STOPPED: u8 = 1 << 4;

const LOOSENING: Behaviour = Behaviour::YOU.union(Behaviour::MOVE).union(Behaviour::PUSH);

/// A thing counts as on the board while it is in its noun's list.
pub(super) fn is_on_the_board(object: &ObjectState) -> bool {
    object.flags & OUT_OF_NOUNS_LIST == 0
}

impl Keke {
    #[inline]
    fn flags(&self, id: Id) -> u8 {
        self.world.board.object(id).flags
    }

    #[inline]
    pub(super) fn is_in_nouns_list(&self, id: Id) -> bool {
        self.flags(id) & OUT_OF_NOUNS_LIST == 0
    }

    /// Words are kept apart from it.
    pub(super) fn is_in_the_list(&self, id: Id) -> bool {
        let object = self.world.board.object(id);
        object.exists && !object.kind.is_word() && object.flags & OUT_OF_THE_LIST == 0
    }

    #[inline]
    pub(super) fn in_list_of(&self, noun: Noun) -> impl Iterator<Item = Id> + '_ {
        self.world.board.members(noun).iter().copied().filter(|id| self.is_in_nouns_list(*id))
    }

    /// The marks that the rules of the last refresh gave a thing.
    #[inline]
    fn marks(&self, id: Id) -> u8 {
        let object = self.world.board.object(id);
        if object.kind.is_word() {
            return LOOSE;
        }
        let was_listed = object.flags & OUT_OF_NOUNS_LIST == 0 || self.dropped.contains(&id);
        match object.flags & OUT_OF_THE_LIST {
            0 if was_listed => self.marks_of(object.kind.noun()),
            _ => object.flags & (LOOSE | STOPPED),
        }
    }

    #[inline]
    fn marks_of(&self, noun: Noun) -> u8 {
        let behaviour = self.world.table.certain(noun);
        u8::from(behaviour.intersects(LOOSENING)) * LOOSE
            + u8::from(behaviour.contains(Behaviour::STOP)) * STOPPED
    }

    #[inline]
    pub(super) fn is_loose(&self, id: Id) -> bool {
        self.marks(id) & LOOSE != 0
    }

    #[inline]
    pub(super) fn is_stopped(&self, id: Id) -> bool {
        self.marks(id) & STOPPED != 0
    }

    /// The object that a refresh lets decide a cell's top: its last word, or else its last thing.
    #[inline]
    fn decider(&self, at: CellIndex) -> Option<Id> {
        let board = &self.world.board;
        let candidates = board.at(at).filter(|id| self.flags(*id) & OUT_OF_THE_LIST == 0);
        candidates.max_by_key(|id| (board.object(*id).kind.is_word(), *id))
    }

    #[inline]
    fn usual_top(&self, at: CellIndex) -> Option<Id> {
        self.decider(at).filter(|id| self.marks(*id) != 0)
    }

    /// All that a mover or a reading can see in a cell.
    #[inline]
    pub(super) fn top(&self, at: CellIndex) -> Option<Id> {
        let usual = self.usual_top(at);
        match self.world.board.at(at).find(|id| self.flags(*id) & ODD_TOP != 0) {
            None => usual,
            odd if odd == usual => None,
            odd => odd,
        }
    }

    #[inline]
    pub(super) fn set_top(&mut self, at: CellIndex, top: Option<Id>) {
        let usual = self.usual_top(at);
        let odd = if top == usual { None } else { top.or(usual) };
        loop {
            let is_wrong = |id: &Id| (self.flags(*id) & ODD_TOP != 0) != (Some(*id) == odd);
            let Some(id) = self.world.board.at(at).find(is_wrong) else { return };
            self.set_flags(id, self.flags(id) ^ ODD_TOP);
        }
    }

    /// A thing that is in neither list, and no top, is gone.
    fn set_flags(&mut self, id: Id, flags: u8) {
        let is_gone = flags & (OUT_OF_THE_LIST | OUT_OF_NOUNS_LIST | ODD_TOP)
            == OUT_OF_THE_LIST | OUT_OF_NOUNS_LIST;
        self.world.board.change(id, |object| (object.flags, object.exists) = (flags, !is_gone));
    }

    /// Takes a thing out of both lists. Where it is no longer in one, that one's last entry goes.
    pub(super) fn drop_thing(&mut self, id: Id) {
        let (board, noun) = (&self.world.board, self.world.board.object(id).kind.noun());
        let from_the_list = Some(id).filter(|id| self.is_in_the_list(*id));
        let from_the_list =
            from_the_list.or_else(|| board.ids().rfind(|id| self.is_in_the_list(*id)));
        let from_nouns =
            Some(id).filter(|id| board.object(*id).exists && self.is_in_nouns_list(*id));
        let from_nouns = from_nouns.or_else(|| self.in_list_of(noun).last());
        self.has_order_mattered |= (from_the_list, from_nouns) != (Some(id), Some(id));
        self.effort += 4;
        for (victim, out) in [(from_the_list, OUT_OF_THE_LIST), (from_nouns, OUT_OF_NOUNS_LIST)] {
            let Some(victim) = victim else { continue };
            let at = self.world.board.object(victim).at;
            let (top, marks) = (self.top(at), self.marks(victim));
            if out == OUT_OF_NOUNS_LIST && self.is_in_the_list(victim) {
                self.dropped.push(victim);
            }
            let flags = self.flags(victim) | out;
            let marks = if flags & OUT_OF_THE_LIST != 0 { marks } else { 0 };
            // The flag keeps it on the board until its cell's top has been settled.
            self.world.board.change(victim, |object| object.flags = flags | marks | ODD_TOP);
            self.set_top(at, top);
        }
    }

    pub(super) fn convert(&mut self, old: Id, result: Noun) {
        let at = self.world.board.object(old).at;
        let top = self.top(at);
        let new = ObjectState {
            at,
            kind: result.thing(),
            facing: Facing::Right,
            ..ObjectState::default()
        };
        let new = self.world.board.add(new);
        self.set_top(at, if top == Some(old) { Some(new) } else { top });
        self.drop_thing(old);
    }

    /// Sets every mark and top by these rules.
    pub(super) fn refresh(&mut self, table: TableId) {
        self.world.use_table(table);
        self.dropped.clear();
        self.effort += self.world.board.touched().len() / 4;
        for at in 0..self.world.board.touched().len() {
            let id = self.world.board.touched()[at];
            let object = *self.world.board.object(id);
            if object.flags == 0 || !object.exists {
                continue;
            }
            let mut flags = object.flags;
            if flags & (OUT_OF_THE_LIST | OUT_OF_NOUNS_LIST) == OUT_OF_THE_LIST {
                flags |= self.marks_of(object.kind.noun());
            }
            // No refresh reaches the top of a cell that has neither a word nor a thing of the list.
            if self.decider(object.at).is_some() {
                flags &= !ODD_TOP;
            }
            self.set_flags(id, flags);
        }
    }

    fn touched_flags(&self) -> impl Iterator<Item = (Id, u8)> + '_ {
        let board = &self.world.board;
        let existing = board.touched().iter().filter(|id| board.object(**id).exists);
        existing.map(|id| (*id, self.flags(*id))).filter(|(_, flags)| *flags != 0)
    }

    /// Whether some thing is in one list only, or in none.
    pub(super) fn has_ghosts(&self) -> bool {
        self.touched_flags().any(|(_, flags)| flags & !ODD_TOP != 0)
    }

    /// Whether some cell has lost the top that a refresh would give it.
    pub(super) fn has_hidden_mark(&self) -> bool {
        self.touched_flags().any(|(id, _)| self.top(self.world.board.object(id).at).is_none())
    }
}
