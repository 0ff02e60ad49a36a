//! The effects of the rules about EMPTY.

use babalint_model::words::Behaviour;

use super::{Actor, Game};
use crate::{Ending, Noun};

const ACTING: Behaviour = Behaviour::PLAYER
    .union(Behaviour::OPEN)
    .union(Behaviour::SHUT)
    .union(Behaviour::MELT)
    .union(Behaviour::BOOM);
/// What the level can supply for a cell that is level with it.
const SHARED: Behaviour = Behaviour::OPEN
    .union(Behaviour::SHUT)
    .union(Behaviour::HOT)
    .union(Behaviour::DEFEAT)
    .union(Behaviour::WIN);

impl Game {
    #[inline]
    pub(super) fn empty_effects(&mut self) {
        if self.world.table.possible(Noun::EMPTY).intersects(ACTING) {
            self.cells_listed_as_empty()
                .into_iter()
                .for_each(|at| self.affect_empty_cell(Actor::Empty(at)));
        }
    }

    fn affect_empty_cell(&mut self, cell: Actor) {
        let own =
            self.which(cell, ACTING | SHARED | Behaviour::BONUS | Behaviour::END | Behaviour::SAFE);
        let level = if self.are_level(cell, Actor::Level) {
            self.which(Actor::Level, SHARED)
        } else {
            Behaviour::empty()
        };
        let (with_level, is_player) = (own | level, own.intersects(Behaviour::PLAYER));
        let lock = Behaviour::OPEN | Behaviour::SHUT;
        let takes_bonus = is_player && own.contains(Behaviour::BONUS);
        let is_destroyed = own.intersects(lock) && with_level.contains(lock)
            || own.contains(Behaviour::MELT) && with_level.contains(Behaviour::HOT)
            || is_player && with_level.contains(Behaviour::DEFEAT)
            || takes_bonus
            || own.contains(Behaviour::BOOM);
        self.turn.report.took_bonus |= takes_bonus;
        if own.contains(Behaviour::BOOM) {
            let mut victims = Vec::new();
            self.mark_blast(cell, &mut victims);
            self.destroy_victims(&mut victims);
        }
        if is_destroyed && !own.contains(Behaviour::SAFE) {
            self.destroy(cell);
        }
        if is_player && self.world.board.count_at(self.cell_of(cell)) == 0 {
            if own.contains(Behaviour::END) {
                self.end(Ending::Ended);
            } else if with_level.contains(Behaviour::WIN) {
                self.end(Ending::Won);
            }
        }
    }
}
