//! FEAR: which way an object flees, and how far.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;

use super::look::Purpose;
use super::marks::Mark;
use super::passes::{Drive, Mover};
use super::{Actor, Game};
use crate::table::Target;
use crate::{CellIndex, Noun};

impl Game {
    pub(super) fn list_fearful(&mut self) {
        if !self.may(Behaviour::FEAR) {
            return;
        }
        let (fearful, round) = (self.list(Behaviour::FEAR), self.marks.new_stamp());
        for id in fearful.iter().map(|it| it.id) {
            if std::mem::replace(&mut self.marks.stamps_mut(id).listed.0, round) != round {
                self.flee(Actor::Object(id), self.facing(id));
            }
        }
        self.give_back(fearful);
        if self.world.table.possible(Noun::EMPTY).contains(Behaviour::FEAR) {
            for at in self.cells_listed_as_empty() {
                let actor = Actor::Empty(at);
                if !self.world.board.is_border(at) {
                    self.flee(
                        actor,
                        self.judge().facing_of(self.subject(actor)).unwrap_or(Facing::Right),
                    );
                }
            }
        }
    }

    fn flee(&mut self, actor: Actor, facing: Facing) {
        let mut scores = [0; 4];
        for entry in self.rules_of(actor, Behaviour::FEAR) {
            for side in Facing::ALL {
                let at = self.world.board.ahead(self.cell_of(actor), side);
                scores[side as usize] += u32::from(self.has_feared(at, entry.target));
            }
        }
        self.turn.effort += 4;
        let (score, highest) =
            (|side: &Facing| scores[*side as usize], scores.into_iter().max().unwrap_or(0));
        let sides = |quarters: [usize; 4]| quarters.map(|it| facing.turned_left(it)).into_iter();
        let way = match scores.iter().filter(|it| **it == highest).count() {
            _ if highest == 0 => None,
            // The game flees from the last cell with any score, not from the worst.
            1 => sides([2, 3, 0, 1]).rfind(|side| score(side) > 0).map(Facing::opposite),
            // It rules out the feared cells only where each is feared once.
            _ => sides([0, 3, 1, 2])
                .find(|side| (highest > 1 || score(side) == 0) && self.is_open(actor, *side)),
        };
        let Some(way) = way else { return };
        if self.is(actor, Behaviour::SLEEP) {
            return;
        }
        if let Some(id) = actor.id() {
            self.world.board.turn(id, way);
        }
        if !self.is_stuck(actor, way) {
            self.movement
                .movers
                .push(Mover { steps: highest, ..Mover::new(actor, Drive::Fear, way) });
        }
    }

    fn has_feared(&self, at: CellIndex, feared: Target) -> bool {
        let board = &self.world.board;
        match feared {
            Target::Noun(Noun::EMPTY) => board.count_at(at) == 0,
            _ => board.at(at).any(|id| {
                feared == Target::Noun(board.object(id).kind.noun())
                    && !self.marks.has(id, Mark::BROKEN)
            }),
        }
    }

    fn is_open(&mut self, actor: Actor, facing: Facing) -> bool {
        let look = self.look_ahead(actor, facing, Purpose::default());
        !look.is_blocked()
            && look
                .pushable
                .first()
                .is_none_or(|it| self.passes_push_test(*it, facing, Purpose::default()))
    }
}
