//! The best board in each situation, and for each place of an object in it. Those that have been
//! visited least come first.

use rustc_hash::FxHashMap;

use super::entry::Entry;
use super::features::Features;
use crate::Config;
use crate::evaluators::Cost;
use crate::random::{Random, mix};

/// What a slot takes in its list and its index, with their room to grow.
const SLOT_BYTES: usize = 2 * (size_of::<Slot>() + 16);
/// Higher estimates all count as this.
const HIGHEST_COST: Cost = 100;

struct Slot {
    entry: Entry,
    visits: u32,
}

/// The best entry for each key.
#[derive(Default)]
struct Slots {
    list: Vec<Slot>,
    indices: FxHashMap<u64, u32>,
    /// The keys for which the last board that was seen is the best.
    wanted: Vec<u64>,
}

impl Slots {
    fn see(&mut self, keys: impl Iterator<Item = u64>, rank: u32) -> bool {
        let rank_at = |index: &u32| self.list[*index as usize].entry.rank;
        self.wanted.clear();
        self.wanted
            .extend(keys.filter(|key| self.indices.get(key).is_none_or(|it| rank < rank_at(it))));
        !self.wanted.is_empty()
    }

    fn put(&mut self, entry: Entry) {
        for key in self.wanted.drain(..) {
            let index = *self.indices.entry(key).or_insert(self.list.len() as u32);
            match self.list.get_mut(index as usize) {
                // A better way to the same board deserves a fresh look.
                Some(slot) => *slot = Slot { entry, visits: slot.visits / 4 },
                None => self.list.push(Slot { entry, visits: 0 }),
            }
        }
    }
}

/// How often an entry has been taken, for each hash of behaviours and of situations.
#[derive(Default)]
struct Visits {
    to_behaviours: FxHashMap<u16, u32>,
    to_situations: FxHashMap<u16, u32>,
}

impl Visits {
    /// Lower is better.
    fn score(&self, Slot { entry, visits }: &Slot, config: &Config) -> u32 {
        let doublings = |visits: Option<&u32>| (visits.unwrap_or(&0) + 2).ilog2();
        config.visit_weight * doublings(Some(visits))
            + config.behaviours_visit_weight * doublings(self.to_behaviours.get(&entry.behaviours))
            + config.situation_visit_weight * doublings(self.to_situations.get(&entry.situation))
            + config.damage_weight * u32::from(entry.damage)
    }
}

#[derive(Default)]
pub(super) struct Situations {
    whole: Slots,
    with_place: Slots,
    visits: Visits,
}

impl Situations {
    pub fn is_empty(&self) -> bool {
        self.whole.list.is_empty()
    }

    /// Whether a board of this rank is the best for its situation, or for one of its places in that.
    pub fn see(&mut self, features: &Features, rank: u32) -> bool {
        let keys = features.places.iter().map(|(kind, at)| {
            mix(features.situation, u64::from(*at) << u16::BITS | kind.index() as u64)
        });
        let has_place = self.with_place.see(keys, rank);
        self.whole.see([features.situation].into_iter(), rank) || has_place
    }

    /// Keeps the last board that was seen.
    pub fn put(&mut self, entry: Entry) {
        self.whole.put(entry);
        self.with_place.put(entry);
    }

    /// The most promising of a few entries at random.
    pub fn take(&mut self, random: &mut Random, to_beat: usize, config: &Config) -> Option<Entry> {
        let has_place = random.below(8) < config.placed_eighths && !self.with_place.list.is_empty();
        let slots = if has_place { &mut self.with_place.list } else { &mut self.whole.list };
        let is_greedy = random.below(10) < config.greedy_tenths;
        let mut best: Option<(u32, usize)> = None;
        for _ in 0..if is_greedy { config.greedy_candidates } else { config.candidates } {
            let index = random.below(slots.len());
            let slot = slots.get(index)?;
            let mut score =
                self.visits.score(slot, config) + slot.entry.length_score(to_beat, config);
            if is_greedy {
                score += config.cost_weight * u32::from(slot.entry.estimate.cost.min(HIGHEST_COST));
            }
            if best.is_none_or(|(lowest, _)| score < lowest) {
                best = Some((score, index));
            }
        }
        let slot = &mut slots[best?.1];
        slot.visits += 1;
        *self.visits.to_behaviours.entry(slot.entry.behaviours).or_default() += 1;
        *self.visits.to_situations.entry(slot.entry.situation).or_default() += 1;
        Some(slot.entry)
    }

    pub fn bytes(&self) -> usize {
        (self.whole.list.len() + self.with_place.list.len()) * SLOT_BYTES
    }
}
