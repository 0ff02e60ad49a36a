//! The formatter: aligns the columns of a `.baba` file, and changes nothing else.

use babalint_model::text::{self, Edit, Span};
use unicode_width::UnicodeWidthStr;

use crate::baba::line;
use crate::{FileKind, Input, Loaded, ReadOptions, SourceMap, Style};

/// One freak cell does not push its whole column out of sight.
const WIDEST_COLUMN: usize = 64;

fn read(text: &str, options: &ReadOptions) -> Option<Loaded> {
    let mut level = None;
    Input::from_text(text, FileKind::Baba).read(options, &mut |loaded| level = Some(loaded));
    level
}

/// The edits that format the text, at most one for each line. Rows pasted from a spreadsheet
/// become ordinary rows; `cells: chars` rows are aligned already.
pub fn format(text: &str, options: &ReadOptions) -> Vec<Edit> {
    let Some(before) = read(text, options).filter(|it| it.level.has_board()) else {
        return Vec::new();
    };
    let edits = edits(text, &before.source);
    // A half-typed cell, such as an open quote, may read differently in its new place.
    let formatted = text::apply(text, &edits);
    let is_same = |after: Loaded| {
        content(text, &before.source) == content(&formatted, &after.source)
            && self::edits(&formatted, &after.source).is_empty()
    };
    if edits.is_empty() || read(&formatted, options).is_some_and(is_same) {
        edits
    } else {
        Vec::new()
    }
}

/// The edits that make a change and, if the text was formatted, keep it so.
pub fn keeping_alignment(text: &str, edits: Vec<Edit>, options: &ReadOptions) -> Vec<Edit> {
    if format(text, options).iter().any(|edit| !edit.span.is_empty()) {
        return edits;
    }
    let changed = text::apply(text, &edits);
    let aligned = text::apply(&changed, &format(&changed, options));
    let lines = |text| str::split_inclusive(text, ['\n', '\r']).collect::<Vec<_>>();
    let (old, new) = (lines(text), lines(&aligned));
    if old.len() == new.len() {
        let changes = old.iter().zip(&new).filter(|(old, new)| old != new);
        return changes.map(|(old, new)| difference(text, old, new)).collect();
    }
    vec![difference(text, text, &aligned)]
}

/// The smallest edit that turns `old`, a slice of `text`, into `new`. It never splits a CRLF,
/// since an editor has no position there.
pub fn difference(text: &str, old: &str, new: &str) -> Edit {
    let same = |(one, other): &(char, char)| one == other;
    let head: usize = old.chars().zip(new.chars()).take_while(same).map(|it| it.0.len_utf8()).sum();
    let head = head - usize::from(old[..head].ends_with('\r'));
    let (old, new) = (&old[head..], &new[head..]);
    let tail: usize =
        old.chars().rev().zip(new.chars().rev()).take_while(same).map(|it| it.0.len_utf8()).sum();
    let tail = tail - usize::from(tail > 0 && old[..old.len() - tail].ends_with('\r'));
    Edit::replace(Span::within(text, &old[..old.len() - tail]), &new[..new.len() - tail])
}

fn spelling(text: &str, cell: Span) -> &str {
    if cell.is_empty() { "." } else { cell.of(text) }
}

/// The header's values and the rows' cells.
fn content<'a>(text: &'a str, source: &SourceMap) -> Vec<Vec<&'a str>> {
    let header = source.header.iter().map(|line| line.value.of(text)).collect();
    let row = |row| source.row_cells(row).iter().map(|cell| spelling(text, *cell)).collect();
    [header].into_iter().chain((0..source.rows.len()).map(row)).collect()
}

fn edits(text: &str, source: &SourceMap) -> Vec<Edit> {
    let mut widths = Vec::new();
    for row in 0..source.rows.len() {
        for (column, cell) in source.row_cells(row).iter().enumerate() {
            widths.resize(widths.len().max(column + 1), 1);
            widths[column] = cell.of(text).width().clamp(widths[column], WIDEST_COLUMN);
        }
    }
    let mut rows = (0..source.rows.len()).peekable();
    let mut header = source.header.iter().peekable();
    let mut edits = Vec::new();
    for whole in text::lines(text) {
        let old = whole.of(text);
        let comment = old[line::without_comment(old, false).len()..].trim();
        let row = rows.next_if(|row| source.rows[*row].line == whole);
        let mut new = String::new();
        if let Some(line) = header.next_if(|it| it.line == whole) {
            new = format!("{}: {}", line.name.of(text), line.value.of(text)).trim_end().to_owned();
            new = [new, comment.to_owned()].join(" ");
        } else if let Some(row) = row.filter(|_| source.style != Style::Chars) {
            let cells = source.row_cells(row);
            for (column, width) in widths.iter().enumerate() {
                let cell = cells.get(column).map_or("", |cell| spelling(text, *cell));
                new.push_str(cell);
                new.extend(std::iter::repeat_n(' ', 1 + width.saturating_sub(cell.width())));
            }
            new.push_str(comment);
        } else {
            new.push_str(old);
        }
        new.truncate(new.trim_end().len());
        if whole.end() == text.len() && !new.is_empty() {
            new.push_str(text::line_ending(text));
        }
        if new != old {
            let rest = new.strip_prefix(old).filter(|rest| rest.starts_with(['\r', '\n']));
            edits.push(rest.map_or_else(
                || Edit::replace(whole, &new),
                |rest| Edit::insert(whole.end(), rest),
            ));
        }
    }
    edits
}
