//! The course's harness. It holds no rule logic: every answer comes from `babalint-core`.

use babalint_core::{Board, Dialect, Id, Reading};

pub struct Baba(Board);

/// An empty level in the course's dialect.
pub fn new_baba(width: usize, height: usize) -> Baba {
    Baba(Board::new(width, height, Dialect::Course).expect("the size is within the limits"))
}

impl Baba {
    /// Places `baba`, `BABA` or `text:BABA` at a column and row.
    pub fn place(&mut self, tile: &str, column: usize, row: usize) -> Id {
        self.0.place(tile, column, row).expect("the tile is known and the cell is on the board")
    }

    pub fn rules(&self) -> Vec<String> {
        self.read().rules()
    }

    pub fn active_rules(&self) -> Vec<String> {
        self.read().active_rules()
    }

    pub fn has_property(&self, id: Id, property: &str) -> bool {
        self.read().has_property(id, property)
    }

    fn read(&self) -> Reading {
        self.0.read().expect("the level is within the limits")
    }
}
