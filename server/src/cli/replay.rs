//! `babalint replay`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use babalint_core::{CheckedLevel, Moves, Replay, ReplayOutcome};

use super::output::{self, Format};
use super::{Exit, Selection, levels, picture, render};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Play these instead of the stored solution: U, D, L, R, and S to wait; R3 repeats, and R' is the second player's
    #[arg(long, value_name = "RRUS", allow_hyphen_values = true)]
    moves: Option<Moves>,
    /// Print only the outcome, as is done for several levels
    #[arg(short, long)]
    quiet: bool,
    /// Draw only the moves that change a rule or destroy something
    #[arg(long, conflicts_with_all = ["quiet", "format"])]
    key_moves: bool,
    /// Write those boards as one SVG to this file, or to standard output for `-`
    #[arg(short, long, value_name = "OUT.svg", requires = "key_moves")]
    output: Option<PathBuf>,
    /// Add the board after each move to the JSON
    #[arg(long)]
    trace: bool,
    /// How to print the outcome
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

struct Played {
    level: CheckedLevel,
    /// Nothing if there were none to play.
    moves: Option<Moves>,
    replay: Replay,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let (levels, exit) = levels::each_to_play(&selection.of(&args.paths)?, |level| {
        let moves = args.moves.clone().or_else(|| level.solution());
        let replay = moves.as_ref().map_or_else(Replay::without_moves, |moves| level.replay(moves));
        Played { level, moves, replay }
    })?;
    ensure!(
        exit != Exit::Fine || levels.iter().any(|it| it.moves.is_some()),
        "no solution is stored; give some moves with --moves, or find them with `babalint solve`"
    );
    if args.format == Format::Json {
        output::print(&output::levels(levels.iter().map(|it| record(it, args.trace)))?)?;
    } else {
        match (&levels[..], &args.output) {
            ([Played { level, moves: Some(moves), .. }], None) if args.key_moves => {
                output::print(&picture::key_moves(level, moves))?;
            }
            ([Played { level, moves: Some(moves), .. }], None) if !args.quiet => {
                show_each_move(level, moves)?
            }
            ([Played { level, moves: Some(moves), .. }], Some(path)) => {
                render::write_svg(path, &level.key_moves_svg(moves))?;
            }
            _ => ensure!(
                !args.key_moves,
                "--key-moves draws one level; name its file, and its --level"
            ),
        }
        let line = |it: &Played| {
            output::outcome(&it.level.name(), it.replay.outcome, &it.replay.details())
        };
        let lines: String = levels.iter().map(line).collect();
        match &args.output {
            Some(path) if path.as_os_str() == "-" => output::note(&lines),
            _ => output::print(&lines)?,
        }
    }
    let is_lost = |it: &Played| it.replay.outcome == ReplayOutcome::NotWon;
    Ok(exit.max(Exit::failing_if(levels.iter().any(is_lost))))
}

fn record(Played { level, moves, replay }: &Played, with_boards: bool) -> Result<String> {
    #[derive(serde::Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        replay: &'a Replay,
        #[serde(skip_serializing_if = "Option::is_none")]
        boards: Option<Vec<Vec<String>>>,
    }
    let boards =
        with_boards.then(|| moves.as_ref().map(|moves| level.trace(moves)).unwrap_or_default());
    output::record(level, Fields { replay, boards })
}

fn show_each_move(level: &CheckedLevel, moves: &Moves) -> Result<()> {
    let mut printed = Ok(());
    level.watch(moves, 0, |frame| {
        let text = picture::caption(&frame);
        if printed.is_ok() {
            printed = output::print(&(text + &picture::whole(&frame.level) + "\n"));
        }
    });
    printed
}
