//! Go-Explore, for levels too big to be searched through. It goes back to a board of its archive, tries
//! a few macro actions from there, and archives each board that is the best to show some feature.
//!
//! It proves nothing, and never runs out of things to try.

mod archive;
mod areas;
mod control;
mod entry;
mod features;
mod macro_actions;
mod plain_step;
mod pushes;
mod rarity;
mod rollout;
mod sentence;
mod situations;
#[cfg(test)]
mod tests;
mod tries;
mod worth;

use std::sync::Arc;

use babalint_engine::{Checkpoint, Noun, World};
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use self::archive::Archives;
use self::areas::Areas;
use self::entry::Entry;
use self::features::{Features, View};
use self::macro_actions::MacroActions;
use super::{Advance, Entrant, SLICE, Strategy};
use crate::Config;
use crate::evaluators::Heuristic;
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::rule_sets::RuleSet;
use crate::space::store::{Edge, ROOT, Store};
use crate::space::survey::Survey;

pub(super) static ENTRANT: Entrant = Entrant {
    finds: |_, config| config.go_explore,
    is_random: true,
    debt: |work, _| work + SLICE,
    shortening_share: |config| config.go_explore_share,
    start: |explorer, hint| Box::new(GoExplore::new(explorer, hint)),
};

/// The known moves draw a search to their own way, so another looks without them.
pub(super) static AFRESH: Entrant = Entrant {
    finds: |query, config| config.go_explore && !query.hint.is_empty(),
    debt: |work, config| (work + SLICE) * config.afresh_toll,
    shortening_share: |config| config.afresh_share,
    start: |explorer, _| Box::new(GoExplore::new(explorer, &[])),
    ..ENTRANT
};

/// Each board of a hint is looked at before the budget is next asked.
const LONGEST_HINT: usize = 2000;

struct GoExplore {
    config: Config,
    store: Store,
    archives: Archives,
    actions: MacroActions,
    survey: Survey,
    heuristic: Heuristic,
    first_rules: Arc<RuleSet>,
    /// How many objects of each noun there are at the start.
    first_counts: Vec<usize>,
    areas: Areas,
    /// The last board that was archived in this rollout, and the moves since.
    base: Entry,
    trail: Vec<Edge>,
    /// The place in the list of players of the one that leads this rollout.
    lead: usize,
    /// How many macro actions have led to the board.
    depth: u16,
    /// The hash of the board's situation, as an entry has it.
    situation: u16,
    features: Features,
    has_hint: bool,
    /// Shorter moves than it has known, whose boards it has yet to look at.
    to_follow: Vec<Move>,
}

impl GoExplore {
    fn new(explorer: &mut Explorer, hint: &[Move]) -> Self {
        explorer.restart();
        let first_rules = explorer.rules();
        let store = Store::new(explorer, false);
        let (world, config) = (explorer.world(), explorer.config);
        let mut survey = Survey::new(&world.board);
        survey.look(&*explorer.engine, 0);
        let mut search = Self {
            config,
            store,
            archives: Archives::default(),
            actions: MacroActions::new(world, config),
            heuristic: Heuristic::new(explorer),
            first_rules,
            first_counts: world.kinds.nouns().map(|it| world.board.members(it).len()).collect(),
            areas: Areas::new(&world.board, &survey),
            survey,
            base: Entry::START,
            trail: Vec::new(),
            lead: 0,
            depth: 0,
            situation: 0,
            features: Features::default(),
            has_hint: !hint.is_empty(),
            to_follow: Vec::new(),
        };
        search.follow(explorer, hint);
        search
    }

    /// Archives the start, and what is new along some moves from there, such as the author's own.
    fn follow(&mut self, explorer: &mut Explorer, moves: &[Move]) {
        self.go_to(explorer, Entry::START);
        self.lead = 0;
        self.look(explorer, explorer.world().checkpoint());
        for key in moves.iter().take(LONGEST_HINT) {
            if self.trail.len() == Edge::MOST {
                break;
            }
            let before = explorer.world().checkpoint();
            if let MoveResult::Goal | MoveResult::DeadEnd = self.press(explorer, *key) {
                break;
            }
            self.look(explorer, before);
        }
    }

    /// Returns to an archived board, and picks one of its players to lead.
    fn go_to(&mut self, explorer: &mut Explorer, base: Entry) {
        self.store.load(explorer, base.node);
        self.base = base;
        self.depth = base.depth;
        self.situation = base.situation;
        self.trail.clear();
        self.actions.agenda.clear();
        self.lead = self.actions.random().below(1 << 16);
        self.survey.look(&*explorer.engine, self.lead);
        explorer.work += 10 + explorer.world().board.touched().len();
    }

    /// Whether it looks as though a walk changes nothing but where the one player is.
    fn is_still(&self, world: &World) -> bool {
        let [lead] = self.survey.players[..] else { return false };
        let noun = world.board.object(lead).kind.noun();
        let can_be_pulled = |it: Noun| {
            !world.table.certain(it).contains(Behaviour::STILL)
                && !world.board.members(it).is_empty()
        };
        !rollout::has_movers(world)
            && !world.table.nouns_that_may(Behaviour::PULL).any(can_be_pulled)
            && !world.table.is_watched(noun)
            && world.table.possible(noun) == world.table.certain(noun)
    }

    /// How many moves have led to the board.
    fn length(&self) -> usize {
        self.base.length as usize + self.trail.len()
    }

    fn moves(&self) -> Vec<Move> {
        self.store.path(self.base.node).iter().chain(&self.trail).map(|edge| edge.key).collect()
    }

    /// Archives the board if it is the best to show some feature, and says whether it is.
    fn look(&mut self, explorer: &mut Explorer, since: Checkpoint) -> bool {
        explorer.count_board();
        self.survey.look(&*explorer.engine, self.lead);
        if !self.has_future(explorer.world()) {
            return false;
        }
        let damage = self.list_features(explorer, since);
        let length = self.length() as u32;
        let rank = match explorer.to_beat {
            usize::MAX => u32::from(damage) << u16::BITS | u32::from(self.depth),
            _ => length + u32::from(damage),
        };
        let archive = self.archives.of(explorer.stage());
        if !archive.see(&self.features, rank, &self.config) {
            return false;
        }
        let node = match length {
            0 => Some(ROOT),
            _ => self.store.add(explorer, self.base.node, &self.trail),
        };
        let Some(node) = node else { return false };
        self.heuristic.visit(explorer.world());
        self.base = Entry {
            node,
            depth: self.depth,
            length,
            rank,
            damage,
            estimate: self.heuristic.estimate(explorer.world(), explorer.aim()),
            behaviours: self.features.behaviours as u16,
            situation: self.situation,
        };
        self.trail.clear();
        archive.put(self.base, &self.config);
        true
    }

    /// Gives the board's damage.
    fn list_features(&mut self, explorer: &mut Explorer, since: Checkpoint) -> u16 {
        let rules = explorer.rules();
        let view = View {
            config: &self.config,
            world: explorer.world(),
            rules: &rules,
            survey: &self.survey,
            first_rules: &self.first_rules,
            first_counts: &self.first_counts,
            areas: &self.areas,
            is_still: self.is_still(explorer.world()),
        };
        view.list_features(since, &mut self.features);
        let damage = view.damage(explorer.count_off_plan(&self.first_rules, &rules));
        self.situation = self.features.situation as u16;
        explorer.work += 10 + 2 * self.features.facts.len() + 4 * self.features.places.len();
        explorer.work += explorer.world().board.touched().len() / 4;
        damage
    }
}

impl Strategy for GoExplore {
    /// Makes one rollout.
    fn advance(&mut self, explorer: &mut Explorer, _until: usize) -> Advance {
        if !self.to_follow.is_empty() {
            let moves = std::mem::take(&mut self.to_follow);
            self.follow(explorer, &moves);
        }
        let base = self.archives.take(self.actions.random(), explorer.to_beat, &self.config);
        self.go_to(explorer, base.unwrap_or(Entry::START));
        explorer.count_board();
        let found = self.roll_out(explorer);
        explorer.work += self.heuristic.take_work();
        explorer.work += std::mem::take(&mut self.survey.work);
        explorer.work += self.actions.take_work();
        found.map_or(Advance::Going, Advance::Found)
    }

    fn goes_on_with(&mut self, _explorer: &mut Explorer, best: &[Move]) -> bool {
        if self.has_hint {
            self.to_follow = best.to_vec();
        }
        true
    }

    fn store(&self) -> &Store {
        &self.store
    }

    fn bytes(&self) -> usize {
        let guides = self.actions.bytes() + self.heuristic.bytes() + self.survey.pitfalls.bytes();
        self.store.bytes() + self.archives.bytes() + guides
    }
}
