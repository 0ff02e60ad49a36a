//! Which words the player can start to push, so that most sentences are ruled out before they are planned.

use babalint_engine::{CellIndex, Id, World};
use babalint_model::cell::Facing;
use babalint_model::words::Name;
use smallvec::SmallVec;

use crate::space::survey::{SOLID, Survey, word_at};

pub(super) struct Mobility<'a> {
    pub world: &'a World,
    pub survey: &'a Survey,
    /// Whether the lead's own X IS YOU is to stay where it is.
    pub keeps_control: bool,
}

impl Mobility<'_> {
    pub fn can_move(&self, word: Id) -> bool {
        let (board, survey) = (&self.world.board, self.survey);
        let at = board.object(word).at;
        let can_go = |way: &Facing| {
            survey.can_reach(board.ahead(at, way.opposite()))
                && self.has_room(board.ahead(at, *way))
        };
        survey.is_pushable(at)
            && Facing::ALL.iter().any(can_go)
            && !(self.keeps_control && gives_control(self.world, survey, at))
    }

    /// Whether some of these words can move, and the others stand in line with room for them.
    pub fn may_line_up(&self, words: &[Id]) -> bool {
        let board = &self.world.board;
        let fixed_cell =
            |id: &Id| if self.can_move(*id) { None } else { Some(board.object(*id).at) };
        let fixed: SmallVec<[Option<CellIndex>; 8]> = words.iter().map(fixed_cell).collect();
        let Some((place, anchor)) = (0..).zip(&fixed).find_map(|(place, at)| Some((place, (*at)?)))
        else {
            return true;
        };
        let fits = |step: CellIndex| {
            let Some(first) = anchor.checked_sub(place * step) else { return false };
            let mut cells = (first..).step_by(step as usize).zip(&fixed);
            cells.all(|(at, fixed)| fixed.map_or_else(|| self.has_room(at), |it| it == at))
        };
        fixed.contains(&None) && (fits(1) || fits(board.stride()))
    }

    fn has_room(&self, at: CellIndex) -> bool {
        self.survey.cells.get(at as usize).is_some_and(|flags| flags & SOLID == 0)
    }
}

/// Whether the word in this cell is part of the lead's own X IS YOU.
fn gives_control(world: &World, survey: &Survey, at: CellIndex) -> bool {
    let board = &world.board;
    let name = |at: CellIndex| word_at(board, at).map(|it| world.kinds.name(it.named()));
    let sentence = [world.kinds.name(board.object(survey.lead).kind.noun()), Name::IS, Name::YOU];
    let Some(place) = sentence.iter().position(|it| name(at) == Some(*it)) else { return false };
    [1, board.stride()].into_iter().any(|step| {
        let first = at - place as CellIndex * step;
        (0..).zip(sentence).all(|(place, it)| name(first + place * step) == Some(it))
    })
}
