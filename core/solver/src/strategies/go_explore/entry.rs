//! A board in the archive, with what the choice among boards goes by.

use crate::Config;
use crate::evaluators::Estimate;
use crate::space::store::{Node, ROOT};

/// What one doubling of a count adds to a score.
const DOUBLING: u32 = 64;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub node: Node,
    /// How many macro actions led to it.
    pub depth: u16,
    /// How many moves did.
    pub length: u32,
    /// Of two entries for a feature, the one with the lower rank is the better.
    pub rank: u32,
    /// The cost of the way to it: words gone or moved, more if against a wall, and having no player.
    pub damage: u16,
    pub estimate: Estimate,
    /// Hashes of what its things do, and of its situation.
    pub behaviours: u16,
    pub situation: u16,
}

impl Entry {
    /// The start, before it has been looked at.
    pub const START: Self = Self {
        node: ROOT,
        depth: 0,
        length: 0,
        rank: 0,
        damage: 0,
        estimate: Estimate::of(0),
        behaviours: 0,
        situation: 0,
    };

    /// How much its length counts against it, where only fewer moves than `to_beat` are of use.
    pub fn length_score(self, to_beat: usize, config: &Config) -> u32 {
        const USELESS: u32 = 100 * DOUBLING;
        if self.length as usize + 1 >= to_beat {
            return USELESS;
        }
        (config.length_weight as usize * self.length as usize / to_beat) as u32
    }
}

/// The logarithm of a count from 1 up, in straight lines between the doublings. A float's would differ
/// between machines.
pub(super) fn count_score(count: u32) -> u32 {
    let doublings = count.ilog2();
    let steps = (u64::from(count) * u64::from(DOUBLING)) >> doublings;
    doublings * DOUBLING + steps as u32 - DOUBLING
}
