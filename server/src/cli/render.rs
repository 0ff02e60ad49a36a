//! `babalint render`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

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
    match &args.output {
        None => {
            let title = level.title().map(|title| styled(BOLD, title) + "\n");
            output::print(&(title.unwrap_or_default() + &picture::whole(&level)))?;
        }
        Some(path) if path.as_os_str() == "-" => output::print_file(level.svg().as_bytes())?,
        Some(path) => {
            // This also keeps a slip of the keyboard from drawing over a level.
            let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
            ensure!(
                is_svg,
                "{} does not end in .svg, the one kind of picture that babalint writes",
                path.display()
            );
            disk::replace(path, level.svg().as_bytes())?;
        }
    }
    Ok(exit)
}
