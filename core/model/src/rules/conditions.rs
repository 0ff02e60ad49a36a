//! The conditions that look at the cells around an object. The lints and the turn share them.

use std::ops::Not;

use smallvec::SmallVec;

use super::{Condition, Term};
use crate::cell::{Cell, Facing};
use crate::grid::Convention;
use crate::words::Name;

/// `and` is `min`, and `or` is `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    /// The board alone cannot say, as for IDLE, OFTEN and SELDOM.
    Maybe,
    Yes,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        [Self::Yes, Self::Maybe, Self::No][self as usize]
    }
}

/// What a rule is judged for: an object, or an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub noun: Name,
    pub cell: Cell,
    pub facing: Facing,
    pub id: Option<usize>,
}

/// A board that conditions can look at.
pub trait Surroundings {
    fn cell(&self, column: i64, row: i64) -> Option<Cell>;
    fn for_each_at(&self, cell: Cell, visit: &mut dyn FnMut(Subject));
    /// The nouns that ALL stands for.
    fn nouns(&self) -> &[Name];
    fn is_member(&self, subject: Subject, group: Name) -> bool;
    /// The grid's answers, which an engine of its own overrules.
    fn convention(&self) -> &Convention;
}

pub type Subjects = SmallVec<[Subject; 16]>;

/// Judges ON, NEAR, NEXTTO, FACING and LONELY, without their NOT. Nothing for another condition.
pub fn judge_nearby(
    board: &impl Surroundings,
    me: Subject,
    condition: &Condition,
) -> Option<Truth> {
    let mut others = Subjects::new();
    let mut look = |offset| gather(board, me, offset, &mut others);
    match condition.term.name {
        Name::LONELY | Name::ON => {
            look((0, 0));
        }
        Name::FACING => {
            look(me.facing.offset());
        }
        Name::NEAR | Name::NEXTTO => {
            let convention = board.convention();
            let is_near = condition.term.name == Name::NEAR;
            let offsets = if is_near { convention.within_one() } else { convention.next_to() };
            let Ok(offsets) = offsets else { return Some(Truth::Maybe) };
            offsets.iter().for_each(|offset| _ = look(*offset));
        }
        _ => return None,
    }
    if condition.term.name == Name::LONELY {
        return Some(others.is_empty().into());
    }
    const DIRECTIONS: [Name; 4] = [Name::RIGHT, Name::UP, Name::LEFT, Name::DOWN];
    let is_direction = |term: &Term| DIRECTIONS.contains(&term.name);
    let faces =
        |term: &Term| (Some(&term.name) == DIRECTIONS.get(me.facing as usize)) != term.negated;
    let arguments = condition.arguments.iter().copied();
    let holds = arguments.clone().filter(is_direction).all(|term| faces(&term))
        && finds_all(board, arguments.filter(|term| !is_direction(term)), &others);
    Some(holds.into())
}

/// Adds what stands at `offset` from `me`, EMPTY for nothing. False outside the written rows.
pub fn gather(
    board: &impl Surroundings,
    me: Subject,
    (across, down): (i64, i64),
    others: &mut Subjects,
) -> bool {
    let cell = board.cell(i64::from(me.cell.column) + across, i64::from(me.cell.row) + down);
    let empty = |cell| Subject { noun: Name::EMPTY, cell, facing: Facing::Right, id: None };
    let Some(cell) = cell else {
        others.extend(board.convention().is_unbounded().then(|| empty(me.cell)));
        return false;
    };
    let mut is_empty = true;
    board.for_each_at(cell, &mut |subject| {
        is_empty = false;
        if subject.id != me.id && subject.noun != Name::EDGE {
            others.push(subject);
        }
    });
    if is_empty && cell != me.cell {
        others.push(empty(cell));
    }
    true
}

/// Whether an argument of a condition, other than ALL, means this subject.
pub fn means(board: &impl Surroundings, term: Term, subject: Subject) -> bool {
    let is = if term.name.is_group() {
        board.is_member(subject, term.name)
    } else {
        subject.noun == term.name
    };
    if term.negated { !is && !subject.noun.is_special() } else { is }
}

/// The arguments with ALL and NOT ALL written out.
pub fn spell_out(
    board: &impl Surroundings,
    arguments: impl Iterator<Item = Term>,
) -> SmallVec<[Term; 8]> {
    let mut terms = SmallVec::new();
    for term in arguments {
        match (term.name, term.negated) {
            (Name::ALL, false) => terms.extend(board.nouns().iter().copied().map(Term::plain)),
            (Name::ALL, true) => terms.extend([Name::EMPTY, Name::TEXT].map(Term::plain)),
            _ => terms.push(term),
        }
    }
    terms
}

/// Whether each argument finds an object of its own: ON ROCK AND ROCK needs two rocks.
pub fn finds_all(
    board: &impl Surroundings,
    arguments: impl Iterator<Item = Term>,
    others: &[Subject],
) -> bool {
    let mut terms = spell_out(board, arguments);
    // Exact nouns choose first, so that NOT X or GROUP never takes the object they need.
    terms.sort_by_key(|term| (term.negated, term.name.is_group()));
    let mut unused = Subjects::from_slice(others);
    terms.into_iter().all(|term| {
        // Everything is on, near and facing the level itself.
        term == Term::plain(Name::LEVEL) || {
            let found = unused.iter().position(|subject| means(board, term, *subject));
            found.map(|at| unused.swap_remove(at)).is_some()
        }
    })
}
