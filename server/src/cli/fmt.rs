//! `babalint fmt`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use babalint_core::check::Checked;
use babalint_core::edit;
use babalint_core::formats::{Format, Input};
use babalint_core::text::{self, count, printable};

use super::report::{Collector, Report, concise};
use super::{Selection, Verdict, output};
use crate::workspace::{self, LevelFile, Origin};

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

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    let files = selection.files(&args.paths)?;
    let results = Selection::each_file(&files, |file, input| format(args, selection, file, &input));
    selection.ensure_found(results.len(), &args.paths)?;
    let (mut changed, mut unchanged, mut failures, mut verdict) =
        (Vec::new(), 0, Vec::new(), Verdict::Fine);
    for result in results {
        match result {
            Ok(Done::Unchanged) => unchanged += 1,
            Ok(Done::Changed(name)) => changed.push(name),
            Ok(Done::Skipped) => {}
            Ok(Done::Unreadable(report)) => {
                output::note(&concise::lines(&report));
                verdict = Verdict::Findings;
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
    if args.check || files.iter().all(|file| file.origin != Origin::StandardInput) {
        let verb = if args.check { "to reformat" } else { "reformatted" };
        output::print(&format!(
            "{} {verb}, {unchanged} unchanged.\n",
            count(changed.len(), "file")
        ))?;
    }
    output::fail_with_last(failures)?;
    Ok(verdict.max(Verdict::failing_if(args.check && !changed.is_empty())))
}

fn format(args: &Args, selection: &Selection, file: &LevelFile, input: &Input) -> Result<Done> {
    if input.format != Format::Baba && file.origin == Origin::Walked {
        return Ok(Done::Skipped);
    }
    if input.format != Format::Baba {
        bail!("{} is no .baba file, and only those are formatted", file.name());
    }
    let mut faults = Collector::new(file, input, false);
    selection.read(file, input, |loaded| {
        if !loaded.level.has_board() {
            let checked = Checked::new(loaded, &input.text, &file.settings);
            faults.add(&checked, checked.misread.iter());
        }
    });
    let faults = faults.finish();
    if !faults.diagnostics.is_empty() {
        return Ok(Done::Unreadable(faults));
    }
    let edits = edit::format(&input.text, &file.settings);
    let bytes = input.encoding.encode(&text::apply(&input.text, &edits));
    match file.origin {
        _ if args.check => {}
        Origin::StandardInput => output::print_file(&bytes)?,
        _ if !edits.is_empty() => workspace::replace(&file.path, &bytes)?,
        _ => {}
    }
    Ok(if edits.is_empty() { Done::Unchanged } else { Done::Changed(file.name().into()) })
}
