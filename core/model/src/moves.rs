//! The player's input, and its spelling in a `solution`.

use crate::cell::Facing;

/// One key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Right,
    Up,
    Left,
    Down,
    Wait,
}

impl Move {
    pub const ALL: [Self; 5] = [Self::Right, Self::Up, Self::Left, Self::Down, Self::Wait];

    pub fn facing(self) -> Option<Facing> {
        Facing::ALL.get(self as usize).copied()
    }

    pub fn name(self) -> &'static str {
        self.facing().map_or("wait", Facing::name)
    }

    pub fn letter(self) -> char {
        ['R', 'U', 'L', 'D', 'S'][self as usize]
    }

    /// Reads letters of either case; white space between them means nothing.
    pub fn parse_all(letters: &str) -> Result<Vec<Self>, String> {
        let parse = |letter: char| {
            let found = Self::ALL.into_iter().find(|m| m.letter() == letter.to_ascii_uppercase());
            found.ok_or_else(|| format!("`{letter}` is no move: use U, D, L, R, and S to wait"))
        };
        letters.chars().filter(|letter| !letter.is_whitespace()).map(parse).collect()
    }

    pub fn spell(moves: &[Self]) -> String {
        moves.iter().map(|step| step.letter()).collect()
    }
}
