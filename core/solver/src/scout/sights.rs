//! What a board shows that may be new, each thing as a hash for one shelf of the archive.

use babalint_engine::{Checkpoint, Id, Noun, World};
use babalint_model::cell::Facing;
use smallvec::SmallVec;

use super::archive::Shelf;
use super::errand::can_follow;
use crate::estimate::Estimator;
use crate::gap::gap_to_win;
use crate::random::mix;
use crate::rule_sets::RuleSet;
use crate::survey::{SOLID, Survey, word_at};

/// The damage of a lost word, and of having no player.
const LOST_WORD: usize = 3;
const NO_PLAYER: usize = 20;
/// That of a moved word with a wall beside it on no axis, on one, and on both.
const WALLED: [usize; 3] = [1, 2, 4];

pub(super) struct View<'a> {
    pub world: &'a World,
    pub rules: &'a RuleSet,
    pub first_rules: &'a RuleSet,
    pub survey: &'a Survey,
    pub estimator: &'a Estimator,
    /// Whether a walk changes nothing else, so that where the player stands is no news.
    pub is_still: bool,
}

impl View<'_> {
    /// A hash of the rules, the numbers of things and the zone; and the zone alone.
    pub fn situation(&self) -> (u64, u64) {
        let (world, zone) = (self.world, self.zone());
        let counts = world.kinds.nouns().fold(0, |hash, noun| {
            let count = world.board.members(noun).len();
            // Past a few, one more of a thing is no news.
            mix(
                hash,
                u64::from((count.abs_diff(self.estimator.count_at_start(noun)) + 1).ilog2()) * 4
                    + count.min(3) as u64,
            )
        });
        (mix(mix(self.rules.hash, counts), zone), zone)
    }

    /// Roughly where the lead can go: the kinds of object that it can touch, and how much room it has.
    fn zone(&self) -> u64 {
        let board = &self.world.board;
        let touched = self
            .survey
            .exits
            .iter()
            .flat_map(|(from, facing)| board.at(board.ahead(*from, *facing)));
        let kinds =
            touched.fold(0, |bits, id| bits | 1 << (board.object(id).kind.index() * 5 % 61));
        mix(kinds, u64::from((self.survey.region.len() / 8 + 1).ilog2()))
    }

    /// A hash of the pairs of words that could be part of a sentence, and the board's damage.
    fn read_words(&self) -> (u64, u16) {
        let (board, mut phrases) = (&self.world.board, 0_u64);
        let words = board.members(Noun::TEXT);
        let mut damage = LOST_WORD
            * self.estimator.count_at_start(Noun::TEXT).saturating_sub(words.len())
            + NO_PLAYER * usize::from(self.survey.players.is_empty());
        for &id in words {
            let word = board.object(id);
            for next in
                [1, board.stride()].into_iter().filter_map(|step| word_at(board, word.at + step))
            {
                if can_follow(self.world, word.kind, next) {
                    phrases =
                        phrases.wrapping_add(mix(word.kind.index() as u64, next.index() as u64));
                }
            }
            if board.at_start(id).is_some_and(|start| start.at != word.at) {
                let is_walled = |side: Facing| {
                    self.survey.cells[board.ahead(word.at, side) as usize] & SOLID != 0
                };
                damage += WALLED[Facing::ALL[..2]
                    .iter()
                    .filter(|it| is_walled(**it) || is_walled(it.opposite()))
                    .count()];
            }
        }
        (phrases, damage.min(1000) as u16)
    }

    /// The last few objects that have changed.
    fn moved(&self, since: Checkpoint) -> SmallVec<[Id; 8]> {
        let mut moved = SmallVec::new();
        for (id, _) in self.world.changes(since).iter().rev().take(64) {
            let is_walker = self.is_still && *id == self.survey.lead;
            if moved.len() < 8
                && !moved.contains(id)
                && self.world.board.object(*id).exists
                && !is_walker
            {
                moved.push(*id);
            }
        }
        moved
    }

    /// The small steps that the situation is too coarse for, as each door of many that is opened.
    fn list_progress(&self, sights: &mut Vec<(Shelf, u64)>) {
        let board = &self.world.board;
        for noun in self.world.kinds.nouns().filter(|it| *it != Noun::TEXT) {
            let left = board.members(noun).partition_point(|id| board.at_start(*id).is_some());
            if left < self.estimator.count_at_start(noun) {
                sights.push((Shelf::Pair, mix(!(left as u64), noun.index() as u64)));
            }
        }
        let gap = gap_to_win(self.world);
        sights.extend((gap > 0).then(|| (Shelf::Rule, mix(gap as u64, 0))));
        if !self.is_still && !self.survey.players.is_empty() {
            let lead = board.object(self.survey.lead);
            sights.push((Shelf::Lead, u64::from(lead.at) << 16 | lead.kind.index() as u64));
        }
    }

    /// Fills `sights`, and gives the situation and the damage.
    pub fn list_sights(&self, since: Checkpoint, sights: &mut Vec<(Shelf, u64)>) -> (u64, u16) {
        let ((situation, zone), (phrases, damage), board) =
            (self.situation(), self.read_words(), &self.world.board);
        sights.clear();
        sights.extend([
            (Shelf::Situation, situation),
            (Shelf::Phrases, mix(situation, phrases)),
            (Shelf::Rule, !zone),
        ]);
        let changed =
            self.rules.without(self.first_rules).chain(self.first_rules.without(self.rules));
        let changed: SmallVec<[u64; 12]> =
            changed.take(12).map(|rule| u64::from(rule) + 1).collect();
        for (at, rule) in changed.iter().enumerate() {
            sights.extend([(Shelf::Rule, *rule), (Shelf::Pair, mix(*rule, zone))]);
            sights.extend(changed[..at].iter().map(|other| (Shelf::Pair, other << 32 | rule)));
        }
        self.list_progress(sights);
        for id in self.moved(since) {
            let (at, kind) = (board.object(id).at, board.object(id).kind.index() as u64);
            let block = at / board.stride() / 3 * 64 + at % board.stride() / 3;
            sights.extend([
                (Shelf::Place, u64::from(at) << 16 | kind),
                (Shelf::Detail, mix(situation, u64::from(block) << 16 | kind)),
            ]);
            let others = board
                .at(at)
                .filter(|other| *other != id)
                .take(2)
                .map(|other| board.object(other).kind);
            for other in
                others.filter(|it| it.is_word() || !self.world.table.possible(it.noun()).is_empty())
            {
                let meeting = mix(kind, other.index() as u64);
                sights.extend([(Shelf::Pair, meeting), (Shelf::Phrases, mix(situation, meeting))]);
            }
        }
        (situation, damage)
    }
}
