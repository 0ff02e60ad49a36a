//! Plays macro actions from one board of the archive.

use babalint_engine::{Checkpoint, Noun, World};
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use super::GoExplore;
use super::macro_actions::Scene;
use super::plain_step::PlainStep;
use crate::random::mix;
use crate::space::aim::Aim;
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::store::Edge;

/// For a player to come back.
const LONGEST_WAIT: usize = 24;
/// Among how many steps of a plan a sentence is looked for, whose forming may break the next rule.
const STEPS_AHEAD: usize = 4;

/// How a macro action ended.
pub(super) enum Played {
    /// On a board to go on from.
    Board,
    Goal,
    DeadEnd,
}

impl GoExplore {
    /// Tries macro actions for as long as they show something new. Gives the moves if they reach the
    /// target.
    pub(super) fn roll_out(&mut self, explorer: &mut Explorer) -> Option<Vec<Move>> {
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
            let context = mix(self.situation.into(), explorer.stage().pack().into());
            let own_aim = self.aim_of_estimate(explorer, context);
            let aim = own_aim.as_ref().unwrap_or_else(|| self.aim_of_query(explorer));
            let scene = Scene { aim, context, is_still: self.is_still(explorer.world()) };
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

    /// The next sentence of the plan that the board's estimate found, unless that keeps failing.
    fn aim_of_estimate(&mut self, explorer: &Explorer, context: u64) -> Option<Aim> {
        /// Estimates that are so close are taken to come from much the same board.
        const CLOSE: u8 = 8;
        let words = self.base.estimate.next_sentence?;
        if !matches!(explorer.aim(), Aim::Win) || !self.trail.is_empty() {
            return None;
        }
        let context = mix(context, (self.base.estimate.cost / CLOSE).into());
        let purpose = words.iter().fold(context, |hash, word| mix(hash, word.index() as u64));
        if !self.actions.agenda.is_empty()
            || !self.actions.tries.is_due(purpose, self.config.own_plan_tries)
        {
            return None;
        }
        Some(Aim::Form(words.map(Some).to_vec()))
    }

    fn aim_of_query<'a>(&mut self, explorer: &'a Explorer) -> &'a Aim {
        // The plan's next step comes first, but a required one may have to be taken before it.
        let aim = explorer.any_aim(if self.lead.is_multiple_of(2) { 0 } else { self.lead / 2 });
        // A rule is often broken by making the next from its words, and X IS YOU can be in no other way.
        if matches!(aim, Aim::Break(_)) && self.actions.happens(self.config.later_sentence_eighths)
        {
            let mut ahead = explorer.aims_left().take(STEPS_AHEAD);
            return ahead.find(|it| matches!(it, Aim::Form(_))).unwrap_or(aim);
        }
        aim
    }

    /// Makes the moves of the chosen macro action, until one is blocked. One that loses is taken back.
    pub(super) fn play_action(&mut self, explorer: &mut Explorer, before: Checkpoint) -> Played {
        let had_player = explorer.engine.has(Behaviour::PLAYER);
        let (mut made, mut dodges) = (0, self.config.dodges);
        while let Some(&key) = self.actions.moves.get(made) {
            made += 1;
            if self.trail.len() >= Edge::MOST || self.length() + 1 >= explorer.to_beat {
                return Played::DeadEnd;
            }
            let (mark, steps) = (explorer.checkpoint(), self.trail.len());
            let (table, stage) = (explorer.world().table_id(), explorer.stage());
            let step = PlainStep::of(key, explorer.world(), &self.survey);
            let mut result = self.press(explorer, key);
            let has_died = result == MoveResult::Changed
                && had_player
                && !explorer.engine.has(Behaviour::PLAYER);
            if let Some(step) = step.filter(|_| self.config.learns_pitfalls) {
                step.report(has_died, explorer.world(), &mut self.survey);
            }
            if has_died {
                result = self.await_player(explorer);
            }
            match result {
                MoveResult::Goal => return Played::Goal,
                MoveResult::DeadEnd if !self.config.takes_back_losses => return Played::DeadEnd,
                MoveResult::DeadEnd => {
                    explorer.undo(mark);
                    self.trail.truncate(steps);
                    // What made a safe step lose may be passing by, so it is tried again after a wait.
                    let may_dodge = dodges > 0 && step.is_some_and(|it| it.looks_safe);
                    if !may_dodge || !has_movers(explorer.world()) {
                        self.actions.agenda.clear();
                        break;
                    }
                    dodges -= 1;
                    made -= 1;
                    self.actions.moves.insert(made, Move::Wait);
                    continue;
                }
                MoveResult::Changed if !has_died => {}
                MoveResult::Changed | MoveResult::Unchanged => break,
            }
            // A rule that is made in passing may be the one that is needed.
            let is_new = (explorer.world().table_id(), explorer.stage()) != (table, stage);
            if is_new && made < self.actions.moves.len() {
                self.look(explorer, before);
                if self.survey.players.is_empty() {
                    break;
                }
            }
        }
        Played::Board
    }

    /// Lets some turns pass on a board with no player, since something that moves may bring one back.
    /// Under rules where that keeps failing, it is seldom tried.
    fn await_player(&mut self, explorer: &mut Explorer) -> MoveResult {
        let purpose = mix(explorer.world().table_id().into(), 0);
        if !may_act_alone(explorer.world())
            || !self.actions.tries.is_due(purpose, self.config.waiting_tries)
        {
            return MoveResult::DeadEnd;
        }
        for _ in 0..LONGEST_WAIT.min(Edge::MOST - self.trail.len()) {
            // IDLE tells a wait from a key that nothing answers to.
            let key = if self.actions.happens(2) { Move::Right } else { Move::Wait };
            match self.press(explorer, key) {
                MoveResult::Goal => return MoveResult::Goal,
                MoveResult::Unchanged | MoveResult::DeadEnd => break,
                MoveResult::Changed if explorer.engine.has(Behaviour::PLAYER) => {
                    self.actions.tries.forget(purpose);
                    return MoveResult::Changed;
                }
                MoveResult::Changed => {}
            }
        }
        MoveResult::DeadEnd
    }

    pub(super) fn press(&mut self, explorer: &mut Explorer, key: Move) -> MoveResult {
        let result = explorer.try_move(key);
        if result != MoveResult::Unchanged {
            self.trail.push(Edge::of(key));
        }
        result
    }

    pub(super) fn has_future(&self, world: &World) -> bool {
        !self.survey.players.is_empty() || may_act_alone(world)
    }
}

/// Whether something may move or appear though the player waits.
pub(super) fn has_movers(world: &World) -> bool {
    world.has_object_that_may(Behaviour::RESTLESS | Behaviour::SHIFT | Behaviour::MAKE)
}

/// Whether anything may happen on a board on which no object is YOU.
fn may_act_alone(world: &World) -> bool {
    let acts = Behaviour::PLAYER | Behaviour::RESTLESS | Behaviour::CONVERT | Behaviour::SHIFT;
    world.has_object_that_may(acts)
        || world.table.possible(Noun::EMPTY).intersects(acts)
        || world.table.possible(Noun::LEVEL).intersects(acts)
}
