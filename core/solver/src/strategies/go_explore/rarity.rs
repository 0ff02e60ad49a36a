//! Count-based exploration: goes back to the boards that show the fact which has been seen least.
//!
//! Most facts come about all the time, as a word in a corner does. One that took luck, such as a thing
//! across a river, gets the search's attention until it is as common as the next rarest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::entry::{Entry, count_score};
use crate::Config;
use crate::evaluators::Cost;
use crate::random::Random;

/// Higher estimates, and higher damage, all count as these.
const HIGHEST_COST: Cost = 40;
const HIGHEST_DAMAGE: u16 = 60;
/// What a fact and an entry take, with their room to grow.
const FACT_BYTES: usize = 256;
const ENTRY_BYTES: usize = 2 * size_of::<Visited>();

struct Visited {
    entry: Entry,
    visits: u32,
}

/// What is known of one fact.
struct Record {
    sightings: u32,
    /// The boards that were the best to show it, or had it as their rarest fact.
    entries: Vec<Visited>,
    /// The lowest of each among those.
    rank: u32,
    damage: u16,
    cost: Cost,
    /// Its score in the queue. An item there with another is out of date.
    queued_score: u32,
}

impl Record {
    const UNSEEN: Self = Self {
        sightings: 0,
        entries: Vec::new(),
        rank: u32::MAX,
        damage: HIGHEST_DAMAGE,
        cost: HIGHEST_COST,
        queued_score: u32::MAX,
    };

    /// Lower is better.
    fn score(&self, config: &Config) -> u32 {
        count_score(self.sightings.saturating_add(config.first_sightings))
            + config.fact_damage_weight * u32::from(self.damage)
            + config.fact_cost_weight * u32::from(self.cost)
    }
}

pub(super) struct Rarity<Fact> {
    records: Vec<Record>,
    indices: FxHashMap<Fact, u32>,
    /// The indices of the facts that have entries, by their scores when they were last looked at.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// The indices of the facts of the last board that was seen.
    shown: Vec<u32>,
    entry_count: usize,
}

impl<Fact: Copy + Eq + Hash> Rarity<Fact> {
    pub fn new() -> Self {
        Self {
            records: Vec::new(),
            indices: FxHashMap::default(),
            queue: BinaryHeap::new(),
            shown: Vec::new(),
            entry_count: 0,
        }
    }

    /// Counts the facts of a board, and says whether one of this rank is the best to show any.
    pub fn see(&mut self, facts: &[Fact], rank: u32) -> bool {
        self.shown.clear();
        let mut is_best = false;
        for fact in facts {
            let index = *self.indices.entry(*fact).or_insert_with(|| {
                self.records.push(Record::UNSEEN);
                self.records.len() as u32 - 1
            });
            let record = &mut self.records[index as usize];
            record.sightings = record.sightings.saturating_add(1);
            is_best |= rank < record.rank;
            self.shown.push(index);
        }
        is_best
    }

    /// Keeps the last board that was seen.
    pub fn put(&mut self, entry: Entry, config: &Config) {
        let rarest = self.shown.iter().min_by_key(|it| self.records[**it as usize].sightings);
        for index in &self.shown {
            let record = &mut self.records[*index as usize];
            if entry.rank >= record.rank && Some(index) != rarest {
                continue;
            }
            record.entries.push(Visited { entry, visits: 0 });
            self.entry_count += 1;
            record.rank = record.rank.min(entry.rank);
            record.damage = record.damage.min(entry.damage);
            record.cost = record.cost.min(entry.estimate.cost);
            let score = record.score(config);
            if score < record.queued_score {
                record.queued_score = score;
                self.queue.push(Reverse((score, *index)));
            }
        }
    }

    /// The most promising of a few entries of the fact with the lowest score.
    pub fn take(&mut self, random: &mut Random, to_beat: usize, config: &Config) -> Option<Entry> {
        let index = self.lowest_fact(config)?;
        let record = &mut self.records[index];
        record.sightings = record.sightings.saturating_add(config.sightings_of_a_visit);
        let score = |index: &usize| {
            let Visited { entry, visits } = record.entries[*index];
            count_score(visits + 1)
                + config.rare_damage_weight * u32::from(entry.damage)
                + config.rare_cost_weight * u32::from(entry.estimate.cost.min(HIGHEST_COST))
                + config.rare_length_weight * entry.length_score(to_beat, config)
        };
        let candidates = (0..config.rare_candidates).map(|_| random.below(record.entries.len()));
        let best = candidates.min_by_key(score)?;
        record.entries[best].visits += 1;
        Some(record.entries[best].entry)
    }

    /// A sighting only raises a score, so the queue is put right when a fact comes to its head.
    fn lowest_fact(&mut self, config: &Config) -> Option<usize> {
        loop {
            let mut head = self.queue.peek_mut()?;
            let Reverse((queued_score, index)) = *head;
            let record = &mut self.records[index as usize];
            let score = record.score(config);
            if queued_score != record.queued_score {
                PeekMut::pop(head);
            } else if score > queued_score {
                record.queued_score = score;
                *head = Reverse((score, index));
            } else {
                return Some(index as usize);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.records.len() * FACT_BYTES + self.entry_count * ENTRY_BYTES
    }
}
