//! A cheap test that spares a level the reachability analysis.

use babalint_model::analysis::Analysis;
use babalint_model::cell::{Cell, Facing};
use babalint_model::level::{Goal, Tile};
use babalint_model::words::{Behaviour as B, Name};
use rustc_hash::FxHashMap;

/// What may keep a player from walking, or from touching what is WIN.
const HAMPERED: B = B::STILL.union(B::SLEEP).union(B::ANY_LOCK).union(B::FLOAT).union(B::BROKEN);
/// What the analysis may count as the end of a player's way.
const BARRIER: B = B::SOLID.union(B::DEFEAT).union(B::HOT);

/// Whether a player is WIN, or can walk to what is, by the rules of the start. It may push
/// one thing at a time into a free cell.
/// Then the analysis cannot rule out a win.
pub(super) fn has_open_way(analysis: &Analysis) -> bool {
    let level = &analysis.level;
    if level.header.goal.is_some_and(|goal| goal != Goal::Win) {
        return false;
    }
    let mut behaviours = FxHashMap::<Name, B>::default();
    for (_, effect) in analysis.book.standing() {
        let statement = effect.statement;
        if statement.verb == Name::IS && !statement.object.negated {
            *behaviours.entry(effect.noun()).or_default() |= statement.object.name.behaviour();
        }
    }
    if !behaviours.values().any(|it| it.contains(B::WIN)) {
        return false;
    }
    let behaviour = |tile: Tile| behaviours.get(&tile.noun()).copied().unwrap_or_default();
    let is_player = |it: B| it.intersects(B::PLAYER) && !it.intersects(HAMPERED);
    let is_barrier = |tile: Tile| tile.is_edge() || behaviour(tile).intersects(BARRIER);
    let is_open = |cell: Cell| !level.tiles_at(cell).any(is_barrier);
    let is_pushable =
        |tile: Tile| !tile.is_edge() && behaviour(tile) & (B::PUSH | HAMPERED) == B::PUSH;
    let is_prize = |tile: Tile| behaviour(tile) & (B::WIN | B::FLOAT) == B::WIN;
    let index = |cell: Cell| usize::from(cell.row) * level.width() + usize::from(cell.column);

    let players = level.objects().iter().filter(|it| is_player(behaviour(it.tile)));
    let mut queue: Vec<Cell> = players.map(|it| it.cell).collect();
    let mut is_seen = vec![false; level.width() * level.height()];
    let mut next = 0;
    while let Some(&cell) = queue.get(next) {
        if level.tiles_at(cell).any(is_prize) {
            return true;
        }
        for facing in Facing::ALL {
            let Some(beside) = level.step(cell, facing) else { continue };
            if is_seen[index(beside)] {
                continue;
            }
            let gives_way = || {
                level.tiles_at(beside).all(|tile| !is_barrier(tile) || is_pushable(tile))
                    && level.step(beside, facing).is_some_and(is_open)
            };
            if is_open(beside) || gives_way() {
                is_seen[index(beside)] = true;
                queue.push(beside);
            }
        }
        next += 1;
    }
    false
}
