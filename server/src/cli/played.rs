//! `babalint played`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use babalint_core::Document;
use babalint_core::text::count;

use super::{Exit, Selection, output};
use crate::disk;

#[derive(clap::Args)]
pub struct Args {
    /// The levels that a person has won as they stand: files and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    ensure!(
        args.paths.iter().all(|it| it.as_os_str() != "-"),
        "`played` needs a file, not standard input"
    );
    let selected = selection.of(&args.paths)?;
    let (mut marked, mut levels, mut failures) = (0, 0, Vec::new());
    for result in selected.each_file(|_, document| mark(&document)) {
        match result {
            Ok((new, all)) => {
                marked += new;
                levels += all;
            }
            Err(failure) => failures.push(failure),
        }
    }
    selected.ensure_found(levels + failures.len())?;
    let already = match levels - marked {
        0 => String::new(),
        same => format!("; {same} had that mark already"),
    };
    output::note(&format!("Marked {} as played{already}.\n", count(marked, "level")));
    output::fail_with_last(failures)?;
    Ok(Exit::Fine)
}

/// Gives how many of a file's puzzles it has marked, and how many there are.
fn mark(document: &Document) -> Result<(usize, usize)> {
    let (mut edits, mut levels) = (Vec::new(), 0);
    for level in document.levels().iter().filter(|it| !it.is_map()) {
        if let Some(fault) = level.misread() {
            bail!("{} is not marked, since it could not be read: {}", level.name(), fault.message);
        }
        levels += 1;
        match level.set_played() {
            _ if level.is_played() => {}
            Some(edit) => edits.push(edit),
            None => bail!(
                "{} has no place for a mark; `babalint convert --to baba` makes a file that has",
                document.name()
            ),
        }
    }
    if !edits.is_empty() {
        disk::save(document, document.edited(&edits).text())?;
    }
    Ok((edits.len(), levels))
}
