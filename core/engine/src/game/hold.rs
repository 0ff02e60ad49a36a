//! HOLD: an object takes the others in its cell with it.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;

use super::{Actor, Game};
use crate::Id;

/// The flag of a held object that was floating when it was last looked at.
const HELD_AFLOAT: u8 = 1;

impl Game {
    /// The second time in a turn, nothing is released for being stuck or for its height.
    pub(super) fn hold(&mut self, is_first: bool) {
        if !self.world.kinds.spellable.contains(Behaviour::HOLD) {
            return;
        }
        let holders = self.list_in_company(Behaviour::HOLD, Behaviour::empty());
        self.order_matters_if(holders.len() > 1);
        for holder in holders.iter().map(|it| it.id) {
            let identity = self.world.board.object(holder).memory.identity;
            for id in self.company_of(holder) {
                if self.are_level(holder, id) {
                    self.set_holder(id, identity);
                }
            }
        }
        self.give_back(holders);
        for id in self.held() {
            let holder = self.with_identity(self.world.board.object(id).memory.holder);
            let Some(holder) = holder.filter(|it| {
                self.is(*it, Behaviour::HOLD) && !(is_first && self.cannot_reach(id, *it))
            }) else {
                self.set_holder(id, 0);
                continue;
            };
            self.world.board.put(id, self.cell_of(Actor::Object(holder)), self.facing(id));
            if is_first && !self.are_level(id, holder) {
                self.set_holder(id, 0);
            }
        }
    }

    fn cannot_reach(&self, id: Id, holder: Id) -> bool {
        let [from, to] =
            [id, holder].map(|it| self.world.board.spot(self.cell_of(Actor::Object(it))));
        self.is(id, Behaviour::STILL)
            || from != to && self.is_stuck(Actor::Object(id), Facing::toward(from.offset_to(to)))
    }

    /// 0 releases it.
    fn set_holder(&mut self, id: Id, identity: u32) {
        let flags =
            if identity != 0 && self.is_floating(Actor::Object(id)) { HELD_AFLOAT } else { 0 };
        self.world
            .board
            .change(id, |object| (object.memory.holder, object.flags) = (identity, flags));
    }

    /// In order.
    fn held(&self) -> smallvec::SmallVec<[Id; 8]> {
        let board = &self.world.board;
        let is_held = |id: &Id| board.object(*id).exists && board.object(*id).memory.holder != 0;
        let mut held: smallvec::SmallVec<_> =
            board.touched().iter().copied().filter(is_held).collect();
        held.sort_unstable();
        held
    }

    fn with_identity(&self, identity: u32) -> Option<Id> {
        let board = &self.world.board;
        // An object that the level starts with has its own number for an identity.
        let at_start = board.at_start(identity - 1).map(|_| identity - 1);
        let mut candidates = at_start.into_iter().chain(board.touched().iter().copied());
        candidates
            .find(|id| board.object(*id).exists && board.object(*id).memory.identity == identity)
    }

    /// After a refresh, notes the held objects whose height it changed.
    pub(super) fn loosen_changed_heights(&mut self) {
        for id in self.held() {
            if self.is_floating(Actor::Object(id))
                != (self.world.board.object(id).flags == HELD_AFLOAT)
            {
                self.movement.loosened.push(id);
            }
        }
    }

    #[inline]
    pub(super) fn release_loosened(&mut self) {
        while let Some(id) = self.movement.loosened.pop() {
            self.set_holder(id, 0);
        }
    }
}
