//! Makes the moves of a search, and keeps count of them and of what they ran into.

use std::collections::BTreeSet;
use std::sync::Arc;

use babalint_engine::{Engine, Event, Id, Unknown, World};
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use crate::Progress;
use crate::rule_sets::{RuleSet, RuleSets};
use crate::step::{Step, Watch};
use crate::undo::UndoCheck;

/// The effort of a move after which the search asks whether to go on, in the middle of a turn.
const LONG_MOVE: usize = 2000;

/// What a move led to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landing {
    Won,
    /// A board to go on from. It may have been seen before.
    Board,
    /// Nothing changed.
    Same,
    /// The end of the level, a banned step, or something that the model cannot follow.
    Nothing,
}

/// How a strategy stands after some work.
pub(crate) enum Advance {
    Going,
    /// These moves won in the search. They have yet to be replayed.
    Found(Vec<Move>),
    /// No board is left to try.
    Exhausted,
}

pub(crate) struct Explorer<'a> {
    pub engine: Box<dyn Engine>,
    /// The snapshot of the level's start.
    start: Vec<u32>,
    goals: &'static [Goal],
    /// A win then only ends the level, so that the search goes on to see every board.
    pub ignores_wins: bool,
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
    pub undo_check: UndoCheck,
    /// Is asked after each move that takes long, and answers false to stop the search.
    pub go_on: &'a dyn Fn(Progress) -> bool,
    is_stopped: bool,
}

impl Explorer<'_> {
    pub fn new(analysis: &Analysis) -> Result<Self, Unknown> {
        let (mut engine, mut start) = (babalint_engine::start(analysis, 0)?, Vec::new());
        engine.save(&mut start);
        Ok(Self {
            engine,
            start,
            goals: babalint_engine::goals(analysis),
            ignores_wins: false,
            other_goal: None,
            rule_sets: RuleSets::default(),
            watch: None,
            events: Vec::new(),
            simulated: 0,
            states: 0,
            most_states: usize::MAX,
            work: 0,
            unknown: None,
            may_have_missed: false,
            undo_check: UndoCheck::default(),
            go_on: &|_| true,
            is_stopped: false,
        })
    }

    /// Watches each move from now on. The board must be as it starts.
    pub fn ban(&mut self, steps: &[Step]) {
        self.watch = Some(Watch::new(steps, self.engine.world(), &mut self.rule_sets));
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
    pub fn try_move(&mut self, key: Move) -> Landing {
        if self.is_stopped {
            return Landing::Nothing;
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
        let step = match self.engine.step(key, self.watch.is_some().then_some(note)) {
            Ok(step) => step,
            Err(why) => {
                self.note_unknown(why);
                self.work += 100;
                self.ask_to_go_on();
                return Landing::Nothing;
            }
        };
        self.work += step.effort;
        if step.effort > LONG_MOVE {
            self.ask_to_go_on();
        }
        match step.ending {
            None => self.undo_check.note(self.engine.world(), before, step.has_order_mattered),
            Some(_) => self.undo_check.note_order(step.has_order_mattered),
        }
        if step.has_drawn {
            self.note_unknown(Unknown::Chance);
        }
        if step.has_looked_at_map {
            self.note_unknown(Unknown::Map);
        }
        if let Some(watch) = &mut self.watch
            && watch.bans(&self.events, table, self.engine.world(), &mut self.rule_sets)
        {
            return Landing::Nothing;
        }
        if step.reached(self.goals).is_some() {
            return if self.ignores_wins { Landing::Nothing } else { Landing::Won };
        }
        if step.ending.is_some() || step.took_bonus {
            self.other_goal = self.other_goal.or(step.reached(&Goal::ALL));
        }
        match step.ending {
            None if self.world().has_changed(before) => Landing::Board,
            None => Landing::Same,
            _ => Landing::Nothing,
        }
    }

    fn ask_to_go_on(&mut self) {
        let progress = Progress { states: self.states, simulated: self.simulated, best: None };
        self.is_stopped = !(self.go_on)(progress);
    }

    /// Makes moves until the level ends. Gives what the last led to, and how many were made.
    pub fn play(&mut self, moves: &[Move]) -> (Landing, usize) {
        for (made, key) in (1..).zip(moves) {
            if let landing @ (Landing::Won | Landing::Nothing) = self.try_move(*key) {
                return (landing, made);
            }
        }
        (Landing::Board, moves.len())
    }

    pub fn note_unknown(&mut self, why: Unknown) {
        self.unknown.get_or_insert(why);
        self.may_have_missed = true;
    }
}
