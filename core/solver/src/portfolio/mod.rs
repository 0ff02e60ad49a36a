//! Answers one query. The strategies take turns until one has found moves, which are then made
//! shorter. Only this module says what a search has shown.

mod judge;
mod shorten;

use std::cell::RefCell;

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;

use crate::budget::Meter;
use crate::query::{Answer, Conclusion, Query, Target};
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::walk::Walk;
use crate::strategies::{self, Advance, Entrant, LowerBound, SLICE, Strategy};
use crate::{NearestMiss, Progress, Proof, UnknownReason};

/// Nodes are numbered in 32 bits.
const MOST_BYTES: usize = u32::MAX as usize;

/// What ended the search, if anything has.
type Progressed = Result<Option<Conclusion>, UnknownReason>;

/// A strategy that is still at work.
struct Runner {
    entrant: &'static Entrant,
    /// It is started on its first turn.
    strategy: Option<Box<dyn Strategy>>,
    work: usize,
}

impl Runner {
    fn new(entrant: &'static Entrant) -> Self {
        Self { entrant, strategy: None, work: 0 }
    }

    fn lower_bound(&self) -> Option<LowerBound> {
        self.strategy.as_ref()?.lower_bound()
    }
}

struct Portfolio<'a, 'b> {
    analysis: &'a Analysis,
    query: Query<'a>,
    /// The explorer asks it too.
    meter: &'a RefCell<&'a mut Meter<'b>>,
    most_bytes: usize,
    /// It only helps another core's search, so it stops at any find.
    is_helper: bool,
    explorer: Explorer<'a>,
    runners: Vec<Runner>,
    best: Option<Vec<Move>>,
    /// The first moves that were found, and how many boards that took.
    first: Option<(Vec<Move>, usize)>,
    skipping_win: Option<Vec<Move>>,
    /// The work at which the caller is next asked whether to go on.
    next_question: usize,
}

pub(crate) fn answer(analysis: &Analysis, query: Query, meter: &mut Meter) -> Answer {
    if analysis.level.header.is_map {
        return Answer::open(UnknownReason::Map);
    }
    if let Err(why) = meter.ask(Progress::default()) {
        return Answer::open(why);
    }
    let (lane, most_bytes) = (meter.budget.lane, meter.budget.bytes);
    let most_states = meter.budget.states - meter.used.states;
    let mut config = meter.budget.config;
    // Each lane goes its own way, and so does a search that starts afresh with a higher quota.
    config.seed = config.seed << 48 | lane << 32;
    if query.quota != usize::MAX {
        config.seed |= u64::from(query.quota.ilog2());
    }

    let observer = meter.budget.observer;
    let meter = &RefCell::new(meter);
    let go_on = |progress| meter.borrow_mut().ask(progress).is_ok();
    let mut explorer = match Explorer::new(analysis, &query, config) {
        Ok(explorer) => explorer,
        Err(why) => return Answer::open(UnknownReason::Model(why)),
    };
    explorer.most_states = most_states;
    explorer.go_on = &go_on;
    explorer.observer = observer;
    explorer.takes_skipping_win = true;

    let is_helper = lane != 0;
    let mut runners = Vec::new();
    for entrant in strategies::ALL {
        if (entrant.finds)(&query, &config) && (entrant.is_random || !is_helper) {
            runners.push(Runner::new(entrant));
        }
    }
    let portfolio = Portfolio {
        analysis,
        query,
        meter,
        most_bytes,
        is_helper,
        explorer,
        runners,
        best: None,
        first: None,
        skipping_win: None,
        next_question: 0,
    };
    portfolio.answer()
}

impl Portfolio<'_, '_> {
    fn answer(mut self) -> Answer {
        let conclusion = match (self.search(), self.best.clone()) {
            (Ok(conclusion), _) => conclusion,
            (Err(_), Some(moves)) => Conclusion::Found { moves, is_shortest: false },
            (Err(why), None) => Conclusion::Open(why),
        };
        let is_cut_off = self.explorer.work > self.query.quota;
        let nearest = self.nearest_miss();
        let mut meter = self.meter.borrow_mut();
        meter.used = meter.with(self.progress());
        let (first_found, states_to_find) = self.first.unzip();
        let formed = self.explorer.formed();
        Answer {
            conclusion,
            first_found,
            states_to_find,
            other_goal: self.explorer.other_goal,
            formed,
            is_cut_off,
            skipping_win: self.skipping_win,
            has_seen_skipping_win: self.explorer.has_seen_skipping_win,
            nearest,
        }
    }

    /// The moves that have got furthest in the plan, where there is one and they do not win.
    fn nearest_miss(&mut self) -> Option<NearestMiss> {
        if self.query.plan.is_empty() || self.explorer.is_over {
            return None;
        }
        if let Some(moves) = self.best.clone() {
            return Some(NearestMiss { moves, steps: self.query.plan.len() });
        }
        self.explorer.restart();
        let mut nearest =
            NearestMiss { moves: Vec::new(), steps: self.explorer.stage().planned.into() };
        for store in self.runners.iter().filter_map(|it| Some(it.strategy.as_ref()?.store())) {
            if usize::from(store.most_planned) > nearest.steps {
                let moves = Walk::default().spell(&mut self.explorer, store.path(store.furthest));
                nearest = NearestMiss { moves, steps: store.most_planned.into() };
            }
        }
        Some(nearest)
    }

    fn search(&mut self) -> Result<Conclusion, UnknownReason> {
        if self.explorer.is_over {
            return match self.explorer.unknown {
                Some(why) => Err(UnknownReason::Model(why)),
                None => Ok(Conclusion::Exhausted(Proof::Analysis("the level has ended".into()))),
            };
        }
        self.explorer.analyse(self.analysis, &self.query);
        if self.explorer.unknown.is_none()
            && let Some(reason) = self.explorer.dead_ends.as_mut().and_then(|it| it.at_start.take())
        {
            return Ok(Conclusion::Exhausted(Proof::Analysis(reason)));
        }
        if let (MoveResult::Goal, made) = self.explorer.play(self.query.hint) {
            self.offer(&self.query.hint[..made]);
        }
        if let Some(conclusion) = self.find_any()? {
            return Ok(conclusion);
        }
        if self.is_helper {
            let moves = self.best.clone().unwrap_or_default();
            return Ok(Conclusion::Found { moves, is_shortest: false });
        }
        let shortening = self.query.shortening.unwrap_or(self.explorer.config.shortening * SLICE);
        self.query.quota = self.explorer.work.saturating_add(shortening);
        self.shorten()
    }

    /// Gives out turns until there are moves, or a conclusion.
    fn find_any(&mut self) -> Progressed {
        // The last strategy may never run out of things to try, so it outlasts the others only so long.
        let mut last_work = usize::MAX;
        while self.best.is_none() {
            let config = &self.explorer.config;
            let debts = self.runners.iter().map(|it| (it.entrant.debt)(it.work, config));
            let Some((_, next)) = debts.zip(0..).min() else {
                return Err(UnknownReason::OutOfMemory);
            };
            if let Some(conclusion) = self.take_turn(next)? {
                return Ok(Some(conclusion));
            }
            while self.bytes() > self.most_bytes.min(MOST_BYTES) {
                if self.runners.len() <= 1 {
                    return Err(UnknownReason::OutOfMemory);
                }
                self.runners.remove(0);
                if self.runners.len() == 1 {
                    last_work = self.explorer.work.saturating_mul(2);
                }
            }
            if self.explorer.work > last_work {
                return Err(UnknownReason::OutOfMemory);
            }
        }
        Ok(None)
    }

    /// Gives one slice of work to the runner at this place.
    fn take_turn(&mut self, place: usize) -> Progressed {
        let before = self.explorer.work;
        let until = before + SLICE;
        let mut last = Advance::Going;
        let mut conclusion = None;
        while self.explorer.work < until && matches!(last, Advance::Going) {
            if let Some(shortest) = self.proved_shortest(place) {
                return Ok(Some(shortest));
            }
            let hint = self.best.as_deref().unwrap_or(self.query.hint);
            let Runner { entrant, strategy, .. } = &mut self.runners[place];
            let strategy =
                strategy.get_or_insert_with(|| (entrant.start)(&mut self.explorer, hint));
            match strategy.advance(&mut self.explorer, until) {
                Advance::Found(moves) => {
                    let bound = self.runners[place].lower_bound();
                    let is_shortest = bound.is_some_and(|it| self.is_certain(it, moves.len()));
                    if self.offer(&moves) {
                        if let (Some(_), Some(moves)) = (bound, self.best.clone()) {
                            conclusion = Some(Conclusion::Found { moves, is_shortest });
                        }
                        break;
                    }
                }
                // Boards have been left out, so that running out of them would prove nothing.
                _ if !self.explorer.has_room() => break,
                advance => last = advance,
            }
        }
        self.runners[place].work += self.explorer.work - before;
        match last {
            Advance::Going | Advance::Found(_) => {}
            Advance::GaveUp => _ = self.runners.remove(place),
            Advance::ExhaustedOutlines => {
                self.explorer.needs_exact_boards = true;
                self.runners[place].strategy = None;
            }
            Advance::Exhausted => conclusion = self.judge_exhaustion()?,
        }
        if conclusion.is_none() {
            self.tick()?;
        }
        Ok(conclusion)
    }

    /// Fails once the budget or the quota is used up.
    fn tick(&mut self) -> Result<(), UnknownReason> {
        if !self.explorer.has_room() {
            return Err(*self.meter.borrow_mut().end.get_or_insert(UnknownReason::OutOfStates));
        }
        if self.explorer.work >= self.next_question {
            self.next_question = self.explorer.work + SLICE / 2;
            self.meter.borrow_mut().ask(self.progress())?;
        }
        if self.explorer.work > self.query.quota {
            return Err(UnknownReason::Stopped);
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let strategies = self.runners.iter().filter_map(|it| it.strategy.as_ref());
        self.explorer.world().bytes() + strategies.map(|it| it.bytes()).sum::<usize>()
    }

    fn progress(&self) -> Progress {
        Progress {
            states: self.explorer.states,
            simulated: self.explorer.simulated,
            best: match (&self.best, self.query.target) {
                (Some(moves), Target::Win) => Some(self.query.start.len() + moves.len()),
                _ => None,
            },
        }
    }
}
