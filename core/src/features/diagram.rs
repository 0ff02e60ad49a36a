//! A board as labels, for drawing in a terminal.

use std::ops::Range;

use babalint_model::analysis::Role;
use babalint_model::cell::Cell;

use crate::CheckedLevel;

/// A rectangle of a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagram {
    /// Each column's number, under the level's grid convention.
    pub columns: Vec<i64>,
    /// Each row's number, and its cells.
    pub rows: Vec<(i64, Vec<DiagramCell>)>,
}

/// One cell of a [`Diagram`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DiagramCell {
    /// Where it is on the board.
    pub cell: Cell,
    /// `flag&BABA`; `#` for an edge and `.` for nothing. A map's entrances and paths follow in brackets.
    pub label: String,
    /// The best role of its objects. Nothing if it has none but edges.
    pub role: Option<Role>,
}

impl CheckedLevel {
    /// The part of the board in these columns and rows of the file.
    pub fn diagram(&self, columns: Range<usize>, rows: Range<usize>) -> Diagram {
        let (level, grid, roles) =
            (&self.analysis.level, self.analysis.grid(), self.analysis.roles());
        let columns = columns.start..columns.end.min(level.width());
        let is_edge = |id: usize| level.objects()[id].tile.is_edge();
        let describe = |cell: Cell| {
            let name = |id| if is_edge(id) { "#" } else { self.analysis.label(id) };
            let names: Vec<&str> = level.ids_at(cell).map(name).collect();
            let landmarks = level
                .landmarks
                .iter()
                .filter(|it| it.cell == cell)
                .map(|it| format!("[{}]", it.label()));
            let label = Some(names.join("&") + &landmarks.collect::<String>())
                .filter(|it| !it.is_empty())
                .unwrap_or(".".into());
            let role = level.ids_at(cell).filter(|id| !is_edge(*id)).map(|id| roles[id]).max();
            DiagramCell { cell, label, role }
        };
        let rows = (rows.start..rows.end.min(level.height())).map(|row| {
            let cells = columns.clone().map(|column| describe(Cell::new(column, row)));
            (grid.row_number(row as i64), cells.collect())
        });
        Diagram {
            rows: rows.collect(),
            columns: columns.map(|column| grid.column_number(column as i64)).collect(),
        }
    }
}
