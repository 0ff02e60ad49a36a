//! `babalint replay`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use babalint_core::Severity;
use babalint_core::moves::Move;
use babalint_core::play::{Frame, Outcome, Replay};
use serde_json::json;

use super::output::{self, BOLD, Format, GOOD, colour, styled};
use super::selection::Picked;
use super::{Selection, Verdict, picture};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Play these instead of the stored solution: U, D, L, R, and S to wait
    #[arg(long, value_name = "RRUS", value_parser = |text: &str| Move::parse_all(text).map(Moves))]
    moves: Option<Moves>,
    /// Print only the outcome, as is done for several levels
    #[arg(short, long)]
    quiet: bool,
    /// How to print the outcome
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone)]
struct Moves(Vec<Move>);

struct Played {
    picked: Picked,
    /// Nothing if there were no moves to play.
    replay: Option<(Vec<Move>, Replay)>,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    let (levels, verdict) = selection.each_level(&args.paths, |picked| {
        let (analysis, given) = (&picked.checked.analysis, args.moves.clone().map(|it| it.0));
        let replay = given.or_else(|| analysis.level.header.solution.clone()).map(|moves| {
            let replay = picked.checked.replay(&moves);
            (moves, replay)
        });
        Played { picked, replay }
    })?;
    ensure!(
        verdict != Verdict::Fine || levels.iter().any(|level| level.replay.is_some()),
        "{NO_SOLUTION}; give some moves with --moves, or find them with `babalint solve`"
    );
    if args.format == Format::Json {
        output::print(&output::levels(levels.iter().map(record)))?;
    } else {
        if let ([Played { picked, replay: Some((moves, replay)) }], false) =
            (&levels[..], args.quiet)
        {
            show_each_move(picked, &moves[..replay.moves])?;
        }
        output::print(&levels.iter().map(line).collect::<String>())?;
    }
    let is_lost = |level: &Played| {
        matches!(level.replay, Some((_, Replay { outcome: Outcome::NotWon(_), .. })))
    };
    Ok(verdict.max(Verdict::failing_if(levels.iter().any(is_lost))))
}

const NO_SOLUTION: &str = "no solution is stored";

fn record(Played { picked, replay }: &Played) -> String {
    picked.record(match replay {
        Some((moves, replay)) => replay.record(moves, picked.checked.analysis.lexicon()),
        None => json!({"outcome": "unknown", "moves": 0, "reason": NO_SOLUTION}),
    })
}

fn line(Played { picked, replay }: &Played) -> String {
    let (outcome, rest) = match replay {
        Some((moves, replay)) => replay.show(moves, picked.checked.analysis.lexicon()),
        None => ("unknown".into(), format!(": {NO_SOLUTION}")),
    };
    output::outcome(&picked.name(), &outcome, &rest)
}

fn show_each_move(picked: &Picked, moves: &[Move]) -> Result<()> {
    let mut printed = Ok(());
    Replay::watch(&picked.checked.analysis, moves, 0, &mut |frame: Frame| {
        let heading = match frame.moves {
            0 => "Start".to_owned(),
            number => format!("Move {number}: {}", moves[number - 1].name()),
        };
        let mut text = styled(BOLD, &heading) + "\n";
        text.extend(frame.made.iter().map(|rule| styled(GOOD, &format!("+ {rule}")) + "\n"));
        text.extend(
            frame
                .broken
                .iter()
                .map(|rule| styled(colour(Severity::Error), &format!("- {rule}")) + "\n"),
        );
        if printed.is_ok() {
            printed = output::print(&(text + &picture::whole(&frame.analysis) + "\n"));
        }
    });
    printed
}
