//! For the commands that give a result for each level.

use std::path::Path;

use anyhow::{Result, bail};
use babalint_core::CheckedLevel;
use babalint_core::text::list;

use super::report::{self, Collector, Report};
use super::selection::{Selected, Selection};
use super::solver::{Limits, Solver, Turn};
use super::{Exit, output};

/// Works on each level that has a board. What was misread is told on standard error, since a
/// result is then not about the level that the author meant.
pub fn each<T: Send>(
    selected: &Selected,
    work: impl Fn(CheckedLevel) -> T + Sync,
) -> Result<(Vec<T>, Exit)> {
    each_of(selected, false, work)
}

/// The same, with the levels whose rules are past a limit: a move says what the game does to those.
pub fn each_to_play<T: Send>(
    selected: &Selected,
    work: impl Fn(CheckedLevel) -> T + Sync,
) -> Result<(Vec<T>, Exit)> {
    each_of(selected, true, work)
}

/// The same as [`each`], for work that searches.
pub fn each_to_search<T: Send>(
    selected: &Selected,
    limits: &Limits,
    work: impl Fn(Turn) -> T + Sync,
) -> Result<(Vec<T>, Exit)> {
    let files = Solver::with(limits, &selected.files, |solver| {
        selected.each_file(|_, document| {
            let (mut results, mut faults) = (Vec::new(), Collector::new(&document, false));
            solver.each_level(
                &document,
                |turn| turn.level().has_rules().then(|| work(turn)),
                |level, result| {
                    faults.add(&level, level.misread().or(level.ambiguity()));
                    results.extend(result);
                },
            );
            (results, faults.finish())
        })
    })?;
    gather(selected, files)
}

fn each_of<T: Send>(
    selected: &Selected,
    is_played: bool,
    work: impl Fn(CheckedLevel) -> T + Sync,
) -> Result<(Vec<T>, Exit)> {
    let files = selected.each_file(|_, document| {
        let (mut results, mut faults) = (Vec::new(), Collector::new(&document, false));
        document.each_level(|level| {
            faults.add(&level, level.misread().or(level.ambiguity()));
            if level.has_board() && (level.has_rules() || is_played) {
                results.push(work(level));
            }
        });
        (results, faults.finish())
    });
    gather(selected, files)
}

fn gather<T>(selected: &Selected, files: Vec<(Vec<T>, Report)>) -> Result<(Vec<T>, Exit)> {
    let (results, faults): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    let faults = Report::merge(faults);
    selected.ensure_found(faults.attempts)?;
    output::note(&report::concise::lines(&faults));
    Ok((
        results.into_iter().flatten().collect(),
        Exit::failing_if(faults.diagnostics.iter().any(|it| it.code != "ambiguous-layout")),
    ))
}

/// The one level that a path names; nothing if it cannot be read, which has then been told.
pub fn one(selection: &Selection, path: &Path) -> Result<(Option<CheckedLevel>, Exit)> {
    let (mut levels, exit) = each(&selection.of(&[path.to_owned()])?, |level| level)?;
    if levels.len() > 1 {
        let advice = match list(levels.iter().filter_map(CheckedLevel::id).take(8), "or") {
            ids if ids.is_empty() => "name one file".to_owned(),
            ids => format!("choose one with --level, such as {ids}"),
        };
        bail!("{} holds {} levels; {advice}", path.display(), levels.len());
    }
    Ok((levels.pop(), exit))
}
