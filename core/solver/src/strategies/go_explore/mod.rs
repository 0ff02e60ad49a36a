//! Go-Explore, for levels too big to be searched through. It goes back to a board of its archive, tries
//! a few macro actions from there, and archives each board that is the best to show some feature.
//!
//! It proves nothing, and never runs out of things to try.

mod archive;
mod features;
mod macro_actions;
mod pushes;
mod sentence;
#[cfg(test)]
mod tests;
mod tries;

use std::sync::Arc;

use babalint_engine::{Checkpoint, Noun, World};
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use self::archive::{Archives, Entry};
use self::features::{Feature, View};
use self::macro_actions::{MacroActions, Scene};
use super::{Advance, Entrant, SLICE, Strategy};
use crate::Config;
use crate::evaluators::Heuristic;
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::rule_sets::RuleSet;
use crate::space::store::{Edge, ROOT, Store};
use crate::space::survey::Survey;
use crate::space::walk::Walk;

pub(super) static ENTRANT: Entrant = Entrant {
    finds: |_, config| config.go_explore,
    is_random: true,
    debt: |work, _, _| work + SLICE,
    shortening_share: |config| config.go_explore_share,
    start: |explorer, hint| Box::new(GoExplore::new(explorer, hint)),
};

/// The known moves draw a search to their own way, so another looks without them.
pub(super) static AFRESH: Entrant = Entrant {
    finds: |query, config| config.go_explore && !query.hint.is_empty(),
    debt: |work, _, config| (work + SLICE) * config.afresh_toll,
    shortening_share: |config| config.afresh_share,
    start: |explorer, _| Box::new(GoExplore::new(explorer, &[])),
    ..ENTRANT
};

/// Each board of a hint is looked at before the budget is next asked.
const LONGEST_HINT: usize = 2000;

/// How a macro action ended.
enum Played {
    /// On a board to go on from.
    Board,
    Goal,
    DeadEnd,
}

struct GoExplore {
    config: Config,
    store: Store,
    archives: Archives,
    actions: MacroActions,
    survey: Survey,
    walk: Walk,
    heuristic: Heuristic,
    first_rules: Arc<RuleSet>,
    /// How many objects of each noun there are at the start.
    first_counts: Vec<usize>,
    /// The last board that was archived in this rollout, and the moves since.
    base: Entry,
    trail: Vec<Edge>,
    /// The place in the list of players of the one that leads this rollout.
    lead: usize,
    /// How many macro actions have led to the board.
    depth: u16,
    situation: u64,
    features: Vec<Feature>,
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
        let mut search = Self {
            config,
            store,
            archives: Archives::new(config),
            actions: MacroActions::new(world, config),
            survey: Survey::new(&world.board),
            walk: Walk::default(),
            heuristic: Heuristic::new(explorer),
            first_rules,
            first_counts: world.kinds.nouns().map(|it| world.board.members(it).len()).collect(),
            base: Entry::START,
            trail: Vec::new(),
            lead: 0,
            depth: 0,
            situation: 0,
            features: Vec::new(),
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
        self.trail.clear();
        self.actions.agenda.clear();
        self.lead = self.actions.random().below(1 << 16);
        self.survey.look(&*explorer.engine, self.lead);
        let rules = explorer.rules();
        self.situation = self.view(explorer.world(), &rules).situation();
        explorer.work += 10 + explorer.world().board.touched().len();
    }

    /// Tries macro actions for as long as they show something new. Gives the moves if they reach the
    /// target.
    fn roll_out(&mut self, explorer: &mut Explorer) -> Option<Vec<Move>> {
        let mut patience = self.config.patience;
        for _ in 0..self.config.longest_rollout {
            patience -= 1;
            self.depth = self.depth.saturating_add(1);
            self.choose_action(explorer);
            let before = explorer.world().checkpoint();
            match self.play_action(explorer, before) {
                Played::Board => {}
                Played::Goal => return Some(self.moves()),
                Played::DeadEnd => return None,
            }
            if self.look(explorer, before) {
                patience = self.config.patience;
            } else if !self.actions.agenda.is_empty() {
                patience = patience.max(1);
            }
            if patience == 0 || !self.has_future(explorer.world()) {
                return None;
            }
        }
        None
    }

    fn choose_action(&mut self, explorer: &mut Explorer) {
        if self.survey.players.is_empty() {
            self.actions.agenda.clear();
            self.actions.choose_random_walk();
        } else {
            let is_still = self.is_still(explorer.world());
            let context = self.situation ^ u64::from(explorer.stage().pack());
            // The plan's next step comes first, but a required one may have to be taken before it.
            let aim = explorer.any_aim(if self.lead.is_multiple_of(2) { 0 } else { self.lead / 2 });
            let scene = Scene { aim, context, is_still };
            self.actions.choose(explorer.world(), &self.survey, scene);
        }
        let has_second_player = explorer.engine.keys().len() > Move::FIRST.len();
        if has_second_player && self.actions.random().below(2) == 0 {
            self.actions.choose_random_walk();
            for key in &mut self.actions.moves {
                if let Some(second) = Move::ALL.get(*key as usize + Move::FIRST.len()) {
                    *key = *second;
                }
            }
        }
    }

    /// Makes the moves of the chosen macro action, until one is blocked or the player is gone.
    fn play_action(&mut self, explorer: &mut Explorer, before: Checkpoint) -> Played {
        let had_player = !self.survey.players.is_empty();
        let count = self.actions.moves.len();
        for at in self.jump_walk(explorer)..count {
            if self.trail.len() >= Edge::MOST || self.length() + 1 >= explorer.to_beat {
                return Played::DeadEnd;
            }
            let (table, stage) = (explorer.world().table_id(), explorer.stage());
            match self.press(explorer, self.actions.moves[at]) {
                MoveResult::Goal => return Played::Goal,
                MoveResult::DeadEnd => return Played::DeadEnd,
                MoveResult::Unchanged => break,
                MoveResult::Changed => {}
            }
            if had_player && !explorer.world().has_object_that_may(Behaviour::PLAYER) {
                break;
            }
            // A rule that is made in passing may be the one that is needed.
            if (explorer.world().table_id(), explorer.stage()) != (table, stage) && at + 1 < count {
                self.look(explorer, before);
                if self.survey.players.is_empty() {
                    break;
                }
            }
        }
        Played::Board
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
            || world.table.possible(Noun::EMPTY).intersects(acts)
            || world.table.possible(Noun::LEVEL).intersects(acts)
    }

    /// Jumps over the steps at the macro action's start that only walk, and gives their number.
    fn jump_walk(&mut self, explorer: &mut Explorer) -> usize {
        let moves = &self.actions.moves;
        let has_room = self.trail.len() + moves.len() <= Edge::MOST;
        if !self.config.jump_walks || self.survey.players.len() != 1 || !has_room {
            return 0;
        }
        let steps = self.walk.skip(explorer, moves);
        self.trail.extend(moves[..steps].iter().copied().map(Edge::of));
        steps
    }

    fn press(&mut self, explorer: &mut Explorer, key: Move) -> MoveResult {
        let result = explorer.try_move(key);
        if result != MoveResult::Unchanged {
            self.trail.push(Edge::of(key));
        }
        result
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
        let rules = explorer.rules();
        let mut features = std::mem::take(&mut self.features);
        let view = self.view(explorer.world(), &rules);
        let off_plan = explorer.count_off_plan(&self.first_rules, &rules);
        let (damage, behaviours) = (view.damage(off_plan), view.behaviours());
        self.situation = view.list_features(since, &mut features);
        self.features = features;
        let words = explorer.world().board.members(Noun::TEXT).len();
        explorer.work += 4 + 2 * self.features.len() + words / 2;

        let length = self.length() as u32;
        let rank = match explorer.to_beat {
            usize::MAX => u32::from(damage) << u16::BITS | u32::from(self.depth),
            _ => length + u32::from(damage),
        };
        let archive = self.archives.of(explorer.stage());
        self.features.retain(|feature| archive.wants(*feature, rank));
        if self.features.is_empty() {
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
            behaviours: behaviours as u16,
            situation: self.situation as u16,
            cost: self.heuristic.estimate(explorer.world(), explorer.aim()),
        };
        self.trail.clear();
        for feature in &self.features {
            archive.put(*feature, self.base);
        }
        true
    }

    fn view<'a>(&'a self, world: &'a World, rules: &'a RuleSet) -> View<'a> {
        View {
            config: &self.config,
            world,
            rules,
            survey: &self.survey,
            first_rules: &self.first_rules,
            first_counts: &self.first_counts,
            is_still: self.is_still(world),
        }
    }
}

impl Strategy for GoExplore {
    /// Makes one rollout.
    fn advance(&mut self, explorer: &mut Explorer, _until: usize) -> Advance {
        if !self.to_follow.is_empty() {
            let moves = std::mem::take(&mut self.to_follow);
            self.follow(explorer, &moves);
        }
        let random = self.actions.random();
        let base = match self.archives.take(random, explorer.to_beat) {
            Some(entry) if random.below(self.config.restart_one_in) != 0 => entry,
            _ => Entry::START,
        };
        self.go_to(explorer, base);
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
        self.store.bytes() + self.archives.bytes() + self.actions.bytes() + self.heuristic.bytes()
    }
}
