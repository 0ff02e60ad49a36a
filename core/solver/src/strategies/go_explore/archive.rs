//! The boards worth coming back to: for each feature that has been seen, the best that shows it.
//!
//! Features are kept apart by their group, from the few and telling, such as a rule, to the many and
//! slight, such as a word in a cell. The groups take turns, so a rare find is never lost in the crowd.

use rustc_hash::FxHashMap;

use super::features::{Feature, Group};
use crate::Config;
use crate::evaluators::Cost;
use crate::random::Random;
use crate::space::store::{Node, ROOT};
use crate::space::subgoals::Stage;

/// What an entry takes in its list and its index, with their room to grow.
const ENTRY_BYTES: usize = 88;
/// Higher estimates all count as this.
const HIGHEST_COST: Cost = 100;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub node: Node,
    /// How many macro actions led to it.
    pub depth: u16,
    /// How many moves did.
    pub length: u32,
    /// Of two entries for a feature, the one with the lower rank is kept.
    pub rank: u32,
    /// The cost of the way to it: words gone or moved, more if against a wall, and having no player.
    pub damage: u16,
    pub cost: Cost,
    /// Hashes of what its things do, and of its situation.
    pub behaviours: u16,
    pub situation: u16,
}

impl Entry {
    pub const START: Self = Self {
        node: ROOT,
        depth: 0,
        length: 0,
        rank: 0,
        damage: 0,
        cost: 0,
        behaviours: 0,
        situation: 0,
    };
}

/// The best entry for one feature.
struct Slot {
    entry: Entry,
    visits: u32,
}

pub(super) struct Archive {
    config: Config,
    /// For each group, its slots, and the place among them of each feature.
    slots: [Vec<Slot>; Group::COUNT],
    places: [FxHashMap<u64, u32>; Group::COUNT],
    /// How often an entry has been taken, for each hash of behaviours and of situations.
    visits_to_behaviours: FxHashMap<u16, u32>,
    visits_to_situations: FxHashMap<u16, u32>,
}

/// An archive for each number of subgoals taken. A step is often taken in a way that spoils the next,
/// so the earlier ones keep a share of the visits.
pub(super) struct Archives {
    config: Config,
    by_rank: Vec<Archive>,
    visits: Vec<usize>,
}

impl Archives {
    pub fn new(config: Config) -> Self {
        Self { config, by_rank: Vec::new(), visits: Vec::new() }
    }

    pub fn of(&mut self, stage: Stage) -> &mut Archive {
        while self.by_rank.len() <= stage.rank() {
            self.by_rank.push(Archive::new(self.config));
            self.visits.push(0);
        }
        &mut self.by_rank[stage.rank()]
    }

    pub fn take(&mut self, random: &mut Random, to_beat: usize) -> Option<Entry> {
        let mut least: Option<(usize, usize)> = None;
        let mut toll = 1;
        for rank in (0..self.by_rank.len()).rev().filter(|it| !self.by_rank[*it].is_empty()) {
            let debt = self.visits[rank] * toll;
            if least.is_none_or(|(lowest, _)| debt < lowest) {
                least = Some((debt, rank));
            }
            toll = (toll * self.config.stage_toll).min(self.config.most_stage_toll);
        }
        let (_, rank) = least?;
        self.visits[rank] += 1;
        self.by_rank[rank].take(random, to_beat)
    }

    pub fn bytes(&self) -> usize {
        self.by_rank.iter().map(Archive::bytes).sum()
    }
}

impl Archive {
    fn is_empty(&self) -> bool {
        self.slots[Group::Situation as usize].is_empty()
    }

    fn new(config: Config) -> Self {
        Self {
            config,
            slots: Default::default(),
            places: Default::default(),
            visits_to_behaviours: FxHashMap::default(),
            visits_to_situations: FxHashMap::default(),
        }
    }

    /// Whether a board of this rank would be the best to show this.
    #[inline]
    pub fn wants(&self, Feature(group, hash): Feature, rank: u32) -> bool {
        let Some(place) = self.places[group as usize].get(&hash) else { return true };
        let known = &self.slots[group as usize][*place as usize].entry;
        rank < known.rank
    }

    pub fn put(&mut self, Feature(group, hash): Feature, entry: Entry) {
        let slots = &mut self.slots[group as usize];
        let place = *self.places[group as usize].entry(hash).or_insert(slots.len() as u32);
        match slots.get_mut(place as usize) {
            // A better way to the same feature deserves a fresh look.
            Some(slot) => *slot = Slot { entry, visits: slot.visits / 4 },
            None => slots.push(Slot { entry, visits: 0 }),
        }
    }

    /// The most promising of a few entries at random from one group.
    pub fn take(&mut self, random: &mut Random, to_beat: usize) -> Option<Entry> {
        let group = self.pick_group(random);
        let is_greedy = random.below(10) < self.config.greedy_tenths;
        let candidates =
            if is_greedy { self.config.greedy_candidates } else { self.config.candidates };
        let mut best: Option<(u32, usize)> = None;
        for _ in 0..candidates {
            let place = self.pick_place(self.slots[group].len(), random);
            let Some(slot) = self.slots[group].get(place) else { continue };
            let score = self.score(slot, is_greedy) + self.length_score(slot.entry, to_beat);
            if best.is_none_or(|(lowest, _)| score < lowest) {
                best = Some((score, place));
            }
        }
        let slot = &mut self.slots[group][best?.1];
        slot.visits += 1;
        *self.visits_to_behaviours.entry(slot.entry.behaviours).or_default() += 1;
        *self.visits_to_situations.entry(slot.entry.situation).or_default() += 1;
        Some(slot.entry)
    }

    /// The first group, of rules, is short, and has half as many turns as each other that has entries.
    fn pick_group(&self, random: &mut Random) -> usize {
        loop {
            let group = random.below(2 * Group::COUNT - 1).div_ceil(2);
            if !self.slots[group].is_empty() {
                return group;
            }
        }
    }

    fn pick_place(&self, count: usize, random: &mut Random) -> usize {
        if random.below(2) == 0 {
            count.saturating_sub(1 + random.below(count.min(self.config.recent_entries)))
        } else {
            random.below(count)
        }
    }

    fn length_score(&self, entry: Entry, to_beat: usize) -> u32 {
        const USELESS: u32 = 1000;
        if entry.length as usize + 1 >= to_beat {
            return USELESS;
        }
        (self.config.length_weight as usize * entry.length as usize / to_beat) as u32
    }

    /// Lower is better.
    fn score(&self, Slot { entry, visits }: &Slot, is_greedy: bool) -> u32 {
        let doublings = |visits: Option<&u32>| (visits.unwrap_or(&0) + 2).ilog2();
        let config = &self.config;
        let cost = if is_greedy { entry.cost.min(HIGHEST_COST) } else { 0 };
        config.visit_weight * doublings(Some(visits))
            + config.behaviours_visit_weight
                * doublings(self.visits_to_behaviours.get(&entry.behaviours))
            + config.situation_visit_weight
                * doublings(self.visits_to_situations.get(&entry.situation))
            + config.damage_weight * u32::from(entry.damage)
            + u32::from(cost)
    }

    pub fn bytes(&self) -> usize {
        self.slots.iter().map(Vec::len).sum::<usize>() * ENTRY_BYTES
    }
}
