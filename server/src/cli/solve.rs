//! `babalint solve`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use babalint_core::text::count;
use babalint_core::{CheckedLevel, Search, SearchOutcome};
use rayon::prelude::*;

use super::output::{self, Format};
use super::selection::Selected;
use super::solver::{Limits, Solver};
use super::{Exit, Selection, levels};
use crate::disk::{self, LevelFile, Origin};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// Store each solution in its file, unless the one there wins as quickly
    #[arg(long)]
    write: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

type Solved = (CheckedLevel, Search);

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let is_piped = args.paths.iter().any(|path| path == Path::new("-"));
    ensure!(!(args.write && is_piped), "--write needs a file, not standard input");
    let selected = selection.of(&args.paths)?;
    let (levels, exit) = levels::each(&selected, |level| level)?;
    let results: Vec<Solved> = Solver::with(&args.limits, Some(levels.len()), |solver| {
        let search = |level| {
            let search = solver.search(&level);
            (level, search)
        };
        levels.into_par_iter().with_max_len(1).map(search).collect()
    })?;
    output::print(&match args.format {
        Format::Json => {
            output::levels(results.iter().map(|(level, it)| output::record(level, it)))?
        }
        Format::Text => results.iter().map(line).collect::<String>() + &summary(&results),
    })?;
    if args.write {
        let files = results.chunk_by(|a, b| a.0.path() == b.0.path());
        let stored = files.map(|levels| store(&selected, levels));
        let (counts, failures): (Vec<_>, Vec<_>) = stored.partition(Result::is_ok);
        output::note(&format!(
            "Stored {}.\n",
            count(counts.into_iter().flatten().sum(), "solution")
        ));
        output::fail_with_last(failures.into_iter().filter_map(Result::err))?;
    }
    let is_any_unwinnable =
        results.iter().any(|(_, search)| search.outcome == SearchOutcome::Unwinnable);
    Ok(exit.max(Exit::failing_if(is_any_unwinnable)).unless_interrupted())
}

fn line((level, search): &Solved) -> String {
    output::outcome(&level.name(), search.outcome, &search.details())
}

fn summary(results: &[Solved]) -> String {
    let number = |outcome| results.iter().filter(|(_, it)| it.outcome == outcome).count();
    let (solved, unwinnable) = (number(SearchOutcome::Solved), number(SearchOutcome::Unwinnable));
    match results.len() {
        0 | 1 => String::new(),
        all => format!(
            "{all} levels: {solved} solved, {unwinnable} unwinnable, {} unknown.\n",
            all - solved - unwinnable
        ),
    }
}

/// Writes the solutions of one file, and counts them. The file is read afresh, since its author
/// may have gone on editing during the search.
fn store(selected: &Selected, results: &[Solved]) -> Result<usize> {
    let file = LevelFile { path: results[0].0.path().into(), origin: Origin::Named };
    let name = results[0].0.file_name();
    let document = selected.open(&file).with_context(|| format!("{name} is no longer a level"))?;
    let (mut results, mut edits, mut is_editable) = (results.iter().peekable(), Vec::new(), true);
    document.each_level(|level| {
        let is_this = |(solved, _): &&Solved| level.has_board() && solved.id() == level.id();
        let moves = results.next_if(is_this).and_then(|(_, search)| search.solution.as_ref());
        if let Some(moves) = moves.filter(|moves| level.is_improved_by(moves)) {
            let edit = level.set_solution(moves);
            is_editable &= edit.is_some();
            edits.extend(edit);
        }
    });
    ensure!(
        is_editable,
        "{name} has no place for a solution; `babalint convert --to baba` makes a file that has"
    );
    if !edits.is_empty() {
        disk::replace(&file.path, &document.encode(document.edited(&edits).text()))?;
    }
    Ok(edits.len())
}
