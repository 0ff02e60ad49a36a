//! The boards worth coming back to: for each thing that the scout has seen, the best that shows it.
//!
//! There is a shelf for each kind of thing, from the few and telling, such as a rule, to the many
//! and slight, such as a word in a cell. The shelves take turns, so a rare find is never lost in the
//! crowd.

use rustc_hash::FxHashMap;

use crate::estimate::Cost;
use crate::random::Random;
use crate::store::Node;

#[derive(Clone, Copy)]
pub(super) enum Shelf {
    /// A rule that has come or gone, a zone, or a gap in the conditions on WIN.
    Rule,
    /// Such a rule with another, or with a zone for the player; two kinds of object in one cell; or
    /// how many of a noun's first objects are left.
    Pair,
    /// An object in a cell.
    Place,
    /// A set of rules, with the player's zone and how many there are of each thing.
    Situation,
    /// A situation, with the pairs of words that stand side by side.
    Phrases,
    /// A situation, with an object in a block of cells.
    Detail,
    /// The lead in a cell, where a walk may change things.
    Lead,
}

const SHELVES: usize = Shelf::Lead as usize + 1;

#[derive(Clone, Copy)]
pub(super) struct Find {
    pub node: Node,
    /// How many errands led to it.
    pub depth: u16,
    /// The cost of the way to it: words gone or moved, more if against a wall, and having no player.
    pub damage: u16,
    pub cost: Cost,
    /// Hashes of its rules and of its situation.
    pub rules: u16,
    pub situation: u16,
}

#[derive(Default)]
pub(super) struct Archive {
    places: [FxHashMap<u64, u32>; SHELVES],
    /// Each find, with how often it has been taken.
    finds: [Vec<(Find, u32)>; SHELVES],
    /// How often a find has been taken, for each hash of rules and of situations.
    visits_to_rules: FxHashMap<u16, u32>,
    visits_to_situations: FxHashMap<u16, u32>,
}

impl Archive {
    /// Whether a board with so much damage and depth would be the best to show this.
    #[inline]
    pub fn wants(&self, shelf: Shelf, sight: u64, damage: u16, depth: u16) -> bool {
        let known = self.places[shelf as usize]
            .get(&sight)
            .map(|at| &self.finds[shelf as usize][*at as usize].0);
        known.is_none_or(|it| (damage, depth) < (it.damage, it.depth))
    }

    pub fn put(&mut self, shelf: Shelf, sight: u64, find: Find) {
        let finds = &mut self.finds[shelf as usize];
        let at = *self.places[shelf as usize].entry(sight).or_insert(finds.len() as u32) as usize;
        match finds.get_mut(at) {
            Some((old, visits)) => (*old, *visits) = (find, *visits / 4),
            None => finds.push((find, 0)),
        }
    }

    /// The most promising of a few finds at random from one shelf.
    pub fn take(&mut self, random: &mut Random) -> Option<Find> {
        const RECENT: usize = 32;
        // The shelf of rules is short, and has half as many turns as each other.
        let shelves = SHELVES - usize::from(self.finds[Shelf::Lead as usize].is_empty());
        let finds = &mut self.finds[random.below(2 * shelves - 1).div_ceil(2)];
        let (is_greedy, count) = (random.below(10) < 4, finds.len());
        let score = |(find, visits): &(Find, u32)| {
            let visits_to_rules = self.visits_to_rules.get(&find.rules).unwrap_or(&0);
            let visits_to_situation = self.visits_to_situations.get(&find.situation).unwrap_or(&0);
            let cost = if is_greedy { u32::from(find.cost.min(100)) } else { 0 };
            24 * (visits + 2).ilog2()
                + 4 * (visits_to_rules + 2).ilog2()
                + 5 * (visits_to_situation + 2).ilog2()
                + 2 * u32::from(find.damage)
                + cost
        };
        let candidate = |_| match random.below(2) {
            0 => count.saturating_sub(1 + random.below(count.min(RECENT))),
            _ => random.below(count),
        };
        let at = (0..if is_greedy { 24 } else { 2 })
            .map(candidate)
            .min_by_key(|at| finds.get(*at).map(score))?;
        let (find, visits) = finds.get_mut(at)?;
        *visits += 1;
        *self.visits_to_rules.entry(find.rules).or_default() += 1;
        *self.visits_to_situations.entry(find.situation).or_default() += 1;
        Some(*find)
    }

    pub fn bytes(&self) -> usize {
        self.finds.iter().map(Vec::len).sum::<usize>() * 72
    }
}
