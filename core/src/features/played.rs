//! The mark that says that a person has won a level as it stands.

use babalint_formats::baba::{self, Key};
use babalint_model::level::Level;
use babalint_model::text::Edit;

use crate::CheckedLevel;

/// The 64-bit FNV-1a hash of the board's rows, each as its cells are spelled in a `.baba` file with one
/// space after each. Authors store it, so it can never change.
pub(crate) fn mark_of(level: &Level) -> u64 {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for cell in level.cells() {
        let mut text = baba::spell_cell(level.tiles_at(cell), &level.lexicon) + " ";
        if usize::from(cell.column) + 1 == level.width() {
            text.push('\n');
        }
        for byte in text.bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    hash
}

pub(crate) fn is_played(level: &Level) -> bool {
    level.header.played.is_some_and(|mark| mark == mark_of(level))
}

impl CheckedLevel {
    /// A digest of the board, which is the same in every format and release.
    pub fn mark(&self) -> String {
        format!("{:016x}", mark_of(&self.analysis.level))
    }

    /// Whether its `played` line is for the board as it stands.
    pub fn is_played(&self) -> bool {
        is_played(&self.analysis.level)
    }

    /// The edit that says so, if the file has a place for one.
    pub fn set_played(&self) -> Option<Edit> {
        self.editor().set_header(Key::Played, &self.mark())
    }
}
