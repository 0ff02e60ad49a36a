//! The last phase of the first half: FOLLOW, BACK, TELE, and SHIFT's turning.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;

use super::marks::Mark;
use super::{Actor, Game, Listed};
use crate::Id;
use crate::table::Target;

impl Game {
    #[inline]
    pub(super) fn after_conversion(&mut self) {
        if !self.may(Behaviour::FOLLOW | Behaviour::BACK | Behaviour::TELE | Behaviour::SHIFT) {
            return;
        }
        // The game lists both first. That shows only where something may change in between.
        let can_change = self.may(Behaviour::BACK)
            || self.world.table.conditional.intersects(Behaviour::TELE | Behaviour::SHIFT);
        let has_visitor = self
            .world
            .table
            .nouns_that_may(Behaviour::TELE)
            .any(|it| self.world.board.is_crowded(it));
        let pads =
            self.list(if can_change || has_visitor { Behaviour::TELE } else { Behaviour::empty() });
        let shifters = if can_change { Some(self.list(Behaviour::SHIFT)) } else { None };
        self.follow();
        self.rewind();
        self.teleport(&pads);
        let shifters =
            shifters.unwrap_or_else(|| self.list_in_company(Behaviour::SHIFT, Behaviour::empty()));
        let before = self.world.board.journal.len();
        for shifter in shifters.iter().map(|it| it.id) {
            if self.exists(shifter)
                && self.company(shifter).next().is_some()
                && !self.is_doomed(shifter)
            {
                for id in self.company_of(shifter) {
                    if self.are_level(shifter, id) {
                        self.world.board.turn(id, self.facing(shifter));
                    }
                }
            }
        }
        self.history.overlook(before..self.world.board.journal.len());
        self.give_back(pads);
        self.give_back(shifters);
    }

    pub(super) fn follow(&mut self) {
        if !self.may(Behaviour::FOLLOW) {
            return;
        }
        let mut followers = self.list(Behaviour::FOLLOW);
        followers.sort_by_key(|it| it.id);
        followers
            .chunk_by(|one, other| one.id == other.id)
            .for_each(|rules| self.turn_follower(rules));
        self.give_back(followers);
    }

    /// `rules` are all those that hold for one follower.
    fn turn_follower(&mut self, rules: &[Listed]) {
        let (board, id) = (&self.world.board, rules[0].id);
        let me = *board.object(id);
        let nouns = rules.iter().filter_map(|it| {
            if let Target::Noun(noun) = it.entry.target { Some(noun) } else { None }
        });
        let followed = nouns
            .flat_map(|noun| board.members(noun))
            .filter(|it| !self.marks.has(**it, Mark::BROKEN));
        let followed = followed.map(|it| board.object(*it)).filter(|it| it.at != me.at);
        let beside = |quarters: usize| {
            let side = me.facing.turned_left(quarters);
            followed
                .clone()
                .filter(move |it| it.at == board.ahead(me.at, side))
                .map(move |it| (side, it.memory.identity))
        };
        let remembered =
            (0..4).flat_map(beside).find(|(_, identity)| *identity == me.memory.followed);
        let nearest = || {
            let offsets = followed.clone().map(|it| board.spot(me.at).offset_to(board.spot(it.at)));
            offsets
                .max_by_key(|(across, down)| -(across.abs() + down.abs()))
                .map(|it| (Facing::toward(it), 0))
        };
        let chosen = remembered
            .or_else(|| [0, 1, 3, 2].into_iter().flat_map(beside).next())
            .or_else(nearest);
        let (facing, identity) = chosen.unwrap_or((me.facing, 0));
        let candidates = followed.count();
        self.order_matters_if(candidates > 1);
        self.turn.effort += candidates;
        self.world
            .board
            .change(id, |object| (object.facing, object.memory.followed) = (facing, identity));
    }

    fn teleport(&mut self, pads: &[Listed]) {
        for pad in pads.iter().map(|it| it.id) {
            if !self.exists(pad) || self.company(pad).next().is_none() || self.is_doomed(pad) {
                continue;
            }
            let noun = self.noun(Actor::Object(pad));
            for id in self.company_of(pad) {
                let can_go = self.noun(Actor::Object(id)) != noun
                    && self.are_level(pad, id)
                    && !self.is(id, Behaviour::STILL);
                if !can_go || self.marks.has(id, Mark::SENT) {
                    continue;
                }
                let mut others = pads
                    .iter()
                    .filter(|it| it.entry.noun == noun && it.id != pad && self.exists(it.id));
                let Some(first) = others.clone().next() else { continue };
                let is_drawn = others.clone().any(|it| it.id != first.id);
                let chosen = if is_drawn {
                    others.nth(self.chance.below(others.clone().count()))
                } else {
                    None
                };
                let to = self.cell_of(Actor::Object(chosen.unwrap_or(first).id));
                self.turn.effort += pads.len();
                self.order_matters_if(true);
                self.marks.set(id, Mark::SENT, true);
                self.world.board.put(id, to, self.facing(id));
            }
        }
    }

    /// Whether the effects in its cell look set to destroy it.
    fn is_doomed(&self, id: Id) -> bool {
        let own = self.which(
            id,
            Behaviour::PLAYER
                | Behaviour::MELT
                | Behaviour::OPEN
                | Behaviour::SHUT
                | Behaviour::WEAK
                | Behaviour::SAFE,
        );
        let mut fatal = Behaviour::SINK;
        fatal.set(Behaviour::DEFEAT, own.intersects(Behaviour::PLAYER));
        fatal.set(Behaviour::HOT, own.contains(Behaviour::MELT));
        fatal.set(Behaviour::SHUT, own.contains(Behaviour::OPEN));
        fatal.set(Behaviour::OPEN, own.contains(Behaviour::SHUT));
        !own.contains(Behaviour::SAFE)
            && self.company(id).any(|other| {
                self.is_aimed_at(Actor::Object(other), Behaviour::EAT, self.noun(Actor::Object(id)))
                    || self.are_level(id, other)
                        && (own.contains(Behaviour::WEAK) || self.is(other, fatal))
            })
    }
}
