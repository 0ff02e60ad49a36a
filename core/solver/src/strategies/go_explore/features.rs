//! What a board shows that may be new, each thing as a hash.

use std::hash::{Hash, Hasher};

use babalint_engine::{CellIndex, Checkpoint, Id, Kind, Noun, World};
use babalint_model::cell::Facing;
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use crate::Config;
use crate::evaluators::condition_gap::gap_to_win;
use crate::random::mix;
use crate::space::rule_sets::RuleSet;
use crate::space::survey::{SOLID, Survey};

/// Of the rules that have come or gone, and of the objects that have changed, only so many count.
const MOST_RULES: usize = 12;
const MOST_OBJECTS: usize = 8;
/// How many of the latest changes are searched for those objects.
const MOST_CHANGES: usize = 64;
const MOST_DAMAGE: usize = 1000;
/// How many other moved objects one is coupled with.
const MOST_COUPLES: usize = 6;
/// The side of a block of cells.
const BLOCK: CellIndex = 4;

#[derive(Clone, Copy)]
pub(super) enum Group {
    /// A rule that has come or gone, a zone, or a gap in the conditions on WIN.
    Rule,
    /// Such a rule with a zone for the player, or how many of a noun's first objects are left.
    Pair,
    /// An object in a cell.
    Place,
    /// What the things on the board do, how many there are of each, and how much room the player has.
    Situation,
    /// Two moved objects, each in a block of cells; or a situation, with an object in a cell.
    Layout,
    /// The lead player in a cell, or in a situation and a block of cells, where a walk may change things.
    Player,
}

impl Group {
    pub const COUNT: usize = Self::Player as usize + 1;
}

#[derive(Clone, Copy)]
pub(super) struct Feature(pub Group, pub u64);

pub(super) struct View<'a> {
    pub config: &'a Config,
    pub world: &'a World,
    pub rules: &'a RuleSet,
    pub survey: &'a Survey,
    pub first_rules: &'a RuleSet,
    pub first_counts: &'a [usize],
    /// Whether a walk changes nothing else, so that where the player stands is no feature.
    pub is_still: bool,
}

/// One number for a kind of object in a cell or a block.
fn kind_at(kind: Kind, place: CellIndex) -> u64 {
    u64::from(place) << u16::BITS | kind.index() as u64
}

impl View<'_> {
    /// A hash of what the things on the board do. A rule about something that is not there is no part
    /// of it, since most of the sentences that a level's words can spell are such.
    pub fn behaviours(&self) -> u64 {
        let World { board, kinds, table, .. } = self.world;
        let mut hasher = FxHasher::default();
        for noun in kinds.nouns().filter(|it| *it <= Noun::LEVEL || !board.members(*it).is_empty())
        {
            (table.possible(noun).bits(), table.certain(noun).bits()).hash(&mut hasher);
        }
        mix(hasher.finish(), 0)
    }

    /// A hash of the behaviours, the numbers of things and the player's room. Boards that differ only by
    /// where loose objects have been pushed have the same.
    pub fn situation(&self) -> u64 {
        /// Past so many of a thing, only a doubling of the change since the start counts.
        const FEW: usize = 10;
        let mut hash = self.behaviours();
        for noun in self.world.kinds.nouns() {
            let count = self.world.board.members(noun).len();
            let change = (count.abs_diff(self.first_counts[noun.index()]) + 1).ilog2() as usize;
            hash = mix(hash, (change * (FEW + 1) + count.min(FEW)) as u64);
        }
        mix(hash, self.room())
    }

    /// The size of the lead's region, in doublings.
    fn room(&self) -> u64 {
        (self.survey.region.len() / 8 + 1).ilog2().into()
    }

    /// Roughly where the lead can go: the kinds of object that it can touch, and how much room it has.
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

    /// One number for the kind of an object and its block of cells.
    fn kind_in_block(&self, id: Id) -> u64 {
        let (object, stride) = (self.world.board.object(id), self.world.board.stride());
        let (row, column) = (object.at / stride, object.at % stride);
        kind_at(object.kind, row / BLOCK * 64 + column / BLOCK)
    }

    /// What the way to the board has cost in words, in players, and in rules that the plan does not have.
    pub fn damage(&self, rules_off_plan: usize) -> u16 {
        let (board, config) = (&self.world.board, self.config);
        let words = board.members(Noun::TEXT);
        let lost = self.first_counts[Noun::TEXT.index()].saturating_sub(words.len());
        let mut damage = config.lost_word_damage * lost + config.off_plan_damage * rules_off_plan;
        if self.survey.players.is_empty() {
            damage += config.no_player_damage;
        }
        for &id in words {
            let at = board.object(id).at;
            if board.at_start(id).is_some_and(|start| start.at != at) {
                damage += config.moved_word_damage << self.walled_axes(at);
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

    /// The last few objects that have changed.
    fn changed_objects(&self, since: Checkpoint) -> SmallVec<[Id; MOST_OBJECTS]> {
        let mut changed = SmallVec::new();
        for &(id, _) in self.world.changes(since).iter().rev().take(MOST_CHANGES) {
            let is_walker = self.is_still && id == self.survey.lead;
            if !is_walker && self.world.board.object(id).exists && !changed.contains(&id) {
                changed.push(id);
            }
            if changed.len() == MOST_OBJECTS {
                break;
            }
        }
        changed
    }

    /// Fills `features`, and gives the situation.
    pub fn list_features(&self, since: Checkpoint, features: &mut Vec<Feature>) -> u64 {
        let (zone, situation) = (self.zone(), self.situation());
        features.clear();
        features.push(Feature(Group::Situation, situation));
        features.push(Feature(Group::Rule, !zone));
        self.list_rule_features(zone, features);
        self.list_progress_features(situation, features);
        for id in self.changed_objects(since) {
            self.list_object_features(id, situation, features);
        }
        situation
    }

    fn list_rule_features(&self, zone: u64, features: &mut Vec<Feature>) {
        let gained = self.rules.without(self.first_rules);
        let lost = self.first_rules.without(self.rules);
        for rule in gained.chain(lost).take(MOST_RULES).map(|rule| u64::from(rule) + 1) {
            features.push(Feature(Group::Rule, rule));
            features.push(Feature(Group::Pair, mix(rule, zone)));
        }
    }

    /// The small steps that the situation is too coarse for, as each door of many that is opened.
    fn list_progress_features(&self, situation: u64, features: &mut Vec<Feature>) {
        let (board, config) = (&self.world.board, self.config);
        if config.removal_features {
            for noun in self.world.kinds.nouns().filter(|it| *it != Noun::TEXT) {
                let left = board.members(noun).partition_point(|id| board.at_start(*id).is_some());
                if left < self.first_counts[noun.index()] {
                    features.push(Feature(Group::Pair, mix(!(left as u64), noun.index() as u64)));
                }
            }
        }
        if config.condition_gap {
            let gap = gap_to_win(self.world, config);
            if gap > 0 {
                features.push(Feature(Group::Rule, mix(gap as u64, 0)));
            }
        }
        if config.player_features && !self.is_still && !self.survey.players.is_empty() {
            let lead = board.object(self.survey.lead);
            features.push(Feature(Group::Player, kind_at(lead.kind, lead.at)));
            let block = self.kind_in_block(self.survey.lead);
            features.push(Feature(Group::Player, mix(situation, block)));
        }
    }

    fn list_object_features(&self, id: Id, situation: u64, features: &mut Vec<Feature>) {
        let board = &self.world.board;
        let (at, kind) = (board.object(id).at, board.object(id).kind);
        if self.config.place_features {
            features.push(Feature(Group::Place, kind_at(kind, at)));
        }
        features.push(Feature(Group::Layout, mix(situation, kind_at(kind, at))));
        if self.config.couple_features {
            self.list_couples(id, features);
        }
    }

    fn list_couples(&self, id: Id, features: &mut Vec<Feature>) {
        let board = &self.world.board;
        let has_moved = |other: &Id| {
            let now = board.object(*other);
            now.exists && board.at_start(*other).is_none_or(|start| start.at != now.at)
        };
        let others =
            board.touched().iter().copied().filter(|it| *it != id && *it != self.survey.lead);
        let own = mix(1, self.kind_in_block(id));
        for other in others.filter(has_moved).take(MOST_COUPLES) {
            let couple = own.wrapping_add(mix(1, self.kind_in_block(other)));
            features.push(Feature(Group::Layout, couple));
        }
    }
}
