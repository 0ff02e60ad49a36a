//! The effects in cells, from DONE to the win. Each step marks its victims on one board, and
//! destroys them before the next begins.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;
use smallvec::SmallVec;

use super::marks::Mark;
use super::{Actor, Game, Listed};
use crate::table::{Entry, Target};
use crate::{Ending, Id, Noun};

impl Game {
    pub(super) fn cell_effects(&mut self) {
        use Behaviour as B;
        let mut victims = std::mem::take(&mut self.victims);
        self.for_each(B::DONE, B::DONE, |game, it| game.world.board.remove(it.id));
        self.for_each(B::MORE, B::MORE, |game, it| game.spread(it.id));
        self.hold(true);
        self.for_each(B::SINK, B::empty(), |game, it| game.mark_sunk(it.id, &mut victims));
        self.destroy_victims(&mut victims);
        self.for_each(B::BOOM, B::BOOM, |game, it| {
            game.mark_blast(Actor::Object(it.id), &mut victims)
        });
        self.destroy_victims(&mut victims);
        self.for_each(B::WEAK, B::empty(), |game, it| game.mark_weak(it.id, &mut victims));
        self.destroy_victims_together(&mut victims);
        if self.may(B::HOT) {
            self.for_each(B::MELT, B::HOT, |game, it| game.mark_melted(it.id, &mut victims));
            self.destroy_victims_together(&mut victims);
        }
        if self.may(B::DEFEAT) {
            self.for_each(B::PLAYER, B::DEFEAT, |game, it| game.mark_defeated(it.id, &mut victims));
            self.destroy_victims(&mut victims);
        }
        if self.may(B::OPEN) {
            self.for_each(B::SHUT, B::OPEN, |game, it| game.mark_opened(it.id, &mut victims));
            self.destroy_victims(&mut victims);
        }
        self.for_each(B::EAT, B::empty(), |game, it| game.mark_eaten(it, &mut victims));
        self.destroy_victims_together(&mut victims);
        if self.may(B::MAKE) {
            self.make();
        }
        self.hold(false);
        let rewards = B::WIN | B::END | B::BONUS;
        if self.may(rewards) {
            self.for_each(B::PLAYER, rewards, |game, it| game.take_rewards(it.id, &mut victims));
            self.destroy_victims(&mut victims);
        }
        if self.turn.has_object_outside {
            self.remove_objects_outside();
        }
        self.for_each(B::CRASH, B::CRASH, |game, _| game.condemn(Ending::InfiniteLoop));
        self.victims = victims;
    }

    /// Acts on each object with a behaviour that has company, or may also do `alone`.
    #[inline]
    fn for_each(
        &mut self,
        behaviour: Behaviour,
        alone: Behaviour,
        mut act: impl FnMut(&mut Self, Listed),
    ) {
        if self.may(behaviour) {
            let list = self.list_in_company(behaviour, alone);
            if behaviour.intersects(Behaviour::ORDERED_WHEN_ACTING) {
                self.order_matters_if(!list.is_empty());
            }
            list.iter().for_each(|it| act(self, *it));
            self.give_back(list);
        }
    }

    /// The objects in an object's cell that are level with it, itself included.
    fn level_with(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        self.world
            .board
            .at(self.cell_of(Actor::Object(id)))
            .filter(move |other| self.are_level(id, *other))
    }

    /// Answers false for an object that is SAFE.
    fn mark_victim(&mut self, id: Id, victims: &mut Vec<Id>) -> bool {
        let is_marked = !self.is_safe(id);
        if is_marked {
            self.marks.set(id, Mark::VICTIM, true);
            victims.push(id);
        }
        is_marked
    }

    #[inline]
    pub(super) fn destroy_victims(&mut self, victims: &mut Vec<Id>) {
        victims.drain(..).for_each(|id| self.destroy(id));
    }

    /// Every victim leaves what it HAS, once for each time that it was marked, before any goes.
    #[inline]
    fn destroy_victims_together(&mut self, victims: &mut Vec<Id>) {
        self.order_matters_if(victims.len() > 1 && self.may(Behaviour::ORDERED_WHEN_DYING));
        victims.iter().for_each(|id| self.leave_belongings(Actor::Object(*id)));
        victims.drain(..).for_each(|id| self.world.board.remove(id));
    }

    fn spread(&mut self, id: Id) {
        let object = *self.world.board.object(id);
        for side in Facing::ALL {
            let (board, to) = (&self.world.board, self.world.board.ahead(object.at, side));
            let is_in_the_way = |other: Id| {
                board.object(other).kind == object.kind || self.is(other, Behaviour::SOLID)
            };
            let is_barred = board.is_border(to)
                || board.at(to).any(is_in_the_way)
                || board.is_empty(to) && self.is(Actor::Empty(to), Behaviour::SOLID);
            if !is_barred {
                self.create(object.kind, to, object.facing);
            }
        }
    }

    fn mark_sunk(&mut self, sink: Id, victims: &mut Vec<Id>) {
        if self.marks.has(sink, Mark::VICTIM) {
            return;
        }
        let others =
            self.level_with(sink).filter(|id| *id != sink && !self.marks.has(*id, Mark::VICTIM));
        let mut has_sunk = false;
        for id in others.collect::<SmallVec<[Id; 8]>>() {
            has_sunk |= self.mark_victim(id, victims) || !self.is_safe(sink);
        }
        if has_sunk {
            self.mark_victim(sink, victims);
        }
    }

    /// With n BOOM rules, everything within n - 1 cells.
    pub(super) fn mark_blast(&mut self, bomb: Actor, victims: &mut Vec<Id>) {
        let reach = self.rules_of(bomb, Behaviour::BOOM).count() as i64 - 1;
        let (centre, (width, height)) =
            (self.world.board.spot(self.cell_of(bomb)), self.world.board.size());
        let span = |centre: i64, size: usize| {
            (centre - reach).max(0)..=(centre + reach).min(size as i64 - 1)
        };
        for (column, row) in span(centre.column, width)
            .flat_map(|column| span(centre.row, height).map(move |row| (column, row)))
        {
            let at = self.world.board.index(babalint_model::grid::Spot { column, row });
            self.turn.effort += 1;
            for id in self.objects_in(at) {
                if self.are_level(bomb, id) && !self.marks.has(id, Mark::VICTIM) {
                    self.mark_victim(id, victims);
                }
            }
            let cell = Actor::Empty(at);
            if cell != bomb
                && self.world.board.is_empty(at)
                && self.are_level(bomb, cell)
                && !self.is_safe(cell)
            {
                self.destroy(cell);
            }
        }
    }

    fn mark_weak(&mut self, id: Id, victims: &mut Vec<Id>) {
        if !self.marks.has(id, Mark::NEWBORN) && self.level_with(id).any(|other| other != id) {
            self.mark_victim(id, victims);
        }
    }

    fn mark_melted(&mut self, id: Id, victims: &mut Vec<Id>) {
        let applies = |entry: &Entry| self.level_with(id).any(|it| self.is_under(it, *entry));
        for _ in 0..self.world.table.giving(Behaviour::HOT).filter(applies).count() {
            self.mark_victim(id, victims);
        }
    }

    fn is_under(&self, id: Id, entry: Entry) -> bool {
        self.noun(Actor::Object(id)) == entry.noun && self.holds(entry, Actor::Object(id))
    }

    fn mark_defeated(&mut self, player: Id, victims: &mut Vec<Id>) {
        let is_harmless = |id: Id| {
            id != player && self.which(id, Behaviour::WEAK | Behaviour::SAFE) == Behaviour::WEAK
        };
        if self.level_with(player).any(|id| self.is(id, Behaviour::DEFEAT) && !is_harmless(id)) {
            self.mark_victim(player, victims);
        }
    }

    fn mark_opened(&mut self, shut: Id, victims: &mut Vec<Id>) {
        let keys = self
            .world
            .table
            .giving(Behaviour::OPEN)
            .filter_map(|entry| self.level_with(shut).find(|id| self.is_under(*id, entry)));
        for key in keys.collect::<SmallVec<[Id; 4]>>() {
            self.mark_victim(key, victims);
            self.mark_victim(shut, victims);
        }
    }

    fn mark_eaten(&mut self, Listed { id: eater, entry }: Listed, victims: &mut Vec<Id>) {
        for id in self.company_of(eater) {
            let is_food = entry.target == Target::Noun(self.noun(Actor::Object(id)));
            if is_food
                && self.are_level(eater, id)
                && !self.marks.has(id, Mark::VICTIM | Mark::BROKEN)
            {
                self.mark_victim(id, victims);
            }
        }
    }

    fn make(&mut self) {
        let makers = self.list(Behaviour::MAKE);
        let table = self.world.table.clone();
        let of_empty = table.giving(Behaviour::MAKE).filter(|entry| entry.noun == Noun::EMPTY);
        let cells: Vec<_> = of_empty
            .filter(|entry| !self.holds_for_none(entry))
            .flat_map(|entry| self.actors_of(Noun::EMPTY).map(move |cell| (cell, entry)))
            .filter(|(cell, entry)| self.holds(*entry, *cell))
            .collect();
        for (maker, entry) in makers.iter().map(|it| (Actor::Object(it.id), it.entry)).chain(cells)
        {
            let (board, at) = (&self.world.board, self.cell_of(maker));
            let is_there = |id: Id| {
                entry.target == Target::Noun(board.object(id).kind.noun())
                    && !self.marks.has(id, Mark::FRESH)
            };
            let is_idle = entry.target == Target::Noun(Noun::TEXT) && entry.noun == Noun::TEXT;
            if let Some(kind) = Self::product(entry.target, entry.noun)
                && !is_idle
                && !board.at(at).any(is_there)
            {
                self.create(kind, at, self.facing_or_random(maker));
            }
        }
        self.give_back(makers);
    }

    fn take_rewards(&mut self, player: Id, victims: &mut Vec<Id>) {
        use Behaviour as B;
        for id in self.level_with(player).collect::<SmallVec<[Id; 8]>>() {
            let reward = self.which(id, B::BONUS | B::END | B::WIN | B::DONE);
            if reward.contains(B::BONUS) {
                self.turn.report.took_bonus = true;
                self.mark_victim(id, victims);
            }
            if reward.contains(B::END) {
                self.end(Ending::Ended);
            } else if reward - B::BONUS == B::WIN {
                self.end(Ending::Won);
            }
        }
    }

    fn remove_objects_outside(&mut self) {
        let board = &self.world.board;
        let outside: Vec<_> = board
            .touched()
            .iter()
            .copied()
            .filter(|id| board.cell(board.object(*id).at).is_none())
            .collect();
        outside.into_iter().for_each(|id| self.world.board.remove(id));
    }
}
