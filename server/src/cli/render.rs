//! `babalint render`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use babalint_core::text::printable;
use babalint_core::{Moves, Replay, ReplayOutcome};

use super::output::{self, BOLD, styled};
use super::{Exit, Selection, levels, picture};
use crate::disk;

#[derive(clap::Args)]
pub struct Args {
    /// A level's file; `-` is standard input
    file: PathBuf,
    /// Write SVG to this file, or to standard output for `-`
    #[arg(short, long, value_name = "OUT.svg")]
    output: Option<PathBuf>,
    /// Play these moves, and draw the board after each that changes a rule or destroys something
    #[arg(long, value_name = "RRUS", allow_hyphen_values = true)]
    moves: Option<Moves>,
    /// Draw the SVG with the sprites of the copy of the game in this folder, and the pack's
    #[arg(long, value_name = "DIR", requires = "output")]
    game: Option<PathBuf>,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let selection =
        &Selection { game: args.game.clone(), level: selection.level.clone(), ..*selection };
    let (Some(level), exit) = levels::one(selection, &args.file)? else {
        return Ok(Exit::Findings);
    };
    if let Some(moves) = &args.moves
        && let Replay { outcome: ReplayOutcome::Unknown, reason: Some(reason), .. } =
            level.replay(moves)
    {
        output::note(&format!("What these moves do is not certain: {}.\n", printable(&reason)));
    }
    match (&args.output, &args.moves) {
        (None, None) => {
            let title = level.title().map(|title| styled(BOLD, title) + "\n");
            output::print(&(title.unwrap_or_default() + &picture::whole(&level)))?;
        }
        (None, Some(moves)) => output::print(&picture::key_moves(&level, moves))?,
        (Some(path), None) => write_svg(path, &level.svg())?,
        (Some(path), Some(moves)) => write_svg(path, &level.key_moves_svg(moves))?,
    }
    Ok(exit)
}

/// To standard output for `-`.
pub fn write_svg(path: &Path, svg: &str) -> Result<()> {
    if path.as_os_str() == "-" {
        return output::print_file(svg.as_bytes());
    }
    // This also keeps a slip of the keyboard from drawing over a level.
    let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    ensure!(
        is_svg,
        "{} does not end in .svg, the one kind of picture that babalint writes",
        path.display()
    );
    disk::replace(path, svg.as_bytes())
}
