//! The analysis of a level's start, kept with the level, and only taken as far as something asks.

use std::panic::AssertUnwindSafe;
use std::sync::{Mutex, OnceLock};

use babalint_model::analysis::Analysis;

use super::{Assumptions, Reachability};
use crate::Engine;

#[derive(Default)]
struct Cache {
    finished: OnceLock<Option<Reachability>>,
    unfinished: Mutex<Option<Box<Unfinished>>>,
}

/// What some rounds have found to be possible. More rounds only add to that.
struct Unfinished {
    engine: Box<dyn Engine>,
    so_far: Reachability,
}

/// All that may become of the level as it starts. Nothing if nothing is known.
pub fn reachability(analysis: &Analysis) -> Option<&Reachability> {
    reachability_unless(analysis, |_| false)
}

/// The same for a caller that only wants to prove something impossible. It gives nothing as soon as
/// `is_possible` holds, which is mostly long before the analysis would end.
pub fn reachability_unless(
    analysis: &Analysis,
    is_possible: impl Fn(&Reachability) -> bool,
) -> Option<&Reachability> {
    let cache = analysis.reachability.get_or_init(|| AssertUnwindSafe(Box::new(Cache::default())));
    let cache: &Cache = cache.0.downcast_ref()?;
    let mut unfinished = cache.unfinished.lock().ok()?;
    while cache.finished.get().is_none() {
        if unfinished.as_ref().is_some_and(|it| is_possible(&it.so_far)) {
            return None;
        }
        let Some(mut next) = unfinished.take().or_else(|| begin(analysis)) else {
            _ = cache.finished.set(None);
            break;
        };
        match next.so_far.go_round(next.engine.world(), &Assumptions::default(), &is_possible) {
            Some(true) => *unfinished = Some(next),
            Some(false) => _ = cache.finished.set(Some(next.so_far)),
            None => _ = cache.finished.set(None),
        }
    }
    cache.finished.get()?.as_ref().filter(|known| !is_possible(known))
}

fn begin(analysis: &Analysis) -> Option<Box<Unfinished>> {
    let engine = crate::start(analysis, 0).ok()?;
    let so_far = Reachability::begin(engine.world())?;
    Some(Box::new(Unfinished { engine, so_far }))
}
