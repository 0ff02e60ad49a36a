//! Finds the unbroken runs of words on a level's board.

use super::{SentenceReader, Spelled};
use crate::cell::{Axis, Cell};
use crate::level::{Level, ObjectId};
use crate::limits::Limit;

/// `word_things` are the things that are WORD, sorted.
pub(super) fn read(level: &Level, word_things: &[ObjectId]) -> Result<Spelled, Limit> {
    let is_word = |id: &ObjectId| {
        level.objects()[*id].tile.is_word
            || !word_things.is_empty() && word_things.binary_search(id).is_ok()
    };
    let next = |cell: Cell, facing| {
        level.step(cell, facing).filter(|it| level.ids_at(*it).any(|id| is_word(&id)))
    };
    let (mut reader, mut previous) = (SentenceReader::new(&level.lexicon), None);
    for (id, object) in level.objects().iter().enumerate() {
        if !is_word(&id) || previous.replace(object.cell) == Some(object.cell) {
            continue;
        }
        for axis in Axis::BOTH {
            let forward = |cell: &Cell| next(*cell, axis.forward());
            let cells = || std::iter::successors(Some(object.cell), forward);
            let is_long_enough = forward(&object.cell).and_then(|it| forward(&it)).is_some();
            if is_long_enough && next(object.cell, axis.forward().opposite()).is_none() {
                for (at, cell) in cells().enumerate() {
                    level
                        .ids_at(cell)
                        .filter(is_word)
                        .for_each(|id| reader.push(at, id, level.objects()[id].tile));
                }
                reader.end_run(axis)?;
            }
        }
    }
    Ok(reader.finish())
}
