//! `babalint review`.

use std::path::PathBuf;

use anyhow::Result;
use babalint_core::text::printable;
use babalint_core::{CheckedLevel, Difficulty, Review, SearchOutcome};

use super::output::{self, BOLD, Format, styled};
use super::solver::Limits;
use super::{Exit, Selection, levels, solve};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// How to print the reviews
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// What is kept of a level once it has been reviewed.
struct Reviewed {
    name: String,
    outcome: SearchOutcome,
    difficulty: Option<Difficulty>,
    approaches: usize,
    /// Its note, or its JSON.
    shown: String,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let (results, exit) =
        levels::each_to_search(&selection.of(&args.paths)?, &args.limits, |turn| {
            let (level, review) = (turn.level(), turn.review());
            let shown = match args.format {
                Format::Json => output::record(level, &review)?,
                Format::Text => note(level, &review),
            };
            let Review { outcome, difficulty, .. } = review;
            Ok(Reviewed {
                name: level.name(),
                outcome,
                difficulty,
                approaches: review.approaches.len(),
                shown,
            })
        })?;
    let results = results.into_iter().collect::<Result<Vec<_>>>()?;
    let shown = results.iter().map(|it| it.shown.clone());
    output::print(&match args.format {
        Format::Json => output::levels(shown.map(Ok))?,
        Format::Text => {
            shown.chain((results.len() > 1).then(|| table(&results))).collect::<Vec<_>>().join("\n")
        }
    })?;
    let is_any_unwinnable = results.iter().any(|it| it.outcome == SearchOutcome::Unwinnable);
    Ok(exit.max(Exit::failing_if(is_any_unwinnable)).unless_interrupted())
}

fn note(level: &CheckedLevel, review: &Review) -> String {
    let mut text = output::outcome(&level.name(), review.outcome, review.details());
    for (heading, lines) in review.note() {
        text += &format!("  {}\n", styled(BOLD, &heading));
        text.extend(lines.iter().map(|line| format!("    {}\n", printable(line))));
    }
    text
}

/// The levels from the easiest on, and those without a win last.
fn table(results: &[Reviewed]) -> String {
    let mut sorted: Vec<_> = results.iter().collect();
    let rank = |it: Difficulty| (it.states.unwrap_or(usize::MAX), it.rule_changes, it.moves);
    sorted.sort_by_key(|it| (it.difficulty.is_none(), it.difficulty.map(rank)));
    let rows = sorted.into_iter().map(|it| {
        let figures = match it.difficulty {
            Some(Difficulty { states, rule_changes, moves, .. }) => {
                let states = states.map_or("not found".to_owned(), |it| it.to_string());
                format!("{states:>9}  {moves:>5}  {rule_changes:>12}  {:>10}", it.approaches)
            }
            None => format!("{:>42}", it.outcome.to_string()),
        };
        format!("{figures}  {}\n", printable(&it.name))
    });
    let head = styled(BOLD, "   Boards  Moves  Rule changes  Approaches  Level, easiest first");
    format!(
        "{head}\n{}{}",
        rows.collect::<String>(),
        solve::summary(results.iter().map(|it| it.outcome))
    )
}
