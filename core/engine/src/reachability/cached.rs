//! The analysis of a level's start, kept with the level.

use std::panic::AssertUnwindSafe;

use babalint_model::analysis::Analysis;
use thread_local::ThreadLocal;

use super::Reachability;

/// A level may be shared between threads, and a `Reachability` may not: it counts its work in a `Cell`.
type Cache = ThreadLocal<Option<Box<Reachability>>>;

/// [`Reachability::of_level`], worked out the first time that something on this thread asks.
pub fn reachability(analysis: &Analysis) -> Option<&Reachability> {
    let cache = analysis.reachability.get_or_init(|| AssertUnwindSafe(Box::new(Cache::new())));
    let cache: &Cache = cache.0.downcast_ref()?;
    cache.get_or(|| Reachability::of_level(analysis).map(Box::new)).as_deref()
}
