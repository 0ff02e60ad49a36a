//! A floor under the solver's strength. A budget in boards gives the same count on every machine.

use super::{game_levels, open};
use crate::Budget;

/// Raise it when the solver gains.
const FLOOR: usize = 99;

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn enough_of_every_fifth_public_level_are_solved_in_10_000_boards() {
    let budget = Budget { states: Some(10_000), ..Budget::new(1 << 28) };
    let is_solved = |name: &&String| {
        let search = open(name).levels()[0].solve(budget, |progress| progress.best.is_none());
        search.solution.is_some()
    };
    let solved = game_levels().iter().step_by(5).filter(is_solved).count();
    assert!(solved >= FLOOR, "only {solved} are solved");
}
