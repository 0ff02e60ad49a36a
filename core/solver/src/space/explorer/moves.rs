//! Makes a move, and says what it means to the query.

use babalint_engine::{Checkpoint, Event, MoveReport, TableId, Unknown};
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use super::{Explorer, MoveResult, Sought};
use crate::Progress;
use crate::space::watch::Judgement;

/// The effort of a move after which the search asks whether to go on, in the middle of a turn.
const LONG_MOVE: usize = 2000;

impl Explorer<'_> {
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
