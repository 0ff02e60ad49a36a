//! Creating and destroying objects.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;
use smallvec::SmallVec;

use super::marks::Mark;
use super::{Actor, Game, MOST_OBJECTS};
use crate::board::Memory;
use crate::table::Target;
use crate::{Board, CellIndex, Ending, Id, Kind, Noun, ObjectState};

impl Game {
    /// Creates an object that is newborn.
    pub(super) fn create(&mut self, kind: Kind, at: CellIndex, facing: Facing) -> Option<Id> {
        self.create_with(ObjectState { kind, at, facing, ..ObjectState::default() }, Mark::NEWBORN)
    }

    /// Nothing is created in a level that is sure to be destroyed as too complex.
    pub(super) fn create_with(&mut self, mut object: ObjectState, mark: Mark) -> Option<Id> {
        const MOST_IDS: usize = 1 << 18;
        let board = &self.world.board;
        if board.count() > 4 * MOST_OBJECTS {
            self.condemn(Ending::TooComplex);
            return None;
        }
        if board.id_count() >= MOST_IDS {
            self.turn
                .unknown
                .get_or_insert(crate::Unknown::TooMuch("created more than 250,000 objects"));
            return None;
        }
        if self.world.layout.has_identities && object.memory.identity == 0 {
            self.world.state.identities += 1;
            object.memory = Memory { identity: self.world.state.identities, ..object.memory };
        }
        self.turn.effort += 8 + board.count_at(object.at);
        let id = self.world.board.add(object);
        self.marks.make_room(id as usize + 1);
        self.marks.set(id, Mark::FRESH | mark, true);
        self.refresh_one(id);
        Some(id)
    }

    /// What a verb's target stands for, when the rule is about this noun.
    pub(crate) fn product(target: Target, subject: Noun) -> Option<Kind> {
        match target {
            Target::Noun(Noun::EMPTY) => None,
            Target::Noun(Noun::TEXT) => Some(subject.word()),
            Target::Noun(noun) => Some(noun.thing()),
            Target::Word(word) => Some(word.word()),
            _ => None,
        }
    }

    /// Creates what the actor HAS.
    pub(super) fn leave_belongings(&mut self, actor: Actor) {
        let (at, noun) = (self.cell_of(actor), self.noun(actor));
        if !self.may(Behaviour::HAS) || self.world.board.cell(at).is_none() {
            return;
        }
        let belongings =
            self.rules_of(actor, Behaviour::HAS).filter_map(|it| Self::product(it.target, noun));
        for kind in belongings.collect::<SmallVec<[Kind; 4]>>() {
            self.create(kind, at, self.facing_or_random(actor));
        }
    }

    /// An empty cell can be destroyed too, once in each half of a turn, which only sets off HAS.
    pub(super) fn destroy(&mut self, actor: impl Into<Actor>) {
        match actor.into() {
            Actor::Object(id) if self.exists(id) => {
                self.order_matters_if(
                    self.world.board.count_at(self.cell_of(Actor::Object(id))) > 2,
                );
                self.leave_belongings(Actor::Object(id));
                self.world.board.remove(id);
            }
            Actor::Empty(at) if self.may(Behaviour::HAS) && !self.emptied.contains(&at) => {
                self.emptied.push(at);
                self.turn.effort += self.emptied.len() / 8;
                self.leave_belongings(Actor::Empty(at));
            }
            _ => {}
        }
    }

    pub(super) fn remove_everything(&mut self) {
        // The last of each noun goes first, so that no list has to close up.
        (0..self.world.board.id_count() as Id).rev().for_each(|id| self.world.board.remove(id));
    }

    /// In any cell, only the oldest six of one name stay.
    #[inline]
    pub(super) fn trim_stacks(&mut self) {
        if !self.world.board.has_tall_stack {
            return;
        }
        self.turn.effort += self.world.board.id_count();
        for id in (0..self.world.board.id_count() as Id).rev() {
            let (board, object) = (&self.world.board, self.world.board.object(id));
            if object.exists && board.count_at(object.at) > Board::TALL {
                let older = board
                    .at(object.at)
                    .filter(|it| *it < id && board.object(*it).kind == object.kind);
                if older.count() >= Board::TALL {
                    self.order_matters_if(true);
                    self.world.board.remove(id);
                }
            }
        }
    }
}
