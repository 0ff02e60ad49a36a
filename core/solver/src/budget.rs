//! What a search may use, and how much of that its races have used.

use crate::{Progress, UnknownReason};

/// `core` has no clock and no threads, so the caller keeps those.
pub struct Budget<'a> {
    pub bytes: usize,
    /// The most boards to try.
    pub states: usize,
    /// Lane 0 is the whole search. Each other one only scouts, its own way, and stops at any win.
    pub lane: u64,
    /// Is asked often, and answers false to stop the search.
    pub go_on: &'a mut dyn FnMut(Progress) -> bool,
}

impl<'a> Budget<'a> {
    pub fn new(bytes: usize, go_on: &'a mut dyn FnMut(Progress) -> bool) -> Self {
        Self { bytes, states: usize::MAX, lane: 0, go_on }
    }
}

/// One budget for several races, one after the other.
pub(crate) struct Meter<'a> {
    pub budget: Budget<'a>,
    /// What the races that are over have used.
    pub used: Progress,
    /// Why no more may be done.
    pub end: Option<UnknownReason>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { budget, used: Progress::default(), end: None }
    }

    /// The total, with a race that has come so far.
    pub fn with(&self, race: Progress) -> Progress {
        Progress {
            states: self.used.states + race.states,
            simulated: self.used.simulated + race.simulated,
            best: self.used.best.into_iter().chain(race.best).min(),
        }
    }

    pub fn ask(&mut self, race: Progress) -> Result<(), UnknownReason> {
        let progress = self.with(race);
        if self.end.is_none() && !(self.budget.go_on)(progress) {
            self.end = Some(UnknownReason::Stopped);
        }
        self.end.map_or(Ok(()), Err)
    }
}

/// The work that a race gets in each round, where several take turns. One that is cut off starts
/// afresh in the next round, so only one is in memory at a time.
pub(crate) fn quotas() -> impl Iterator<Item = usize> {
    std::iter::successors(Some(200_000_usize), |quota| Some(quota.saturating_mul(4)))
}
