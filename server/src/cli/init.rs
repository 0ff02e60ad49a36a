//! `babalint init`.

use std::path::PathBuf;

use anyhow::Result;
use babalint_core::CONFIG_NAME;
use babalint_core::text::printable;

use super::{Exit, output};
use crate::disk;

#[derive(clap::Args)]
pub struct Args {
    /// Where to put them; it is created if need be
    #[arg(default_value = ".")]
    folder: PathBuf,
}

const CONFIG: &str = r#"# Applies to the levels in this folder and below it.

# "course" has IS, AND and NOT; "game" has every word of the game; "keke" is for that engine.
dialect = "course"

# Left out when a folder is checked.
# exclude = ["drafts"]

[words]
# GOBLIN = "noun"

[lints]
# Each is "error", "warning", "info" or "off". `babalint explain` lists them.
# unfinished-sentence = "off"
"#;

const LEVEL: &str = "\
title: My first level
legend: # = wall
expect: BABA IS YOU
solution: RRRRRR
// Upper case is a word tile, lower case is the thing, and a dot is empty.

BABA IS YOU  . FLAG IS WIN
#    #  #    # #    #  #
baba .  rock . .    .  flag
#    #  #    # #    #  #
WALL IS STOP . .    .  .
";

pub fn run(args: &Args) -> Result<Exit> {
    for (name, content) in [(CONFIG_NAME, CONFIG), ("first.baba", LEVEL)] {
        let path = args.folder.join(name);
        let shown =
            printable(&path.strip_prefix(".").unwrap_or(&path).to_string_lossy()).into_owned();
        if path.symlink_metadata().is_ok() {
            output::print(&format!("Kept {shown}, which is there already.\n"))?;
        } else {
            disk::create_folder_of(&path)?;
            disk::replace(&path, content.as_bytes())?;
            output::print(&format!("Wrote {shown}.\n"))?;
        }
    }
    output::print("`babalint check` lints the levels, and `babalint solve` looks for a win.\n")?;
    Ok(Exit::Fine)
}
