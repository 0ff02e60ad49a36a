//! Where an old board's columns and rows went, so that its icons, paths and specials go with them.

use std::collections::BTreeSet;

use babalint_model::cell::Cell;
use babalint_model::level::Level;
use babalint_model::revision::Splice;

use crate::game::layers::{self, EDGE, EMPTY, Layer};

/// For each old column and row, with the border, its new number. Nothing for one that is gone.
pub(super) struct Resize {
    lines: [Vec<Option<usize>>; 2],
    size: [usize; 2],
}

/// Outweighs any likeness, so that no line is dropped which could be kept.
const PAIRED: usize = 1 << 20;

/// The names in one column or row.
type Line = BTreeSet<String>;

impl Resize {
    /// The columns and the rows that an edit put in or took out.
    pub fn spliced(level: &Level, splices: [Splice; 2]) -> Self {
        let size = [level.width() + 2, level.height() + 2];
        let lines = [0, 1].map(|axis| {
            let splice = Splice { at: splices[axis].at + 1, ..splices[axis] };
            let old_size = size[axis] + splice.removed - splice.inserted;
            (0..old_size).map(|line| splice.moved(line)).collect()
        });
        Self { lines, size }
    }

    /// The best guess, for a board that comes from another file.
    pub fn aligned(old: &[Layer], level: &Level, name_of: impl Fn(u16) -> String) -> Self {
        let size = [level.width() + 2, level.height() + 2];
        let old_size = old
            .first()
            .map(|it| [it.width, it.height])
            .filter(|it| it[0].min(it[1]) > 2)
            .unwrap_or(size);
        let lines = [0, 1].map(|axis| {
            if old_size[axis] == size[axis] {
                return (0..size[axis]).map(Some).collect();
            }
            let (mut before, mut after) =
                (vec![Line::new(); old_size[axis]], vec![Line::new(); size[axis]]);
            for (layer, at) in
                old.iter().flat_map(|it| (0..it.width * it.height).map(move |at| (it, at)))
            {
                let value = Some(layer.value(at)).filter(|it| ![EMPTY, EDGE].contains(it));
                before[[at % layer.width, at / layer.width][axis]].extend(value.map(&name_of));
            }
            for object in level.objects() {
                after[usize::from([object.cell.column, object.cell.row][axis]) + 1]
                    .insert(level.lexicon.thing(object.tile.name).into());
            }
            align(&before, &after)
        });
        Self { lines, size }
    }

    /// The new place of an old one. Both count the border.
    pub fn place(&self, x: i64, y: i64) -> Option<(usize, usize)> {
        let moved = |axis: usize, number| *self.lines[axis].get(usize::try_from(number).ok()?)?;
        Some((moved(0, x)?, moved(1, y)?))
    }

    fn is_needed(&self) -> bool {
        self.lines.iter().map(Vec::len).ne(self.size)
    }

    /// The old layers at the new size.
    pub fn layers(&self, old: &[Layer]) -> Vec<Layer> {
        let [width, height] = self.size;
        if old.first().is_some_and(|it| [it.width, it.height] == self.size) {
            return old.to_vec();
        }
        let mut layers: Vec<_> =
            (0..layers::MOST).map(|number| Layer::new(width, height, number == 0)).collect();
        for (new, old) in layers.iter_mut().zip(old) {
            for at in
                (0..old.width * old.height).filter(|at| ![EMPTY, EDGE].contains(&old.value(*at)))
            {
                if let Some((x, y)) = self.place((at % old.width) as i64, (at / old.width) as i64) {
                    new.set(y * width + x, old.value(at), old.facing(at));
                }
            }
        }
        layers
    }

    /// The old board's width and height, without the border.
    pub fn old_size(&self) -> (usize, usize) {
        (self.lines[0].len() - 2, self.lines[1].len() - 2)
    }

    /// Where a cell of the old board is now.
    pub fn cell(&self, old: Cell) -> Option<Cell> {
        let (x, y) = self.place(i64::from(old.column) + 1, i64::from(old.row) + 1)?;
        Some(Cell::new(x.checked_sub(1)?, y.checked_sub(1)?))
    }

    /// The new place of a record, if it has to be written. An error says that its cell is gone.
    pub fn moved(&self, x: i64, y: i64) -> Result<Option<(i64, i64)>, String> {
        let is_inside = |axis: usize, number| (0..self.lines[axis].len() as i64).contains(&number);
        if !self.is_needed() || !is_inside(0, x) || !is_inside(1, y) {
            return Ok(None);
        }
        let (new_x, new_y) = self.place(x, y).ok_or_else(|| {
            let (x, y) = (x - 1, y - 1);
            format!(
                "the old board's icon, path, special or selector at ({x},{y}), whose cell is gone"
            )
        })?;
        Ok(Some((new_x as i64, new_y as i64)))
    }
}

/// Pairs old lines with new ones, in order, so that as many names as possible stay in their line.
/// The first and the last are the border.
fn align(before: &[Line], after: &[Line]) -> Vec<Option<usize>> {
    let (old, new) = (before.len() - 2, after.len() - 2);
    let likeness = |one: usize, other: usize| {
        1 + before[one].intersection(&after[other]).count()
            + usize::from(before[one] == after[other])
    };
    // The best total for the lines from these on.
    let mut best = vec![vec![0; new + 2]; old + 2];
    for (one, other) in
        (1..=old).rev().flat_map(|one| (1..=new).rev().map(move |other| (one, other)))
    {
        let skipping = if old > new { best[one + 1][other] } else { best[one][other + 1] };
        best[one][other] = skipping.max(PAIRED + likeness(one, other) + best[one + 1][other + 1]);
    }
    let (mut moved, mut one, mut other) = (vec![None; old + 2], 1, 1);
    (moved[0], moved[old + 1]) = (Some(0), Some(new + 1));
    while one <= old && other <= new {
        let is_pair = best[one][other] == PAIRED + likeness(one, other) + best[one + 1][other + 1];
        moved[one] = is_pair.then_some(other);
        (one, other) =
            (one + usize::from(is_pair || old > new), other + usize::from(is_pair || old < new));
    }
    moved
}
