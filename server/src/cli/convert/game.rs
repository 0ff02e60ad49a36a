//! `convert --to game`. What is written depends on what is there, so the places come first.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Args, To, places, tell};
use crate::cli::selection::Selected;
use crate::cli::{Exit, levels, output};
use crate::disk;

pub fn run(args: &Args, selected: &Selected, out: Option<&Path>) -> Result<Exit> {
    let out =
        out.context("the game's levels are pairs of files: name one with -o NAME.l, or a folder")?;
    let (levels, exit) = levels::each_to_play(selected, |level| level)?;
    let paths = if levels.len() > 1 || args.path.is_dir() || places::is_folder(out) {
        let names: Vec<_> = levels.iter().map(|it| places::place(&args.path, it)).collect();
        places::in_folder(out, names.iter().map(|it| &**it), To::Game)
    } else {
        vec![out.into()]
    };
    places::ensure_free(&paths, &selected.files, To::Game, args.force)?;
    let (mut notes, mut written) = (BTreeSet::new(), 0);
    for (level, path) in levels.iter().zip(&paths) {
        selected.workspace.check_config(path)?;
        let old = disk::read_pair(path)?;
        let onto = selected.workspace.open(path);
        match super::ensure_whole(level).and_then(|()| {
            if let Some(cause) = onto.sidecar_fault() {
                return Err(format!("{} is left as it is: {cause}", onto.text_name()));
            }
            level
                .to_game(&onto)
                .map_err(|lost| format!("{}: the game cannot hold {lost}", level.name()))
        }) {
            Err(refusal) => output::complain(&refusal),
            Ok(files) => {
                disk::create_folder_of(path)?;
                disk::replace_pair(path, &old, &files)?;
                notes.extend(files.notes);
                notes.extend(level.conversion_notes(None));
                written += 1;
            }
        }
    }
    tell(&notes, Some((written, "level", out)).filter(|_| written > 0));
    Ok(exit.max(Exit::failing_if(written < levels.len())))
}
