//! For a level that cannot be won: the moves that come nearest, and what ends them.
//!
//! Nearest means the most steps of the author's lines, and then the fewest barriers left before WIN.

use std::cmp::Reverse;
use std::collections::VecDeque;

use babalint_engine::{CellIndex, Id, World};
use babalint_model::analysis::Analysis;
use babalint_model::cell::Facing;
use babalint_model::level::Tile;
use babalint_model::moves::Move;
use babalint_model::words::Behaviour as B;

use crate::budget::Meter;
use crate::query::Query;
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::store::{Edge, Node, ROOT, Store};
use crate::space::walk::Walk;
use crate::{Progress, Step};

const MOST_BOARDS: usize = 60_000;
const BARRIER: B = B::STOP.union(B::DEFEAT).union(B::KILL).union(B::SINK).union(B::HOT);

#[derive(Clone, Debug)]
pub struct Miss {
    pub moves: Vec<Move>,
    /// How many steps of the plan they take.
    pub steps: usize,
    /// What the last move does to the rules.
    pub changes: Vec<Step>,
    pub end: MissEnd,
}

#[derive(Clone, Debug)]
pub enum MissEnd {
    /// The last player is destroyed, in a cell with these things.
    Destroyed(Tile, Vec<Tile>),
    /// It is still there, and no longer YOU.
    NoControl,
    NothingIsWin,
    /// The player lives, and no win follows.
    Stuck,
}

/// Higher is nearer. A move that loses the player tells more than one that does not, and the more so
/// if it changes a rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Nearness {
    steps: usize,
    barriers: Reverse<usize>,
    changes_rules: bool,
    is_fatal: bool,
}

pub(super) fn nearest(analysis: &Analysis, meter: &mut Meter) -> Option<Miss> {
    let (plan, required) = (Step::planned(analysis), Step::required(analysis));
    let query = Query { plan: &plan, required: &required, ..Query::ANY_WIN };
    let mut explorer = Explorer::new(analysis, &query, meter.budget.config).ok()?;
    let mut store = Store::new(&mut explorer, false);
    let mut walk = Walk::default();
    let mut best: Option<(Nearness, Node, Edge)> = None;
    let mut node = ROOT;
    let most = MOST_BOARDS.min(meter.budget.states.saturating_sub(meter.used.states));
    while node < store.end() && explorer.states < most && store.bytes() < meter.budget.bytes {
        if meter.ask(Progress { states: explorer.states, ..Progress::default() }).is_err() {
            break;
        }
        store.load(&mut explorer, node);
        let Some(player) = a_player(explorer.world()) else {
            node = store.after(node);
            continue;
        };
        let edges = match walk.explore(&mut explorer) {
            true => walk.exits.clone(),
            false => explorer.engine.keys().iter().map(|key| Edge::of(*key)).collect(),
        };
        let (before, rules, stage) = (explorer.checkpoint(), explorer.rules(), explorer.stage());
        for edge in edges {
            if let Some(from) = edge.from {
                walk.jump(&mut explorer, from);
            }
            if explorer.try_move(edge.key) == MoveResult::Changed
                && store.add(&mut explorer, node, &[edge]).is_some()
            {
                explorer.count_board();
                let changes_rules = explorer.rules().rules != rules.rules;
                let world = explorer.world();
                let survivor = a_player(world);
                if changes_rules || survivor.is_none() || explorer.stage() != stage {
                    let at = world.board.object(survivor.unwrap_or(player)).at;
                    let nearness = Nearness {
                        steps: explorer.stage().rank(),
                        barriers: Reverse(barriers_to_win(world, at)),
                        changes_rules,
                        is_fatal: survivor.is_none(),
                    };
                    if best.is_none_or(|(known, ..)| nearness > known) {
                        best = Some((nearness, node, edge));
                    }
                }
            }
            explorer.undo(before);
        }
        node = store.after(node);
    }
    meter.used.states += explorer.states;
    let (_, node, edge) = best?;
    let moves = walk.spell(&mut explorer, store.path(node).into_iter().chain([edge]));
    describe(&mut explorer, moves)
}

fn a_player(world: &World) -> Option<Id> {
    world.table.nouns_that_may(B::PLAYER).find_map(|it| world.board.members(it).first().copied())
}

/// The fewest cells with a barrier in them on a way from a cell to something that is WIN.
fn barriers_to_win(world: &World, from: CellIndex) -> usize {
    let board = &world.board;
    let behaviour = |at| {
        let nouns = board.at(at).map(|id| board.object(id).kind.noun());
        nouns.fold(B::empty(), |all, noun| all | world.table.possible(noun))
    };
    let mut is_seen = vec![false; board.cell_count()];
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((at, barriers)) = queue.pop_front() {
        if behaviour(at).contains(B::WIN) {
            return barriers;
        }
        for next in Facing::ALL.map(|facing| board.ahead(at, facing)) {
            if board.is_border(next) || is_seen[next as usize] {
                continue;
            }
            is_seen[next as usize] = true;
            match behaviour(next).intersects(BARRIER) {
                true => queue.push_back((next, barriers + 1)),
                false => queue.push_front((next, barriers)),
            }
        }
    }
    usize::MAX
}

fn describe(explorer: &mut Explorer, moves: Vec<Move>) -> Option<Miss> {
    let (last, earlier) = moves.split_last()?;
    explorer.restart();
    explorer.play(earlier);
    let (table, player) = (explorer.world().table_id(), a_player(explorer.world())?);
    let tiles_at = |world: &World, at: CellIndex| -> Vec<Tile> {
        let others = world.board.at(at).filter(|id| *id != player);
        others.map(|id| world.kinds.tile(world.board.object(id).kind)).collect()
    };
    let before = explorer.checkpoint();
    explorer.try_move(*last);

    let (world, rule_sets) = (explorer.engine.world(), &mut explorer.rule_sets);
    let broken = rule_sets.gained(world, world.table_id(), table).into_iter().map(Step::Break);
    let mut changes: Vec<Step> = broken.collect();
    changes.extend(rule_sets.gained(world, table, world.table_id()).into_iter().map(Step::Form));
    let (state, steps) = (*world.board.object(player), explorer.stage().planned.into());
    let end = if a_player(world).is_some() {
        if world.has_object_that_may(B::WIN) { MissEnd::Stuck } else { MissEnd::NothingIsWin }
    } else if state.exists {
        MissEnd::NoControl
    } else {
        let (tile, mut others) = (world.kinds.tile(state.kind), tiles_at(world, state.at));
        // What sinks the player goes with it.
        if others.is_empty() {
            explorer.undo(before);
            others = tiles_at(explorer.world(), state.at);
        }
        others.retain(|it| !it.is_word);
        MissEnd::Destroyed(tile, others)
    };
    Some(Miss { moves, steps, changes, end })
}
