//! Prints and parses cell addresses.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::convention::{Axes, Counting, PairOrder};
use super::{Convention, NotApplicable};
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

/// A place as the file shows it, which on an unbounded grid may lie outside the written rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub row: i64,
    pub column: i64,
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self { column: cell.column.into(), row: cell.row.into() }
    }
}

impl Spot {
    pub fn offset(self, (across, down): (i64, i64)) -> Self {
        Self { column: self.column + across, row: self.row + down }
    }

    pub fn offset_to(self, other: Self) -> (i64, i64) {
        (other.column - self.column, other.row - self.row)
    }
}

/// A convention applied to one board.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub convention: &'a Convention,
    pub(super) width: usize,
    pub(super) height: usize,
    /// The spot whose column and row are both numbered 0.
    zero: Spot,
    /// 1 when row numbers grow down the file, and -1 when they grow up it.
    pub(super) downwards: i64,
}

impl<'a> Grid<'a> {
    pub fn new(convention: &'a Convention, level: &Level) -> Self {
        Self::sized(convention, level.width(), level.height(), level.header.origin)
    }

    pub fn sized(
        convention: &'a Convention,
        width: usize,
        height: usize,
        origin: Option<(i64, i64)>,
    ) -> Self {
        let first = i64::from(convention.counting_starts_at == Counting::One);
        let ((column, row), downwards) = match convention.origin_and_axes {
            Axes::TopLeft => ((-first, -first), 1),
            Axes::BottomLeft => ((-first, height as i64 - 1 + first), -1),
            Axes::UnboundedRightAndDown => (origin.unwrap_or_default(), 1),
            Axes::UnboundedRightAndUp => (origin.unwrap_or_default(), -1),
        };
        Self { convention, width, height, zero: Spot { column, row }, downwards }
    }

    pub fn column_number(&self, column: i64) -> i64 {
        column - self.zero.column
    }

    pub fn row_number(&self, row: i64) -> i64 {
        (row - self.zero.row) * self.downwards
    }

    /// Column first where the grid gives no order, since JSON needs a pair.
    pub fn address(&self, spot: impl Into<Spot>) -> Address {
        let spot = spot.into();
        let (column, row) = (self.column_number(spot.column), self.row_number(spot.row));
        if self.convention.coordinate_order == PairOrder::RowFirst {
            Address(row, column)
        } else {
            Address(column, row)
        }
    }

    /// `(3,2)`, or `(column 3, row 2)` where the grid gives no order for a pair.
    pub fn name(&self, spot: impl Into<Spot>) -> String {
        let address = self.address(spot);
        match self.convention.reads_pairs() {
            Ok(()) => format!("({address})"),
            Err(_) => format!("(column {}, row {})", address.0, address.1),
        }
    }

    pub(super) fn numbered(&self, column: i64, row: i64) -> Spot {
        self.zero.offset((column, row * self.downwards))
    }

    pub fn spot(&self, Address(first, second): Address) -> Result<Spot, NotApplicable> {
        self.convention.reads_pairs()?;
        let is_row_first = self.convention.coordinate_order == PairOrder::RowFirst;
        Ok(if is_row_first { self.numbered(second, first) } else { self.numbered(first, second) })
    }

    /// The written cell at a spot.
    pub fn cell_at(&self, spot: Spot) -> Option<Cell> {
        let is_written =
            (spot.column as u64) < self.width as u64 && (spot.row as u64) < self.height as u64;
        is_written.then(|| Cell::new(spot.column as usize, spot.row as usize))
    }

    /// The written cell with this address.
    pub fn cell(&self, address: Address) -> Option<Cell> {
        self.cell_at(self.spot(address).ok()?)
    }

    /// Whether the spot is on the grid. On an unbounded one, every spot is.
    pub fn has(&self, spot: Spot) -> bool {
        self.convention.is_unbounded() || self.cell_at(spot).is_some()
    }

    /// The first and last cells of a bounded grid, for a message about one that is outside.
    pub fn extent(&self) -> String {
        let (right, bottom) = (self.width.saturating_sub(1), self.height.saturating_sub(1));
        let (first, last) = if self.downwards > 0 { (0, bottom) } else { (bottom, 0) };
        format!("{} to {}", self.name(Cell::new(0, first)), self.name(Cell::new(right, last)))
    }
}
