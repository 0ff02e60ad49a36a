use babalint_formats::{Mark, SourceMap, Style};
use babalint_model::cell::Cell;
use babalint_model::text::{Edit, Span, count};

use super::{Lint, Runs};
use crate::finding::{Findings, Severity};

pub static LINT: Lint = Lint {
    name: "ragged-row",
    severity: Severity::Error,
    summary: "A row has more or fewer cells than the others.",
    explanation: "\
A missing cell shifts every word after it, and breaks the sentences that read down. The board is
as wide as its longest row, and short rows are read as if empty cells ended them. The safe fix
writes those cells; in a Keke board, inside its border.",
    example: "\
BABA IS YOU
FLAG IS WIN
baba flag",
    runs: Runs::WhileReading,
};

pub(crate) fn report(text: &str, source: &SourceMap, findings: &mut Findings) {
    let lengths = || (0..source.rows.len()).map(|row| source.row_cells(row).len());
    let width = lengths().max().unwrap_or(0);
    if lengths().all(|length| length == width) {
        return;
    }
    // The rows that differ from most are the slips; when in doubt, the short ones.
    let mut votes = vec![0; width + 1];
    lengths().for_each(|length| votes[length] += 1);
    let usual = (0..=width).max_by_key(|length| votes[*length]).unwrap_or(width);
    let mut pads_others = true;
    for (row, length) in lengths().enumerate().filter(|(_, length)| *length != usual) {
        let cells = source.row_cells(row);
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else { continue };
        let mark = Mark::at(first.cover(*last), Some(Cell::new(length.min(usual), row)));
        let others = if votes[usual] == 1 { "another has" } else { "others have" };
        let message = format!("this row has {}, where {others} {usual}", count(length, "cell"));
        let finding = LINT.finding(message, mark);
        findings.push(if length < usual {
            finding.safe_fix(
                "Pad the row with empty cells",
                pad(text, source, row, width).map(|edit| vec![edit]),
            )
        } else if std::mem::take(&mut pads_others) {
            let edits =
                (0..source.rows.len()).filter_map(|row| pad(text, source, row, width)).collect();
            finding.safe_fix("Pad the other rows with empty cells", Some(edits))
        } else {
            finding
        });
    }
}

fn pad(text: &str, source: &SourceMap, row: usize, width: usize) -> Option<Edit> {
    let cells = source.row_cells(row);
    let is_wall = |cell: &Span| source.style == Style::Keke && cell.of(text) == "_";
    if let [_, .., last] = cells
        && is_wall(last)
        && cells.len() < width
    {
        let filling = if cells.iter().all(is_wall) { "_" } else { "." };
        return Some(Edit::insert(last.start(), filling.repeat(width - cells.len())));
    }
    let empty = match source.style {
        Style::Spaced => " .".to_owned(),
        Style::Separated { separator, .. } => format!("{separator}."),
        Style::Chars | Style::Keke | Style::Fixed => ".".to_owned(),
    };
    (cells.len() < width)
        .then_some(Edit::insert(cells.last()?.end(), empty.repeat(width - cells.len())))
}
