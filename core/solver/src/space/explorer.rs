//! Makes the moves of a search, and keeps count of them and of what they ran into.

use std::sync::Arc;

use babalint_engine::{Checkpoint, Engine, Event, Id, MoveReport, TableId, Unknown, World};
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use super::aim::Aim;
use super::dead_ends::{DeadEnds, borders};
use super::rule_sets::{RuleNumber, RuleSet, RuleSets};
use super::subgoals::{Stage, Subgoals};
use super::undo::UndoCheck;
use super::watch::{Judgement, Watch};
use crate::budget::Observer;
use crate::query::{Formed, Query, Target};
use crate::random::mix;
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

/// A state that the search can go back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub world: Checkpoint,
    stage: Stage,
}

/// What the target is, without what it is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sought {
    Win,
    Plan,
    Other,
}

pub(crate) struct Explorer<'a> {
    pub config: Config,
    pub engine: Box<dyn Engine>,
    /// The snapshot of the search's start.
    start: Vec<u32>,
    goals: &'static [Goal],
    /// Unless this is a win, a win only ends the level.
    sought: Sought,
    subgoals: Subgoals,
    stage: Stage,
    /// Whether a win that skips a subgoal counts as the target for now, and whether one has been met.
    pub takes_skipping_win: bool,
    pub has_seen_skipping_win: bool,
    /// Whether the query's first moves have ended the level.
    pub is_over: bool,
    /// Only fewer moves than these are of any use.
    pub to_beat: usize,
    /// Whether the search is to tell if another goal than the level's can be reached.
    seeks_other_goal: bool,
    aim: Aim,
    /// The rule that the last move formed, if that was the target.
    found_rule: Option<RuleNumber>,
    /// Nothing until [`Self::analyse`].
    pub dead_ends: Option<DeadEnds>,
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
    pub observer: Option<Observer<'a>>,
    is_stopped: bool,
}

impl Explorer<'_> {
    pub fn new(analysis: &Analysis, query: &Query, config: Config) -> Result<Self, Unknown> {
        let engine = babalint_engine::start(analysis, 0)?;
        let mut rule_sets = RuleSets::default();
        let subgoals = Subgoals::new(query, engine.world(), &mut rule_sets);
        let mut watch = None;
        if query.target != Target::Win || !query.banned.is_empty() || subgoals.count() > 0 {
            watch = Some(Watch::new(query, engine.world(), &mut rule_sets));
        }
        let aim = match query.target {
            Target::Rule(pattern) => Aim::to_form(pattern, engine.world()),
            Target::Win | Target::Plan | Target::Nothing => Aim::Win,
        };
        let sought = match query.target {
            Target::Win => Sought::Win,
            Target::Plan => Sought::Plan,
            Target::Rule(_) | Target::Nothing => Sought::Other,
        };
        let mut explorer = Self {
            config,
            engine,
            start: Vec::new(),
            goals: babalint_engine::goals(analysis),
            sought,
            subgoals,
            stage: Stage::default(),
            takes_skipping_win: false,
            has_seen_skipping_win: false,
            is_over: false,
            to_beat: usize::MAX,
            seeks_other_goal: watch.is_none(),
            aim,
            found_rule: None,
            dead_ends: None,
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
            observer: None,
            is_stopped: false,
        };
        explorer.is_over = explorer.play_for_good(query.start).0 != MoveResult::Changed;
        if !explorer.is_over {
            let mut start = Vec::new();
            explorer.save(&mut start);
            explorer.start = start;
        }
        Ok(explorer)
    }

    /// Works out what can never happen. The board must be as the search starts.
    pub fn analyse(&mut self, analysis: &Analysis, query: &Query) {
        let dead_ends = DeadEnds::new(analysis, self.world(), query, self.goals);
        self.work += dead_ends.work;
        self.dead_ends = Some(dead_ends);
    }

    /// Whether the target is proved out of reach from the board as it stands. The answer is no while
    /// the analysis has had its share of the work.
    pub fn is_dead_end(&mut self) -> bool {
        let Some(dead_ends) = &mut self.dead_ends else { return false };
        let before = dead_ends.work;
        if (before + dead_ends.usual_effort) * 100 >= self.work * self.config.dead_end_percent {
            return false;
        }
        let wants_any = self.seeks_other_goal && self.other_goal.is_none();
        let goals = if wants_any { &Goal::ALL } else { self.goals };
        let open: Vec<_> = self.subgoals.left(self.stage).map(|it| &it.step).collect();
        // The way to the furthest step is wanted even if the one after it cannot be taken.
        let open = if self.sought == Sought::Plan { &open[..open.len().min(1)] } else { &open };
        let is_dead = dead_ends.is_dead(self.engine.world(), goals, self.stage, open);
        self.work += dead_ends.work - before;
        is_dead
    }

    /// For each cell, whether something is known to stand in the way there for ever.
    pub fn blocked_cells(&self) -> Vec<bool> {
        match &self.dead_ends {
            Some(dead_ends) => dead_ends.is_blocked.clone(),
            None => borders(&self.world().board),
        }
    }

    /// The first subgoal that is open, or else the target.
    pub fn aim(&self) -> &Aim {
        self.subgoals.open(self.stage).next().map_or(&self.aim, |subgoal| &subgoal.aim)
    }

    /// One of the open subgoals by its place, counted round and round, or else the target.
    pub fn any_aim(&self, place: usize) -> &Aim {
        let count = self.subgoals.open(self.stage).count().max(1);
        self.subgoals.open(self.stage).nth(place % count).map_or(&self.aim, |subgoal| &subgoal.aim)
    }

    #[inline]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// How many rules differ from those that the plan so far would leave of the first ones.
    pub fn count_off_plan(&self, first: &RuleSet, now: &RuleSet) -> usize {
        self.subgoals.count_off_plan(self.stage, first, now)
    }

    /// How many subgoals are left.
    pub fn steps_left(&self) -> usize {
        self.subgoals.count() - self.stage.rank()
    }

    pub fn found_rule(&self) -> Option<&str> {
        Some(self.rule_sets.text(self.found_rule?))
    }

    /// Keeps the `events` of each move from now on.
    pub fn watch(&mut self) {
        self.watch.get_or_insert_default();
    }

    /// Once every board has been tried: whether they must be tried again, with each move checked
    /// against undo. If so, moves are checked from now on.
    pub fn start_undo_check(&mut self) -> bool {
        if self.undo_check.has_player_converted {
            self.note_unknown(Unknown::UndoneConversion);
        }
        if self.unknown.is_some() || !self.undo_check.is_due() {
            return false;
        }
        self.undo_check.is_running = true;
        self.needs_exact_boards = true;
        true
    }

    /// Whether a walk of this object is no step that the query is about, so that it can be skipped.
    pub fn may_jump(&self, id: Id) -> bool {
        let Some(watch) = &self.watch else { return true };
        let kind = self.world().board.object(id).kind;
        !watch.bans_use(id, kind) && !self.subgoals.watch_walk(self.stage, id, kind)
    }

    /// Whether boards with the same outline have the same future.
    pub fn is_outline_exact(&self) -> bool {
        self.engine.is_outline_exact()
            && self.watch.as_ref().is_none_or(|it| !it.follows_objects())
            && !self.subgoals.follow_objects()
    }

    /// The rules that watched moves have brought into force.
    pub fn formed(&mut self) -> Formed {
        let (mut formed, world) = (Formed::default(), self.engine.world());
        for &(from, to) in self.watch.iter().flat_map(|it| it.changes.keys()) {
            formed.spelled.extend(self.rule_sets.gained(world, from, to));
            formed.in_force.extend(self.rule_sets.come_into_force(world, from, to));
        }
        formed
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
        let start = std::mem::take(&mut self.start);
        self.load(&start);
        self.start = start;
    }

    /// Appends a snapshot of the board, with the stage where there are subgoals.
    #[inline]
    pub fn save(&mut self, out: &mut Vec<u32>) {
        self.engine.save(out);
        if self.subgoals.count() > 0 {
            out.push(self.stage.pack());
        }
    }

    #[inline]
    pub fn load(&mut self, snapshot: &[u32]) {
        match snapshot.split_last() {
            Some((stage, board)) if self.subgoals.count() > 0 => {
                self.stage = Stage::unpack(*stage);
                self.engine.load(board);
            }
            _ => self.engine.load(snapshot),
        }
    }

    /// The board's outline, with the stage.
    #[inline]
    pub fn outline(&self) -> u128 {
        self.world().outline() ^ u128::from(mix(self.stage.pack().into(), 0))
    }

    #[inline]
    pub fn checkpoint(&self) -> Mark {
        Mark { world: self.world().checkpoint(), stage: self.stage }
    }

    #[inline]
    pub fn undo(&mut self, to: Mark) {
        self.engine.undo(to.world);
        self.stage = to.stage;
    }

    /// Makes a move whatever the query says of it. Says whether the level goes on.
    pub fn force_move(&mut self, key: Move) -> bool {
        let Ok(report) = self.engine.step(key, None) else { return false };
        self.work += report.effort;
        report.ending.is_none()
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
        let note = if self.watch.is_some() || self.observer.is_some() { Some(note) } else { None };
        let report = match self.engine.step(key, note) {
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
        if let Some(observe) = self.observer
            && report.ending.is_none()
        {
            observe(self.engine.world(), &self.events);
        }
        self.judge(report, before, table)
    }

    /// What a move comes to, which began at `before` under `table`.
    #[inline]
    fn judge(&mut self, report: MoveReport, before: Checkpoint, table: TableId) -> MoveResult {
        let stage = self.stage;
        if let Some(watch) = &mut self.watch {
            let world = self.engine.world();
            self.stage =
                self.subgoals.advance(stage, &self.events, table, world, &mut self.rule_sets);
            match watch.judge(&self.events, table, self.engine.world(), &mut self.rule_sets) {
                Judgement::Allowed => {}
                Judgement::Banned => return MoveResult::DeadEnd,
                Judgement::Forms(rule) => {
                    self.found_rule = Some(rule);
                    return MoveResult::Goal;
                }
            }
        }
        if self.sought == Sought::Plan && self.steps_left() == 0 {
            return MoveResult::Goal;
        }
        if report.reached(self.goals).is_some() {
            if self.sought == Sought::Win {
                let skips = self.steps_left() > 0;
                self.has_seen_skipping_win |= skips;
                return if skips && !self.takes_skipping_win {
                    MoveResult::DeadEnd
                } else {
                    MoveResult::Goal
                };
            }
            // A BONUS does not end the level, so rules can still be formed after it.
            if report.ending.is_some() {
                return MoveResult::DeadEnd;
            }
        }
        if report.ending.is_some() || report.took_bonus {
            self.other_goal = self.other_goal.or(report.reached(&Goal::ALL));
        }
        match report.ending {
            None if self.world().has_changed(before) || self.stage != stage => MoveResult::Changed,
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

    /// The same, where no move will be undone.
    pub fn play_for_good(&mut self, moves: &[Move]) -> (MoveResult, usize) {
        for (made, key) in (1..).zip(moves) {
            if let result @ (MoveResult::Goal | MoveResult::DeadEnd) = self.try_move(*key) {
                return (result, made);
            }
            self.engine.forget();
        }
        (MoveResult::Changed, moves.len())
    }

    pub fn note_unknown(&mut self, why: Unknown) {
        self.unknown.get_or_insert(why);
        self.may_have_missed = true;
    }
}
