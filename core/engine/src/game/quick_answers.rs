//! Answers the [quick tests](crate::quick_tests) of a rule from the board.

use babalint_model::grid::Convention;

use super::{Actor, Game};
use crate::quick_tests::{Question, QuickTest};
use crate::table::Entry;
use crate::{Board, CellIndex, Noun};

/// With no more objects of a noun, each is looked at, and not each cell around the subject.
const FEW: usize = 3;

/// From a cell's index to those that NEAR and NEXTTO reach. Nothing where the grid does not say.
pub(super) struct Surroundings {
    near: Option<Vec<i32>>,
    next_to: Option<Vec<i32>>,
}

impl Surroundings {
    pub fn new(convention: &Convention, board: &Board) -> Self {
        let step = |(across, down): &(i64, i64)| (across + down * i64::from(board.stride())) as i32;
        let steps = |offsets: &[(i64, i64)]| offsets.iter().map(step).collect();
        Self {
            near: convention.within_one().ok().map(steps),
            next_to: convention.next_to().ok().map(steps),
        }
    }
}

impl Game {
    /// Whether the rule holds for the actor. Nothing if the judge must say.
    #[inline]
    pub(super) fn quick_answer(&self, entry: &Entry, actor: Actor) -> Option<bool> {
        if self.may_be_broken() || self.world.board.is_border(self.cell_of(actor)) {
            return None;
        }
        for test in entry.quick.iter() {
            if self.answer_to(test.question, actor)? != test.needed {
                return Some(false);
            }
        }
        if entry.quick.are_complete { Some(true) } else { None }
    }

    #[inline]
    fn answer_to(&self, question: Question, actor: Actor) -> Option<bool> {
        let (board, at) = (&self.world.board, self.cell_of(actor));
        Some(match question {
            Question::Idle => self.known_idleness()?,
            Question::Lonely => board.at(at).all(|id| Some(id) == actor.id()),
            Question::On(noun) => self.has_other(at, noun, actor),
            Question::Near(noun) => self.is_around(self.surroundings.near.as_ref()?, noun, actor),
            Question::NextTo(noun) => {
                self.is_around(self.surroundings.next_to.as_ref()?, noun, actor)
            }
            Question::Facing(noun) => {
                self.has_other(board.ahead(at, self.facing(actor.id()?)), noun, actor)
            }
            Question::Without(noun) => {
                board.members(noun).len() <= usize::from(self.noun(actor) == noun)
            }
        })
    }

    /// Between turns, the next may be a wait or not.
    #[inline]
    fn known_idleness(&self) -> Option<bool> {
        if self.chance.is_paused() { None } else { Some(self.turn.is_idle) }
    }

    #[inline]
    fn has_other(&self, at: CellIndex, noun: Noun, actor: Actor) -> bool {
        let board = &self.world.board;
        board.at(at).any(|id| board.object(id).kind.noun() == noun && Some(id) != actor.id())
    }

    #[inline]
    fn is_around(&self, steps: &[i32], noun: Noun, actor: Actor) -> bool {
        let (board, at) = (&self.world.board, self.cell_of(actor));
        let others = board.members(noun);
        if others.len() > FEW {
            return steps.iter().any(|it| self.has_other(at.wrapping_add_signed(*it), noun, actor));
        }
        others.iter().any(|id| {
            let step = board.object(*id).at as i32 - at as i32;
            step.unsigned_abs() <= board.stride() + 1
                && steps.contains(&step)
                && Some(*id) != actor.id()
        })
    }

    /// Whether it is quickly seen that the rule holds for no object and no empty cell.
    #[inline]
    pub(super) fn holds_for_none(&self, entry: &Entry) -> bool {
        if entry.condition.is_none() || entry.noun == Noun::LEVEL || self.may_be_broken() {
            return false;
        }
        for test in entry.quick.iter() {
            // Where an empty cell faces is up to other rules, whose conditions may leave a trace.
            if entry.noun == Noun::EMPTY && matches!(test.question, Question::Facing(_)) {
                return false;
            }
            if self.fails_for_all(test, entry.noun) {
                return true;
            }
        }
        false
    }

    #[inline]
    fn fails_for_all(&self, QuickTest { question, needed }: QuickTest, subject: Noun) -> bool {
        let board = &self.world.board;
        match question {
            Question::Idle => self.known_idleness() == Some(!needed),
            Question::Lonely => !needed && !board.is_crowded(subject),
            Question::On(noun) => needed && !(board.is_crowded(noun) && board.is_crowded(subject)),
            Question::Near(noun) => {
                needed && self.surroundings.near.is_some() && board.members(noun).is_empty()
            }
            Question::Without(noun) => {
                needed != (board.members(noun).len() <= usize::from(subject == noun))
            }
            Question::NextTo(_) | Question::Facing(_) => false,
        }
    }
}
