//! Makes the moves of a search, and keeps count of them and of what they ran into.

use std::collections::BTreeSet;
use std::sync::Arc;

use babalint_engine::{Engine, Event, Id, Unknown, World};
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use super::rule_sets::{RuleSet, RuleSets};
use super::undo::UndoCheck;
use super::watch::Watch;
use crate::query::{Query, Target};
use crate::{Config, Progress};

/// The effort of a move after which the search asks whether to go on, in the middle of a turn.
const LONG_MOVE: usize = 2000;

/// What a move led to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MoveResult {
    /// The target of the query.
    Goal,
    /// A board to go on from. It may have been seen before.
    Changed,
    Unchanged,
    /// The end of the level, a banned step, or something that the model cannot follow.
    DeadEnd,
}

pub(crate) struct Explorer<'a> {
    pub config: Config,
    pub engine: Box<dyn Engine>,
    /// The snapshot of the level's start.
    start: Vec<u32>,
    goals: &'static [Goal],
    /// Unless this is a win, a win only ends the level.
    target: Target,
    /// What some move has reached that is not the level's goal.
    pub other_goal: Option<Goal>,
    pub rule_sets: RuleSets,
    watch: Option<Watch>,
    /// What the last move did, if moves are watched.
    pub events: Vec<Event>,
    pub simulated: u64,
    /// How many boards have been tried, and may be.
    pub states: usize,
    pub most_states: usize,
    /// A measure of the time spent that is the same on every run: about 40 ns.
    pub work: usize,
    /// The first thing that the model could not follow. The search is then not exhaustive.
    pub unknown: Option<Unknown>,
    /// Whether such a move has been met since this was last taken.
    pub may_have_missed: bool,
    /// Whether a proof must tell boards apart by their snapshots, and not by their outlines.
    pub needs_exact_boards: bool,
    undo_check: UndoCheck,
    /// Is asked after each move that takes long, and answers false to stop the search.
    pub go_on: &'a dyn Fn(Progress) -> bool,
    is_stopped: bool,
}

impl Explorer<'_> {
    pub fn new(analysis: &Analysis, query: &Query, config: Config) -> Result<Self, Unknown> {
        let (mut engine, mut start) = (babalint_engine::start(analysis, 0)?, Vec::new());
        engine.save(&mut start);
        let mut rule_sets = RuleSets::default();
        let mut watch = None;
        if query.target != Target::Win || !query.banned.is_empty() {
            watch = Some(Watch::new(query.banned, engine.world(), &mut rule_sets));
        }
        Ok(Self {
            config,
            engine,
            start,
            goals: babalint_engine::goals(analysis),
            target: query.target,
            other_goal: None,
            rule_sets,
            watch,
            events: Vec::new(),
            simulated: 0,
            states: 0,
            most_states: usize::MAX,
            work: 0,
            unknown: None,
            may_have_missed: false,
            needs_exact_boards: false,
            undo_check: UndoCheck::default(),
            go_on: &|_| true,
            is_stopped: false,
        })
    }

    /// Keeps the `events` of each move from now on.
    pub fn watch(&mut self) {
        self.watch.get_or_insert_default();
    }

    /// Once every board has been tried: whether they must be tried again, with each move checked
    /// against undo. If so, moves are checked from now on.
    pub fn start_undo_check(&mut self) -> bool {
        if !self.undo_check.is_due() {
            return false;
        }
        self.undo_check.is_running = true;
        self.needs_exact_boards = true;
        true
    }

    pub fn may_move(&self, id: Id) -> bool {
        self.watch.as_ref().is_none_or(|it| !it.bans_use(id, self.world().board.object(id).kind))
    }

    /// Whether boards with the same outline have the same future.
    pub fn is_outline_exact(&self) -> bool {
        self.engine.is_outline_exact() && self.watch.as_ref().is_none_or(|it| it.objects.is_empty())
    }

    /// The rules that watched moves have brought into force.
    pub fn formed(&mut self) -> BTreeSet<String> {
        let changes = self.watch.iter().flat_map(|it| it.changes.keys());
        changes
            .flat_map(|(from, to)| self.rule_sets.gained(self.engine.world(), *from, *to))
            .collect()
    }

    #[inline]
    pub fn world(&self) -> &World {
        self.engine.world()
    }

    /// The rules of the board as it stands.
    pub fn rules(&mut self) -> Arc<RuleSet> {
        let world = self.engine.world();
        self.rule_sets.of(world, world.table_id())
    }

    /// Whether one more board may be tried. Once not, no strategy's word counts for a proof.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.states < self.most_states && !self.is_stopped
    }

    #[inline]
    pub fn count_board(&mut self) {
        self.states += usize::from(self.has_room());
    }

    pub fn restart(&mut self) {
        self.engine.load(&self.start);
    }

    /// Makes a move, and leaves it to the caller to undo.
    pub fn try_move(&mut self, key: Move) -> MoveResult {
        if self.is_stopped {
            return MoveResult::DeadEnd;
        }
        if self.undo_check.is_running
            && self.unknown.is_none()
            && self.undo_check.changes_move(&mut *self.engine, key, &mut self.work)
        {
            self.note_unknown(Unknown::Undo);
        }
        let (before, table) = (self.world().checkpoint(), self.world().table_id());
        self.simulated += 1;
        self.events.clear();
        let note: &mut dyn FnMut(Event) = &mut |event| self.events.push(event);
        let report = match self.engine.step(key, self.watch.is_some().then_some(note)) {
            Ok(report) => report,
            Err(why) => {
                self.note_unknown(why);
                self.work += 100;
                self.ask_to_go_on();
                return MoveResult::DeadEnd;
            }
        };
        self.work += report.effort;
        if report.effort > LONG_MOVE {
            self.ask_to_go_on();
        }
        match report.ending {
            None => self.undo_check.note(self.engine.world(), before, report.has_order_mattered),
            Some(_) => self.undo_check.note_order(report.has_order_mattered),
        }
        if report.has_drawn {
            self.note_unknown(Unknown::Chance);
        }
        if report.has_looked_at_map {
            self.note_unknown(Unknown::Map);
        }
        if let Some(watch) = &mut self.watch
            && watch.bans(&self.events, table, self.engine.world(), &mut self.rule_sets)
        {
            return MoveResult::DeadEnd;
        }
        if report.reached(self.goals).is_some() {
            return if self.target == Target::Win { MoveResult::Goal } else { MoveResult::DeadEnd };
        }
        if report.ending.is_some() || report.took_bonus {
            self.other_goal = self.other_goal.or(report.reached(&Goal::ALL));
        }
        match report.ending {
            None if self.world().has_changed(before) => MoveResult::Changed,
            None => MoveResult::Unchanged,
            _ => MoveResult::DeadEnd,
        }
    }

    fn ask_to_go_on(&mut self) {
        let progress = Progress { states: self.states, simulated: self.simulated, best: None };
        self.is_stopped = !(self.go_on)(progress);
    }

    /// Makes moves until the level ends. Gives what the last led to, and how many were made.
    pub fn play(&mut self, moves: &[Move]) -> (MoveResult, usize) {
        for (made, key) in (1..).zip(moves) {
            if let result @ (MoveResult::Goal | MoveResult::DeadEnd) = self.try_move(*key) {
                return (result, made);
            }
        }
        (MoveResult::Changed, moves.len())
    }

    pub fn note_unknown(&mut self, why: Unknown) {
        self.unknown.get_or_insert(why);
        self.may_have_missed = true;
    }
}
