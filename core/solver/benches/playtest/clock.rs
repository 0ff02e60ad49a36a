//! The time that this thread has had a core, where Linux tells it, so that other load does not count.

use std::cell::Cell;
use std::time::Instant;

pub struct Clock {
    start: Instant,
    waited_at_start: f64,
    /// When the waiting was last looked up, and how long it then was.
    waited: Cell<(f64, f64)>,
}

fn time_waited() -> f64 {
    let numbers = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    numbers.split(' ').nth(1).and_then(|it| it.parse().ok()).map_or(0.0, |it: f64| it / 1e9)
}

impl Clock {
    pub fn start() -> Self {
        Self { waited_at_start: time_waited(), start: Instant::now(), waited: Cell::default() }
    }

    pub fn seconds(&self) -> f64 {
        let now = self.start.elapsed().as_secs_f64();
        if now > self.waited.get().0 + 0.004 {
            self.waited.set((now, time_waited() - self.waited_at_start));
        }
        now - self.waited.get().1
    }
}
