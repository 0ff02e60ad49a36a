//! Puts several cores on one level.

use std::sync::atomic::{AtomicBool, Ordering};

use babalint_core::{Budget, CheckedLevel, Keeping, Moves, Progress, Review, Search};

pub type GoOn<'a> = &'a mut dyn FnMut(Progress) -> bool;

/// The whole search runs on the caller's thread, and a hunt of the same kind on each helper's.
pub struct Lanes<'a> {
    pub level: &'a CheckedLevel,
    /// For all lanes together.
    pub budget: Budget,
    pub helpers: usize,
}

/// A repair keeps the author's idea, so lane 0 may play this many moves for one before a helper's win
/// stops it.
const REPAIR_MOVES: u64 = 100_000;

/// Ends the helpers when the whole search ends, even by a panic.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Lanes<'_> {
    /// The lanes hunt until one has a win, which lane 0 then shortens. `hint` may be empty.
    pub fn improve(&self, hint: &Moves, go_on: GoOn) -> Search {
        let has_win = AtomicBool::new(false);
        let (whole, others) = self.run(go_on, |budget, go_on| {
            let search = self.level.improve(hint, budget, |progress| {
                if budget.lane == 0 && progress.best.is_some() {
                    has_win.store(true, Ordering::Relaxed);
                }
                let is_repairing =
                    budget.lane == 0 && !hint.is_empty() && progress.simulated < REPAIR_MOVES;
                let is_beaten = progress.best.is_none() && has_win.load(Ordering::Relaxed);
                go_on(progress) && (is_repairing || !is_beaten)
            });
            // A win that skips the level's lines does not end the hunt for one that keeps to them.
            if search.solution.is_some() && search.keeping != Some(Keeping::Unsettled) {
                has_win.store(true, Ordering::Relaxed);
            }
            search
        });
        let own_win = whole.solution.clone();
        let joined = self.level.join_searches(whole, others);
        match &joined.solution {
            Some(win) if joined.solution != own_win => {
                let shorter = self.level.improve(win, self.budget, go_on);
                self.level.join_searches(shorter, vec![joined])
            }
            _ => joined,
        }
    }

    pub fn solve_from(&self, from: &Moves, go_on: GoOn) -> Search {
        let (whole, others) =
            self.run(go_on, |budget, go_on| self.level.solve_from(from, budget, go_on));
        self.level.join_searches(whole, others)
    }

    pub fn examine(&self, go_on: GoOn) -> Search {
        let (whole, others) = self.run(go_on, |budget, go_on| self.level.examine(budget, go_on));
        self.level.join_searches(whole, others)
    }

    pub fn review(&self, go_on: GoOn) -> Review {
        let (whole, others) = self.run(go_on, |budget, go_on| self.level.review(budget, go_on));
        self.level.join_reviews(whole, others)
    }

    /// Gives the result of lane 0, and those of the helpers, which share a quarter of the memory.
    fn run<T: Send>(&self, go_on: GoOn, search: impl Fn(Budget, GoOn) -> T + Sync) -> (T, Vec<T>) {
        let (is_over, search) = (&AtomicBool::new(false), &search);
        let mut own = self.budget;
        std::thread::scope(|scope| {
            let ending = SetOnDrop(is_over);
            let mut threads = Vec::new();
            for lane in 1..=self.helpers {
                let mut budget = Budget::new(self.budget.bytes / 4 / self.helpers);
                budget.lane = lane;
                own.bytes -= budget.bytes;
                threads.push(
                    scope.spawn(move || search(budget, &mut |_| !is_over.load(Ordering::Relaxed))),
                );
            }
            let whole = search(own, go_on);
            drop(ending);
            (whole, threads.into_iter().filter_map(|it| it.join().ok()).collect())
        })
    }
}
