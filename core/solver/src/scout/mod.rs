//! A search for levels too big to be searched through. It goes back to a board that showed something
//! new, runs a few errands from there, and keeps whatever is new again.
//!
//! It proves nothing, and never runs out of things to try.

mod archive;
mod errand;

use std::sync::Arc;

use babalint_engine::{Checkpoint, Noun, World};
use babalint_model::cell::Facing;
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use self::archive::{Archive, Find, Shelf};
use self::errand::{Errands, can_follow};
use crate::estimate::Estimator;
use crate::explorer::{Advance, Explorer, Landing};
use crate::random::mix;
use crate::rule_sets::RuleSet;
use crate::store::{Edge, ROOT, Store};
use crate::survey::{SOLID, Survey, word_at};

/// The scout looks at each board of a hint before the budget is next asked.
const LONGEST_HINT: usize = 2000;

pub(crate) struct Scout {
    store: Store,
    archive: Archive,
    errands: Errands,
    survey: Survey,
    estimator: Estimator,
    first_rules: Arc<RuleSet>,
    /// The last board that was kept on this trip, and the moves since.
    base: Find,
    trail: Vec<Edge>,
    situation: u64,
    sights: Vec<(Shelf, u64)>,
}

impl Scout {
    pub fn new(explorer: &mut Explorer, seed: u64, hint: &[Move]) -> Self {
        explorer.restart();
        let first_rules = explorer.rules();
        let store = Store::new(&mut *explorer.engine, false);
        let world = explorer.world();
        let mut scout = Self {
            store,
            archive: Archive::default(),
            errands: Errands::new(&world.board, seed),
            survey: Survey::new(&world.board),
            estimator: Estimator::new(world),
            first_rules,
            base: Self::START,
            trail: Vec::new(),
            situation: 0,
            sights: Vec::new(),
        };
        scout.follow(explorer, hint);
        scout
    }

    const START: Find = Find { node: ROOT, depth: 0, damage: 0, cost: 0, rules: 0, freedom: 0 };

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.archive.bytes() + self.errands.bytes() + self.estimator.bytes()
    }

    /// Keeps what is new along some moves from the start, such as the author's own.
    fn follow(&mut self, explorer: &mut Explorer, moves: &[Move]) {
        self.set_out(explorer, Self::START);
        for key in moves.iter().take(LONGEST_HINT) {
            let before = explorer.world().checkpoint();
            if self.trail.len() == Edge::MOST
                || !matches!(self.press(explorer, *key), Landing::Board | Landing::Same)
            {
                break;
            }
            self.look(explorer, before, 0);
        }
    }

    /// Makes one trip.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Advance {
        let random = &mut self.errands.random;
        let base =
            self.archive.take(random).filter(|_| random.below(50) != 0).unwrap_or(Self::START);
        let lead = self.set_out(explorer, base);
        explorer.count_board();
        let (mut patience, mut depth) = (crate::tune(16, 3), base.depth);
        let found = 'trip: loop {
            if patience == 0 || depth > base.depth.saturating_add(crate::tune(39, 8) as u16) {
                break None;
            }
            (patience, depth) = (patience - 1, depth.saturating_add(1));
            self.choose_errand(explorer);
            let (before, mut table) = (explorer.world().checkpoint(), explorer.world().table_id());
            for at in 0..self.errands.moves.len() {
                if self.trail.len() == Edge::MOST {
                    break 'trip None;
                }
                match self.press(explorer, self.errands.moves[at]) {
                    Landing::Won => break 'trip Some(self.moves()),
                    Landing::Nothing => break 'trip None,
                    Landing::Same => break,
                    Landing::Board => {}
                }
                // A rule that is made in passing may be the one that is needed.
                if std::mem::replace(&mut table, explorer.world().table_id()) != table
                    && at + 1 < self.errands.moves.len()
                {
                    self.look_from(explorer, before, lead, depth);
                    if self.survey.players.is_empty() {
                        break;
                    }
                }
            }
            if self.look_from(explorer, before, lead, depth) {
                patience = patience.max(crate::tune(17, 1));
            }
            if !self.has_future(explorer.world()) {
                break None;
            }
        };
        explorer.work += self.estimator.take_work()
            + std::mem::take(&mut self.survey.work)
            + std::mem::take(&mut self.errands.work);
        found.map_or(Advance::Going, Advance::Found)
    }

    /// Goes to a board that was kept, and picks one of its players to lead.
    fn set_out(&mut self, explorer: &mut Explorer, base: Find) -> usize {
        self.store.load(&mut *explorer.engine, base.node);
        self.base = base;
        self.trail.clear();
        let lead = self.errands.random.below(1 << 16);
        self.survey.look(&*explorer.engine, lead);
        self.situation = self.situation(explorer);
        explorer.work += 10 + explorer.world().board.touched().len();
        lead
    }

    fn choose_errand(&mut self, explorer: &mut Explorer) {
        if self.survey.players.is_empty() {
            self.errands.moves.clear();
            self.errands.fidget();
        } else {
            let is_still = self.is_still(explorer.world());
            self.errands.choose(explorer.world(), &self.survey, self.situation, is_still);
        }
        if explorer.engine.keys().len() > Move::FIRST.len() && self.errands.random.below(2) == 0 {
            self.errands.moves.clear();
            self.errands.fidget();
            self.errands.moves.iter_mut().for_each(|key| {
                *key = Move::ALL.get(*key as usize + Move::FIRST.len()).copied().unwrap_or(*key)
            });
        }
    }

    /// Whether it looks as though a walk changes nothing but where the one player is.
    fn is_still(&self, world: &World) -> bool {
        let [lead] = self.survey.players[..] else { return false };
        let noun = world.board.object(lead).kind.noun();
        !world.has_object_that_may(
            Behaviour::RESTLESS | Behaviour::SHIFT | Behaviour::PULL | Behaviour::MAKE,
        ) && !world.table.is_watched(noun)
            && world.table.possible(noun) == world.table.certain(noun)
    }

    fn has_future(&self, world: &World) -> bool {
        let acts = Behaviour::PLAYER | Behaviour::RESTLESS | Behaviour::CONVERT | Behaviour::SHIFT;
        !self.survey.players.is_empty()
            || world.has_object_that_may(acts)
            || [Noun::EMPTY, Noun::LEVEL]
                .iter()
                .any(|it| world.table.possible(*it).intersects(acts))
    }

    fn press(&mut self, explorer: &mut Explorer, key: Move) -> Landing {
        let landing = explorer.try_move(key);
        self.trail.extend((landing != Landing::Same).then_some(Edge::step(key)));
        landing
    }

    fn moves(&self) -> Vec<Move> {
        self.store.path(self.base.node).iter().chain(&self.trail).map(|edge| edge.key).collect()
    }

    fn look(&mut self, explorer: &mut Explorer, since: Checkpoint, depth: u16) -> bool {
        self.look_from(explorer, since, 0, depth)
    }

    /// Keeps the board if it is the best to show anything, and says whether it is.
    fn look_from(
        &mut self,
        explorer: &mut Explorer,
        since: Checkpoint,
        lead: usize,
        depth: u16,
    ) -> bool {
        explorer.count_board();
        self.survey.look(&*explorer.engine, lead);
        if !self.has_future(explorer.world()) {
            return false;
        }
        self.situation = self.situation(explorer);
        let rules = explorer.rules();
        let world = explorer.world();
        let (phrases, mut damage) = self.read_words(world);
        damage += (crate::tune(47, 0) * self.first_rules.without(&rules).count()) as u16;
        damage += (crate::tune(48, 0)
            * world
                .kinds
                .nouns()
                .filter(|it| {
                    world.board.members(*it).len() < self.estimator.count_at_start(*it)
                        && self.estimator.count_at_start(*it) < 6
                })
                .count()) as u16;
        damage += (crate::tune(50, 0) * 12_usize.saturating_sub(self.words_at_hand(world).count())
            / 4) as u16;
        damage += if self.survey.players.is_empty() { crate::tune(18, 20) as u16 } else { 0 };
        self.list_sights(world, &rules, phrases, since);
        explorer.work +=
            4 + 2 * self.sights.len() + explorer.world().board.members(Noun::TEXT).len() / 2;
        self.sights.retain(|(shelf, sight)| self.archive.wants(*shelf, *sight, damage, depth));
        let is_wanted = !self.sights.is_empty();
        let Some(node) = is_wanted
            .then(|| self.store.add(&mut *explorer.engine, self.base.node, &self.trail))
            .flatten()
        else {
            return false;
        };
        self.estimator.visit(explorer.world());
        let freedom = self.words_at_hand(explorer.world()).count().min(255) as u8;
        self.base = Find {
            node,
            depth,
            damage,
            rules: rules.hash as u16,
            freedom,
            cost: self.estimator.estimate(explorer.world()),
        };
        self.trail.clear();
        self.sights.iter().for_each(|(shelf, sight)| self.archive.put(*shelf, *sight, self.base));
        true
    }

    fn situation(&self, explorer: &mut Explorer) -> u64 {
        let rules = explorer.rules().hash;
        let world = explorer.world();
        // Past a few, one more of a thing is no news.
        let rounded = |count: usize, at_start: usize| {
            (count.abs_diff(at_start) + 1).ilog2() as u64 * 4 + count.min(3) as u64
        };
        let counts = if crate::tune(40, 0) == 1 {
            0
        } else {
            world.kinds.nouns().fold(0, |hash, noun| {
                mix(
                    hash,
                    rounded(world.board.members(noun).len(), self.estimator.count_at_start(noun)),
                )
            })
        };
        mix(mix(rules, counts), self.zone(world))
    }

    /// The words that the lead can step into, each once for each side.
    fn words_at_hand<'a>(
        &'a self,
        world: &'a World,
    ) -> impl Iterator<Item = babalint_engine::Kind> + 'a {
        self.survey
            .exits
            .iter()
            .filter_map(|(from, facing)| word_at(&world.board, world.board.ahead(*from, *facing)))
    }

    /// Roughly where the lead can go.
    fn zone(&self, world: &World) -> u64 {
        if crate::tune(33, 2) == 1 {
            return self
                .words_at_hand(world)
                .fold(0, |bits, kind| bits | 1 << (kind.index() / 2 % 64));
        }
        if crate::tune(33, 2) == 2 {
            return mix(
                self.survey
                    .exits
                    .iter()
                    .map(|(from, facing)| world.board.ahead(*from, *facing))
                    .flat_map(|at| world.board.at(at))
                    .fold(0, |bits, id| bits | 1 << (world.board.object(id).kind.index() * 5 % 61)),
                u64::from((self.survey.region.len() / 8 + 1).ilog2()),
            );
        }

        let region = &self.survey.region;
        let grain = crate::tune(19, 64) as u32;
        match (region.iter().min(), region.iter().max()) {
            (Some(first), Some(last)) => {
                u64::from(first / grain) << 32
                    | u64::from(last / grain) << 8
                    | u64::from((region.len() / 8 + 1).ilog2())
            }
            _ => 0,
        }
    }

    /// A hash of the pairs of words that could be part of a sentence, and the board's damage.
    fn read_words(&self, world: &World) -> (u64, u16) {
        let (board, mut phrases) = (&world.board, 0_u64);
        let mut damage = 3 * self
            .estimator
            .count_at_start(Noun::TEXT)
            .saturating_sub(board.members(Noun::TEXT).len());
        for &id in board.members(Noun::TEXT) {
            let word = board.object(id);
            for next in
                [1, board.stride()].into_iter().filter_map(|step| word_at(board, word.at + step))
            {
                if can_follow(world, word.kind, next) {
                    phrases =
                        phrases.wrapping_add(mix(word.kind.index() as u64, next.index() as u64));
                }
            }
            if board.at_start(id).is_some_and(|start| start.at != word.at) {
                let is_walled = |side: Facing| {
                    self.survey.cells[board.ahead(word.at, side) as usize] & SOLID != 0
                };
                let axes = Facing::ALL[..2]
                    .iter()
                    .filter(|it| is_walled(**it) || is_walled(it.opposite()))
                    .count();
                damage += [0, 1, 3][axes] * crate::tune(38, 0);
            }
        }
        (phrases, damage.min(1000) as u16)
    }

    fn list_sights(&mut self, world: &World, rules: &RuleSet, phrases: u64, since: Checkpoint) {
        let (situation, zone, is_still) = (self.situation, self.zone(world), self.is_still(world));
        let sights = &mut self.sights;
        sights.clear();
        sights.extend([(Shelf::Situation, situation), (Shelf::Phrases, mix(situation, phrases))]);
        let changed = rules.without(&self.first_rules).chain(self.first_rules.without(rules));
        let changed: smallvec::SmallVec<[u64; 12]> =
            changed.take(12).map(|rule| u64::from(rule) + 1).collect();
        sights.push((Shelf::Rule, !zone));
        for (at, rule) in changed.iter().enumerate() {
            sights.extend([(Shelf::Rule, *rule), (Shelf::Pair, mix(*rule, zone))]);
            sights.extend(changed[..at].iter().map(|other| (Shelf::Pair, other << 32 | rule)));
        }
        if crate::tune(32, 1) > 0 {
            let (stride, mut blocks) = (world.board.stride(), [0_u64; 4]);
            for at in &self.survey.region {
                let block = (at / stride / 3 * stride.div_ceil(3) + at % stride / 3) as usize % 256;
                blocks[block / 64] |= 1 << (block % 64);
            }
            for (high, mut bits) in (0..).zip(blocks) {
                while bits != 0 {
                    sights.push((
                        Shelf::Rule,
                        mix(1 << 40, high * 64 + u64::from(bits.trailing_zeros())),
                    ));
                    bits &= bits - 1;
                }
            }
        }
        if crate::tune(31, 0) > 0 {
            for noun in world.kinds.nouns() {
                let (count, at_start) =
                    (world.board.members(noun).len(), self.estimator.count_at_start(noun));
                if count != at_start {
                    let change = mix(
                        noun.index() as u64,
                        (count.abs_diff(at_start) + 1).ilog2() as u64 * 8
                            + count.min(3) as u64 * 2
                            + u64::from(count > at_start),
                    );
                    sights.extend([(Shelf::Rule, change), (Shelf::Pair, mix(change, zone))]);
                    sights.extend(changed.iter().map(|rule| (Shelf::Pair, mix(change, *rule))));
                }
            }
        }
        let mut moved = smallvec::SmallVec::<[_; 8]>::new();
        for (id, _) in world.changes(since).iter().rev().take(64) {
            if moved.len() < 8
                && !moved.contains(id)
                && world.board.object(*id).exists
                && !(is_still && *id == self.survey.lead)
            {
                moved.push(*id);
            }
        }
        for object in moved.into_iter().map(|id| world.board.object(id)) {
            let place = u64::from(object.at) << 16 | object.kind.index() as u64;
            let coarse = u64::from(
                object.at / world.board.stride() / 3 * 64 + object.at % world.board.stride() / 3,
            ) << 16
                | object.kind.index() as u64;
            sights.extend([
                (Shelf::Place, place),
                (
                    Shelf::Detail,
                    match crate::tune(51, 0) {
                        0 => mix(situation, place),
                        1 => mix(situation, coarse),
                        _ => mix(zone, place),
                    },
                ),
            ]);
            if crate::tune(37, 1) > 0 {
                let others = world
                    .board
                    .at(object.at)
                    .map(|id| world.board.object(id))
                    .filter(|other| !std::ptr::eq(*other, object));
                for other in others.take(2).filter(|other| {
                    other.kind.is_word() || !world.table.possible(other.kind.noun()).is_empty()
                }) {
                    let meeting = mix(object.kind.index() as u64, other.kind.index() as u64);
                    sights.extend([
                        (Shelf::Pair, meeting),
                        (Shelf::Phrases, mix(situation, meeting)),
                    ]);
                }
            }
        }
    }
}
