//! `babalint solve`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use babalint_core::search::{Search, Verdict as Found};
use babalint_core::text::{self, count};
use rayon::prelude::*;

use super::output::{self, Format};
use super::selection::Picked;
use super::solver::{Limits, Solver};
use super::{Selection, Verdict};
use crate::workspace::{self, LevelFile};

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

type Solved = (Picked, Search);

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    let is_piped = args.paths.iter().any(|path| path == Path::new("-"));
    ensure!(!(args.write && is_piped), "--write needs a file, not standard input");
    let (levels, verdict) = selection.each_level(&args.paths, |picked| picked)?;
    let results: Vec<Solved> = Solver::with(&args.limits, Some(levels.len()), |solver| {
        let search = |picked: Picked| {
            let search = picked.checked.unless_misread(|it| solver.search(&picked.name(), it));
            (picked, search)
        };
        levels.into_par_iter().with_max_len(1).map(search).collect()
    })?;
    output::print(&match args.format {
        Format::Json => output::levels(results.iter().map(record)),
        Format::Text => results.iter().map(line).collect::<String>() + &summary(&results),
    })?;
    if args.write {
        let files = results.chunk_by(|a, b| a.0.file.path == b.0.file.path);
        let stored = files.map(|levels| store(selection, &levels[0].0.file, levels));
        let (counts, failures): (Vec<_>, Vec<_>) = stored.partition(Result::is_ok);
        output::note(&format!(
            "Stored {}.\n",
            count(counts.into_iter().flatten().sum(), "solution")
        ));
        output::fail_with_last(failures.into_iter().filter_map(Result::err))?;
    }
    let is_any_unwinnable = results.iter().any(|(_, search)| search.verdict == Found::Unwinnable);
    Ok(verdict.max(Verdict::failing_if(is_any_unwinnable)).unless_interrupted())
}

fn record((picked, search): &Solved) -> String {
    picked.record(search.record(picked.checked.analysis.lexicon()))
}

fn line((picked, search): &Solved) -> String {
    let (outcome, rest) = search.verdict.show(picked.checked.analysis.lexicon());
    output::outcome(&picked.name(), outcome, &rest)
}

fn summary(results: &[Solved]) -> String {
    let number = |is: fn(&Found) -> bool| results.iter().filter(|(_, it)| is(&it.verdict)).count();
    let (solved, unwinnable) =
        (number(|it| matches!(it, Found::Solved { .. })), number(|it| *it == Found::Unwinnable));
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
fn store(selection: &Selection, file: &LevelFile, results: &[Solved]) -> Result<usize> {
    let mut buffer = Vec::new();
    let input =
        file.open(&mut buffer).with_context(|| format!("{} is no longer a level", file.name()))?;
    let (mut results, mut edits, mut is_editable) = (results.iter().peekable(), Vec::new(), true);
    selection.check(file, &input, |checked| {
        let is_this = |(picked, _): &&Solved| {
            checked.analysis.level.has_board() && picked.checked.source.id == checked.source.id
        };
        let moves = results.next_if(is_this).and_then(|(_, search)| search.solution());
        if let Some(moves) = moves.filter(|moves| checked.is_improved_by(moves)) {
            let edit = checked.editor(&input.text).set_solution(moves);
            is_editable &= edit.is_some();
            edits.extend(edit);
        }
    });
    ensure!(
        is_editable,
        "{} has no place for a solution; `babalint convert --to baba` makes a file that has",
        file.name()
    );
    if !edits.is_empty() {
        workspace::replace(&file.path, &input.encoding.encode(&text::apply(&input.text, &edits)))?;
    }
    Ok(edits.len())
}
