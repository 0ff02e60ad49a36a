//! What goes wrong when rows come from a spreadsheet, a web page or a word processor.

use babalint_model::text::{self, Edit, Span};

use super::{Key, line};
use crate::{Fault, FaultKind, Loaded, Mark, RemarkKind, Style};

/// Each character, its name, and what it stands for.
const TYPOGRAPHY: [(&str, &str, &str); 6] = [
    ("\u{200b}", "a zero-width space", ""),
    ("\u{200c}\u{200e}\u{200f}\u{2060}\u{feff}\u{ad}", "an invisible character", ""),
    ("“”„‟«»", "a typographic quote", "\""),
    ("‘’′", "a typographic quote", "'"),
    ("‐‑‒–—―−", "a typographic dash", "-"),
    ("…", "a typographic ellipsis", "..."),
];

/// Gives one cause in place of its many faults, and remarks on what can be read in two ways.
/// `read` reads another text as this one was.
pub(super) fn explain(text: &str, mut loaded: Loaded, read: impl Fn(&str) -> Loaded) -> Loaded {
    let rows: Vec<&str> = loaded
        .source
        .rows
        .iter()
        .map(|it| line::without_comment(it.line.of(text), false))
        .collect();
    let is_faulty = !loaded.faults.list.is_empty();
    let cause = match loaded.source.style {
        Style::Separated { separator, is_sheet } => {
            remark_on_margins(text, &mut loaded);
            (!is_sheet).then(|| quoted_cells(&rows, separator)).flatten()
        }
        Style::Spaced if is_faulty && is_table(&rows) => Some((
            rows[0],
            "this is a Markdown table; remove its bars and its `|---|` line, and write `.` in each empty cell",
        )),
        Style::Spaced => match row_with_tab_gap(&rows) {
            Some(row)
                if loaded.faults.list.iter().any(|it| matches!(it.kind, FaultKind::RaggedRows)) =>
            {
                Some((
                    row,
                    "the rows have different numbers of tabs, as when an editor trims trailing ones, so it is unclear which cells are empty; write `.` in each empty cell",
                ))
            }
            Some(row) => {
                let message = "these tabs are read as one gap, since the rows have different numbers of tabs; if an editor has trimmed trailing ones, write `.` in each empty cell, and else use spaces";
                loaded.source.remark(RemarkKind::AmbiguousLayout, Span::within(text, row), message);
                None
            }
            None => None,
        },
        _ => None,
    };
    if let Some((row, cause)) = cause {
        loaded.faults.list.clear();
        loaded.source.remarks.clear();
        loaded.level = loaded.level.without_board();
        return loaded.fail(Fault::unreadable(cause, Mark::text(Some(Span::within(text, row)))));
    }
    if is_faulty
        && !text.is_ascii()
        && let Some(fault) = typography(text, &loaded, read)
    {
        loaded.faults.list = vec![fault];
    }
    loaded
}

fn is_table(rows: &[&str]) -> bool {
    let is_rule = |row: &&str| {
        row.contains("--") && row.contains('|') && row.chars().all(|it| "|-: \t".contains(it))
    };
    !rows.is_empty()
        && (rows.iter().any(is_rule)
            || rows.iter().all(|row| row.trim().starts_with('|') && row.trim().ends_with('|')))
}

/// In quotes, `.` and `keke:left` would be the names of things.
fn quoted_cells<'a>(rows: &[&'a str], separator: char) -> Option<(&'a str, &'static str)> {
    let fields = || rows.iter().flat_map(|row| line::split(row, separator)).map(str::trim);
    let is_misread = |field: &&str| {
        line::unquote(field)
            .is_some_and(|it| matches!(&*it, "" | "." | "-") || it.contains([':', '&']))
    };
    let field = fields()
        .all(|it| it.is_empty() || line::unquote(it).is_some())
        .then(|| fields().find(is_misread))??;
    Some((
        field,
        "every cell is in quotes, as in a spreadsheet's file; remove the quotes, or name the file .csv",
    ))
}

/// A row that has an empty field if its tabs separate cells, in a grid that they do not just align.
fn row_with_tab_gap<'a>(rows: &[&'a str]) -> Option<&'a str> {
    let has_gap = |row: &&&str| row.trim_end().contains("\t\t") || row.starts_with('\t');
    let row = rows.iter().find(has_gap)?;
    let columns = |row: &str, stop: usize| {
        let starts = row.trim_end().split('\t').scan(0, |column, field| {
            let start = std::mem::replace(
                column,
                (*column + field.chars().count() + 1).next_multiple_of(stop),
            );
            Some((!field.is_empty()).then_some(start))
        });
        starts.flatten().collect::<Vec<_>>()
    };
    let is_aligned = |stop| {
        rows.iter().all(|row| {
            columns(rows[0], stop).iter().zip(columns(row, stop)).all(|it| *it.0 == it.1)
        })
    };
    let is_tight =
        rows.iter().all(|row| row.split('\t').all(|field| line::words(field).count() < 2));
    (is_tight && ![2, 4, 8].into_iter().any(is_aligned)).then_some(row)
}

/// A row or a column of nothing but separators may be a margin, and no part of the board.
fn remark_on_margins(text: &str, loaded: &mut Loaded) {
    let source = &loaded.source;
    let is_blank = |cell: &Span| matches!(cell.of(text), "" | "\"\"");
    let is_blank_row = |row: usize| source.row_cells(row).iter().all(is_blank);
    let Some(last) = source.rows.len().checked_sub(1).filter(|last| !(0..=*last).all(is_blank_row))
    else {
        return;
    };
    let has_title = !source.header.is_empty()
        || loaded.faults.list.iter().any(|it| matches!(it.kind, FaultKind::Prose(_)));
    let ends = |row| source.row_cells(row).last().filter(|it| is_blank(it));
    let blank_row = |row: usize, place: &str, which: &str| {
        let message = format!(
            "this blank row {place} is read as the board's {which} row; \
             delete it, or write `.` in it if it is meant"
        );
        is_blank_row(row).then_some((source.rows[row].line, message))
    };
    let extra_column = ends(0).filter(|_| (0..=last).all(|row| ends(row).is_some())).map(|end| {
        let message = "a separator ends every row, which is read as one more column; \
                       delete those, or write `.` after one if the column is meant";
        (Span::new(end.start().max(1) - 1, end.end()), message.to_owned())
    });
    let remarks = [
        blank_row(0, "under the header", "first").filter(|_| has_title),
        blank_row(last, "at the end", "last"),
        extra_column,
    ];
    for (span, message) in remarks.into_iter().flatten() {
        let span = Span::new(text.floor_char_boundary(span.start()), span.end());
        loaded.source.remark(RemarkKind::AmbiguousLayout, span, message);
    }
}

/// Nothing unless the level has fewer faults with plain characters.
fn typography(text: &str, loaded: &Loaded, read: impl Fn(&str) -> Loaded) -> Option<Fault> {
    let is_prose = |whole: &Span| {
        let at = loaded.source.header.binary_search_by_key(whole, |it| it.line);
        at.is_ok_and(|at| {
            matches!(
                loaded.source.header[at].key,
                Some(Key::Title | Key::Author | Key::Id | Key::Extra)
            )
        })
    };
    let contents = text::lines(text)
        .filter(|it| !is_prose(it))
        .map(|it| line::without_comment(it.of(text), false));
    let found = contents.flat_map(|content| {
        let is_alias = |it: &char| {
            loaded.source.legend.iter().take(100).any(|alias| alias.spelling.contains(*it))
        };
        line::unquoted(content).filter(move |it| !it.1.is_ascii() && !is_alias(&it.1)).filter_map(
            move |(at, character)| {
                let (_, name, plain) = TYPOGRAPHY.iter().find(|it| it.0.contains(character))?;
                Some((
                    format!("{name} (U+{:04X})", u32::from(character)),
                    Edit::replace(
                        Span::within(text, &content[at..at + character.len_utf8()]),
                        *plain,
                    ),
                ))
            },
        )
    });
    let (names, edits): (Vec<_>, Vec<_>) = found.unzip();
    let first = edits.first()?.span;
    let count = |it: &Loaded| it.faults.list.len() + it.faults.omitted;
    (count(&read(&text::apply(text, &edits))) < count(loaded))
        .then(|| Fault::at(FaultKind::Typography(names[0].clone(), edits), first))
}
