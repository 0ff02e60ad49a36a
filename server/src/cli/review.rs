//! `babalint review`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use babalint_core::text::{count, printable};
use babalint_core::{CheckedLevel, Difficulty, Review, SearchOutcome};

use super::output::{self, BOLD, Format, styled};
use super::selection::Selected;
use super::solver::Limits;
use super::{Exit, Selection, levels, solve};
use crate::disk::{self, LevelFile, Origin};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// Print only the verdict of each level
    #[arg(short, long)]
    quiet: bool,
    /// Store the steps that every win is proved to take, as `must-…` lines
    #[arg(long)]
    write: bool,
    /// How to print the reviews
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// What is kept of a level once it has been reviewed.
struct Reviewed {
    path: PathBuf,
    /// The path as reports show it.
    file_name: String,
    id: Option<String>,
    name: String,
    /// That of the board which was reviewed.
    mark: String,
    review: Review,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let is_piped = args.paths.iter().any(|path| path == Path::new("-"));
    ensure!(!(args.write && is_piped), "--write needs a file, not standard input");
    let selected = selection.of(&args.paths)?;
    let (mut results, exit) = levels::each_to_search(&selected, &args.limits, |turn| {
        let level = turn.level();
        let (path, id) = (level.path().into(), level.id().map(String::from));
        Reviewed {
            path,
            file_name: level.file_name().into(),
            id,
            name: level.name(),
            mark: level.mark(),
            review: turn.review(),
        }
    })?;
    let new_words = new_words(&results);
    output::print(&match args.format {
        Format::Json => {
            output::levels(results.iter().zip(&new_words).map(|(it, new)| record(it, new)))?
        }
        Format::Text if args.quiet => results.iter().map(verdict).collect(),
        Format::Text => {
            let mut notes: Vec<String> = results.iter().map(note).collect();
            if results.len() > 1 {
                notes.push(table(&results, &new_words));
            }
            notes.join("\n")
        }
    })?;
    let is_any_unwinnable = results.iter().any(|it| it.review.outcome == SearchOutcome::Unwinnable);
    if args.write {
        results.retain(|it| it.review.needed.iter().any(|step| step.proved && !step.stated));
        store_all(&selected, &results)?;
    }
    Ok(exit.max(Exit::failing_if(is_any_unwinnable)).unless_interrupted())
}

/// For each level, the words that it needs and no level before it does.
fn new_words(results: &[Reviewed]) -> Vec<Vec<&str>> {
    let mut known = BTreeSet::new();
    let mut all = Vec::new();
    for result in results {
        let words = result.review.words.iter().map(String::as_str);
        all.push(words.filter(|word| known.insert(*word)).collect());
    }
    all
}

fn record(Reviewed { file_name, id, review, .. }: &Reviewed, new_words: &[&str]) -> Result<String> {
    #[derive(serde::Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        review: &'a Review,
        new_words: &'a [&'a str],
    }
    output::record_of(file_name, id.as_deref(), Fields { review, new_words })
}

fn verdict(Reviewed { name, review, .. }: &Reviewed) -> String {
    format!("{}: {}\n", styled(BOLD, name), printable(&review.summary))
}

fn note(reviewed: &Reviewed) -> String {
    let mut text = verdict(reviewed);
    for (heading, lines) in reviewed.review.note() {
        text += &format!("  {}\n", styled(BOLD, &heading));
        text.extend(lines.iter().map(|line| format!("    {}\n", printable(line))));
    }
    text
}

/// The levels from the easiest on, and those without a win last.
fn table(results: &[Reviewed], new_words: &[Vec<&str>]) -> String {
    let mut sorted: Vec<_> = results.iter().zip(new_words).collect();
    let rank = |it: &Difficulty| (it.rating, it.moves);
    sorted.sort_by_key(|(it, _)| {
        (it.review.difficulty.is_none(), it.review.difficulty.as_ref().map(rank))
    });
    let mut text = styled(BOLD, "Difficulty  Moves  Approaches  Level, easiest first") + "\n";
    for (Reviewed { name, review, .. }, words) in sorted {
        text += &match review.difficulty {
            Some(Difficulty { rating, moves, .. }) => {
                format!("{rating:>10}  {moves:>5}  {:>10}", review.approaches.len())
            }
            None => format!("{:>29}", review.outcome.to_string()),
        };
        text += &format!("  {}", printable(name));
        if !words.is_empty() {
            text += &format!(", the first to need {}", printable(&words.join(", ")));
        }
        text.push('\n');
    }
    text + &solve::summary(results.iter().map(|it| it.review.outcome))
}

fn store_all(selected: &Selected, results: &[Reviewed]) -> Result<()> {
    let (mut total, mut failures) = (0, Vec::new());
    for levels in results.chunk_by(|one, next| one.path == next.path) {
        match store(selected, levels) {
            Ok(lines) => total += lines,
            Err(failure) => failures.push(failure),
        }
    }
    output::note(&format!("Stored {}.\n", count(total, "`must-…` line")));
    output::fail_with_last(failures)
}

/// Writes the proved steps of one file, and gives their number. The file is read afresh, since its
/// author may have gone on editing during the search.
fn store(selected: &Selected, results: &[Reviewed]) -> Result<usize> {
    let file = LevelFile { path: results[0].path.clone(), origin: Origin::Named };
    let name = file.path.display();
    let document = selected.open(&file).with_context(|| format!("{name} is no longer a level"))?;
    let mut edits = Vec::new();
    for Reviewed { id, mark, review, .. } in results {
        let is_same = |it: &&CheckedLevel| it.id() == id.as_deref() && it.mark() == *mark;
        let level = document.levels().iter().find(is_same);
        let level = level.with_context(|| {
            format!("{name} has changed during the review, and is left as it is")
        })?;
        for step in review.needed.iter().filter(|it| it.proved && !it.stated) {
            edits.push(level.require(&step.step).with_context(|| {
                format!("{name} has no place for `{}`; `babalint convert --to baba` makes a file that has", step.step)
            })?);
        }
    }
    disk::save(&document, document.edited(&edits).text())?;
    Ok(edits.len())
}
