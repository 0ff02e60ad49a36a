//! Refreshing what objects remember: brokenness, height, the rewind mark, and in a full refresh
//! their facing.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;

use super::marks::Mark;
use super::{Actor, Game};
use crate::Id;

const TURNING: Behaviour = Behaviour::ANY_DIRECTION.union(Behaviour::TURN).union(Behaviour::DETURN);

impl Game {
    #[inline]
    pub(super) fn light_refresh(&mut self) {
        if self.may(Behaviour::BROKEN) {
            self.refresh_brokenness();
        }
        self.refresh_rewind_marks();
        self.refresh_heights();
    }

    #[inline]
    pub(super) fn full_refresh(&mut self) {
        if self.turn.has_broken_object || self.may(Behaviour::BROKEN) {
            self.refresh_brokenness();
        }
        if self.may(TURNING) {
            self.turn_everything();
        }
        self.refresh_rewind_marks();
        self.refresh_heights();
        self.release_loosened();
    }

    /// The full refresh that an object gets when it is created.
    pub(super) fn refresh_one(&mut self, id: Id) {
        self.set_broken(id, self.is(id, Behaviour::BROKEN));
        self.turn_one(id);
        self.refresh_rewind_mark(id);
        self.set_own_height(id);
    }

    pub(super) fn refresh_brokenness(&mut self) {
        let broken = self.list(Behaviour::BROKEN);
        self.marks.clear_all(Mark::BROKEN);
        self.turn.has_broken_object = false;
        broken.iter().for_each(|it| self.set_broken(it.id, true));
        self.give_back(broken);
    }

    fn set_broken(&mut self, id: Id, is_broken: bool) {
        self.marks.set(id, Mark::BROKEN, is_broken);
        self.turn.has_broken_object |= is_broken;
    }

    /// Only an object whose height does not follow from its noun is given one of its own.
    #[inline]
    pub(super) fn refresh_heights(&mut self) {
        self.heights = self.world.state.table;
        self.marks.clear_all(Mark::OWN_HEIGHT);
        let table = &self.world.table;
        if table.conditional.contains(Behaviour::FLOAT)
            || self.turn.has_broken_object && self.may(Behaviour::FLOAT)
        {
            for noun in table.clone().nouns_that_may(Behaviour::FLOAT) {
                for at in 0..self.world.board.members(noun).len() {
                    self.set_own_height(self.world.board.members(noun)[at]);
                }
            }
        }
        if self.world.layout.has_identities {
            self.loosen_changed_heights();
        }
    }

    fn set_own_height(&mut self, id: Id) {
        let floats = self.is(id, Behaviour::FLOAT);
        self.marks.set(id, Mark::OWN_HEIGHT, true);
        self.marks.set(id, Mark::FLOATING, floats);
        self.turn.effort += 1;
    }

    fn turn_everything(&mut self) {
        let (mut list, table) = (self.spare_lists.pop().unwrap_or_default(), &self.world.table);
        for entry in table.giving(TURNING) {
            let members = self.world.board.members(entry.noun).iter();
            list.extend(members.map(|id| super::Listed { id: *id, entry }));
        }
        list.sort_unstable_by_key(|it| it.id);
        list.dedup_by_key(|it| it.id);
        self.order_matters_if(table.conditional.intersects(Behaviour::ORDERED_IF_ASKED));
        self.turn.effort += list.len();
        list.iter().for_each(|it| self.turn_one(it.id));
        self.give_back(list);
    }

    fn turn_one(&mut self, id: Id) {
        let mut counts = [0; 4];
        for entry in self.rules_of(Actor::Object(id), Behaviour::ANY_DIRECTION) {
            (0..4)
                .filter(|at| entry.behaviour == Behaviour::RIGHT.toward(Facing::ALL[*at]))
                .for_each(|at| counts[at] += 1);
        }
        self.world.board.turn(id, directed(self.facing(id), counts));
        let quarters = self.quarter_turns(Actor::Object(id));
        self.world.board.turn(id, self.facing(id).turned_left(quarters));
    }

    /// How far TURN and DETURN turn the actor, counter-clockwise.
    pub(super) fn quarter_turns(&self, actor: Actor) -> usize {
        let rules = self.rules_of(actor, Behaviour::TURN | Behaviour::DETURN);
        rules.map(|entry| if entry.behaviour == Behaviour::TURN { 3 } else { 1 }).sum()
    }
}

/// The facing that so many RIGHT, UP, LEFT and DOWN rules give. A tie passes the object on to the
/// next of them clockwise.
fn directed(facing: Facing, counts: [usize; 4]) -> Facing {
    let count = |facing: &Facing| counts[*facing as usize];
    let highest = counts.into_iter().max().unwrap_or(0);
    let mut leaders = Facing::ALL.into_iter().filter(|it| count(it) == highest);
    match (leaders.next(), leaders.next()) {
        _ if highest == 0 => facing,
        (Some(only), None) => only,
        // The game forgets DOWN here.
        _ if facing == Facing::Left
            && count(&Facing::Up) >= count(&Facing::Right).max(count(&Facing::Left)) =>
        {
            Facing::Up
        }
        _ => [1, 2, 3]
            .map(|quarters| facing.turned_left(quarters))
            .into_iter()
            .max_by_key(count)
            .unwrap_or(facing),
    }
}
