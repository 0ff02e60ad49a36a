//! Where the way through a pack is cut. Each cut is mended in turn, to see what lies behind it.

use babalint_model::cell::Cell;
use babalint_model::map::{Gate, GateKind};

use super::play::{Assumption, Graph, Run};

/// Once so many nodes have been looked at, a mend is no longer compared with the others.
const MOST_WORK: usize = 20_000_000;

pub(crate) struct Cut {
    /// The stem of the map, and the cell of the icon or the gate.
    pub map: String,
    pub cell: Cell,
    pub cause: Cause,
    /// A clause: "the gate at (3,1) needs 4 wins, and 1 can be had".
    pub reason: String,
    /// The stems of the levels behind it, in the order in which they would open.
    pub levels: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Gate(Gate),
    Icon,
}

/// Something that would let the player go on, at a node of a map.
struct Mend {
    assumption: Assumption,
    map: usize,
    node: usize,
}

/// The levels that are certainly locked, by the cut that locks them.
pub(crate) fn cuts(graph: &Graph) -> Vec<Cut> {
    let (mut assumptions, mut cuts, mut work) = (vec![Assumption::Generous], Vec::new(), 0);
    loop {
        let run = Run::new(graph, &assumptions);
        // The mend that opens the most is the likeliest slip: the others may only follow from it.
        let mut best: Option<(Mend, Vec<usize>)> = None;
        for mend in mends(graph, &run) {
            if work > MOST_WORK && best.is_some() {
                break;
            }
            let mended = [&assumptions[..], &[mend.assumption]].concat();
            let after = Run::new(graph, &mended);
            work += after.work;
            let opened = after.order.iter().map(|(level, _)| *level).filter(|it| !run.is_open(*it));
            let opened: Vec<usize> = opened.collect();
            if opened.len() > best.as_ref().map_or(0, |(_, most)| most.len()) {
                best = Some((mend, opened));
            }
        }
        let Some((mend, opened)) = best else { return cuts };
        cuts.extend(describe(graph, &run, &mend, &opened));
        assumptions.push(mend.assumption);
    }
}

/// The likelier come first: gates and levels at which the cursor stops, and then the locked icons,
/// from the nearest on.
fn mends(graph: &Graph, run: &Run) -> Vec<Mend> {
    let (mut stops, mut icons) = (Vec::new(), Vec::new());
    for (&map, state) in &run.maps {
        let nodes = graph.map(map).map_or(&[][..], |it| &it.nodes);
        for (node, it) in nodes.iter().enumerate() {
            let mend = |assumption| Mend { assumption, map, node };
            let is_at_hand =
                state.reached[node] || it.neighbours.iter().any(|at| state.reached[*at]);
            if is_at_hand && it.gate.is_some_and(|gate| !run.is_met(gate, map, node)) {
                stops.push(mend(Assumption::Free(map, node)));
            }
            for &level in &graph.destinations[map][node] {
                if !run.is_open(level) {
                    let reached =
                        nodes.iter().zip(&state.reached).filter(|(_, is_reached)| **is_reached);
                    let distance = reached.map(|(other, _)| distance(other.cell, it.cell)).min();
                    icons.push((distance, mend(Assumption::Reached(map, node))));
                } else if state.reached[node]
                    && !run.is_finished(level)
                    && Some(level) != graph.start
                {
                    stops.push(mend(Assumption::Finished(level)));
                }
            }
        }
    }
    if icons.is_empty() {
        return Vec::new();
    }
    // A map that is not cleared mostly has a cut of its own.
    let is_of_map = |mend: &Mend| matches!(mend.assumption, Assumption::Finished(it) if graph.map(it).is_some());
    stops.sort_by_key(is_of_map);
    icons.sort_by_key(|(distance, _)| *distance);
    stops.into_iter().chain(icons.into_iter().map(|(_, mend)| mend)).collect()
}

fn distance(one: Cell, other: Cell) -> u16 {
    one.column.abs_diff(other.column) + one.row.abs_diff(other.row)
}

/// Nothing if only missing levels lie behind it.
fn describe(graph: &Graph, run: &Run, mend: &Mend, opened: &[usize]) -> Option<Cut> {
    let (node, state) = (&graph.map(mend.map)?.nodes[mend.node], &run.maps[&mend.map]);
    let icon = format!("the icon of {} at {}", node.levels.join(" and "), node.name);
    let (cause, reason) = match (mend.assumption, node.gate) {
        (Assumption::Free(..), Some(gate)) => {
            let (price, had) = (gate.price(), run.count(gate.kind, mend.map));
            (
                Cause::Gate(gate),
                format!("the gate at {} needs {price}, and {had} can be had", node.name),
            )
        }
        (Assumption::Finished(level), _) => {
            let stem = graph.stems[level];
            let reason = match graph.map(level) {
                Some(map) if map.wins_to_clear == 0 => format!("the map {stem} is never cleared"),
                Some(map) => {
                    let (needed, had) = (map.wins_to_clear, run.count(GateKind::WinsHere, level));
                    format!("the map {stem} is cleared at {needed} wins, and {had} can be had")
                }
                None => format!("{stem}, at {}, cannot be won", node.name),
            };
            (Cause::Icon, reason)
        }
        _ if state.opened_by.iter().all(Option::is_none) => (
            Cause::Icon,
            format!("no icon of the map {} is open at the start", graph.stems[mend.map]),
        ),
        _ if state.opened_by[mend.node].is_some() => {
            (Cause::Icon, format!("no path takes the cursor to {icon}"))
        }
        _ => (Cause::Icon, format!("no path leads from a win to {icon}")),
    };
    let levels = opened.iter().filter(|it| graph.boards[**it].is_some());
    let levels: Vec<String> = levels.map(|it| graph.stems[*it].to_owned()).collect();
    let map = graph.stems[mend.map].to_owned();
    (!levels.is_empty()).then_some(Cut { map, cell: node.cell, cause, reason, levels })
}
