//! A level as `git diff` shows it.

use babalint_model::analysis::Analysis;

use crate::{ReadOptions, baba};

/// The level for `git diff`: its rules, then unaligned rows, so that one change is one line.
pub fn for_diff(analysis: &Analysis) -> Result<String, String> {
    let level = &analysis.level;
    let header = baba::write::header(level, analysis.grid(), analysis.grid())?;
    let rules =
        (0..analysis.book.rules.len()).filter(|rule| analysis.book.sentence_of(*rule).is_some());
    let mut rules: Vec<_> = rules.map(|rule| format!("// {}", analysis.show_rule(rule))).collect();
    rules.sort();
    let rows = baba::write::rows(level)?.into_iter().enumerate();
    let rows = rows.map(|(row, cells)| {
        format!("{} // row {}", cells.join(" "), analysis.grid().row_number(row as i64))
    });
    let lines = baba::write::header_lines(header, &ReadOptions::default())?
        .into_iter()
        .chain(rules)
        .chain(rows);
    Ok(lines.map(|line| format!("{}\n", babalint_model::text::printable(&line))).collect())
}
