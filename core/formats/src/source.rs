//! The source map: where each cell and object of a level is in its file.

use std::ops::Range;

use babalint_model::cell::Cell;
use babalint_model::level::{Level, ObjectId, Tile};
use babalint_model::text::Span;

use super::baba::{HeaderLine, Key};
use crate::{Mark, Remark, RemarkKind};

/// How the file spells a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Names between white space.
    Spaced,
    /// Names between separators. In a spreadsheet's own file a field may be quoted.
    Separated { separator: char, is_sheet: bool },
    /// One grapheme, through the legend.
    Chars,
    /// One character of the Keke format.
    Keke,
    /// Numbers, bytes or a JSON list, which babalint does not edit.
    Fixed,
}

impl Style {
    /// Whether the file has the `.baba` header and legend.
    pub fn has_header(self) -> bool {
        matches!(self, Self::Spaced | Self::Separated { .. } | Self::Chars)
    }

    /// Whether a person can read the words in the file's text.
    pub fn shows_words(self) -> bool {
        matches!(self, Self::Spaced | Self::Separated { .. })
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The whole line, without its ending.
    pub line: Span,
    /// Its cells, as a range of the source's cell spans. A ragged row has too few.
    pub(super) cells: Range<usize>,
}

/// A `legend:` line.
#[derive(Clone, Debug)]
pub struct Alias {
    pub spelling: String,
    pub tiles: Vec<Tile>,
    /// Where each of the tiles is spelled.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct SourceMap {
    pub style: Style,
    /// The level's id in a file of many levels.
    pub id: Option<String>,
    /// Where its text starts and ends, in such a file.
    pub start: usize,
    pub end: usize,
    pub rows: Vec<Row>,
    pub header: Vec<HeaderLine>,
    pub legend: Vec<Alias>,
    pub has_comments: bool,
    pub unread_fields: Vec<String>,
    pub remarks: Vec<Remark>,
    /// The text is a `.babalint` file, beside a board that has none.
    pub has_sidecar: bool,
    /// Where a fault about the whole level goes.
    pub anchor: Option<Span>,
    /// The stored solution's value; in JSON, the whole value with its quotes, or the empty place
    /// after another field where one could go.
    pub solution: Option<Span>,
    pub(super) cells: Vec<Span>,
    pub(super) objects: Vec<Span>,
}

impl SourceMap {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            id: None,
            start: 0,
            end: 0,
            rows: Vec::new(),
            header: Vec::new(),
            legend: Vec::new(),
            has_comments: false,
            unread_fields: Vec::new(),
            remarks: Vec::new(),
            has_sidecar: false,
            anchor: None,
            solution: None,
            cells: Vec::new(),
            objects: Vec::new(),
        }
    }

    /// Whether header lines can be added to the text.
    pub fn takes_header(&self) -> bool {
        self.style.has_header() || self.has_sidecar
    }

    pub(super) fn remark(&mut self, kind: RemarkKind, span: Span, message: impl Into<String>) {
        self.remarks.push(Remark { kind, message: message.into(), span });
    }

    pub(super) fn forget_board(&mut self) {
        (self.rows, self.cells, self.objects) = Default::default();
    }

    /// Ends a row: its cells are those pushed since the last one.
    pub(super) fn end_row(&mut self, line: Span) {
        let start = self.rows.last().map_or(0, |row| row.cells.end);
        self.rows.push(Row { line, cells: start..self.cells.len() });
    }

    /// The cells that the file really has in this row.
    pub fn row_cells(&self, row: usize) -> &[Span] {
        self.rows.get(row).map_or(&[], |row| &self.cells[row.cells.clone()])
    }

    /// The length of the longest row.
    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// Nothing in a binary file, or past the end of a short row.
    pub fn cell_span(&self, cell: Cell) -> Option<Span> {
        self.row_cells(cell.row as usize).get(cell.column as usize).copied()
    }

    pub fn object_span(&self, id: ObjectId) -> Option<Span> {
        self.objects.get(id).copied()
    }

    /// The row whose line holds this offset.
    pub fn row_at(&self, offset: usize) -> Option<usize> {
        if self.style == Style::Fixed {
            return None;
        }
        let row = self.rows.partition_point(|row| row.line.start() <= offset).checked_sub(1)?;
        self.rows[row].line.touches(offset).then_some(row)
    }

    /// The cell under a cursor, which may stand just after it.
    pub fn cell_at(&self, offset: usize) -> Option<Cell> {
        if self.style == Style::Fixed {
            // Such a file may list its cells in any order.
            let at = self.cells.iter().position(|span| span.touches(offset))?;
            return Some(Cell::new(at % self.width(), at / self.width()));
        }
        let row = self.row_at(offset)?;
        let column = self.column_at(row, offset);
        self.row_cells(row).get(column)?.touches(offset).then(|| Cell::new(column, row))
    }

    /// The column of a cursor in this row. In the padding after a cell, it still counts as on it.
    pub fn column_at(&self, row: usize, offset: usize) -> usize {
        self.row_cells(row).partition_point(|span| span.start() <= offset).saturating_sub(1)
    }

    /// The object under a cursor: in a stack, the one whose name it is on.
    pub fn object_at(&self, level: &Level, offset: usize) -> Option<ObjectId> {
        let ids = level.ids_at(self.cell_at(offset)?);
        ids.clone().rfind(|id| self.objects[*id].touches(offset)).or(ids.last())
    }

    pub fn header_lines(&self, key: Key) -> impl Iterator<Item = &HeaderLine> {
        self.header.iter().filter(move |line| line.key == Some(key))
    }

    /// Marks some objects, given in reading order. Neighbours in a row share a span.
    pub fn mark(&self, level: &Level, ids: impl IntoIterator<Item = ObjectId>) -> Mark {
        let mut mark = Mark::default();
        for id in ids {
            let cell = level.objects()[id].cell;
            let follows = mark.cells.last().is_some_and(|last| last.row == cell.row)
                && self.style != Style::Fixed;
            mark.cells.push(cell);
            match (mark.spans.last_mut(), self.object_span(id)) {
                (Some(last), Some(span)) if follows => *last = last.cover(span),
                (_, span) => mark.spans.extend(span),
            }
        }
        mark.cells.dedup();
        mark
    }
}
