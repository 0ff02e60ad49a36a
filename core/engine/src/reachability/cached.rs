//! The analysis of a level's start, kept with the level.

use std::panic::AssertUnwindSafe;

use babalint_model::analysis::Analysis;

use super::Reachability;

/// [`Reachability::of_level`], worked out the first time that something asks.
pub fn reachability(analysis: &Analysis) -> Option<&Reachability> {
    let work_out = || AssertUnwindSafe(Box::new(Reachability::of_level(analysis)) as Box<_>);
    let known: &Option<Reachability> =
        analysis.reachability.get_or_init(work_out).0.downcast_ref()?;
    known.as_ref()
}
