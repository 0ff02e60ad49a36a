//! `babalint solve`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use babalint_core::text::count;
use babalint_core::{Moves, ReplayOutcome, SearchOutcome};

use super::output::{self, Format};
use super::selection::Selected;
use super::solver::{Limits, Turn};
use super::{Exit, Selection, levels};
use crate::disk::{self, LevelFile, Origin};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// Start from the stored solution: shorten it if it wins, and mend it if it does not
    #[arg(long)]
    improve: bool,
    /// Improve these moves instead of the stored solution
    #[arg(long, value_name = "RRUS", requires = "improve", allow_hyphen_values = true)]
    moves: Option<Moves>,
    /// Store each solution in its file, unless the one there wins as quickly
    #[arg(long)]
    write: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// What is kept of a level once it has been searched.
struct Solved {
    path: PathBuf,
    id: Option<String>,
    outcome: SearchOutcome,
    solution: Option<Moves>,
    /// Its line, or its JSON.
    shown: String,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let is_piped = args.paths.iter().any(|path| path == Path::new("-"));
    ensure!(!(args.write && is_piped), "--write needs a file, not standard input");
    let selected = selection.of(&args.paths)?;
    let (results, exit) =
        levels::each_to_search(&selected, &args.limits, |turn| solve(args, &turn))?;
    let results = results.into_iter().collect::<Result<Vec<_>>>()?;
    let shown = results.iter().map(|it| it.shown.clone());
    output::print(&match args.format {
        Format::Json => output::levels(shown.map(Ok))?,
        Format::Text => shown.collect::<String>() + &summary(results.iter().map(|it| it.outcome)),
    })?;
    if args.write {
        let files = results.chunk_by(|a, b| a.path == b.path);
        let stored = files.map(|levels| store(&selected, levels));
        let (counts, failures): (Vec<_>, Vec<_>) = stored.partition(Result::is_ok);
        output::note(&format!(
            "Stored {}.\n",
            count(counts.into_iter().flatten().sum(), "solution")
        ));
        output::fail_with_last(failures.into_iter().filter_map(Result::err))?;
    }
    let is_any_unwinnable = results.iter().any(|it| it.outcome == SearchOutcome::Unwinnable);
    Ok(exit.max(Exit::failing_if(is_any_unwinnable)).unless_interrupted())
}

fn solve(args: &Args, turn: &Turn) -> Result<Solved> {
    let level = turn.level();
    let hint = args.moves.clone().or_else(|| level.solution()).filter(|_| args.improve);
    let search = turn.improve(&hint.clone().unwrap_or_default());
    let shown = match args.format {
        Format::Json => output::record(level, &search)?,
        Format::Text => {
            let change =
                hint.zip(search.solution.as_ref()).map(|(old, new)| match level.replay(&old) {
                    replay if replay.outcome != ReplayOutcome::Won => " (mended)".to_owned(),
                    replay if replay.moves > new.len() => format!(" (down from {})", replay.moves),
                    _ => " (no shorter than before)".to_owned(),
                });
            output::outcome(
                &level.name(),
                search.outcome,
                &(search.details() + &change.unwrap_or_default()),
            )
        }
    };
    let (path, id) = (level.path().into(), level.id().map(String::from));
    Ok(Solved { path, id, outcome: search.outcome, solution: search.solution, shown })
}

pub fn summary(outcomes: impl ExactSizeIterator<Item = SearchOutcome> + Clone) -> String {
    let number = |outcome| outcomes.clone().filter(|it| *it == outcome).count();
    let (solved, unwinnable) = (number(SearchOutcome::Solved), number(SearchOutcome::Unwinnable));
    match outcomes.len() {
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
    let file = LevelFile { path: results[0].path.clone(), origin: Origin::Named };
    let name = file.path.display();
    let document = selected.open(&file).with_context(|| format!("{name} is no longer a level"))?;
    let (mut results, mut edits, mut is_editable) = (results.iter().peekable(), Vec::new(), true);
    document.each_level(|level| {
        let is_this = |solved: &&Solved| level.has_rules() && solved.id.as_deref() == level.id();
        let moves = results.next_if(is_this).and_then(|it| it.solution.as_ref());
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
        disk::save(&document, document.edited(&edits).text())?;
    }
    Ok(edits.len())
}
