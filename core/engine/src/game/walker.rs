//! Tells a search when it is safe to merge a walk into one step.

use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use super::{Actor, Game};
use crate::{Engine, Noun, Passage, Walker};

impl Game {
    pub(super) fn describe_walker(&self, walker: &mut Walker) -> bool {
        let (board, table) = (&self.world.board, &self.world.table);
        let mut players = table.nouns_that_may(Behaviour::YOU).flat_map(|noun| board.members(noun));
        let Some(&id) = players.next() else { return false };
        if players.any(|other| *other != id) {
            return false;
        }
        let noun = self.noun(Actor::Object(id));
        let own = table.certain(noun);
        // BACK's history has every step, and a level icon shares its rules with the level.
        if noun <= Noun::LEVEL
            || own != table.possible(noun)
            || !Behaviour::ALLOWED_ON_WALKER.contains(own)
            || table.is_watched(noun)
            || !(table.possible(Noun::EMPTY) | (table.possible(Noun::LEVEL) - Behaviour::STOP))
                .is_empty()
            || self.world.has_object_that_may(Behaviour::UNSETTLING)
            || self.world.kinds.spellable.contains(Behaviour::BACK)
            || board.object(id).memory.holder != 0
        {
            return false;
        }
        walker.id = id;
        walker.passages.clear();
        walker.passages.extend(
            self.world
                .kinds
                .nouns()
                .map(|other| passage(own, table.certain(other), table.possible(other))),
        );
        walker.pulls.clear();
        if self.may(Behaviour::PULL) {
            walker.pulls.extend(
                self.world
                    .kinds
                    .nouns()
                    .map(|it| it != noun && table.possible(it).contains(Behaviour::PULL)),
            );
        }
        self.company(id)
            .all(|other| walker.passages[self.noun(Actor::Object(other)).index()] == Passage::Free)
    }

    /// Whether a wait changes nothing.
    pub(super) fn is_at_rest(&mut self) -> bool {
        let start = self.world.checkpoint();
        let is_quiet = self
            .step(Move::Wait, None)
            .is_ok_and(|it| it.ending.is_none() && !it.has_drawn && !it.took_bonus);
        let is_at_rest = is_quiet && !self.world.has_changed(start);
        self.undo(start);
        is_at_rest
    }
}

/// What an object that certainly does `certain`, and may do `possible`, means to the walker.
fn passage(walker: Behaviour, certain: Behaviour, possible: Behaviour) -> Passage {
    use Behaviour as B;
    // A paired word counts unless it is known here that the walker lacks its partner.
    let mut when_level = B::WHEN_LEVEL | B::WHEN_PAIRED;
    for (own, other) in
        [(B::MELT, B::HOT), (B::HOT, B::MELT), (B::OPEN, B::SHUT), (B::SHUT, B::OPEN)]
    {
        when_level.set(other, walker.contains(own));
    }
    let may_be_level = if walker.contains(B::FLOAT) {
        possible.contains(B::FLOAT)
    } else {
        !certain.contains(B::FLOAT)
    };
    let is_affected =
        may_be_level && (possible.intersects(when_level) || walker.intersects(B::SINK | B::EAT));
    let may_give_way = B::PUSH | B::SWAP | B::WEAK | when_level & (B::OPEN | B::SHUT);
    if certain.intersects(B::STOP | B::PULL)
        && !possible.intersects(may_give_way)
        && !walker.contains(B::EAT)
    {
        Passage::Barred
    } else if is_affected || possible.intersects(B::AT_ANY_HEIGHT) {
        Passage::Eventful
    } else {
        Passage::Free
    }
}
