//! A level as `git diff` shows it.

use babalint_model::analysis::Analysis;
use babalint_model::cell::Facing;
use babalint_model::level::Tile;
use unicode_width::UnicodeWidthStr;

use crate::{ReadOptions, baba};

/// A column is a multiple of this wide, so that a changed tile seldom changes any other row.
const COLUMN: usize = 6;

/// Its header, its rules and its rows.
pub fn for_diff(analysis: &Analysis) -> Result<String, String> {
    let (level, grid) = (&analysis.level, analysis.grid());
    let header = baba::write::header(level, grid, grid)?;
    let rules =
        (0..analysis.book.rules.len()).filter(|rule| analysis.book.sentence_of(*rule).is_some());
    let mut rules: Vec<_> = rules.map(|rule| format!("// {}", analysis.show_rule(rule))).collect();
    rules.sort();

    let facing_matters = level.facing_matters();
    let plain = |tile: Tile| {
        if facing_matters(tile) { tile } else { Tile { facing: Facing::Right, ..tile } }
    };
    let cells: Vec<_> = level
        .cells()
        .map(|cell| baba::spell_cell(level.tiles_at(cell).map(plain), &level.lexicon))
        .collect();
    let widest = |column| cells[column..].iter().step_by(level.width()).map(|it| it.width()).max();
    let widths: Vec<_> =
        (0..level.width()).map(|it| widest(it).unwrap_or(1).next_multiple_of(COLUMN)).collect();
    let rows = (0..).zip(cells.chunks(level.width())).map(|(row, cells)| {
        let padded = cells
            .iter()
            .zip(&widths)
            .map(|(cell, width)| cell.clone() + &" ".repeat(width + 1 - cell.width()));
        format!("{}// row {}", padded.collect::<String>(), grid.row_number(row))
    });
    let lines = baba::write::header_lines(header, &ReadOptions::default())?
        .into_iter()
        .chain(rules)
        .chain(rows);
    Ok(lines.map(|line| format!("{}\n", babalint_model::text::printable(&line))).collect())
}
