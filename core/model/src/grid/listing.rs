//! The order of a flat list of all cells.

use super::convention::{BlockSize, Enumeration, Sweep};
use super::{Grid, NotApplicable};
use crate::cell::Cell;

impl Grid<'_> {
    /// Every written cell once, from the smallest numbers up. Blocks start there too, so those at
    /// the far sides may be partial.
    pub fn listing(&self) -> Result<Vec<Cell>, NotApplicable> {
        let convention = self.convention;
        let (blocks, cells) = match convention.enumeration_order {
            Enumeration::RowsThenColumns => (Sweep::RowsThenColumns, Sweep::RowsThenColumns),
            Enumeration::ColumnsThenRows => (Sweep::ColumnsThenRows, Sweep::ColumnsThenRows),
            Enumeration::BlockTiled => (
                convention.block_order.unwrap_or_default(),
                convention.cell_order.unwrap_or_default(),
            ),
            Enumeration::NotApplicable => return Err(NotApplicable("enumeration-order")),
        };
        let (wide, high) = match convention.block_size {
            Some(BlockSize::Square(side)) => (side, side),
            Some(BlockSize::Oblong(wide, high)) => (wide, high),
            None => (1, 1),
        };
        let sweep = |order, column, row| {
            if order == Sweep::RowsThenColumns { (row, column) } else { (column, row) }
        };
        let mut listing: Vec<_> = (0..self.height)
            .flat_map(|row| (0..self.width).map(move |column| Cell::new(column, row)))
            .collect();
        listing.sort_by_cached_key(|cell| {
            let (column, row) = (usize::from(cell.column), usize::from(cell.row));
            let row = if self.downwards > 0 { row } else { self.height - 1 - row };
            (sweep(blocks, column / wide, row / high), sweep(cells, column % wide, row % high))
        });
        Ok(listing)
    }
}
