//! How few wins get a player to a gate or a level.

use babalint_model::map::GateKind;

use super::play::{Assumption, Graph, Run};

/// For one target. After so many nodes have been looked at, no more wins are left out.
const MOST_WORK: usize = 5_000_000;

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Level(usize),
    /// A node of a map.
    Gate(usize, usize),
}

impl Target {
    fn stage(self, run: &Run) -> Option<usize> {
        match self {
            Self::Level(level) => run.stages[level],
            Self::Gate(map, node) => run.maps.get(&map)?.gate_stages.get(&node).copied(),
        }
    }
}

/// A number of wins that is enough, and whether it is proved to be the fewest. It starts from all the
/// wins that can come before the target, and leaves out each that it can, the latest first.
pub(crate) fn fewest_wins(graph: &Graph, target: Target) -> Option<(usize, bool)> {
    let is_reached = |run: &Run| target.stage(run).is_some();
    let wins = |run: &Run| run.won.iter().filter(|it| **it).count();
    let whole = Run::until(graph, &[], is_reached);
    let stage = target.stage(&whole)?;
    let won: Vec<usize> = whole.order.iter().map(|it| it.0).filter(|it| whole.won[*it]).collect();
    // Each stage in which anything is won takes at least one win.
    let mut stages: Vec<_> = won.iter().map(|it| whole.stages[*it]).collect();
    stages.dedup();
    let least = stages.len().min(stage).max(toll(graph, &whole, target));

    let later = (0..graph.stems.len())
        .filter(|it| graph.is_puzzle(*it) && whole.stages[*it].is_none_or(|at| at >= stage));
    let mut skips: Vec<Assumption> = later.map(Assumption::Skips).collect();
    let (mut fewest, mut work) = (won.len(), 0);
    for &level in won.iter().rev() {
        if fewest <= least || work > MOST_WORK {
            break;
        }
        skips.push(Assumption::Skips(level));
        let run = Run::until(graph, &skips, is_reached);
        work += run.work;
        if is_reached(&run) {
            fewest = fewest.min(wins(&run));
        } else {
            skips.pop();
        }
    }
    Some((fewest, fewest <= least))
}

/// The most wins that any gate asks for which there is no way round.
fn toll(graph: &Graph, run: &Run, target: Target) -> usize {
    let mut most = 0;
    for (&map, state) in &run.maps {
        for &node in state.gate_stages.keys() {
            let gate = graph.map(map).and_then(|it| it.nodes[node].gate);
            let gate = gate.filter(|it| matches!(it.kind, GateKind::Wins | GateKind::WinsHere));
            if let Some(gate) = gate.filter(|it| it.count > most)
                && target.stage(&Run::new(graph, &[Assumption::Shut(map, node)])).is_none()
            {
                most = gate.count;
            }
        }
    }
    most
}
