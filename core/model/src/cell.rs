//! Places and directions as the file shows them. `grid` turns them into what users read.

use serde::{Serialize, Serializer};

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

/// As `[column, row]`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        [self.column, self.row].serialize(output)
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

/// The way an object looks. The first four are in the order that the game's files number them;
/// a diagonal is only ever a grid's own word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Facing {
    #[default]
    Right,
    Up,
    Left,
    Down,
    UpRight,
    UpLeft,
    DownLeft,
    DownRight,
}

impl Facing {
    /// The ways that anything moves.
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];
    /// Counter-clockwise.
    pub const EIGHT: [Self; 8] = [
        Self::Right,
        Self::UpRight,
        Self::Up,
        Self::UpLeft,
        Self::Left,
        Self::DownLeft,
        Self::Down,
        Self::DownRight,
    ];

    pub fn name(self) -> &'static str {
        ["right", "up", "left", "down", "up-right", "up-left", "down-left", "down-right"]
            [self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::EIGHT.into_iter().find(|facing| facing.name().eq_ignore_ascii_case(name))
    }

    /// Eighths of a turn, counter-clockwise from the right.
    #[inline]
    pub fn eighths(self) -> i64 {
        self as i64 % 4 * 2 + self as i64 / 4
    }

    #[inline]
    pub fn rotated(self, eighths: i64) -> Self {
        Self::EIGHT[(self.eighths() + eighths).rem_euclid(8) as usize]
    }

    /// So many quarter turns counter-clockwise.
    #[inline]
    pub fn turned_left(self, quarters: usize) -> Self {
        use Facing::*;
        [Right, Up, Left, Down, UpRight, UpLeft, DownLeft, DownRight]
            [self as usize & 4 | (self as usize + quarters) & 3]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        self.turned_left(2)
    }

    /// The way to look at something so many columns to the right and rows down.
    pub fn toward((across, down): (i64, i64)) -> Self {
        match (across.abs() > down.abs(), across > 0, down >= 0) {
            (true, true, _) => Self::Right,
            (true, false, _) => Self::Left,
            (false, _, true) => Self::Down,
            (false, _, false) => Self::Up,
        }
    }

    /// Columns to the right and rows down.
    #[inline]
    pub fn offset(self) -> (i64, i64) {
        [(1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)][self as usize]
    }
}
