//! A search with subgoals against a plain list of every move from every board.

use super::graph::{Graph, yards};
use super::*;
use crate::budget::Meter;
use crate::query::Conclusion;

#[test]
fn a_win_that_takes_some_steps_is_found_if_there_is_one_and_is_the_shortest() {
    let (mut runner, yards) = (TestRunner::deterministic(), yards());
    let mut verdicts = [0, 0];
    for _ in 0..std::env::var("PROPTEST_CASES").map_or(150, |it| it.parse().unwrap()) {
        let text = yards.new_tree(&mut runner).unwrap().current();
        let analysis = analyse(&text);
        let Some(graph) = Graph::of(&analysis) else { continue };
        let steps = Vec::from_iter(graph.steps());
        if steps.len() < 2 || !graph.can_win_without(None) {
            continue;
        }
        for _ in 0..3 {
            let shuffled =
                Just(steps.clone()).prop_shuffle().new_tree(&mut runner).unwrap().current();
            let (plan, required) = (&shuffled[..2], &shuffled[shuffled.len() - 1..]);
            let query = Query { plan, required, shortening: Some(usize::MAX), ..Query::ANY_WIN };
            let mut go_on = |_| true;
            let mut meter = Meter::new(Budget::new(1 << 30, &mut go_on));
            let length = match portfolio::answer(&analysis, query, &mut meter).conclusion {
                Conclusion::Found { moves, .. } => Some(moves.len()),
                Conclusion::Exhausted(_) => None,
                Conclusion::Open(why) => panic!("{why:?} in {text}"),
            };
            assert_eq!(length, graph.shortest_with(plan, &required[0]), "{shuffled:?} in {text}");
            verdicts[usize::from(length.is_some())] += 1;
        }
    }
    assert!(verdicts.iter().all(|it| *it >= 20), "{verdicts:?}");
}
