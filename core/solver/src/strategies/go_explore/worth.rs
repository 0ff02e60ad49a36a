//! What it would be for, to bring an object to a cell.

use babalint_engine::{Board, CellIndex, Kind, World};
use babalint_model::cell::Facing;
use babalint_model::words::Class;

use crate::Config;
use crate::random::mix;
use crate::space::survey::{HAZARD, LIVELY, PUSHABLE, SOLID, Survey, word_at};

/// The purpose, as a hash; and how promising it is.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    pub purpose: u64,
    pub weight: usize,
}

pub(super) fn worth(
    world: &World,
    survey: &Survey,
    kind: Kind,
    origin: CellIndex,
    to: CellIndex,
    config: &Config,
) -> Worth {
    let board = &world.board;
    let mut best = Worth { purpose: 0, weight: 1 };
    if survey.cells[to as usize] & LIVELY != 0 {
        let kinds = board.at(to).map(|id| board.object(id).kind.index() as u64);
        let weight = if is_gate(board, survey, origin, to) { config.gate_weight } else { 6 };
        best = Worth { purpose: kinds.fold(1, mix), weight };
    } else if !kind.is_word()
        && config.beside_weight > 0
        && let Some(purpose) = company(board, survey, origin, to)
    {
        best = Worth { purpose, weight: config.beside_weight };
    }
    if kind.is_word() {
        for step in [1, board.stride() as i32] {
            if let Some(found) = worth_in_line(world, survey, kind, origin, to, step)
                && found.weight > best.weight
            {
                best = found;
            }
        }
    }
    best
}

/// A hash of a neighbour of the cell that acts or can be pushed, and of its side. A thing beside it may
/// meet a condition, or be the next link of a chain.
fn company(board: &Board, survey: &Survey, origin: CellIndex, at: CellIndex) -> Option<u64> {
    Facing::ALL.into_iter().find_map(|side| {
        let beside = board.ahead(at, side);
        if beside == origin || survey.cells[beside as usize] & (LIVELY | PUSHABLE) == 0 {
            return None;
        }
        let kind = board.object(board.at(beside).last()?).kind;
        Some(mix(mix(4, side as u64), kind.index() as u64))
    })
}

/// Whether the cell is all that lies between the player and one that it cannot reach.
fn is_gate(board: &Board, survey: &Survey, origin: CellIndex, at: CellIndex) -> bool {
    let is_barrier = |at: CellIndex| survey.cells[at as usize] & (SOLID | HAZARD) != 0;
    let is_beyond = |at: CellIndex| at != origin && !survey.can_reach(at) && !is_barrier(at);
    is_barrier(at) && Facing::ALL.iter().any(|side| is_beyond(board.ahead(at, *side)))
}

/// The worth of a word in the phrase that it would make along one axis.
fn worth_in_line(
    world: &World,
    survey: &Survey,
    kind: Kind,
    origin: CellIndex,
    to: CellIndex,
    step: i32,
) -> Option<Worth> {
    let cell = |offset: i32| to.wrapping_add_signed(offset * step);
    let word =
        |offset| if cell(offset) == origin { None } else { word_at(&world.board, cell(offset)) };
    let has_room =
        |offset| survey.cells.get(cell(offset) as usize).is_some_and(|flags| flags & SOLID == 0);

    let mut phrase = 2;
    let (mut first, mut near) = (0, kind);
    while let Some(far) = word(first - 1).filter(|far| can_follow(world, *far, near)) {
        phrase = mix(phrase, far.index() as u64 * 2 + 1);
        first -= 1;
        near = far;
    }
    let (mut last, mut near) = (0, kind);
    while let Some(far) = word(last + 1).filter(|far| can_follow(world, near, *far)) {
        phrase = mix(phrase, far.index() as u64 * 2);
        last += 1;
        near = far;
    }

    let leaves_gap = |way: i32| has_room(way) && word(2 * way).is_some();
    let (purpose, weight) = match last - first + 1 {
        1 if leaves_gap(-1) || leaves_gap(1) => (mix(3, u64::from(to)), 2),
        1 => return None,
        2 if has_room(first - 1) || has_room(last + 1) => (mix(phrase, step as u64), 8),
        2 => (phrase, 2),
        _ => (mix(phrase, u64::from(to)), 48),
    };
    Some(Worth { purpose, weight })
}

/// Whether a sentence can have these two words side by side.
fn can_follow(world: &World, first: Kind, second: Kind) -> bool {
    use Class::*;
    match (world.kinds.class(first), world.kinds.class(second)) {
        (Letter, _) | (_, Letter) | (And, _) => true,
        (Noun, second) => matches!(second, Verb | And | Infix | Not),
        (Verb | Infix, second) => matches!(second, Noun | Property | Not),
        (Not, second) => !matches!(second, Verb | And),
        (Prefix, second) => matches!(second, Noun | Not | And),
        (Property, second) => matches!(second, And | Verb),
        _ => false,
    }
}
