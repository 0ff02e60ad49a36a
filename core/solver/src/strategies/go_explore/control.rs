//! Which words make the player YOU. To push one away is to lose, unless another sentence takes over.

use babalint_engine::{CellIndex, World};
use babalint_model::words::Name;

use crate::space::survey::{Survey, word_at};

/// Whether the cell lies in a line of words that runs from the lead's noun, through IS, to YOU.
pub(super) fn gives_control(world: &World, survey: &Survey, at: CellIndex) -> bool {
    let board = &world.board;
    let own = world.kinds.name(board.object(survey.lead).kind.noun());
    let holds = |at: CellIndex, name: Name| {
        word_at(board, at).is_some_and(|word| world.kinds.name(word.named()) == name)
    };
    [1, board.stride()].into_iter().any(|step| {
        let mut before = (0..).map(|it| at - it * step).take_while(|it| board.has_word(*it));
        let Some(subject) = before.find(|it| holds(*it, own)) else { return false };
        let mut after = (1..).map(|it| subject + it * step).take_while(|it| board.has_word(*it));
        after.any(|it| holds(it, Name::IS))
            && after.find(|it| holds(*it, Name::YOU)).is_some_and(|you| at <= you)
    })
}
