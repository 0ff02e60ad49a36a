//! Shares out the work of making the best moves shorter.

use super::{MOST_BYTES, Portfolio, Runner};
use crate::UnknownReason;
use crate::query::Conclusion;
use crate::strategies::{self, Entrant};

impl Portfolio<'_, '_> {
    /// Gives out turns until the best moves are proved to be the fewest.
    pub(super) fn shorten(&mut self) -> Result<Conclusion, UnknownReason> {
        let config = self.explorer.config;
        let share = |entrant: &Entrant| (entrant.shortening_share)(&config);
        // Only what has a bound to show for its work goes on from where it was.
        self.runners.retain(|it| it.lower_bound().is_some());
        for runner in &mut self.runners {
            runner.work = 0;
        }
        let mut given_up: Vec<&Entrant> = Vec::new();
        let mut length = usize::MAX;
        loop {
            if self.explorer.to_beat < length {
                length = self.explorer.to_beat;
                self.hand_out_best(&given_up);
            }
            let debts = self.runners.iter().map(|it| it.work / share(it.entrant));
            let Some((_, next)) = debts.zip(0..).min() else {
                return Err(UnknownReason::OutOfMemory);
            };
            if let Some(conclusion) = self.take_turn(next)? {
                return Ok(conclusion);
            }
            while self.bytes() > self.most_bytes.min(MOST_BYTES) / 8 * 7 {
                let sizes = self.runners.iter().map(|it| it.strategy.as_ref().map(|it| it.bytes()));
                let Some((_, largest)) = sizes.zip(0..).max() else { break };
                given_up.push(self.runners.remove(largest).entrant);
            }
        }
    }

    /// Tells the best moves to each strategy that makes moves shorter, and has had the memory for it.
    fn hand_out_best(&mut self, given_up: &[&Entrant]) {
        let best = self.best.as_deref().unwrap_or_default();
        let config = self.explorer.config;
        for runner in &mut self.runners {
            if runner.strategy.as_mut().is_some_and(|it| !it.goes_on_with(&mut self.explorer, best))
            {
                runner.strategy = None;
            }
        }
        let debts = self.runners.iter().map(|it| it.work / (it.entrant.shortening_share)(&config));
        let least_debt = debts.min().unwrap_or(0);
        for &entrant in strategies::ALL {
            let share = (entrant.shortening_share)(&config);
            let mut known =
                self.runners.iter().map(|it| it.entrant).chain(given_up.iter().copied());
            if share > 0 && !known.any(|it| std::ptr::eq(it, entrant)) {
                self.runners.push(Runner { entrant, strategy: None, work: least_debt * share });
            }
        }
    }
}
