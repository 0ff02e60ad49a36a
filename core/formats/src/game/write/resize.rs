//! Where an old board's columns and rows went, so that its icons, paths and specials go with them.

use std::collections::BTreeSet;

use babalint_model::level::Level;
use babalint_model::revision::Splice;

use crate::game::ini::{Changes, Ini};
use crate::game::layers::{self, EDGE, EMPTY, Layer};
use crate::game::records::{self, ICONS, PATHS, SPECIALS};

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

    pub fn move_records(&self, ini: &Ini, changes: &mut Changes) -> Result<(), String> {
        let records =
            [ICONS, PATHS, SPECIALS].into_iter().flat_map(|section| records::of(ini, section));
        let places = records
            .map(|it| (it.section, it.number.to_string()))
            .chain([("general", "selector".to_owned())]);
        for (section, prefix) in places.filter(|_| self.is_needed()) {
            let keys = ["X", "Y"].map(|axis| format!("{prefix}{axis}"));
            let [Some(x), Some(y)] = keys.each_ref().map(|key| ini.number(section, key)) else {
                continue;
            };
            if !(0..self.lines[0].len() as i64).contains(&x)
                || !(0..self.lines[1].len() as i64).contains(&y)
            {
                continue;
            }
            let gone = || {
                format!(
                    "the old board's icon, path, special or selector at ({},{}), whose cell is gone",
                    x - 1,
                    y - 1
                )
            };
            let (x, y) = self.place(x, y).ok_or_else(gone)?;
            keys.into_iter()
                .zip([x, y])
                .for_each(|(key, number)| changes.set(section, key, number));
        }
        Ok(())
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
