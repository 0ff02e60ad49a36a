//! What a board shows that may be new, and what the way to it has cost.

use babalint_engine::{CellIndex, Checkpoint, Id, Kind, Noun, World};
use babalint_model::cell::Facing;

use super::areas::Areas;
use crate::Config;
use crate::evaluators::condition_gap::gap_to_win;
use crate::random::mix;
use crate::space::rule_sets::{RuleNumber, RuleSet};
use crate::space::survey::{SOLID, Survey};

/// Only so many count of the rules that have come or gone, of the objects that have been moved, and of
/// those that have just changed.
const MOST_RULES: usize = 12;
const MOST_MOVED: usize = 24;
const MOST_CHANGED: usize = 8;
/// How many of the latest changes are searched for those objects.
const MOST_SEARCHED: usize = 64;
const MOST_DAMAGE: usize = 1000;

/// A way in which a board differs from the start. It is coarse, so that pushing a loose object about its
/// area makes nothing new.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fact {
    /// Roughly where the lead can go, as a hash.
    Zone(u64),
    /// It has come or gone.
    Rule(RuleNumber),
    /// How far the conditions on WIN are from holding.
    Gap(u32),
    /// So many objects are left, of more at the start.
    Left(Noun, u32),
    /// There are more than at the start, by a number with so many binary digits.
    Gained(Noun, u32),
    LeadInArea(Kind, CellIndex),
    /// Only where a walk may change things.
    LeadInCell(Kind, CellIndex),
    InArea(Kind, CellIndex),
    Overlap(Kind, Kind),
}

/// An object in a cell.
pub(super) type Place = (Kind, CellIndex);

#[derive(Default)]
pub(super) struct Features {
    /// A hash of what the things on the board do.
    pub behaviours: u64,
    /// A hash of that, the numbers of things and the player's room. Boards that differ only by where
    /// loose objects have been pushed have the same.
    pub situation: u64,
    /// Each is here once.
    pub facts: Vec<Fact>,
    /// Those of the objects that have just changed.
    pub places: Vec<Place>,
}

pub(super) struct View<'a> {
    pub config: &'a Config,
    pub world: &'a World,
    pub rules: &'a RuleSet,
    pub survey: &'a Survey,
    pub first_rules: &'a RuleSet,
    pub first_counts: &'a [usize],
    pub areas: &'a Areas,
    /// Whether a walk changes nothing else, so that where the player stands is no feature.
    pub is_still: bool,
}

impl View<'_> {
    pub fn list_features(&self, since: Checkpoint, features: &mut Features) {
        features.behaviours = self.behaviours();
        features.situation = self.situation(features.behaviours);
        features.places.clear();
        self.list_places(since, &mut features.places);
        features.facts.clear();
        self.list_general_facts(&mut features.facts);
        self.list_object_facts(&mut features.facts);
        features.facts.sort_unstable();
        features.facts.dedup();
    }

    /// A rule about something that is not there is no part of them, since most of the sentences that a
    /// level's words can spell are such.
    fn behaviours(&self) -> u64 {
        let World { board, kinds, table, .. } = self.world;
        let mut hash = 0;
        for noun in kinds.nouns().filter(|it| *it <= Noun::LEVEL || !board.members(*it).is_empty())
        {
            let (possible, certain) = (table.possible(noun), table.certain(noun));
            if !possible.is_empty() {
                hash = mix(mix(hash ^ noun.index() as u64, possible.bits()), certain.bits());
            }
        }
        hash
    }

    fn situation(&self, behaviours: u64) -> u64 {
        /// Past so many of a thing, only a doubling of the change since the start counts.
        const FEW: usize = 10;
        let mut hash = behaviours;
        for noun in self.world.kinds.nouns() {
            let (count, first) = self.counts_now_and_first(noun);
            if count != first {
                let change = (count.abs_diff(first) + 1).ilog2() as usize;
                hash =
                    mix(hash ^ noun.index() as u64, (change * (FEW + 1) + count.min(FEW)) as u64);
            }
        }
        mix(hash, self.room())
    }

    fn counts_now_and_first(&self, noun: Noun) -> (usize, usize) {
        (self.world.board.members(noun).len(), self.first_counts[noun.index()])
    }

    /// The size of the lead's region, in doublings.
    fn room(&self) -> u64 {
        (self.survey.region.len() / 8 + 1).ilog2().into()
    }

    /// The kinds of object that the lead can touch, and how much room it has.
    fn zone(&self) -> u64 {
        /// A prime below 64, and a step that scatters the kinds over so many bits.
        const BITS: usize = 61;
        const STEP: usize = 5;
        let board = &self.world.board;
        let mut kinds = 0;
        for (from, facing) in &self.survey.exits {
            for id in board.at(board.ahead(*from, *facing)) {
                kinds |= 1 << (board.object(id).kind.index() * STEP % BITS);
            }
        }
        mix(kinds, self.room())
    }

    fn is_lead(&self, id: Id) -> bool {
        id == self.survey.lead && !self.survey.players.is_empty()
    }

    /// Whether an object exists, and is not where it started.
    fn is_moved(&self, id: Id) -> bool {
        let (now, start) = (self.world.board.object(id), self.world.board.at_start(id));
        now.exists && start.is_none_or(|start| start.at != now.at)
    }

    fn list_places(&self, since: Checkpoint, places: &mut Vec<Place>) {
        for &(id, _) in self.world.changes(since).iter().rev().take(MOST_SEARCHED) {
            let object = self.world.board.object(id);
            let is_walker = self.is_still && self.is_lead(id);
            if !is_walker && object.exists && !places.contains(&(object.kind, object.at)) {
                places.push((object.kind, object.at));
            }
            if places.len() == MOST_CHANGED {
                break;
            }
        }
    }

    fn list_general_facts(&self, facts: &mut Vec<Fact>) {
        facts.push(Fact::Zone(self.zone()));
        let gained = self.rules.without(self.first_rules);
        let lost = self.first_rules.without(self.rules);
        facts.extend(gained.chain(lost).take(MOST_RULES).map(Fact::Rule));
        for noun in self.world.kinds.nouns() {
            let (count, first) = self.counts_now_and_first(noun);
            if count < first {
                facts.push(Fact::Left(noun, count as u32));
            } else if count > first {
                facts.push(Fact::Gained(noun, (count - first).ilog2()));
            }
        }
        let gap = if self.config.condition_gap { gap_to_win(self.world, self.config) } else { 0 };
        if gap > 0 {
            facts.push(Fact::Gap(gap as u32));
        }
    }

    fn list_object_facts(&self, facts: &mut Vec<Fact>) {
        let board = &self.world.board;
        if !self.survey.players.is_empty() {
            let lead = board.object(self.survey.lead);
            facts.push(match self.is_still {
                true => Fact::LeadInArea(lead.kind, self.areas.of(lead.at)),
                false => Fact::LeadInCell(lead.kind, lead.at),
            });
        }
        let latest = board.touched().iter().copied().rev().take(MOST_SEARCHED);
        for id in latest.filter(|id| self.is_moved(*id) && !self.is_lead(*id)).take(MOST_MOVED) {
            let object = board.object(id);
            facts.push(Fact::InArea(object.kind, self.areas.of(object.at)));
            for other in board.at(object.at).filter(|it| *it != id) {
                facts.push(Fact::Overlap(object.kind, board.object(other).kind));
            }
        }
    }

    /// What the way to the board has cost in words, in players, and in rules that the plan does not have.
    pub fn damage(&self, rules_off_plan: usize) -> u16 {
        let (board, config) = (&self.world.board, self.config);
        let (words, first_words) = self.counts_now_and_first(Noun::TEXT);
        let mut damage = config.lost_word_damage * first_words.saturating_sub(words);
        damage += config.off_plan_damage * rules_off_plan;
        if self.survey.players.is_empty() {
            damage += config.no_player_damage;
        }
        for &id in board.touched() {
            let object = board.object(id);
            if object.kind.is_word() && board.at_start(id).is_some() && self.is_moved(id) {
                damage += config.moved_word_damage << self.walled_axes(object.at);
            }
        }
        damage.min(MOST_DAMAGE) as u16
    }

    /// On how many axes a cell has something solid beside it.
    fn walled_axes(&self, at: CellIndex) -> usize {
        let is_solid =
            |side| self.survey.cells[self.world.board.ahead(at, side) as usize] & SOLID != 0;
        usize::from(is_solid(Facing::Left) || is_solid(Facing::Right))
            + usize::from(is_solid(Facing::Up) || is_solid(Facing::Down))
    }
}
