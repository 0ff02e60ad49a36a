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
    /// Start a pack for the game: two levels, and a map that leads through them
    #[arg(long)]
    pack: bool,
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

const PACK_CONFIG: &str = r#"# Applies to the levels in this folder and below it.

# Every word of the game.
dialect = "game"

[pack]
name = "My pack"
author = ""
start = "map"
"#;

const SECOND_LEVEL: &str = "\
title: My second level
must-form: FLAG IS WIN
solution: RUDRR

BABA IS YOU .
FLAG .  WIN .
.    IS .   .
baba .  .   flag
";

const MAP: &str = "\
title: My map
kind: map
icon: 1-first at 1,1 open
icon: 2-second at 5,1 shown
path: 2,1 to 4,1
// A win reveals the paths beside its icon, and opens the icons that they lead to.

. . . . . . .
. . . . . . .
. . . . . . .
";

pub fn run(args: &Args) -> Result<Exit> {
    let files: &[(&str, &str)] = if args.pack {
        &[
            (CONFIG_NAME, PACK_CONFIG),
            ("1-first.baba", LEVEL),
            ("2-second.baba", SECOND_LEVEL),
            ("map.baba", MAP),
        ]
    } else {
        &[(CONFIG_NAME, CONFIG), ("first.baba", LEVEL)]
    };
    for (name, content) in files {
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
    if args.pack {
        output::print(
            "`babalint progress` plays the pack, and `babalint convert . --to pack -o OUT` writes it.\n",
        )?;
    }
    Ok(Exit::Fine)
}
