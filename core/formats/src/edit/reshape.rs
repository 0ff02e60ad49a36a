//! Inserts and deletes rows and columns, and keeps the header's addresses on their tiles.

use babalint_model::cell::{Axis, Cell};
use babalint_model::grid::Grid;
use babalint_model::level::Demand;
use babalint_model::limits;
use babalint_model::text::{self, Edit, Span};

use super::{Editor, delete_line};
use crate::Style;
use crate::baba::{Key, line};

/// `Across` is a row and `Down` is a column.
#[derive(Clone, Copy, Debug)]
pub enum Reshape {
    /// An empty one, which then has this index.
    Insert(Axis, usize),
    Delete(Axis, usize),
}

impl Reshape {
    /// Where a column and row of the file end up; a deleted one gives way to the next.
    fn shift(self, (column, row): (i64, i64)) -> (i64, i64) {
        let (Self::Insert(axis, _) | Self::Delete(axis, _)) = self;
        let moved = |number: i64| match self {
            Self::Insert(_, at) if number >= at as i64 => number + 1,
            Self::Delete(_, at) if number > at as i64 => number - 1,
            _ => number,
        };
        if axis == Axis::Across { (column, moved(row)) } else { (moved(column), row) }
    }

    fn removes(self, cell: Cell) -> bool {
        let index = |axis| usize::from(if axis == Axis::Across { cell.row } else { cell.column });
        matches!(self, Self::Delete(axis, at) if index(axis) == at)
    }
}

impl Editor<'_> {
    /// Nothing for a ragged board, or when the result would be no board or past the limit.
    pub fn reshape(&self, change: Reshape, grid: Grid) -> Option<Vec<Edit>> {
        let (width, height) = (self.level.width(), self.level.height());
        let (columns, rows) = change.shift((width as i64, height as i64));
        let gap = match self.source.style {
            Style::Spaced => " ".to_owned(),
            Style::Separated { separator, .. } => separator.to_string(),
            Style::Chars => String::new(),
            Style::Keke | Style::Fixed => return None,
        };
        if columns.min(rows) < 1
            || columns.max(rows) > limits::SIDE as i64
            || (0..height).any(|row| self.source.row_cells(row).len() != width)
        {
            return None;
        }
        let ending = text::line_ending(self.text);
        let each_row = |edit: &dyn Fn(&[Span]) -> Edit| {
            (0..height).map(|row| edit(self.source.row_cells(row))).collect()
        };
        let mut edits: Vec<Edit> = match change {
            Reshape::Insert(Axis::Across, at) => {
                let row = vec!["."; width].join(&gap);
                vec![match self.source.rows.get(at) {
                    Some(below) => Edit::insert(below.line.start(), row + ending),
                    None => {
                        Edit::insert(self.source.rows.last()?.line.end(), [ending, &row].concat())
                    }
                }]
            }
            Reshape::Delete(Axis::Across, at) => {
                vec![delete_line(self.text, self.source.rows.get(at)?.line)]
            }
            Reshape::Insert(Axis::Down, at) => each_row(&|cells| match cells.get(at) {
                Some(right) => Edit::insert(right.start(), format!(".{gap}")),
                None => Edit::insert(cells[width - 1].end(), format!("{gap}.")),
            }),
            Reshape::Delete(Axis::Down, at) => each_row(&|cells| match cells.get(at + 1) {
                Some(right) => Edit::delete(Span::new(cells[at].start(), right.start())),
                None => Edit::delete(Span::new(cells[width - 2].end(), cells[width - 1].end())),
            }),
        };

        let origin = self.level.header.origin.map(|origin| change.shift(origin));
        if let Some((column, row)) = origin.filter(|_| origin != self.level.header.origin) {
            edits.extend(self.set_header(Key::Origin, &format!("{column},{row}")));
        }
        let after = Grid::sized(grid.convention, columns as usize, rows as usize, origin);
        let header = &self.level.header;
        let allows = header.allows.iter().filter_map(|it| Some((it.span?, it.at?, it.to)));
        let uses = header.requirements.iter().filter_map(|it| match it.demand {
            Demand::Use(_, at) => Some((it.span, at?, None)),
            _ => None,
        });
        for (value, at, to) in allows.chain(uses) {
            let line = self.source.header.iter().find(|it| it.value == value);
            let (Some(line), Some(first)) = (line, grid.cell(at)) else { continue };
            let last = to.and_then(|to| grid.cell(to));
            let moved = |cell: Cell| {
                let (column, row) = change.shift((cell.column.into(), cell.row.into()));
                after.address(Cell::new(column as usize, row as usize))
            };
            if change.removes(first) || last.is_some_and(|it| change.removes(it)) {
                edits.push(delete_line(self.text, line.line));
            } else if (moved(first), last.map(moved)) != (at, to) {
                let (name, end) = (
                    line::words(value.of(self.text)).next()?,
                    last.map(|it| format!(" to {}", moved(it))),
                );
                edits.push(Edit::replace(
                    value,
                    format!("{name} at {}{}", moved(first), end.unwrap_or_default()),
                ));
            }
        }
        Some(edits)
    }
}
