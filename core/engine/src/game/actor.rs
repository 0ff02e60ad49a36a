//! Questions about what an object, an empty cell or the level is at this moment.

use babalint_model::cell::Facing;
use babalint_model::rules::Truth;
use babalint_model::words::Behaviour;

use super::Game;
use super::marks::Mark;
use crate::table::{Entry, Target};
use crate::{CellIndex, Id, Noun};

/// Whatever a rule can hold for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Actor {
    Object(Id),
    Empty(CellIndex),
    Level,
}

impl From<Id> for Actor {
    fn from(id: Id) -> Self {
        Self::Object(id)
    }
}

impl Actor {
    #[inline]
    pub fn id(self) -> Option<Id> {
        if let Self::Object(id) = self { Some(id) } else { None }
    }
}

/// An object, once for one rule that holds for it.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub id: Id,
    pub entry: Entry,
}

impl Game {
    #[inline]
    pub(super) fn noun(&self, actor: Actor) -> Noun {
        match actor {
            Actor::Object(id) => self.world.board.object(id).kind.noun(),
            Actor::Empty(_) => Noun::EMPTY,
            Actor::Level => Noun::LEVEL,
        }
    }

    #[inline]
    pub(super) fn cell_of(&self, actor: Actor) -> CellIndex {
        match actor {
            Actor::Object(id) => self.world.board.object(id).at,
            Actor::Empty(at) => at,
            Actor::Level => 0,
        }
    }

    #[inline]
    pub(super) fn exists(&self, id: Id) -> bool {
        self.world.board.object(id).exists
    }

    #[inline]
    pub(super) fn facing(&self, id: Id) -> Facing {
        self.world.board.object(id).facing
    }

    /// An empty cell that faces no way gets a random facing.
    pub(super) fn facing_or_random(&self, actor: Actor) -> Facing {
        self.judge().facing_of(self.subject(actor)).unwrap_or_else(|| self.chance.facing())
    }

    /// The other objects in an object's cell.
    #[inline]
    pub(super) fn company(&self, id: Id) -> impl Iterator<Item = Id> + Clone + '_ {
        self.world.board.at(self.world.board.object(id).at).filter(move |other| *other != id)
    }

    /// Those of these behaviours that the actor has.
    #[inline]
    pub(super) fn which(&self, actor: impl Into<Actor>, among: Behaviour) -> Behaviour {
        let (actor, table) = (actor.into(), &self.world.table);
        let noun = self.noun(actor);
        let possible = table.possible(noun) & among;
        if possible.is_empty() || table.certain(noun).contains(possible) && !self.may_be_broken() {
            return possible;
        }
        self.judge_which(actor, possible)
    }

    #[inline]
    pub(super) fn may_be_broken(&self) -> bool {
        self.turn.has_broken_object || self.may(Behaviour::BROKEN)
    }

    #[inline(never)]
    fn judge_which(&self, actor: Actor, among: Behaviour) -> Behaviour {
        let entries = self.world.table.giving_to(self.noun(actor), among);
        entries.fold(Behaviour::empty(), |found, entry| {
            if found.contains(entry.behaviour) || !self.holds(entry, actor) {
                found
            } else {
                found | entry.behaviour
            }
        })
    }

    /// Whether the actor has any of these behaviours.
    #[inline]
    pub(super) fn is(&self, actor: impl Into<Actor>, behaviour: Behaviour) -> bool {
        !self.which(actor, behaviour).is_empty()
    }

    /// The actor's rules that give any of this and hold, in order.
    #[inline]
    pub(super) fn rules_of(
        &self,
        actor: Actor,
        behaviour: Behaviour,
    ) -> impl Iterator<Item = Entry> + '_ {
        let entries = self.world.table.giving_to(self.noun(actor), behaviour);
        entries.filter(move |entry| self.holds(*entry, actor))
    }

    #[inline]
    pub(super) fn holds(&self, entry: Entry, actor: Actor) -> bool {
        entry.condition.is_none() && !self.may_be_broken() || self.truth(entry, actor) == Truth::Yes
    }

    pub(super) fn may_hold(&self, entry: Entry, actor: Actor) -> bool {
        entry.condition.is_none() && !self.may_be_broken() || self.truth(entry, actor) != Truth::No
    }

    #[inline(never)]
    fn truth(&self, entry: Entry, actor: Actor) -> Truth {
        if let Some(holds) = self.quick_answer(&entry, actor) {
            return holds.into();
        }
        let (judge, subject) = (self.judge(), self.subject(actor));
        match entry.condition {
            Some(crash) if entry.behaviour == Behaviour::CRASH => (!judge.is_broken(subject))
                .min(judge.meets_all(&self.world.table.book.crashes[crash], subject)),
            Some(effect) => judge.applies(effect, subject),
            None if entry.behaviour == Behaviour::BROKEN => Truth::Yes,
            None => !judge.is_broken(subject),
        }
    }

    /// The objects of a noun, and then the empty cells or the level if it means those.
    pub(super) fn actors_of(&self, noun: Noun) -> impl Iterator<Item = Actor> + '_ {
        let board = &self.world.board;
        let cells = board.cells().take_while(move |_| noun == Noun::EMPTY);
        let empty = cells.filter(|at| board.is_empty(*at)).map(Actor::Empty);
        let level = if noun == Noun::LEVEL { Some(Actor::Level) } else { None };
        board.members(noun).iter().copied().map(Actor::Object).chain(empty).chain(level)
    }

    /// Each object with this behaviour: rule by rule, and for each rule in the objects' order.
    pub(super) fn list(&mut self, behaviour: Behaviour) -> Vec<Listed> {
        self.list_where(behaviour, |_, _| true, |_, _| true)
    }

    /// The same, but only those that share their cell or may also do `alone`.
    pub(super) fn list_in_company(
        &mut self,
        behaviour: Behaviour,
        alone: Behaviour,
    ) -> Vec<Listed> {
        let acts_alone = move |game: &Self, noun| game.world.table.possible(noun).intersects(alone);
        self.list_where(
            behaviour,
            |game, noun| game.world.board.is_crowded(noun) || acts_alone(game, noun),
            |game, id| {
                let object = game.world.board.object(id);
                game.world.board.count_at(object.at) > 1 || acts_alone(game, object.kind.noun())
            },
        )
    }

    #[inline]
    fn list_where(
        &mut self,
        behaviour: Behaviour,
        has_noun: impl Fn(&Self, Noun) -> bool,
        has_object: impl Fn(&Self, Id) -> bool,
    ) -> Vec<Listed> {
        let (mut list, mut effort) = (self.spare_lists.pop().unwrap_or_default(), 0);
        for entry in self.world.table.giving(behaviour).filter(|it| !self.holds_for_none(it)) {
            // Such a condition is asked all the same, since the first answer to POWERED is kept.
            let may_leave_trace = entry.condition.is_some() && !entry.quick.are_complete;
            if may_leave_trace || has_noun(self, entry.noun) {
                let members = self.world.board.members(entry.noun);
                for &id in members {
                    let is_wanted = has_object(self, id);
                    if !is_wanted && !may_leave_trace {
                        continue;
                    }
                    let holds = self.holds(entry, Actor::Object(id));
                    if holds && is_wanted {
                        list.push(Listed { id, entry });
                    }
                }
                effort += members.len();
            }
        }
        self.turn.effort += effort / 4 + list.len();
        list
    }

    pub(super) fn give_back(&mut self, mut list: Vec<Listed>) {
        list.clear();
        self.spare_lists.push(list);
    }

    /// An object's height is that of its last refresh. The others are asked afresh.
    #[inline]
    pub(super) fn is_floating(&self, actor: Actor) -> bool {
        match actor {
            Actor::Object(id) if self.marks.has(id, Mark::OWN_HEIGHT) => {
                self.marks.has(id, Mark::FLOATING)
            }
            Actor::Object(_) => self
                .world
                .table_with_id(self.heights)
                .certain(self.noun(actor))
                .contains(Behaviour::FLOAT),
            _ => self.is(actor, Behaviour::FLOAT),
        }
    }

    /// Whether two are at the same height.
    #[inline]
    pub(super) fn are_level(&self, one: impl Into<Actor>, other: impl Into<Actor>) -> bool {
        self.is_floating(one.into()) == self.is_floating(other.into())
    }

    #[inline]
    pub(super) fn is_reversed(&self, actor: Actor) -> bool {
        self.may(Behaviour::REVERSE) && self.rules_of(actor, Behaviour::REVERSE).count() % 2 == 1
    }

    /// Whether it cannot go this way: it is STILL or LOCKED, or the level holds it.
    #[inline]
    pub(super) fn is_stuck(&self, actor: Actor, facing: Facing) -> bool {
        self.may(Behaviour::STILL | Behaviour::ANY_LOCK | Behaviour::HOLD) && {
            let locked = if self.is_reversed(actor) { facing.opposite() } else { facing };
            self.is(actor, Behaviour::STILL | Behaviour::LOCKEDRIGHT.toward(locked))
                || self.is_held_by_level(actor)
        }
    }

    pub(super) fn is_held_by_level(&self, actor: Actor) -> bool {
        self.is(Actor::Level, Behaviour::HOLD) && self.are_level(actor, Actor::Level)
    }

    #[inline]
    pub(super) fn is_safe(&self, actor: impl Into<Actor>) -> bool {
        self.is(actor, Behaviour::SAFE)
    }

    /// Whether a rule with this verb holds for the actor, and names this noun.
    pub(super) fn is_aimed_at(&self, actor: Actor, verb: Behaviour, noun: Noun) -> bool {
        let mut entries = self.world.table.giving_to(self.noun(actor), verb);
        entries.any(|it| it.target == Target::Noun(noun) && self.holds(it, actor))
    }
}
