//! What a mover finds ahead of it and behind it.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;
use smallvec::SmallVec;

use super::{Actor, Game};
use crate::{CellIndex, Id, Noun};

pub(super) type Actors = SmallVec<[Actor; 4]>;

/// Something that happens to two actors when one steps into the other's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contact {
    Unlock(Actor),
    Eat(Actor),
    /// A WEAK empty cell.
    Break(Actor),
}

/// On whose behalf a look is taken.
#[derive(Clone, Copy, Default)]
pub(super) struct Purpose {
    /// For SHIFT, an object that is going sideways is out of the way too.
    pub is_shift: bool,
    /// What pulls the actor that looks. It is never an obstacle.
    pub puller: Option<Actor>,
}

#[derive(Default)]
pub(super) struct Look {
    pub has_border: bool,
    pub has_solid: bool,
    pub pushable: Actors,
    pub contacts: SmallVec<[Contact; 2]>,
}

impl Look {
    pub fn is_blocked(&self) -> bool {
        self.has_border || self.has_solid
    }
}

const OBSTACLE: Behaviour = Behaviour::SOLID.union(Behaviour::SWAP).union(Behaviour::WEAK);
const REACHING: Behaviour =
    Behaviour::OPEN.union(Behaviour::SHUT).union(Behaviour::EAT).union(Behaviour::PHANTOM);

impl Game {
    #[inline]
    pub(super) fn look_ahead(&self, mover: Actor, facing: Facing, purpose: Purpose) -> Look {
        let (board, mut look) = (&self.world.board, Look::default());
        let (from, own) = (self.cell_of(mover), self.which(mover, REACHING));
        let to = board.ahead(from, facing);
        if own.contains(Behaviour::PHANTOM) {
            return look;
        }
        look.has_border = board.is_border(to);
        for id in board.at(to) {
            let is_leaving = self.is_leaving(id, from, board.ahead(to, facing), purpose.is_shift);
            self.judge_obstacle(
                mover,
                own,
                Actor::Object(id),
                facing,
                is_leaving || purpose.puller == Some(Actor::Object(id)),
                &mut look,
            );
        }
        if board.is_empty(to) && !(own | self.world.table.possible(Noun::EMPTY)).is_empty() {
            self.judge_obstacle(
                mover,
                own,
                Actor::Empty(to),
                facing,
                purpose.puller == Some(Actor::Empty(to)),
                &mut look,
            );
        }
        self.order_matters_if(look.pushable.len() > 1 || look.contacts.len() > 1);
        look
    }

    #[inline]
    fn judge_obstacle(
        &self,
        mover: Actor,
        own: Behaviour,
        other: Actor,
        facing: Facing,
        is_out_of_the_way: bool,
        look: &mut Look,
    ) {
        let contacts = look.contacts.len();
        if !own.is_empty() {
            self.find_contacts(mover, own, other, look);
        }
        let mut its = self.which(other, OBSTACLE);
        let is_weak = its.contains(Behaviour::WEAK) && self.are_level(mover, other);
        if is_weak && other.id().is_none() && !self.is_safe(other) {
            look.contacts.push(Contact::Break(other));
        }
        if its.is_empty() || is_out_of_the_way || look.contacts.len() > contacts {
            return;
        }
        if self.is_stuck(other, facing) {
            its =
                if its.intersects(Behaviour::SOLID) { Behaviour::STOP } else { Behaviour::empty() };
        }
        match () {
            () if its.contains(Behaviour::SWAP) => {}
            () if its.contains(Behaviour::PUSH) => look.pushable.push(other),
            () => {
                look.has_solid |=
                    its.intersects(Behaviour::SOLID) && !(is_weak && other.id().is_some())
            }
        }
    }

    fn find_contacts(&self, mover: Actor, own: Behaviour, other: Actor, look: &mut Look) {
        let partner = match () {
            () if own.contains(Behaviour::OPEN) => Behaviour::SHUT,
            () if own.contains(Behaviour::SHUT) => Behaviour::OPEN,
            () => Behaviour::empty(),
        };
        if self.is(other, partner)
            && self.are_level(mover, other)
            && !(self.is_safe(mover) && self.is_safe(other))
        {
            look.contacts.push(Contact::Unlock(other));
        }
        if self.is_aimed_at(mover, Behaviour::EAT, self.noun(other))
            && self.are_level(mover, other)
            && !self.is_safe(other)
        {
            look.contacts.push(Contact::Eat(other));
        }
    }

    /// Whether the object has a queued move to the looker's cell, or to the cell beyond itself.
    #[inline]
    fn is_leaving(
        &self,
        id: Id,
        looker: CellIndex,
        beyond: CellIndex,
        counts_sideways: bool,
    ) -> bool {
        let board = &self.world.board;
        self.queued_moves(id).any(|to| {
            let is_sideways = || {
                board.spot(to).row != board.spot(looker).row
                    && board.spot(to).column != board.spot(looker).column
            };
            to == looker || to == beyond || counts_sideways && is_sideways()
        })
    }

    /// What the mover would pull along.
    #[inline]
    pub(super) fn look_behind(&self, mover: Actor, facing: Facing) -> Actors {
        let (board, table) = (&self.world.board, &self.world.table);
        // The game asks what it sees there in any case, which may be the first question about POWERED.
        if !self.may(Behaviour::PULL) && !table.conditional.intersects(OBSTACLE) {
            return Actors::new();
        }
        let from = self.cell_of(mover);
        let behind = board.ahead(from, facing.opposite());
        let beyond = board.ahead(behind, facing.opposite());
        let is_pullable = |actor: Actor| {
            self.which(actor, OBSTACLE).contains(Behaviour::PULL) && !self.is_stuck(actor, facing)
        };
        let mut pullable = Actors::new();
        for id in board.at(behind) {
            if !self.is_leaving(id, from, beyond, false) && is_pullable(Actor::Object(id)) {
                pullable.push(Actor::Object(id));
            }
        }
        if board.is_empty(behind) && is_pullable(Actor::Empty(behind)) {
            pullable.push(Actor::Empty(behind));
        }
        self.order_matters_if(pullable.len() > 1);
        pullable
    }

    /// The other objects in an object's cell, as a list that outlasts changes to the board.
    pub(super) fn company_of(&self, id: Id) -> SmallVec<[Id; 8]> {
        self.company(id).collect()
    }

    pub(super) fn objects_in(&self, at: CellIndex) -> SmallVec<[Id; 8]> {
        self.world.board.at(at).collect()
    }
}
