//! Shows the board in motion to the model's judge of conditions.

use babalint_model::cell::Facing;
use babalint_model::grid::{Convention, Spot};
use babalint_model::level::ObjectId;
use babalint_model::rules::{BoardView, EffectId, Judge, Subject, Truth};
use babalint_model::words::{Lexicon, Name};

use super::marks::Mark;
use super::{Actor, Game};
use crate::{Id, Noun};

impl Game {
    pub(super) fn judge(&self) -> Judge<'_, Self> {
        Judge::new(self, &self.world.table.book, &self.memory)
    }

    pub(super) fn subject(&self, actor: Actor) -> Subject {
        let board = &self.world.board;
        match actor {
            Actor::Object(id) => self.subject_at(id, board.spot(board.object(id).at)),
            Actor::Empty(at) => Subject::empty(board.spot(at)),
            Actor::Level => Subject::level(self.world.state.level_facing),
        }
    }

    #[inline]
    fn subject_at(&self, id: Id, at: Spot) -> Subject {
        let object = self.world.board.object(id);
        let noun = self.world.kinds.name(object.kind.noun());
        Subject { noun, at, facing: object.facing, id: Some(id as usize) }
    }

    fn members_named(&self, name: Name) -> &[Id] {
        self.world.kinds.noun(name).map_or(&[], |noun| self.world.board.members(noun))
    }
}

impl BoardView for Game {
    fn lexicon(&self) -> &Lexicon {
        self.world.lexicon()
    }

    fn convention(&self) -> &Convention {
        self.world.convention.for_rules_of(&self.world.level)
    }

    fn size(&self) -> (usize, usize) {
        self.world.board.size()
    }

    fn is_inside(&self, spot: Spot) -> bool {
        !self.world.board.is_border(self.world.board.index(spot))
    }

    fn objects_at(&self, spot: Spot) -> impl Iterator<Item = Subject> {
        self.world.board.at(self.world.board.index(spot)).map(move |id| self.subject_at(id, spot))
    }

    fn objects_named(&self, noun: Name) -> impl Iterator<Item = Subject> {
        self.members_named(noun).iter().map(|id| self.subject(Actor::Object(*id)))
    }

    fn count(&self, noun: Name) -> usize {
        self.members_named(noun).len()
    }

    fn count_things(&self) -> usize {
        self.world.board.count() - self.world.board.members(Noun::TEXT).len()
    }

    fn level_facing(&self) -> Facing {
        self.world.state.level_facing
    }

    fn is_broken(&self, id: ObjectId) -> Option<bool> {
        Some(self.marks.has(id as Id, Mark::BROKEN))
    }

    fn is_idle(&self) -> Truth {
        if self.chance.is_paused() { Truth::Maybe } else { self.turn.is_idle.into() }
    }

    /// A level is played by itself, with no map around it.
    fn is_found_on_map(&self) -> Truth {
        self.has_looked_at_map.set(true);
        Truth::No
    }

    fn is_drawn(&self, subject: Subject, effect: EffectId, twelfths: u64) -> Truth {
        self.chance.comes_up(subject, effect, twelfths)
    }
}
