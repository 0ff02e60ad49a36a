//! The `.baba` format, and spreadsheets, which hold the same header and cells.

mod header;
mod header_line;
mod key;
pub mod line;
pub mod map;
mod pasted;
mod prose;
mod rows;
mod tile;
pub(super) mod write;

use babalint_model::limits::{self, Limit};
use babalint_model::text::{self, Span};
pub(crate) use header::equation;
pub use header::with_requirement;
pub use header_line::HeaderLine;
pub use key::{Key, PlanVerb};
pub use tile::{name_span, read_cell, spell_cell, spell_name, spell_tile};
pub use write::spell_plan_step;

pub(super) use self::header::{apply as apply_header, apply_to as apply_header_to};
pub(super) use self::tile::CellReader;
use super::{Loaded, Style};
use crate::{Fault, Faults, Mark, ReadOptions};

/// A line that may be a row.
#[derive(Clone, Copy)]
struct Line {
    whole: Span,
    /// Without the comment.
    content: Span,
}

pub(super) fn read(text: &str, is_sheet: bool, options: &ReadOptions) -> Loaded {
    let read = |text: &str| read_as_it_is(text, is_sheet, options);
    pasted::explain(text, read(text), read)
}

fn read_as_it_is(text: &str, is_sheet: bool, options: &ReadOptions) -> Loaded {
    let mut header_lines = Vec::new();
    let mut faults = Faults::new(options);
    let mut lines = Vec::with_capacity(32);
    let (mut rows, mut blanks, mut has_comments) = (0, 0, false);
    for whole in text::lines(text) {
        let content = line::without_comment(whole.of(text), is_sheet);
        if is_sheet && rows == 0 && content.len() == 5 && content.starts_with("sep=") {
            // Excel's hint. The rows themselves show the separator.
            continue;
        }
        has_comments |= content.len() < whole.range().len();
        if content.trim_start().is_empty() {
            // Tabs alone may turn out to be a row of empty cells.
            blanks += usize::from(content.contains('\t'));
            if !content.contains('\t') || blanks > 2 * limits::SIDE {
                continue;
            }
        } else if let Some(header) = HeaderLine::read(text, whole, content, is_sheet) {
            if header.key.is_some() {
                header_lines.push(header);
            } else {
                faults.push(header.fault(text));
            }
            continue;
        } else {
            rows += 1;
        }
        if rows > limits::SIDE + prose::MOST_LINES {
            let fault = Fault::past(Limit::Side, Mark::text(Some(whole)));
            return Loaded::new(options, Default::default(), Style::Spaced).fail(fault);
        }
        lines.push(Line { whole, content: Span::within(text, content) });
    }

    // A spreadsheet pads its header lines with separators, which are not part of their values.
    let last_rows = &lines[lines.len() / 2..];
    if let Some(separator) = rows::separator(text, last_rows, is_sheet, |_| false) {
        header_lines.iter_mut().for_each(|line| line.trim_padding(text, separator));
    }
    let mut loaded = apply_header(text, header_lines, faults, options);
    loaded.source.has_comments = has_comments;
    let mut cells = CellReader::new(&loaded.source.legend, &options.convention);
    let lines = &lines[prose::report(text, &lines, &mut cells, &mut loaded)..];
    let loaded = rows::read(text, lines, is_sheet, cells, loaded);
    header::report_late_lines(map::place(loaded, &options.convention))
}
