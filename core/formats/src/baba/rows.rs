//! The grid rows: what separates their cells, and what each cell holds.

use std::borrow::Cow;

use babalint_model::cell::Cell;
use babalint_model::level::{Object, Tile};
use babalint_model::limits::{self, Limit};
use babalint_model::text::Span;
use unicode_segmentation::UnicodeSegmentation;

use super::tile::CellReader;
use super::{Line, line};
use crate::{Fault, FaultKind, Loaded, Mark, Style};

/// The separator of these rows, or nothing for white space.
pub(super) fn separator(
    text: &str,
    lines: &[Line],
    is_sheet: bool,
    is_alias: impl Fn(&str) -> bool,
) -> Option<char> {
    let grid = lines.first()?.whole.cover(lines.last()?.whole).of(text);
    memchr::memchr3(b',', b';', b'\t', grid.as_bytes())?;
    let rows =
        || lines.iter().map(|line| line.content.of(text)).filter(|row| !row.trim().is_empty());
    let mut separators = [',', ';', '\t'];
    if is_sheet {
        separators.sort_by_cached_key(|it| {
            std::cmp::Reverse(rows().map(|row| line::split(row, *it).count()).sum::<usize>())
        });
    }
    separators.into_iter().find(|separator| {
        let counts: Vec<usize> = rows().map(|row| line::split(row, *separator).count()).collect();
        let is_even = counts.iter().all(|count| *count == counts[0]);
        let has_space = |field: &str| line::unquoted(field.trim()).any(|(_, c)| c.is_whitespace());
        let is_tight = || !rows().any(|row| line::split(row, *separator).any(has_space));
        // Commas and semicolons mean nothing else, so one bad row does not rule them out.
        let is_sure = match separator {
            _ if counts.is_empty() => return *separator == '\t',
            _ if is_sheet => true,
            '\t' => is_even && is_tight(),
            _ => !is_alias(&separator.to_string()) && (is_tight() || is_even && counts.len() > 1),
        };
        is_sure && counts.iter().any(|count| *count > 1)
    })
}

struct Reader<'a> {
    text: &'a str,
    cells: CellReader<'a>,
    loaded: Loaded,
    objects: Vec<Object>,
}

pub(super) fn read(
    text: &str,
    lines: &[Line],
    is_sheet: bool,
    cells: CellReader,
    mut loaded: Loaded,
) -> Loaded {
    let source = &mut loaded.source;
    if source.style != Style::Chars {
        let found = separator(text, lines, is_sheet, |spelling| cells.alias(spelling).is_some());
        if let Some(separator) = found.or(is_sheet.then_some(',')) {
            source.style = Style::Separated { separator, is_sheet };
        }
    }
    let is_blank = |line: &Line| line.content.of(text).trim_start().is_empty();
    let tabs = |line: &Line| line.content.of(text).matches('\t').count();
    // A line of tabs is a row only where it has as many as the rows with something in them.
    let tabs_of_a_row = match source.style {
        Style::Separated { separator: '\t', .. } => {
            lines.iter().find(|line| !is_blank(line)).or(lines.first()).map(tabs)
        }
        _ => None,
    };
    let room = (text.len() / 4).min(4096);
    source.cells.reserve(room);
    source.objects.reserve(room / 2);
    source.rows.reserve(lines.len());
    source.anchor =
        Some(Span::at(text.len().min(if text.starts_with('\u{feff}') { 3 } else { 0 })));
    let mut reader = Reader { text, cells, loaded, objects: Vec::with_capacity(room / 2) };
    for line in lines.iter().filter(|line| !is_blank(line) || Some(tabs(line)) == tabs_of_a_row) {
        if let Err((limit, span)) = reader.read_row(*line) {
            return reader.loaded.fail(Fault::past(limit, Mark::at(span, None)));
        }
    }
    let Reader { mut loaded, objects, .. } = reader;
    let source = &mut loaded.source;
    source.anchor = source.cell_span(Cell::default()).or(source.anchor);

    let (width, height) = (source.width(), source.rows.len());
    loaded.finish(width, height, objects)
}

impl<'a> Reader<'a> {
    fn read_row(&mut self, line: Line) -> Result<(), (Limit, Span)> {
        let content = line.content.of(self.text);
        match self.loaded.source.style {
            Style::Separated { separator, is_sheet } => {
                self.read_cells(
                    line::split(content, separator).map(str::trim),
                    |reader, field, cell| {
                        let unquoted = line::unquote(field).filter(|_| is_sheet);
                        match unquoted.unwrap_or(field.into()) {
                            Cow::Borrowed(spelling) => {
                                reader.read_cell(spelling.trim(), field, cell, true)
                            }
                            Cow::Owned(spelling) => {
                                reader.read_cell(spelling.trim(), field, cell, false)
                            }
                        }
                    },
                )?;
            }
            Style::Chars => self.read_cells(content.trim().graphemes(true), Self::read_grapheme)?,
            _ => self.read_cells(line::words(content), |reader, word, cell| {
                reader.read_cell(word, word, cell, true);
            })?,
        }
        self.loaded.source.end_row(line.whole);
        Ok(())
    }

    #[inline]
    fn read_cells(
        &mut self,
        fields: impl Iterator<Item = &'a str>,
        mut read: impl FnMut(&mut Self, &'a str, Cell),
    ) -> Result<(), (Limit, Span)> {
        let row = self.loaded.source.rows.len();
        for (column, field) in fields.enumerate() {
            let span = Span::within(self.text, field);
            if column.max(row) >= limits::SIDE {
                return Err((Limit::Side, span));
            }
            self.loaded.source.cells.push(span);
            if field == "." {
                continue;
            }
            let before = self.objects.len();
            read(self, field, Cell::new(column, row));
            if self.objects.len() - before > limits::OBJECTS_PER_CELL {
                return Err((Limit::ObjectsPerCell, span));
            }
            if self.objects.len() > limits::OBJECTS {
                return Err((Limit::Objects, span));
            }
        }
        Ok(())
    }

    /// `in_text` says that `spelling` is a slice of the file, and not an unquoted copy of `field`.
    #[inline]
    fn read_cell(&mut self, spelling: &str, field: &str, cell: Cell, in_text: bool) {
        let Loaded { level, source, faults, .. } = &mut self.loaded;
        let whole = Span::within(self.text, field);
        let locate = |part: &str| in_text.then(|| Span::within(self.text, part));
        self.cells.read(spelling, &mut level.lexicon, |tile, part| {
            let tile = tile.unwrap_or_else(|slip| slip.report(whole, Some(cell), locate, faults));
            self.objects.push(Object::new(tile, cell));
            source.objects.push(locate(part).unwrap_or(whole));
        });
    }

    fn read_grapheme(&mut self, grapheme: &str, cell: Cell) {
        if grapheme == "-" || self.cells.alias(grapheme).is_some() {
            return self.read_cell(grapheme, grapheme, cell, true);
        }
        let span = Span::within(self.text, grapheme);
        self.loaded
            .faults
            .push(Fault::new(FaultKind::NotInLegend(span), Mark::at(span, Some(cell))));
        self.objects.push(Object::new(Tile::UNREAD, cell));
        self.loaded.source.objects.push(span);
    }
}
