//! Sorts the rules that a review has not seen into those that cannot be formed, and the rest.

use std::collections::BTreeSet;

use babalint_engine::Reachability;
use babalint_model::analysis::Analysis;

use super::Review;
use crate::space::rule_sets::RuleSets;

/// `seen` has the rules that some move brings into force, also as they apply to each noun.
pub(super) fn sort(analysis: &Analysis, seen: &BTreeSet<String>, review: &mut Review) {
    let Ok(engine) = babalint_engine::start(analysis, 0) else { return };
    let world = engine.world();
    let possible = babalint_engine::reachability(analysis).map(Reachability::possible_rules);
    let mut rule_sets = RuleSets::default();
    let first = rule_sets.of(world, world.table_id());
    for rule in world.spellable_rules() {
        let number = rule_sets.number(rule.clone());
        if first.is_in_force(number) || seen.contains(&rule) {
            continue;
        }
        if review.is_complete || possible.as_ref().is_some_and(|it| !it.contains(&rule)) {
            review.ruled_out.push(rule);
        } else {
            review.unsettled.push(rule);
        }
    }
}
