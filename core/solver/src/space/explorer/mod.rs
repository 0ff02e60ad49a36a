//! The state of a search: the board in hand, how far it is in the query, and the work so far.

mod guidance;
mod moves;

use std::sync::Arc;

use babalint_engine::{Checkpoint, Engine, Event, Id, Unknown, World};
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;

use crate::budget::Observer;
use crate::query::{Formed, Query, Target};
use crate::random::mix;
use crate::space::aim::Aim;
use crate::space::dead_ends::DeadEnds;
use crate::space::rule_sets::{RuleNumber, RuleSet, RuleSets};
use crate::space::subgoals::{Stage, Subgoals};
use crate::space::undo::UndoCheck;
use crate::space::watch::Watch;
use crate::{Config, Progress};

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

    /// The rules that watched moves have brought into force, and those that any move has which do not
    /// hold at the start. It leaves the board as the search starts.
    pub fn formed(&mut self) -> Formed {
        if self.is_over {
            return Formed::default();
        }
        self.restart();
        let first = self.rules();
        let (mut formed, world) = (self.rule_sets.met_beside(&first), self.engine.world());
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
}
