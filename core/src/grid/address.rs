//! Prints and parses cell addresses.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Convention;
use crate::cell::Cell;
use crate::level::Level;

/// The two numbers that name a cell, in the order that the author writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address(pub i64, pub i64);

/// `3,2`, or `(3,2)` as messages print it.
impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse::<i32>().ok().map(i64::from);
        let pair = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',');
        pair.and_then(|(first, second)| Some(Self(number(first)?, number(second)?)))
            .ok_or_else(|| format!("`{text}` is no cell: write two whole numbers, such as 3,2"))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

/// A convention applied to one board.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub convention: &'a Convention,
    width: usize,
    height: usize,
}

impl<'a> Grid<'a> {
    pub fn new(convention: &'a Convention, level: &Level) -> Self {
        Self { convention, width: level.width(), height: level.height() }
    }

    /// The grid after rows or columns came or went.
    pub fn resized(self, width: usize, height: usize, _origin: Option<(i64, i64)>) -> Self {
        Self { width, height, ..self }
    }

    pub fn address(&self, cell: Cell) -> Address {
        Address(cell.column.into(), cell.row.into())
    }

    /// The addresses of two opposite corners, for a message about one that is outside.
    pub fn extent(&self) -> String {
        let last = Cell::new(self.width.saturating_sub(1), self.height.saturating_sub(1));
        format!("({}) to ({})", self.address(Cell::default()), self.address(last))
    }

    pub fn column_number(&self, column: usize) -> i64 {
        column as i64
    }

    pub fn row_number(&self, row: usize) -> i64 {
        row as i64
    }

    pub fn cell(&self, address: Address) -> Option<Cell> {
        let is_inside = (address.0 as usize) < self.width && (address.1 as usize) < self.height;
        is_inside.then(|| Cell::new(address.0 as usize, address.1 as usize))
    }
}
