//! `babalint solve`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use babalint_core::text::{Edit, count, printable};
use babalint_core::{CheckedLevel, Moves, ReplayOutcome, Search, SearchOutcome};

use super::output::{self, Format};
use super::selection::Selected;
use super::solver::{Limits, Turn};
use super::{Exit, Selection, levels, picture};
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
    /// Make these moves first, and search on from there
    #[arg(long, value_name = "RRUS", conflicts_with_all = ["improve", "moves"], allow_hyphen_values = true)]
    from: Option<Moves>,
    /// Store a solution in each level that has none; with --improve, also replace a worse one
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
        store_all(args, &selected, &results)?;
    }
    let is_any_unwinnable = results.iter().any(|it| it.outcome == SearchOutcome::Unwinnable);
    Ok(exit.max(Exit::failing_if(is_any_unwinnable)).unless_interrupted())
}

fn solve(args: &Args, turn: &Turn) -> Result<Solved> {
    let level = turn.level();
    let hint = args.moves.clone().or_else(|| level.solution()).filter(|_| args.improve);
    let search = match &args.from {
        Some(from) => turn.solve_from(from),
        None => turn.improve(&hint.clone().unwrap_or_default()),
    };
    let shown = match args.format {
        Format::Json => output::record(level, &search)?,
        Format::Text => {
            let change =
                hint.zip(search.solution.as_ref()).map(|(old, new)| match level.replay(&old) {
                    replay if replay.outcome != ReplayOutcome::Won => " (mended)".to_owned(),
                    replay if replay.moves > new.len() => format!(" (down from {})", replay.moves),
                    _ => " (no shorter than before)".to_owned(),
                });
            let mut details = search.details() + &change.unwrap_or_default();
            for line in &search.skips {
                details += &format!("; it skips `{line}`");
            }
            output::outcome(&level.name(), search.outcome, &details) + &notes(level, &search)
        }
    };
    let (path, id) = (level.path().into(), level.id().map(String::from));
    Ok(Solved { path, id, outcome: search.outcome, solution: search.solution, shown })
}

/// What the search says of the level's lines, with the board after its nearest miss.
fn notes(level: &CheckedLevel, search: &Search) -> String {
    let mut text = String::new();
    for note in &search.notes {
        text += &format!("  {}.\n", printable(note));
    }
    if let Some(nearest) = &search.nearest
        && !nearest.solution.is_empty()
    {
        text += &format!("  The nearest miss is {}, which leaves:\n", nearest.solution);
        level.watch(&nearest.solution, level.replay(&nearest.solution).moves, |frame| {
            for row in picture::whole(&frame.level).lines() {
                text += &format!("    {row}\n");
            }
        });
    }
    text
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

fn store_all(args: &Args, selected: &Selected, results: &[Solved]) -> Result<()> {
    let (mut total, mut failures) = (0, Vec::new());
    for levels in results.chunk_by(|a, b| a.path == b.path) {
        match store(args, selected, levels) {
            Ok(stored) => {
                total += stored.edits.len();
                match args.format {
                    Format::Text => output::print(&stored.remarks)?,
                    Format::Json => output::note(&stored.remarks),
                }
            }
            Err(failure) => failures.push(failure),
        }
    }
    output::note(&format!("Stored {}.\n", count(total, "solution")));
    output::fail_with_last(failures)
}

/// What `--write` does to one file.
#[derive(Default)]
struct Stored {
    edits: Vec<Edit>,
    /// A line for each solution that is replaced, and for each win that is not stored.
    remarks: String,
    lacks_place: bool,
}

impl Stored {
    fn consider(&mut self, level: &CheckedLevel, moves: &Moves, may_replace: bool) {
        let old = level.solution().filter(|old| !old.is_empty());
        if old.as_ref() == Some(moves) {
            return self.remark(level, &format!("{moves} is its solution already"));
        }
        if let Err(why) = level.ensure_improved_by(moves) {
            return self.remark(level, &format!("{moves} is not stored: {why}"));
        }
        if old.is_some() && !may_replace {
            let why = "the level has a solution, which only `--improve --write` replaces";
            return self.remark(level, &format!("{moves} is not stored: {why}"));
        }
        let Some(edit) = level.set_solution(moves) else {
            self.lacks_place = true;
            return;
        };
        self.edits.push(edit);
        if let Some(old) = old {
            self.remark(level, &format!("{moves} replaces the old solution, {old}"));
        }
    }

    fn remark(&mut self, level: &CheckedLevel, text: &str) {
        let name = output::styled(output::BOLD, &level.name());
        self.remarks += &format!("{name}: {}\n", printable(text));
    }
}

/// Writes the solutions of one file. The file is read afresh, since its author may have gone on
/// editing during the search.
fn store(args: &Args, selected: &Selected, results: &[Solved]) -> Result<Stored> {
    let file = LevelFile { path: results[0].path.clone(), origin: Origin::Named };
    let name = file.path.display();
    let document = selected.open(&file).with_context(|| format!("{name} is no longer a level"))?;
    let (mut results, mut stored) = (results.iter().peekable(), Stored::default());
    document.each_level(|level| {
        let is_this = |solved: &&Solved| level.has_rules() && solved.id.as_deref() == level.id();
        if let Some(moves) = results.next_if(is_this).and_then(|it| it.solution.as_ref()) {
            stored.consider(&level, moves, args.improve);
        }
    });
    ensure!(
        !stored.lacks_place,
        "{name} has no place for a solution; `babalint convert --to baba` makes a file that has"
    );
    if !stored.edits.is_empty() {
        disk::save(&document, document.edited(&stored.edits).text())?;
    }
    Ok(stored)
}
