//! A cheap test that spares a level the reachability analysis.

use babalint_model::analysis::Analysis;
use babalint_model::cell::{Cell, Facing};
use babalint_model::level::Goal;
use babalint_model::words::{Behaviour as B, Name};
use rustc_hash::FxHashMap;

/// What may keep a player from walking, or from touching what is WIN.
const HAMPERED: B = B::STILL.union(B::SLEEP).union(B::ANY_LOCK).union(B::FLOAT).union(B::BROKEN);
/// What the analysis may count as the end of a player's way.
const BARRIER: B = B::SOLID.union(B::DEFEAT).union(B::HOT);

/// What a cell means to a player.
#[derive(Clone, Copy, Default)]
struct Place {
    has_barrier: bool,
    /// A barrier there cannot be pushed.
    is_blocked: bool,
    has_prize: bool,
    is_seen: bool,
}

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
    let index = |cell: Cell| usize::from(cell.row) * level.width() + usize::from(cell.column);
    let mut places = vec![Place::default(); level.width() * level.height()];
    let mut queue: Vec<Cell> = Vec::new();
    for object in level.objects() {
        let behaviour = behaviours.get(&object.tile.noun()).copied().unwrap_or_default();
        let place = &mut places[index(object.cell)];
        let is_barrier = behaviour.intersects(BARRIER);
        let is_pushable = behaviour & (B::PUSH | HAMPERED) == B::PUSH;
        place.has_barrier |= object.tile.is_edge() || is_barrier;
        place.is_blocked |= object.tile.is_edge() || is_barrier && !is_pushable;
        place.has_prize |= behaviour & (B::WIN | B::FLOAT) == B::WIN;
        if behaviour.intersects(B::PLAYER) && !behaviour.intersects(HAMPERED) {
            queue.push(object.cell);
        }
    }

    let mut next = 0;
    while let Some(&cell) = queue.get(next) {
        if places[index(cell)].has_prize {
            return true;
        }
        for facing in Facing::ALL {
            let Some(beside) = level.step(cell, facing) else { continue };
            let place = places[index(beside)];
            if place.is_seen || place.is_blocked {
                continue;
            }
            let is_open = |cell: Cell| !places[index(cell)].has_barrier;
            if !place.has_barrier || level.step(beside, facing).is_some_and(is_open) {
                places[index(beside)].is_seen = true;
                queue.push(beside);
            }
        }
        next += 1;
    }
    false
}
