//! Places and directions as the file shows them. `grid` turns them into what users read.

use serde::{Deserialize, Serialize};

/// A place on the board, counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u16,
    pub column: u16,
}

impl Cell {
    /// Both numbers are below [`crate::limits::SIDE`] on any board that was accepted.
    pub fn new(column: usize, row: usize) -> Self {
        Self { column: column as u16, row: row as u16 }
    }
}

/// The way a sentence reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn name(self) -> &'static str {
        match self {
            Self::Across => "across",
            Self::Down => "down",
        }
    }

    pub fn forward(self) -> Facing {
        match self {
            Self::Across => Facing::Right,
            Self::Down => Facing::Down,
        }
    }
}

/// The way an object looks. The order is the one that the game's files number them in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    #[default]
    Right,
    Up,
    Left,
    Down,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    pub fn name(self) -> &'static str {
        ["right", "up", "left", "down"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|facing| facing.name().eq_ignore_ascii_case(name))
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Columns to the right and rows down.
    pub fn offset(self) -> (i64, i64) {
        [(1, 0), (0, -1), (-1, 0), (0, 1)][self as usize]
    }
}
