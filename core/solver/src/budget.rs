//! What a search may use, and how much of that its queries have used.

use babalint_engine::{Event, World};

use crate::{Config, Progress, UnknownReason};

pub type Observer<'a> = &'a dyn Fn(&World, &[Event]);

/// `core` has no clock and no threads, so the caller keeps those.
pub struct Budget<'a> {
    pub bytes: usize,
    /// The most boards to try.
    pub states: usize,
    /// Lane 0 is the whole search. Each other one only explores at random, its own way, and stops at any win.
    pub lane: u64,
    pub config: Config,
    /// Is asked often, and answers false to stop the search.
    pub go_on: &'a mut dyn FnMut(Progress) -> bool,
    /// Is shown each board that a move of the search leads to, with what happened in the move.
    pub observer: Option<Observer<'a>>,
}

impl<'a> Budget<'a> {
    pub fn new(bytes: usize, go_on: &'a mut dyn FnMut(Progress) -> bool) -> Self {
        Self {
            bytes,
            states: usize::MAX,
            lane: 0,
            config: Config::default(),
            go_on,
            observer: None,
        }
    }
}

/// One budget for several queries, one after the other.
pub(crate) struct Meter<'a> {
    pub budget: Budget<'a>,
    /// What the queries that are over have used.
    pub used: Progress,
    /// Why no more may be done.
    pub end: Option<UnknownReason>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, used: Progress::default(), end: None }
    }

    /// The total, with a query that has come so far.
    pub fn with(&self, query: Progress) -> Progress {
        Progress {
            states: self.used.states + query.states,
            simulated: self.used.simulated + query.simulated,
            best: self.used.best.into_iter().chain(query.best).min(),
        }
    }

    pub fn ask(&mut self, query: Progress) -> Result<(), UnknownReason> {
        let progress = self.with(query);
        if self.end.is_none() && !(self.budget.go_on)(progress) {
            self.end = Some(UnknownReason::Stopped);
        }
        self.end.map_or(Ok(()), Err)
    }
}

/// The work that a query gets in each round, where several take turns. One that is cut off starts
/// afresh in the next round, so only one is in memory at a time.
pub(crate) fn quotas() -> impl Iterator<Item = usize> {
    std::iter::successors(Some(200_000_usize), |quota| Some(quota.saturating_mul(4)))
}
