//! Edits a level from its picture.

use std::collections::BTreeSet;

use babalint_model::text::Edit;
use serde::Deserialize;

use crate::{CheckedLevel, Error};

/// One stroke of the brush.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Stroke {
    /// Each as its column and row in the file. Those off the board are passed over.
    #[cfg_attr(test, ts(type = "Cell[]"))]
    pub cells: Vec<(i64, i64)>,
    /// A cell as a `.baba` file spells it, or an alias; `.` erases.
    pub tile: String,
    /// Add to what is there.
    #[serde(default)]
    pub stack: bool,
}

impl CheckedLevel {
    /// The edits for a stroke. The front applies them, so that they undo like typing.
    pub fn paint(&self, stroke: &Stroke) -> Result<Vec<Edit>, Error> {
        let mut level = self.analysis.level.clone();
        let brush = self.read_brush(&stroke.tile, &mut level)?;
        let cells: BTreeSet<_> =
            stroke.cells.iter().filter_map(|it| level.cell(it.0, it.1)).collect();
        let changes = cells.into_iter().map(|cell| {
            let is_kept = |tile: &_| stroke.stack && !brush.is_empty() && !brush.contains(tile);
            (cell, level.tiles_at(cell).filter(is_kept).chain(brush.iter().copied()).collect())
        });
        self.set_cells(&level, changes.collect())
    }
}
