//! The boards worth coming back to.

use super::entry::Entry;
use super::features::{Fact, Features, Place};
use super::rarity::Rarity;
use super::situations::Situations;
use crate::Config;
use crate::random::Random;
use crate::space::subgoals::Stage;

/// The boards that have taken the same number of subgoals, in three orders that take turns.
pub(super) struct Archive {
    by_situation: Situations,
    by_fact: Rarity<Fact>,
    by_place: Rarity<Place>,
    visits: usize,
}

impl Archive {
    fn new() -> Self {
        Self {
            by_situation: Situations::default(),
            by_fact: Rarity::new(),
            by_place: Rarity::new(),
            visits: 0,
        }
    }

    /// Counts what a board shows, and says whether one of this rank is the best to show any of it.
    pub fn see(&mut self, features: &Features, rank: u32, config: &Config) -> bool {
        let mut is_best = self.by_situation.see(features, rank);
        if config.fact_share > 0 {
            is_best |= self.by_fact.see(&features.facts, rank);
        }
        if config.place_share > 0 {
            is_best |= self.by_place.see(&features.places, rank);
        }
        is_best
    }

    /// Keeps the last board that was seen.
    pub fn put(&mut self, entry: Entry, config: &Config) {
        self.by_situation.put(entry);
        self.by_fact.put(entry, config);
        self.by_place.put(entry, config);
    }

    fn take(&mut self, random: &mut Random, to_beat: usize, config: &Config) -> Option<Entry> {
        self.visits += 1;
        let drawn = random.below(config.fact_share + config.place_share + config.situation_share);
        let rare = if drawn < config.fact_share {
            self.by_fact.take(random, to_beat, config)
        } else if drawn < config.fact_share + config.place_share {
            self.by_place.take(random, to_beat, config)
        } else {
            None
        };
        rare.or_else(|| self.by_situation.take(random, to_beat, config))
    }

    fn bytes(&self) -> usize {
        self.by_situation.bytes() + self.by_fact.bytes() + self.by_place.bytes()
    }
}

/// An archive for each number of subgoals taken. A step is often taken in a way that spoils the next,
/// so the earlier ones keep a share of the visits.
#[derive(Default)]
pub(super) struct Archives(Vec<Archive>);

impl Archives {
    pub fn of(&mut self, stage: Stage) -> &mut Archive {
        while self.0.len() <= stage.rank() {
            self.0.push(Archive::new());
        }
        &mut self.0[stage.rank()]
    }

    pub fn take(&mut self, random: &mut Random, to_beat: usize, config: &Config) -> Option<Entry> {
        let mut least: Option<(usize, &mut Archive)> = None;
        let mut toll = 1;
        for archive in self.0.iter_mut().rev().filter(|it| !it.by_situation.is_empty()) {
            let debt = archive.visits * toll;
            if least.as_ref().is_none_or(|(lowest, _)| debt < *lowest) {
                least = Some((debt, archive));
            }
            toll = (toll * config.stage_toll).min(config.most_stage_toll);
        }
        least?.1.take(random, to_beat, config)
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Archive::bytes).sum()
    }
}
