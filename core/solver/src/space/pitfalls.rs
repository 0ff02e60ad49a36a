//! The cells in which a player keeps being lost, learned by trying.
//!
//! A survey reads hazards off the things in a cell. It cannot foresee those that conditions make, as in
//! BABA NEAR GRASS IS DEFEAT, or LONELY BABA IS YOU.

use babalint_engine::{Board, CellIndex, Id, World};
use rustc_hash::FxHashMap;

use crate::random::mix;

/// Past so many bytes, nothing is learned of further players.
const MOST_BYTES: usize = 1 << 20;
/// One loss may be bad luck, such as something passing by.
const LOSSES_OF_A_PITFALL: u8 = 2;

/// A noun with what it does, as a hash. What is a pitfall for one player is none for another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Player(u64);

impl Player {
    pub fn of(world: &World, id: Id) -> Self {
        let noun = world.board.object(id).kind.noun();
        let (possible, certain) = (world.table.possible(noun), world.table.certain(noun));
        Self(mix(mix(noun.index() as u64, possible.bits()), certain.bits()))
    }
}

#[derive(Default)]
pub(crate) struct Pitfalls {
    /// For each cell, how many steps into it have been lost since the last that was not.
    losses: FxHashMap<Player, Vec<u8>>,
}

impl Pitfalls {
    pub fn bytes(&self) -> usize {
        self.losses.values().map(Vec::len).sum()
    }

    pub fn note_loss(&mut self, player: Player, board: &Board, at: CellIndex) {
        if !self.losses.contains_key(&player) && self.bytes() < MOST_BYTES {
            self.losses.insert(player, vec![0; board.cell_count()]);
        }
        if let Some(losses) = self.losses.get_mut(&player) {
            losses[at as usize] = losses[at as usize].saturating_add(1);
        }
    }

    pub fn note_survival(&mut self, player: Player, at: CellIndex) {
        if let Some(losses) = self.losses.get_mut(&player) {
            losses[at as usize] = 0;
        }
    }

    /// Sets a flag in each cell that is a pitfall for the player.
    pub fn mark(&self, player: Player, cells: &mut [u8], flag: u8) {
        let Some(losses) = self.losses.get(&player) else { return };
        for (cell, losses) in cells.iter_mut().zip(losses) {
            *cell |= if *losses >= LOSSES_OF_A_PITFALL { flag } else { 0 };
        }
    }
}
