//! A floor under the solver's strength. A budget in boards gives the same count on every machine.

use super::open;
use crate::Budget;

/// Public levels that the search solves, but not at once.
const BORDERLINE: &str = include_str!("../../../solver/benches/playtest/borderline.txt");
/// Raise it when the solver gains. Chance alone moves the count by about two.
const FLOOR: usize = 20;

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn enough_of_a_sample_of_public_levels_are_solved_in_30_000_boards() {
    let budget = Budget { states: Some(30_000), ..Budget::new(1 << 28) };
    let is_solved = |name: &&str| {
        let document = open(&format!("corpus/{name}"));
        document.levels()[0].solve(budget, |progress| progress.best.is_none()).solution.is_some()
    };
    let solved = BORDERLINE.lines().step_by(2).filter(is_solved).count();
    assert!(solved >= FLOOR, "only {solved} are solved");
}
