//! `babalint fmt`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use babalint_core::Document;
use babalint_core::text::{count, printable};

use super::report::{Collector, Report, concise};
use super::{Exit, Selection, output};
use crate::disk::{self, LevelFile, Origin};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` formats standard input to standard output
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing, and exit with 1 if a file would change
    #[arg(long)]
    check: bool,
}

enum Done {
    Unchanged,
    Changed(String),
    Unreadable(Report),
    /// Only `.baba` files have columns to align.
    Skipped,
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    let selected = selection.of(&args.paths)?;
    let results = selected.each_file(|file, document| format(args, file, &document));
    selected.ensure_found(results.len())?;
    let (mut changed, mut unchanged, mut failures, mut exit) =
        (Vec::new(), 0, Vec::new(), Exit::Fine);
    for result in results {
        match result {
            Ok(Done::Unchanged) => unchanged += 1,
            Ok(Done::Changed(name)) => changed.push(name),
            Ok(Done::Skipped) => {}
            Ok(Done::Unreadable(report)) => {
                output::note(&concise::lines(&report));
                exit = Exit::Findings;
            }
            Err(error) => failures.push(error),
        }
    }
    if args.check {
        output::print(
            &changed
                .iter()
                .map(|name| format!("would reformat {}\n", printable(name)))
                .collect::<String>(),
        )?;
    }
    if args.check || !selected.has_standard_input() {
        let verb = if args.check { "to reformat" } else { "reformatted" };
        output::print(&format!(
            "{} {verb}, {unchanged} unchanged.\n",
            count(changed.len(), "file")
        ))?;
    }
    output::fail_with_last(failures)?;
    Ok(exit.max(Exit::failing_if(args.check && !changed.is_empty())))
}

fn format(args: &Args, file: &LevelFile, document: &Document) -> Result<Done> {
    let edits = match document.format() {
        Some(edits) => edits,
        None if file.origin == Origin::Walked => return Ok(Done::Skipped),
        None => bail!("{} is no .baba file, and only those are formatted", document.name()),
    };
    let mut faults = Collector::new(document, false);
    document.each_level(|level| {
        faults.add(&level, level.misread().filter(|_| !level.has_board()).or(level.ambiguity()))
    });
    let faults = faults.finish();
    if !faults.diagnostics.is_empty() {
        return Ok(Done::Unreadable(faults));
    }
    let formatted = document.edited(&edits);
    match file.origin {
        _ if args.check => {}
        Origin::StandardInput => output::print_file(&document.encode(formatted.text()))?,
        _ if !edits.is_empty() => disk::save(document, formatted.text())?,
        _ => {}
    }
    Ok(if edits.is_empty() { Done::Unchanged } else { Done::Changed(document.name().into()) })
}
