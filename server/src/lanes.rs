//! Puts several cores on one level.

use std::sync::atomic::{AtomicBool, Ordering};

use babalint_core::{Budget, CheckedLevel, Moves, Progress, Search, SearchOutcome};

/// Runs the whole search on this thread, and on each of `helpers` more a hunt for any win, until
/// there is one. `hint` may be empty.
pub fn search(
    level: &CheckedLevel,
    hint: &Moves,
    bytes: usize,
    helpers: usize,
    mut go_on: impl FnMut(Progress) -> bool,
) -> Search {
    let is_over = &AtomicBool::new(false);
    let spared = if helpers == 0 { 0 } else { bytes / 4 };
    let (mut search, others) = std::thread::scope(|scope| {
        let help = |lane| {
            let mut budget = Budget::new(spared / helpers);
            budget.lane = lane;
            scope.spawn(move || {
                let search = level.improve(hint, budget, |_| !is_over.load(Ordering::Relaxed));
                is_over.fetch_or(search.solution.is_some(), Ordering::Relaxed);
                search
            })
        };
        let threads: Vec<_> = (1..=helpers).map(help).collect();
        let search = level.improve(hint, Budget::new(bytes - spared), |progress| {
            let has_other_won = is_over.fetch_or(progress.best.is_some(), Ordering::Relaxed)
                && progress.best.is_none();
            go_on(progress) && !has_other_won
        });
        is_over.store(true, Ordering::Relaxed);
        (search, threads.into_iter().filter_map(|it| it.join().ok()).collect::<Vec<_>>())
    });
    let mut states = others.iter().map(|it| it.states).sum::<usize>();
    let win = others
        .into_iter()
        .filter(|it| it.solution.is_some())
        .min_by_key(|it| it.solution.as_ref().map(Moves::len));
    if let Some(win) = win.filter(|_| search.outcome == SearchOutcome::Unknown) {
        states += search.states;
        let shorter =
            level.improve(&win.solution.clone().unwrap_or_default(), Budget::new(bytes), go_on);
        search = if shorter.solution.is_some() { shorter } else { win };
    }
    search.states += states;
    search
}
