//! How many puzzles are known to be winnable.

use std::fmt;
use std::ops::AddAssign;

use babalint_engine::Outcome;
use babalint_solver::Verdict;
use serde::Serialize;

use crate::CheckedLevel;

/// Each puzzle counts once, under the first of these that fits. Maps are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The stored solution wins, or a search has found a win.
    pub won: usize,
    /// A person has won the level as it stands.
    pub played: usize,
    /// A search has proved that no moves win.
    pub unwinnable: usize,
    /// None of these is known.
    pub unsettled: usize,
}

impl AddAssign for Coverage {
    fn add_assign(&mut self, other: Self) {
        self.won += other.won;
        self.played += other.played;
        self.unwinnable += other.unwinnable;
        self.unsettled += other.unsettled;
    }
}

/// "17 won, 3 not settled".
impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won", self.won)?;
        if self.played > 0 {
            write!(f, ", {} played", self.played)?;
        }
        if self.unwinnable > 0 {
            write!(f, ", {} unwinnable", self.unwinnable)?;
        }
        write!(f, ", {} not settled", self.unsettled)
    }
}

impl CheckedLevel {
    /// This level's part of the coverage, by its stored solution and any search that has been added.
    pub fn coverage(&self) -> Coverage {
        let mut coverage = Coverage::default();
        if self.is_map() {
            return coverage;
        }
        let stored = || self.stored.replay(&self.analysis).filter(|_| self.is_playable());
        match &self.verdict {
            Some(Verdict::Solved { .. }) => coverage.won = 1,
            _ if stored().is_some_and(|it| it.outcome == Outcome::Won) => coverage.won = 1,
            _ if self.is_played() => coverage.played = 1,
            Some(Verdict::Unwinnable(_)) => coverage.unwinnable = 1,
            _ => coverage.unsettled = 1,
        }
        coverage
    }
}
