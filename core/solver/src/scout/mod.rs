//! A search for levels too big to be searched through. It goes back to a board that showed something
//! new, runs a few errands from there, and keeps whatever is new again.
//!
//! It proves nothing, and never runs out of things to try.

mod archive;
mod errand;
mod pushes;
mod sentence;
mod sights;
#[cfg(test)]
mod tests;
mod tries;

use std::sync::Arc;

use babalint_engine::{Checkpoint, Noun, World};
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use self::archive::{Archive, Find, Shelf};
use self::errand::Errands;
use self::sights::View;
use crate::estimate::Estimator;
use crate::explorer::{Advance, Explorer, Landing};
use crate::rule_sets::RuleSet;
use crate::store::{Edge, ROOT, Store};
use crate::survey::Survey;
use crate::walk::Walk;

/// The scout looks at each board of a hint before the budget is next asked.
const LONGEST_HINT: usize = 2000;
/// A trip ends after so many errands that show nothing new, or after so many in all.
const PATIENCE: usize = 3;
const LONGEST_TRIP: usize = 20;

pub(crate) struct Scout {
    store: Store,
    archive: Archive,
    errands: Errands,
    survey: Survey,
    walk: Walk,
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
            errands: Errands::new(world, seed),
            survey: Survey::new(&world.board),
            walk: Walk::default(),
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

    const START: Find = Find { node: ROOT, depth: 0, damage: 0, cost: 0, rules: 0, situation: 0 };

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
            self.look(explorer, before, 0, 0);
        }
    }

    /// Makes one trip.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Advance {
        let random = self.errands.random();
        let base =
            self.archive.take(random).filter(|_| random.below(50) != 0).unwrap_or(Self::START);
        let lead = self.set_out(explorer, base);
        explorer.count_board();
        let (mut patience, mut depth, mut errands) = (PATIENCE, base.depth, 0);
        let found = 'trip: loop {
            if patience == 0 || errands == LONGEST_TRIP {
                break None;
            }
            errands += 1;
            (patience, depth) = (patience - 1, depth.saturating_add(1));
            self.choose_errand(explorer);
            let (before, mut table) = (explorer.world().checkpoint(), explorer.world().table_id());
            let had_player = !self.survey.players.is_empty();
            for at in self.skip_walk(explorer)..self.errands.moves.len() {
                if self.trail.len() >= Edge::MOST {
                    break 'trip None;
                }
                match self.press(explorer, self.errands.moves[at]) {
                    Landing::Won => break 'trip Some(self.moves()),
                    Landing::Nothing => break 'trip None,
                    Landing::Same => break,
                    Landing::Board => {}
                }
                if had_player && !explorer.world().has_object_that_may(Behaviour::PLAYER) {
                    break;
                }
                // A rule that is made in passing may be the one that is needed.
                if std::mem::replace(&mut table, explorer.world().table_id()) != table
                    && at + 1 < self.errands.moves.len()
                {
                    self.look(explorer, before, lead, depth);
                    if self.survey.players.is_empty() {
                        break;
                    }
                }
            }
            if self.look(explorer, before, lead, depth) {
                patience = PATIENCE;
            } else if !self.errands.agenda.is_empty() {
                patience = patience.max(1);
            }
            if !self.has_future(explorer.world()) {
                break None;
            }
        };
        explorer.work += self.estimator.take_work()
            + std::mem::take(&mut self.survey.work)
            + self.errands.take_work();
        found.map_or(Advance::Going, Advance::Found)
    }

    /// Goes to a board that was kept, and picks one of its players to lead.
    fn set_out(&mut self, explorer: &mut Explorer, base: Find) -> usize {
        self.store.load(&mut *explorer.engine, base.node);
        self.base = base;
        self.trail.clear();
        self.errands.agenda.clear();
        let lead = self.errands.random().below(1 << 16);
        self.survey.look(&*explorer.engine, lead);
        let rules = explorer.rules();
        self.situation = self.view(explorer.world(), &rules).situation().0;
        explorer.work += 10 + explorer.world().board.touched().len();
        lead
    }

    fn choose_errand(&mut self, explorer: &mut Explorer) {
        if self.survey.players.is_empty() {
            self.errands.agenda.clear();
            self.errands.moves.clear();
            self.errands.fidget();
        } else {
            let is_still = self.is_still(explorer.world());
            self.errands.choose(explorer.world(), &self.survey, self.situation, is_still);
        }
        if explorer.engine.keys().len() > Move::FIRST.len() && self.errands.random().below(2) == 0 {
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
        let can_be_pulled = |it: Noun| {
            !world.table.certain(it).contains(Behaviour::STILL)
                && !world.board.members(it).is_empty()
        };
        !world.has_object_that_may(Behaviour::RESTLESS | Behaviour::SHIFT | Behaviour::MAKE)
            && !world.table.nouns_that_may(Behaviour::PULL).any(can_be_pulled)
            && !world.table.is_watched(noun)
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

    /// Jumps over the steps at the errand's start that only walk, and gives their number.
    fn skip_walk(&mut self, explorer: &mut Explorer) -> usize {
        let moves = &self.errands.moves;
        if self.survey.players.len() != 1 || self.trail.len() + moves.len() > Edge::MOST {
            return 0;
        }
        let steps = self.walk.skip(explorer, moves);
        self.trail.extend(moves[..steps].iter().copied().map(Edge::step));
        steps
    }

    fn press(&mut self, explorer: &mut Explorer, key: Move) -> Landing {
        let landing = explorer.try_move(key);
        self.trail.extend((landing != Landing::Same).then_some(Edge::step(key)));
        landing
    }

    fn moves(&self) -> Vec<Move> {
        self.store.path(self.base.node).iter().chain(&self.trail).map(|edge| edge.key).collect()
    }

    /// Keeps the board if it is the best to show anything, and says whether it is.
    fn look(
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
        let rules = explorer.rules();
        let mut sights = std::mem::take(&mut self.sights);
        let (situation, damage) =
            self.view(explorer.world(), &rules).list_sights(since, &mut sights);
        (self.situation, self.sights) = (situation, sights);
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
        self.base = Find {
            node,
            depth,
            damage,
            rules: rules.hash as u16,
            situation: situation as u16,
            cost: self.estimator.estimate(explorer.world()),
        };
        self.trail.clear();
        self.sights.iter().for_each(|(shelf, sight)| self.archive.put(*shelf, *sight, self.base));
        true
    }

    fn view<'a>(&'a self, world: &'a World, rules: &'a RuleSet) -> View<'a> {
        let (survey, first_rules, estimator) = (&self.survey, &*self.first_rules, &self.estimator);
        View { world, rules, survey, first_rules, estimator, is_still: self.is_still(world) }
    }
}
