//! `babalint check`.

use std::path::PathBuf;

use anyhow::Result;
use babalint_core::{Document, Severity};
use clap::ValueEnum;

use super::report::{self, Collector, Report};
use super::solver::{Limits, Solver};
use super::{Exit, Selection, output};
use crate::disk::{self, LevelFile, Origin};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` is standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: report::Format,
    /// The least level of finding that makes the exit code 1
    #[arg(long, value_enum, default_value_t, value_name = "LEVEL")]
    fail_on: FailOn,
    /// Apply the fixes that leave every tile as it was read
    #[arg(long)]
    fix: bool,
    /// Also search each level for a win, and for a shortcut
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    limits: Limits,
    /// Check again whenever a level is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FailOn {
    Error,
    #[default]
    Warning,
    Info,
    Never,
}

impl FailOn {
    fn is_met_by(self, severity: Severity) -> bool {
        match self {
            Self::Error => severity >= Severity::Error,
            Self::Warning => severity >= Severity::Warning,
            Self::Info => true,
            Self::Never => false,
        }
    }
}

pub fn run(args: &Args, selection: &Selection) -> Result<Exit> {
    if args.watch {
        super::watch::run(&args.paths, || once(args, selection))
    } else {
        once(args, selection)
    }
}

fn once(args: &Args, selection: &Selection) -> Result<Exit> {
    let selected = selection.of(&args.paths)?;
    let files = &selected.files;
    let check = |solver: Option<&Solver>| {
        selected.each_file(|file, document| check_file(args, solver, file, document))
    };
    let report = Report::merge(if args.solve {
        Solver::with(&args.limits, files, |solver| check(Some(solver)))?
    } else {
        check(None)
    });
    selected.ensure_found(report.attempts)?;
    let rendered = args.format.render(&report)?;
    // The fixed text of standard input goes to standard output, so the report makes way.
    if args.fix && selected.has_standard_input() {
        output::note(&rendered);
    } else {
        output::print(&rendered)?;
    }
    output::fail_with_last(report.failures)?;
    let fails = report.diagnostics.iter().any(|it| args.fail_on.is_met_by(it.severity));
    Ok(Exit::failing_if(fails).unless_interrupted())
}

fn check_file(
    args: &Args,
    solver: Option<&Solver>,
    file: &LevelFile,
    mut document: Document,
) -> Report {
    let fixed = if args.fix && document.is_editable() { fix(file, &mut document) } else { Ok(0) };
    let mut collector = Collector::new(&document, args.format == report::Format::Full);
    match solver {
        None => document.each_level(|level| collector.add_all(&level)),
        Some(solver) => solver.each_level(
            &document,
            |turn| turn.level().wants_search().then(|| turn.examine()),
            |mut level, search| {
                search.iter().for_each(|search| level.add_search(search));
                collector.add_all(&level);
            },
        ),
    }
    let mut report = collector.finish();
    match fixed {
        Ok(count) => report.fixed = count,
        Err(failure) => report.failures.push(failure),
    }
    report
}

/// Applies the safe fixes, and counts them. `document` follows the file.
fn fix(file: &LevelFile, document: &mut Document) -> Result<usize> {
    let (fixed, count) = document.fixed();
    if file.origin == Origin::StandardInput {
        output::print_file(&fixed.encode(fixed.text()))?;
    } else if count > 0 {
        disk::replace(&file.path, &fixed.encode(fixed.text()))?;
    }
    *document = fixed;
    Ok(count)
}
