//! An edited level. Each format writes the difference between it and the level that it read.

use std::collections::BTreeMap;

use crate::cell::Cell;
use crate::grid::{Address, Convention, Grid};
use crate::level::{Level, Object, Tile};
use crate::limits::Limit;
use crate::map::{self, Landmark};

/// Rows, or columns, that are taken out or put in at one place. The new ones are empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Splice {
    pub at: usize,
    pub removed: usize,
    pub inserted: usize,
}

impl Splice {
    pub fn insert(at: usize) -> Self {
        Self { at, removed: 0, inserted: 1 }
    }

    pub fn delete(at: usize) -> Self {
        Self { at, removed: 1, inserted: 0 }
    }

    /// From one length to another, at the end.
    pub fn resize(old: usize, new: usize) -> Self {
        let at = old.min(new);
        Self { at, removed: old - at, inserted: new - at }
    }

    pub fn is_empty(self) -> bool {
        self.removed == 0 && self.inserted == 0
    }

    /// The new index of a row or column. Nothing for one that is removed.
    pub fn moved(self, index: usize) -> Option<usize> {
        if index < self.at {
            Some(index)
        } else if index < self.at + self.removed {
            None
        } else {
            Some(index - self.removed + self.inserted)
        }
    }

    /// The same for an index that may lie off the board. A removed one gives way to the next.
    fn shifted(self, index: i64) -> i64 {
        match usize::try_from(index) {
            Ok(index) => self.moved(index).unwrap_or(self.at) as i64,
            Err(_) => index,
        }
    }
}

/// A level after an edit, with where the old level's columns and rows went. Its header lines keep
/// the spans that they had, and a new line's span is empty.
pub struct Revision {
    pub level: Level,
    pub columns: Splice,
    pub rows: Splice,
}

impl Revision {
    /// An edit that keeps the size.
    pub fn of(level: Level) -> Self {
        Self { level, columns: Splice::default(), rows: Splice::default() }
    }

    /// The level with other tiles in some cells.
    pub fn with_cells(mut level: Level, cells: BTreeMap<Cell, Vec<Tile>>) -> Result<Self, Limit> {
        let mut objects = Vec::with_capacity(level.objects().len());
        for object in level.objects() {
            if !cells.contains_key(&object.cell) {
                objects.push(*object);
            }
        }
        for (cell, tiles) in cells {
            objects.extend(tiles.into_iter().map(|tile| Object::new(tile, cell)));
        }
        level.set_board(level.width(), level.height(), objects)?;
        Ok(Self::of(level))
    }

    /// The level with columns and rows put in or taken out. The header's addresses stay on their
    /// tiles, and a line goes when its cell does.
    pub fn reshaped(
        old: &Level,
        convention: &Convention,
        columns: Splice,
        rows: Splice,
    ) -> Result<Self, Limit> {
        let mut revision = Self { level: old.without_board(), columns, rows };
        let objects = old.objects().iter();
        let objects = objects
            .filter_map(|object| Some(Object { cell: revision.moved(object.cell)?, ..*object }))
            .collect();
        let width = old.width() - columns.removed + columns.inserted;
        let height = old.height() - rows.removed + rows.inserted;
        revision.level.set_board(width, height, objects)?;

        let mut header = old.header.clone();
        header.origin = header.origin.map(|(x, y)| (columns.shifted(x), rows.shifted(y)));
        let before = Grid::new(convention, old);
        let after = Grid::sized(convention, width, height, header.origin);
        // Moves an address, and says whether its cell is still there.
        let follow = |address: &mut Address| {
            let Some(cell) = before.cell(*address) else { return true };
            let Some(cell) = revision.moved(cell) else { return false };
            *address = after.address(cell);
            true
        };
        header.allows.retain_mut(|allow| allow.at.iter_mut().chain(&mut allow.to).all(follow));
        header.requirements.retain_mut(|line| line.demand.address().is_none_or(follow));
        header.plan.retain_mut(|line| line.demand.address().is_none_or(follow));
        revision.level.header = header;
        revision.level.landmarks = revision.moved_landmarks(&old.landmarks);
        Ok(revision)
    }

    /// A path that one line gives stretches over what is put in between its cells.
    fn moved_landmarks(&self, old: &[Landmark]) -> Vec<Landmark> {
        let mut moved: Vec<Landmark> = Vec::new();
        for landmark in old {
            let Some(cell) = self.moved(landmark.cell) else { continue };
            let previous =
                moved.last().filter(|it| it.span == landmark.span && !it.span.is_empty());
            let start = previous.map(|it| it.cell);
            for cell in map::straight_line(start.unwrap_or(cell), cell) {
                if Some(cell) != start {
                    moved.push(Landmark { cell, ..landmark.clone() });
                }
            }
        }
        moved
    }

    pub fn is_reshaped(&self) -> bool {
        !self.columns.is_empty() || !self.rows.is_empty()
    }

    /// Where a cell of the old level is now.
    pub fn moved(&self, cell: Cell) -> Option<Cell> {
        let column = self.columns.moved(cell.column.into())?;
        Some(Cell::new(column, self.rows.moved(cell.row.into())?))
    }
}
