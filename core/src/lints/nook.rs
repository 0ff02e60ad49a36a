//! Whether some words look like a sentence that its author has set apart. This is a guess at what
//! was meant, and proves nothing about play.

use babalint_model::analysis::Analysis;
use babalint_model::cell::Facing;
use babalint_model::level::{ObjectId, Tile};
use babalint_model::rules::{Statement, Term};
use babalint_model::words::Name;

/// The most cells in a nook.
const LARGEST: usize = 30;

/// Whether a rule of the start gives the noun this property, if only under a condition.
pub(super) fn starts_as(analysis: &Analysis, noun: Name, property: Name) -> bool {
    let statement = Statement::is(noun, Term::plain(property));
    analysis.book.standing().any(|(_, effect)| effect.statement == statement)
}

/// Whether the words stand in a nook, with no player and no loose word to finish them with,
/// whatever might later open it. A slip in WALL IS STOP takes the walls' rule away, so the things
/// that the words name count as walls.
pub(super) fn is_in_nook(analysis: &Analysis, words: &[ObjectId], also_wall: Option<Name>) -> bool {
    let (level, objects) = (&analysis.level, analysis.level.objects());
    let is_named =
        |name| also_wall == Some(name) || words.iter().any(|id| objects[*id].tile.name == name);
    let is_wall = |tile: Tile| {
        tile.is_edge()
            || !tile.is_word && (is_named(tile.name) || starts_as(analysis, tile.name, Name::STOP))
    };
    let (mut nook, mut next) = (vec![objects[words[0]].cell], 0);
    while let Some(&cell) = nook.get(next) {
        for beside in Facing::ALL.into_iter().filter_map(|facing| level.step(cell, facing)) {
            if !nook.contains(&beside) && !level.tiles_at(beside).any(is_wall) {
                nook.push(beside);
            }
        }
        if nook.len() > LARGEST {
            return false;
        }
        next += 1;
    }
    let is_at_work = |id: ObjectId| match objects[id].tile {
        Tile { is_word: true, .. } => {
            words.len() < 3 && !analysis.serves(id) && !words.contains(&id)
        }
        thing => [Name::YOU, Name::YOU2].into_iter().any(|it| starts_as(analysis, thing.name, it)),
    };
    !nook.iter().any(|cell| level.ids_at(*cell).any(is_at_work))
}
