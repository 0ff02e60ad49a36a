//! Looks for a win.
//!
//! Two searches take turns. `breadth` finds a shortest solution where the level is small enough,
//! and `guided` finds some solution in most others. Once that has one, `breadth` goes on alone,
//! for a shorter one or for the proof that there is none.

mod breadth;
mod estimate;
mod explorer;
mod frontier;
mod guided;
mod novelty;
mod result;
mod store;
mod terrain;
#[cfg(test)]
mod tests;
mod walk;

use babalint_engine::{Outcome, Replay, Unknown};
use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;
pub use result::{Progress, Search, UnknownReason, Verdict};

use self::breadth::Breadth;
use self::explorer::{Advance, Explorer};
use self::guided::Guided;

/// The work between two looks at the budget: a fraction of a millisecond.
const SLICE: usize = 10_000;
/// Nodes are numbered in 32 bits.
const MOST_BYTES: usize = u32::MAX as usize;

/// What a search may use. `core` has no clock, so the caller keeps the time.
pub struct Budget<'a> {
    pub bytes: usize,
    /// Is asked often, and answers false to stop the search.
    pub go_on: &'a mut dyn FnMut(Progress) -> bool,
}

impl Search {
    /// The stored solution plays no part.
    pub fn run(analysis: &Analysis, budget: Budget) -> Self {
        if analysis.level.header.is_map {
            return Self::skipped(UnknownReason::Map);
        }
        if !(budget.go_on)(Progress::default()) {
            return Self::skipped(UnknownReason::Stopped);
        }
        let mut explorer = match Explorer::new(analysis) {
            Ok(explorer) => explorer,
            Err(why) => return Self::skipped(UnknownReason::Model(why)),
        };
        let mut race = Race {
            analysis,
            breadth: Some(Breadth::new(&mut explorer)),
            guided: Some(Guided::new(&mut explorer, false)),
            explorer,
            best: None,
            retired_states: 0,
        };
        Self { verdict: race.run(budget), progress: race.progress() }
    }
}

struct Race<'a> {
    analysis: &'a Analysis,
    explorer: Explorer,
    /// Each is dropped when it has no more to give, or no more room.
    breadth: Option<Breadth>,
    guided: Option<Guided>,
    best: Option<Vec<Move>>,
    retired_states: usize,
}

impl Race<'_> {
    fn run(&mut self, budget: Budget) -> Verdict {
        // Levels that breadth-first search can finish at all, it mostly finishes at once.
        let mut slices = (0..).map(|slice| slice < 4 || slice % 4 == 0);
        loop {
            let is_guided =
                slices.next() == Some(false) && self.guided.is_some() || self.breadth.is_none();
            let verdict = if is_guided { self.run_guided() } else { self.run_breadth() };
            if let Some(verdict) = verdict {
                return verdict;
            }
            if self.bytes() > budget.bytes.min(MOST_BYTES) {
                let dropped = self.breadth.take_if(|_| self.guided.is_some());
                let Some(breadth) = dropped else {
                    return self.give_up(UnknownReason::OutOfMemory);
                };
                self.retired_states += breadth.store.len();
            }
            if !(budget.go_on)(self.progress()) {
                return self.give_up(UnknownReason::Stopped);
            }
        }
    }

    fn run_breadth(&mut self) -> Option<Verdict> {
        let (breadth, until) = (self.breadth.as_mut()?, self.explorer.work + SLICE);
        let is_certain =
            self.explorer.unknown != Some(Unknown::Chance) && !self.analysis.level.may_be_modded();
        // A move that the model cannot follow might itself win.
        let is_shortest = |breadth: &Breadth, moves: &[Move]| {
            is_certain && breadth.unknown_at.is_none_or(|at| at >= moves.len())
        };
        while self.explorer.work < until {
            if let Some(moves) = self.best.take_if(|best| best.len() <= breadth.depth + 1) {
                return Some(Verdict::Solved { is_shortest: is_shortest(breadth, &moves), moves });
            }
            match breadth.advance(&mut self.explorer) {
                Advance::Going => {}
                Advance::Exhausted => return Some(self.exhausted()),
                Advance::Found(moves) => {
                    let is_shortest = is_shortest(breadth, &moves);
                    if self.confirm(&moves).is_some() {
                        return Some(Verdict::Solved { moves, is_shortest });
                    }
                    return None;
                }
            }
        }
        None
    }

    fn run_guided(&mut self) -> Option<Verdict> {
        let (guided, until) = (self.guided.as_mut()?, self.explorer.work + SLICE);
        while self.explorer.work < until {
            match guided.advance(&mut self.explorer, until) {
                Advance::Going => {}
                Advance::Exhausted
                    if guided.store.is_exact() || self.explorer.engine.is_outline_exact() =>
                {
                    return Some(self.exhausted());
                }
                // Boards were taken to be the same that may not be, so it starts over without that.
                Advance::Exhausted => {
                    self.retired_states += guided.store.len();
                    *guided = Guided::new(&mut self.explorer, true);
                }
                Advance::Found(moves) => {
                    self.best = Some(self.confirm(&moves)?);
                    self.retired_states +=
                        self.guided.take().map_or(0, |guided| guided.store.len());
                    return self
                        .breadth
                        .is_none()
                        .then(|| self.give_up(UnknownReason::OutOfMemory));
                }
            }
        }
        None
    }

    /// The moves up to the win, if a replay agrees that they win.
    fn confirm(&mut self, moves: &[Move]) -> Option<Vec<Move>> {
        let replay = Replay::of(self.analysis, moves);
        self.explorer.work += 10 * moves.len();
        match replay.outcome {
            Outcome::Won => return Some(moves[..replay.moves].to_vec()),
            Outcome::Unknown(why) => self.explorer.note_unknown(why),
            Outcome::NotWon(_) => self.explorer.note_unknown(UNCONFIRMED),
        }
        None
    }

    fn exhausted(&mut self) -> Verdict {
        let modded = self.analysis.level.may_be_modded().then_some(Unknown::Mod);
        match self.explorer.unknown.or(modded) {
            None if self.best.is_none() => Verdict::Unwinnable,
            why => self.give_up(UnknownReason::Model(why.unwrap_or(UNCONFIRMED))),
        }
    }

    fn give_up(&mut self, reason: UnknownReason) -> Verdict {
        let solved = |moves| Verdict::Solved { moves, is_shortest: false };
        self.best.clone().map_or(Verdict::Unknown(reason), solved)
    }

    fn bytes(&self) -> usize {
        let breadth = self.breadth.as_ref().map_or(0, |it| it.store.bytes());
        self.explorer.world().bytes() + breadth + self.guided.as_ref().map_or(0, Guided::bytes)
    }

    fn progress(&self) -> Progress {
        let stores =
            self.breadth.iter().map(|it| &it.store).chain(self.guided.iter().map(|it| &it.store));
        Progress {
            states: self.retired_states + stores.map(store::Store::len).sum::<usize>(),
            simulated: self.explorer.simulated,
            best: self.best.as_ref().map(Vec::len),
        }
    }
}

const UNCONFIRMED: Unknown = Unknown::TooMuch("a win that the search found and a replay did not");
