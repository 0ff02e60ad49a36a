//! Turns a few lines of text into a checked level.

use babalint_formats::{FileKind, Input};
use babalint_model::analysis::Analysis;
use babalint_solver::{Budget, Search};

use crate::document::File;
use crate::settings::Settings;
use crate::tests::boards;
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
        known: Vec::new(),
        neighbours: None,
    };
    let mut levels = Vec::new();
    Document::new(file).each_level(|level| levels.push(level));
    levels
}

pub fn check(text: &str) -> CheckedLevel {
    check_all(&Input::from_text(text, FileKind::Baba), &Settings::default()).remove(0)
}

/// See [`boards::board_text`].
pub fn board(dialect: Dialect, rows: &str, transposed: bool) -> CheckedLevel {
    check(&boards::board_text(dialect, rows, transposed))
}

pub fn spelled(checked: &CheckedLevel) -> Vec<String> {
    boards::spelled(&checked.analysis)
}

pub fn active(checked: &CheckedLevel) -> Vec<String> {
    checked.analysis.book.active(checked.analysis.lexicon())
}

pub fn codes(checked: &CheckedLevel) -> Vec<&'static str> {
    checked.findings.list.iter().map(|finding| finding.lint).collect()
}

pub fn picture(checked: &CheckedLevel) -> String {
    boards::picture(&checked.analysis.level)
}

/// A search that gives up after this many boards.
pub fn search(analysis: &Analysis, boards: usize) -> Search {
    Search::run(analysis, &[], Budget::new(1 << 30, &mut |progress| progress.states < boards))
}

pub fn budget(states: usize) -> crate::Budget {
    crate::Budget { states: Some(states), ..crate::Budget::new(1 << 28) }
}

pub fn examined(text: &str, states: usize) -> CheckedLevel {
    let mut level = check(text);
    level.add_search(&level.examine(budget(states), |_| true));
    level
}

pub fn messages(level: &CheckedLevel) -> Vec<&str> {
    level.findings().iter().map(|it| it.message.as_str()).collect()
}
