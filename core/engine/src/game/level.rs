//! The effects of the rules about LEVEL. The level touches every object that is level with it.

use babalint_model::cell::Facing;
use babalint_model::rules::{Statement, Term};
use babalint_model::words::{Behaviour, Name};

use super::{Actor, Game};
use crate::table::{Entry, Target};
use crate::{Ending, Id, Noun};

impl Game {
    /// Whether the level is turning into something else.
    #[inline]
    pub(super) fn is_level_converted(&self) -> bool {
        self.rules_of(Actor::Level, Behaviour::CONVERT)
            .any(|it| !matches!(it.target, Target::Nothing | Target::Original))
    }

    #[inline]
    pub(super) fn turn_level_by_direction(&mut self) {
        let last = self.rules_of(Actor::Level, Behaviour::ANY_DIRECTION).last();
        let is_given = |facing: &Facing| {
            last.is_some_and(|it| it.behaviour == Behaviour::RIGHT.toward(*facing))
        };
        if let Some(facing) = last.and_then(|_| Facing::ALL.into_iter().find(is_given)) {
            self.world.state.level_facing = facing;
        }
    }

    #[inline]
    pub(super) fn level_effects(&mut self) {
        let table = &self.world.table;
        if !(table.possible(Noun::LEVEL) - Behaviour::STOP).is_empty() || self.may(Behaviour::EAT) {
            for entry in table.clone().entries.iter().copied() {
                if entry.noun == Noun::LEVEL
                    && entry.behaviour != Behaviour::STOP
                    && self.holds(entry, Actor::Level)
                {
                    self.order_matters_if(true);
                    self.apply_to_level(entry);
                }
                let eats_level =
                    entry.behaviour == Behaviour::EAT && entry.target == Target::Noun(Noun::LEVEL);
                if eats_level && self.actors_of(entry.noun).any(|it| self.holds(entry, it)) {
                    self.destroy_level_unless_safe();
                }
            }
        }
        if self.may(Behaviour::DONE) && self.is_all_done() {
            self.end(Ending::Done);
        }
    }

    fn apply_to_level(&mut self, entry: Entry) {
        use Behaviour as B;
        let is_safe = self.is_safe(Actor::Level);
        match entry.behaviour {
            B::YOU | B::YOU2 => self.play_as_level(),
            B::WIN if self.is_player_touching() => self.end(Ending::Won),
            B::END if self.is_player_touching() => self.end(Ending::Ended),
            B::DEFEAT => {
                self.destroy_touching(B::PLAYER);
                if self.is(Actor::Level, B::PLAYER) {
                    self.destroy_level_unless_safe();
                }
            }
            B::BONUS if self.is_player_touching() => {
                self.turn.report.took_bonus = true;
                self.destroy_level_unless_safe();
            }
            B::HOT => self.destroy_touching(B::MELT),
            B::MELT if self.touches(B::HOT) => self.destroy_level_unless_safe(),
            B::OPEN | B::SHUT => {
                let partner = (B::OPEN | B::SHUT) - entry.behaviour;
                if is_safe {
                    self.destroy_touching(partner);
                } else if self.touches(partner) {
                    self.condemn(Ending::Destroyed);
                }
            }
            B::SINK | B::BOOM if is_safe => self.destroy_touching(B::empty()),
            B::WEAK | B::SINK | B::BOOM if !self.touching(B::empty()).is_empty() => {
                self.destroy_level_unless_safe()
            }
            B::DONE => self.remove_everything(),
            B::EAT => {
                let Target::Noun(eaten) = entry.target else { return };
                for id in self.world.board.members(eaten).to_vec() {
                    if !self.is_safe(id) {
                        self.destroy(id);
                    }
                }
            }
            B::CONVERT if entry.target == Target::Nothing => self.condemn(Ending::Destroyed),
            B::TELE => self.scatter(),
            B::TURN => self.world.state.level_facing = self.world.state.level_facing.turned_left(3),
            B::DETURN => {
                self.world.state.level_facing = self.world.state.level_facing.turned_left(1)
            }
            B::CRASH => self.condemn(Ending::InfiniteLoop),
            _ => {}
        }
    }

    fn play_as_level(&mut self) {
        if self.touches(Behaviour::DEFEAT) && !self.is_safe(Actor::Level) {
            return self.condemn(Ending::Destroyed);
        }
        for bonus in self.touching(Behaviour::BONUS) {
            if !self.is_safe(bonus) {
                self.turn.report.took_bonus = true;
                self.destroy(bonus);
            }
        }
        if self.touches(Behaviour::END) {
            self.end(Ending::Ended);
        } else if self.touches(Behaviour::WIN) {
            self.end(Ending::Won);
        }
    }

    /// The objects that the level touches and that have any of these behaviours; all, for none.
    fn touching(&mut self, behaviour: Behaviour) -> Vec<Id> {
        self.turn.effort += self.world.board.id_count();
        let is_wanted = |id: &Id| {
            (behaviour.is_empty() || self.is(*id, behaviour)) && self.are_level(*id, Actor::Level)
        };
        self.world.board.ids().filter(is_wanted).collect()
    }

    /// Whether the level is itself any of this, or touches an object or an empty cell that is.
    fn touches(&self, behaviour: Behaviour) -> bool {
        self.world.table.giving(behaviour).any(|entry| {
            !self.holds_for_none(&entry)
                && self
                    .actors_of(entry.noun)
                    .any(|it| self.holds(entry, it) && self.are_level(it, Actor::Level))
        })
    }

    fn is_player_touching(&self) -> bool {
        self.touches(Behaviour::PLAYER)
    }

    fn destroy_touching(&mut self, behaviour: Behaviour) {
        if behaviour.is_empty() || self.may(behaviour) {
            for id in self.touching(behaviour) {
                if !self.is_safe(id) {
                    self.destroy(id);
                }
            }
        }
    }

    fn destroy_level_unless_safe(&mut self) {
        if !self.is_safe(Actor::Level) {
            self.condemn(Ending::Destroyed);
        }
    }

    /// LEVEL IS TELE.
    fn scatter(&mut self) {
        let cells: Vec<_> =
            self.world.board.cells().filter(|at| !self.world.board.is_border(*at)).collect();
        for id in self.touching(Behaviour::empty()) {
            if !cells.is_empty() && !self.is(id, Behaviour::STILL) {
                self.world.board.put(id, cells[self.chance.below(cells.len())], self.facing(id));
            }
        }
    }

    fn is_all_done(&mut self) -> bool {
        let all_is_done = Statement::is(Name::ALL, Term::plain(Name::DONE));
        if !self.world.table.book.rules.iter().any(|rule| rule.statement == all_is_done) {
            return false;
        }
        let (done, board) = (self.list(Behaviour::DONE), &self.world.board);
        let is_enough =
            !done.is_empty() && done.len() >= board.count() - board.members(Noun::TEXT).len();
        self.give_back(done);
        is_enough
    }
}
