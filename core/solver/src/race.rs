//! One search: its strategies take turns until one has a win, which is then made shorter.

use std::cell::RefCell;
use std::collections::BTreeSet;

use babalint_engine::{Outcome, Replay, Unknown};
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

use crate::breadth::Breadth;
use crate::budget::Meter;
use crate::explorer::{Advance, Explorer, Landing};
use crate::guided::Guided;
use crate::mend::Mend;
use crate::scout::Scout;
use crate::{Progress, Step, UnknownReason, Verdict};

/// The work between two looks at the budget: a fraction of a millisecond.
const SLICE: usize = 10_000;
/// Nodes are numbered in 32 bits.
const MOST_BYTES: usize = u32::MAX as usize;
const UNCONFIRMED: Unknown = Unknown::TooMuch("a win that the search found and a replay did not");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Shortest,
    /// Any win, made shorter for a moment.
    Win,
    /// No win: only to see every board.
    Census,
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub aim: Aim,
    pub banned: &'a [Step],
    /// Moves that win, or once did.
    pub hint: &'a [Move],
    /// The most work to do.
    pub quota: usize,
}

impl Task<'_> {
    pub fn new(aim: Aim) -> Self {
        Self { aim, banned: &[], hint: &[], quota: usize::MAX }
    }
}

pub(crate) struct Finish {
    pub verdict: Verdict,
    /// The first win, before it was made shorter.
    pub first_win: Option<Vec<Move>>,
    /// How many boards it took to find that.
    pub states_to_win: Option<usize>,
    pub other_goal: Option<Goal>,
    /// For a census, the rules that it saw formed.
    pub formed: BTreeSet<String>,
    /// Whether it was stopped by its quota, so that more work could tell more.
    pub is_cut_off: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Strategy {
    Mend,
    Breadth,
    Guided,
    Scout,
}

pub(crate) struct Race<'a, 'b> {
    analysis: &'a Analysis,
    task: Task<'a>,
    /// The explorer asks it too.
    meter: &'a RefCell<&'a mut Meter<'b>>,
    bytes: usize,
    lane: u64,
    pub explorer: Explorer<'a>,
    /// Each is made on its first turn, and dropped when it has no more to give, or no more room.
    mend: Option<Mend>,
    breadth: Option<Breadth>,
    guided: Option<Guided>,
    scout: Option<Scout>,
    /// The strategies that are still in the race, with the work that each has had.
    running: Vec<(Strategy, usize)>,
    pub best: Option<Vec<Move>>,
    first_win: Option<(Vec<Move>, usize)>,
    next_question: usize,
}

pub(crate) fn run(analysis: &Analysis, task: Task, meter: &mut Meter) -> Finish {
    let ready = match analysis.level.header.is_map {
        true => Err(UnknownReason::Map),
        false => meter.ask(Progress::default()),
    };
    let (bytes, lane) = (meter.budget.bytes, meter.budget.lane);
    let most_states = meter.budget.states - meter.used.states;
    let meter = &RefCell::new(meter);
    let go_on = |progress| meter.borrow_mut().ask(progress).is_ok();
    let mut explorer =
        match ready.and_then(|()| Explorer::new(analysis).map_err(UnknownReason::Model)) {
            Ok(explorer) => explorer,
            Err(why) => {
                let (first_win, states_to_win, other_goal, formed, is_cut_off) = Default::default();
                return Finish {
                    verdict: Verdict::Unknown(why),
                    first_win,
                    states_to_win,
                    other_goal,
                    formed,
                    is_cut_off,
                };
            }
        };
    explorer.ignores_wins = task.aim == Aim::Census;
    explorer.most_states = most_states;
    explorer.go_on = &go_on;
    if explorer.ignores_wins || !task.banned.is_empty() {
        explorer.ban(task.banned);
    }
    let takes_part = |strategy: &Strategy| match strategy {
        Strategy::Scout => true,
        _ if lane != 0 => false,
        Strategy::Mend => !task.hint.is_empty(),
        Strategy::Breadth => task.aim != Aim::Census,
        Strategy::Guided => true,
    };
    let all = [Strategy::Mend, Strategy::Breadth, Strategy::Guided, Strategy::Scout];
    let running = all.into_iter().filter(takes_part).map(|it| (it, 0)).collect();
    let (mend, breadth, guided, scout, best, first_win, next_question) = Default::default();
    Race {
        analysis,
        task,
        meter,
        bytes,
        lane,
        explorer,
        mend,
        breadth,
        guided,
        scout,
        running,
        best,
        first_win,
        next_question,
    }
    .finish()
}

impl Race<'_, '_> {
    fn finish(mut self) -> Finish {
        let verdict = self.run().unwrap_or_else(|why| {
            self.best.clone().map_or(Verdict::Unknown(why), |moves| Verdict::Solved {
                moves,
                is_shortest: false,
            })
        });
        let mut meter = self.meter.borrow_mut();
        meter.used = meter.with(self.progress());
        Finish {
            verdict,
            states_to_win: self.first_win.as_ref().map(|it| it.1),
            first_win: self.first_win.map(|it| it.0),
            other_goal: self.explorer.other_goal,
            formed: if self.task.aim == Aim::Census {
                self.explorer.formed()
            } else {
                BTreeSet::new()
            },
            is_cut_off: self.explorer.work > self.task.quota,
        }
    }

    fn run(&mut self) -> Result<Verdict, UnknownReason> {
        if let (Landing::Won, made) = self.explorer.play(self.task.hint) {
            self.offer(&self.task.hint[..made]);
        }
        // The scout never runs out of things to try, so it outlasts the others only so long.
        let mut last_work = usize::MAX;
        while self.best.is_none() {
            if let Some(verdict) = self.take_turn(self.next_strategy())? {
                return Ok(verdict);
            }
            while self.bytes() > self.bytes.min(MOST_BYTES) {
                self.retire(self.running[0].0);
                if self.running.len() == 1 {
                    last_work = self.explorer.work.saturating_mul(2);
                } else if self.running.is_empty() {
                    return Err(UnknownReason::OutOfMemory);
                }
            }
            if self.explorer.work > last_work {
                return Err(UnknownReason::OutOfMemory);
            }
        }
        [Strategy::Mend, Strategy::Guided, Strategy::Scout]
            .into_iter()
            .for_each(|it| self.retire(it));
        match self.task.aim {
            _ if self.lane != 0 => Err(UnknownReason::Stopped),
            Aim::Shortest => self.shorten(),
            _ => {
                // The quota was for finding the win.
                self.task.quota = self.explorer.work + 150 * SLICE;
                self.shorten()
            }
        }
    }

    /// Looks ever wider around the win, and gives as much work to the proof that it is the shortest.
    fn shorten(&mut self) -> Result<Verdict, UnknownReason> {
        let (mut width, mut share, mut is_tidy) = (32, 4 * SLICE, false);
        loop {
            let until = self.explorer.work + share;
            while self.explorer.work < until && !self.running.is_empty() {
                if let Some(verdict) = self.take_turn(Strategy::Breadth)? {
                    return Ok(verdict);
                }
                if self.spare_bytes() < self.bytes / 8 {
                    self.retire(Strategy::Breadth);
                }
            }
            let before = self.explorer.work;
            if !std::mem::replace(&mut is_tidy, true) {
                self.tidy()?;
            } else if self.search_vicinity(width)? {
                is_tidy = false;
            } else if width > self.bytes / 16 {
                return Err(UnknownReason::OutOfMemory);
            } else {
                width *= 2;
            }
            share = (self.explorer.work - before).max(share / 2 * 3).min(self.explorer.work);
        }
    }

    /// The one that is furthest behind its share of the work.
    fn next_strategy(&self) -> Strategy {
        let due = |(strategy, work): &&(Strategy, usize)| match strategy {
            // A repair keeps the author's idea, so it gets the first word.
            Strategy::Mend => work.saturating_sub(30 * SLICE) * 2,
            // Levels that breadth-first search can finish at all, it mostly finishes at once.
            Strategy::Breadth => {
                work.saturating_sub(4 * SLICE) * if *work < 30 * SLICE { 4 } else { 32 }
            }
            Strategy::Guided => work * 4,
            Strategy::Scout => work + SLICE,
        };
        self.running.iter().min_by_key(due).map_or(Strategy::Scout, |it| it.0)
    }

    fn take_turn(&mut self, strategy: Strategy) -> Result<Option<Verdict>, UnknownReason> {
        let (before, mut verdict) = (self.explorer.work, None);
        let until = before + SLICE;
        while self.explorer.work < until && verdict.is_none() {
            if let Some(shortest) = self.proved_shortest().filter(|_| strategy == Strategy::Breadth)
            {
                return Ok(Some(shortest));
            }
            let advance = self.advance(strategy, until);
            if !matches!(advance, Advance::Found(_)) && !self.explorer.has_room() {
                break;
            }
            match advance {
                Advance::Going => {}
                Advance::Found(moves) => {
                    let is_shortest =
                        strategy == Strategy::Breadth && self.is_certain_below(moves.len());
                    if self.offer(&moves) {
                        verdict = self
                            .best
                            .clone()
                            .filter(|_| strategy == Strategy::Breadth)
                            .map(|moves| Verdict::Solved { moves, is_shortest });
                        break;
                    }
                }
                Advance::Exhausted => {
                    verdict = self.exhausted(strategy)?;
                    break;
                }
            }
        }
        let work = self.explorer.work - before;
        self.running.iter_mut().filter(|it| it.0 == strategy).for_each(|it| it.1 += work);
        if verdict.is_some() { Ok(verdict) } else { self.tick().map(|()| None) }
    }

    fn advance(&mut self, strategy: Strategy, until: usize) -> Advance {
        let (explorer, Task { hint, quota, .. }) = (&mut self.explorer, self.task);
        match strategy {
            Strategy::Mend => {
                self.mend.get_or_insert_with(|| Mend::new(explorer, hint)).advance(explorer)
            }
            Strategy::Breadth => {
                self.breadth.get_or_insert_with(|| Breadth::new(explorer)).advance(explorer)
            }
            Strategy::Guided => self
                .guided
                .get_or_insert_with(|| Guided::new(explorer, false))
                .advance(explorer, until),
            Strategy::Scout => {
                // A race that starts afresh with a higher quota goes another way.
                let seed = self.lane << 32
                    | if quota == usize::MAX { 0 } else { u64::from(quota.ilog2()) };
                self.scout.get_or_insert_with(|| Scout::new(explorer, seed, hint)).advance(explorer)
            }
        }
    }

    /// The best win, once breadth-first search has tried every shorter list of moves.
    fn proved_shortest(&mut self) -> Option<Verdict> {
        let depth = self.breadth.as_ref()?.depth;
        let moves = self.best.as_ref().filter(|best| best.len() <= depth + 1)?.clone();
        Some(Verdict::Solved { is_shortest: self.is_certain_below(moves.len()), moves })
    }

    /// A move that the model cannot follow might itself win.
    fn is_certain_below(&self, moves: usize) -> bool {
        self.explorer.unknown != Some(Unknown::Chance)
            && Unknown::hidden_in(&self.analysis.level).is_none()
            && self.breadth.as_ref().is_some_and(|it| it.unknown_at.is_none_or(|at| at >= moves))
    }

    fn exhausted(&mut self, strategy: Strategy) -> Result<Option<Verdict>, UnknownReason> {
        let is_exact = self.explorer.is_outline_exact()
            || self.guided.as_ref().is_some_and(|it| it.store.is_exact());
        match strategy {
            Strategy::Mend | Strategy::Scout => self.retire(strategy),
            // Boards were taken to be the same that may not be, so it starts over without that.
            Strategy::Guided if !is_exact => {
                self.guided = Some(Guided::new(&mut self.explorer, true))
            }
            Strategy::Breadth | Strategy::Guided => {
                return match self.explorer.unknown.or(Unknown::hidden_in(&self.analysis.level)) {
                    None if self.best.is_none() && self.explorer.undo_check.is_due() => {
                        self.explorer.undo_check.is_running = true;
                        self.running = vec![(Strategy::Guided, 0)];
                        (self.mend, self.breadth, self.scout) = (None, None, None);
                        self.guided = Some(Guided::new(&mut self.explorer, true));
                        Ok(None)
                    }
                    None if self.best.is_none() => Ok(Some(Verdict::Unwinnable)),
                    why => Err(UnknownReason::Model(why.unwrap_or(UNCONFIRMED))),
                };
            }
        }
        Ok(None)
    }

    fn retire(&mut self, strategy: Strategy) {
        self.running.retain(|it| it.0 != strategy);
        match strategy {
            Strategy::Mend => self.mend = None,
            Strategy::Breadth => self.breadth = None,
            Strategy::Guided => self.guided = None,
            Strategy::Scout => self.scout = None,
        }
    }

    /// Keeps some moves that won in the search, if they are the fewest yet and a replay agrees.
    pub fn offer(&mut self, moves: &[Move]) -> bool {
        if self.best.as_ref().is_some_and(|best| best.len() <= moves.len()) {
            return false;
        }
        let mut replay = Replay::of(self.analysis, moves);
        // The moves are cut where the first seed wins, but the other seeds may need the rest.
        if replay.outcome == Outcome::Won && replay.has_drawn && replay.moves < moves.len() {
            replay = Replay::of(self.analysis, &moves[..replay.moves]);
        }
        self.explorer.work += 1000 + 10 * moves.len();
        match replay.outcome {
            Outcome::Won => {
                let moves = self.best.insert(moves[..replay.moves].to_vec());
                self.first_win.get_or_insert_with(|| (moves.clone(), self.explorer.states));
            }
            Outcome::Unknown(why) => self.explorer.note_unknown(why),
            Outcome::NotWon(_) => self.explorer.note_unknown(UNCONFIRMED),
        }
        replay.outcome == Outcome::Won
    }

    /// Fails once the budget or the quota is used up.
    pub fn tick(&mut self) -> Result<(), UnknownReason> {
        if !self.explorer.has_room() {
            return Err(*self.meter.borrow_mut().end.get_or_insert(UnknownReason::OutOfStates));
        }
        if self.explorer.work >= self.next_question {
            self.next_question = self.explorer.work + SLICE / 2;
            self.meter.borrow_mut().ask(self.progress())?;
        }
        if self.explorer.work > self.task.quota { Err(UnknownReason::Stopped) } else { Ok(()) }
    }

    fn bytes(&self) -> usize {
        let strategies = [
            self.mend.as_ref().map(Mend::bytes),
            self.breadth.as_ref().map(|it| it.store.bytes()),
            self.guided.as_ref().map(Guided::bytes),
            self.scout.as_ref().map(Scout::bytes),
        ];
        self.explorer.world().bytes() + strategies.into_iter().flatten().sum::<usize>()
    }

    pub fn spare_bytes(&self) -> usize {
        self.bytes.min(MOST_BYTES).saturating_sub(self.bytes())
    }

    fn progress(&self) -> Progress {
        Progress {
            states: self.explorer.states,
            simulated: self.explorer.simulated,
            best: self.best.as_ref().map(Vec::len),
        }
    }
}
