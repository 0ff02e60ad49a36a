//! Turns a few lines of text into a checked level.

use babalint_formats::{FileKind, Input, baba};
use babalint_model::analysis::Analysis;
use babalint_solver::{Budget, Search};

use crate::document::File;
use crate::settings::Settings;
use crate::{CheckedLevel, Dialect, Document};

pub fn check_all(input: &Input, settings: &Settings) -> Vec<CheckedLevel> {
    let (path, config_error, findings, sprites) = Default::default();
    let file = File {
        path,
        input: input.clone().into_owned(),
        settings: settings.clone().into(),
        config_error,
        findings,
        sprites,
    };
    let mut levels = Vec::new();
    Document::new(file).each_level(|level| levels.push(level));
    levels
}

pub fn check(text: &str) -> CheckedLevel {
    check_all(&Input::from_text(text, FileKind::Baba), &Settings::default()).remove(0)
}

/// A board from rows between slashes, padded to a rectangle, as written or turned on its side.
pub fn board(dialect: Dialect, rows: &str, transposed: bool) -> CheckedLevel {
    let rows: Vec<Vec<&str>> =
        rows.split('/').map(|row| row.split_whitespace().collect()).collect();
    let (height, width) = (rows.len(), rows.iter().map(Vec::len).max().unwrap());
    let cell = |row: usize, column: usize| *rows[row].get(column).unwrap_or(&".");
    let lines: Vec<Vec<&str>> = match transposed {
        false => {
            (0..height).map(|row| (0..width).map(|column| cell(row, column)).collect()).collect()
        }
        true => {
            (0..width).map(|column| (0..height).map(|row| cell(row, column)).collect()).collect()
        }
    };
    let lines: Vec<String> = lines.iter().map(|line| line.join(" ")).collect();
    check(&format!("dialect: {dialect}\n{}", lines.join("\n")))
}

/// The rules spelled, sorted, without the base rules.
pub fn spelled(checked: &CheckedLevel) -> Vec<String> {
    let analysis = &checked.analysis;
    let rules = analysis.book.rules.iter().enumerate().filter(|(_, rule)| rule.sentence.is_some());
    let mut rules: Vec<String> = rules.map(|(id, _)| analysis.show_rule(id)).collect();
    rules.sort();
    rules
}

pub fn active(checked: &CheckedLevel) -> Vec<String> {
    checked.analysis.book.active(checked.analysis.lexicon())
}

pub fn codes(checked: &CheckedLevel) -> Vec<&'static str> {
    checked.findings.list.iter().map(|finding| finding.lint).collect()
}

/// The board in plain spelling, with slashes between rows.
pub fn picture(checked: &CheckedLevel) -> String {
    let level = &checked.analysis.level;
    let cells: Vec<_> =
        level.cells().map(|cell| baba::spell_cell(level.tiles_at(cell), &level.lexicon)).collect();
    cells.chunks(level.width().max(1)).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}

/// A search that gives up after this many boards.
pub fn search(analysis: &Analysis, boards: usize) -> Search {
    Search::run(analysis, &[], Budget::new(1 << 30, &mut |progress| progress.states < boards))
}
