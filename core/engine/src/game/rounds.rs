//! The eight rounds of movement: who is listed as a mover in each.

use babalint_model::cell::Facing;
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use super::passes::{Drive, Mover};
use super::{Actor, Game};
use crate::table::Entry;
use crate::{CellIndex, Noun};

impl Game {
    pub(super) fn move_everything(&mut self, key: Move) {
        if let Some(facing) = key.facing() {
            self.list_players(key, facing);
        }
        self.run_round();
        self.release_loosened();
        if !self.may(Behaviour::RESTLESS | Behaviour::SHIFT) {
            return;
        }
        self.list_self_movers();
        self.run_round();
        for facing in Facing::ALL {
            self.list_nudged(facing);
            self.run_round();
        }
        self.list_fearful();
        self.run_round();
        self.list_shifted();
        self.run_round();
    }

    fn list_players(&mut self, key: Move, facing: Facing) {
        let is_any = |entry: Entry| self.actors_of(entry.noun).any(|it| self.holds(entry, it));
        let is_second =
            key.is_second_players() && self.world.table.giving(Behaviour::YOU2).any(is_any);
        let player = if is_second { Behaviour::YOU2 } else { Behaviour::YOU };
        // The level answers to the second player's keys whoever else does.
        if self.is(
            Actor::Level,
            if key.is_second_players() { Behaviour::YOU | Behaviour::YOU2 } else { player },
        ) {
            self.world.state.level_facing = facing;
        }
        let (players, round) = (self.list(player), self.marks.new_stamp());
        for id in players.iter().map(|it| it.id) {
            if !self.is(id, Behaviour::SLEEP) {
                self.world.board.turn(id, facing);
                if !self.is_stuck(Actor::Object(id), facing)
                    && self.marks.stamps(id).listed.0 != round
                {
                    self.add_step(round, id, Drive::Key, facing);
                }
            }
        }
        self.give_back(players);
        if self.world.table.possible(Noun::EMPTY).contains(player) {
            for at in self.cells_listed_as_empty() {
                self.add_empty_mover(at, self.is(Actor::Empty(at), player), Drive::Key, |_| facing);
            }
        }
    }

    fn list_self_movers(&mut self) {
        let round = self.marks.new_stamp();
        for (behaviour, drive) in [
            (Behaviour::MOVE, Drive::Move),
            (Behaviour::AUTO, Drive::Auto),
            (Behaviour::CHILL, Drive::Move),
        ] {
            if !self.may(behaviour) {
                continue;
            }
            let movers = self.list(behaviour);
            for id in movers.iter().map(|it| it.id) {
                if self.is(id, Behaviour::SLEEP) {
                    continue;
                }
                if behaviour == Behaviour::CHILL {
                    self.world.board.turn(id, self.chance.facing());
                }
                if !self.is_stuck(Actor::Object(id), self.facing(id)) {
                    self.add_step(round, id, drive, self.facing(id));
                }
            }
            self.give_back(movers);
            self.add_empty_movers(behaviour, drive, |game, at| match behaviour {
                Behaviour::CHILL => game.chance.facing(),
                _ => game.facing_or_random(Actor::Empty(at)),
            });
        }
    }

    fn list_nudged(&mut self, facing: Facing) {
        let behaviour = Behaviour::NUDGERIGHT.toward(facing);
        if !self.may(behaviour) {
            return;
        }
        let (nudged, round) = (self.list(behaviour), self.marks.new_stamp());
        for id in nudged.iter().map(|it| it.id) {
            if !self.is(id, Behaviour::SLEEP) && !self.is_stuck(Actor::Object(id), facing) {
                self.add_step(round, id, Drive::Nudge, facing);
            }
        }
        self.give_back(nudged);
        self.add_empty_movers(behaviour, Drive::Nudge, |_, _| facing);
    }

    fn list_shifted(&mut self) {
        if !self.may(Behaviour::SHIFT) {
            return;
        }
        let (shifters, round) =
            (self.list_in_company(Behaviour::SHIFT, Behaviour::empty()), self.marks.new_stamp());
        self.order_matters_if(shifters.len() > 1);
        for shifter in shifters.iter().map(|it| it.id) {
            let facing = self.facing(shifter);
            for id in self.company_of(shifter) {
                if self.are_level(shifter, id) && !self.is_stuck(Actor::Object(id), facing) {
                    self.add_step(round, id, Drive::Shift, facing);
                }
            }
        }
        self.give_back(shifters);
        if self.is(Actor::Level, Behaviour::SHIFT) {
            let (facing, round) = (self.world.state.level_facing, self.marks.new_stamp());
            for id in 0..self.world.board.id_count() as crate::Id {
                if self.exists(id) && self.are_level(id, Actor::Level) {
                    self.world.board.turn(id, facing);
                    if !self.is_stuck(Actor::Object(id), facing) {
                        self.add_step(round, id, Drive::Shift, facing);
                    }
                }
            }
        }
    }

    /// Lists an object as a mover, or gives it one more step if this round has listed it.
    pub(super) fn add_step(&mut self, round: u64, id: crate::Id, drive: Drive, facing: Facing) {
        let (movers, listed) = (&mut self.movement.movers, &mut self.marks.stamps_mut(id).listed);
        if listed.0 == round {
            movers[listed.1 as usize].steps += 1;
        } else {
            *listed = (round, movers.len() as u32);
            movers.push(Mover::new(Actor::Object(id), drive, facing));
        }
    }

    /// The game lists an edge as if it were empty.
    pub(super) fn cells_listed_as_empty(&mut self) -> Vec<CellIndex> {
        let board = &self.world.board;
        self.turn.effort += board.cell_count();
        self.order_matters_if(true);
        board.cells().filter(|at| board.count_at(*at) == 0).collect()
    }

    /// One mover for each rule and each empty cell that it holds for.
    fn add_empty_movers(
        &mut self,
        behaviour: Behaviour,
        drive: Drive,
        facing: impl Fn(&Self, CellIndex) -> Facing,
    ) {
        if !self.world.table.possible(Noun::EMPTY).contains(behaviour) {
            return;
        }
        let (table, cells) = (self.world.table.clone(), self.cells_listed_as_empty());
        for entry in table.giving(behaviour).filter(|entry| entry.noun == Noun::EMPTY) {
            for &at in &cells {
                self.add_empty_mover(at, self.holds(entry, Actor::Empty(at)), drive, |game| {
                    facing(game, at)
                });
            }
        }
    }

    fn add_empty_mover(
        &mut self,
        at: CellIndex,
        holds: bool,
        drive: Drive,
        facing: impl Fn(&Self) -> Facing,
    ) {
        let actor = Actor::Empty(at);
        if holds && !self.is(actor, Behaviour::SLEEP) {
            let facing = facing(self);
            if !self.is_stuck(actor, facing) {
                self.movement.movers.push(Mover::new(actor, drive, facing));
            }
        }
    }
}
