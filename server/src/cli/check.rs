//! `babalint check`.

use std::path::PathBuf;

use anyhow::Result;
use babalint_core::check::Checked;
use babalint_core::formats::{Input, Kind, Loaded};
use babalint_core::{Severity, edit, text};
use clap::ValueEnum;
use rayon::prelude::*;

use super::report::{self, Collector, Report};
use super::solver::{Limits, Solver};
use super::{Selection, Verdict, output};
use crate::workspace::{self, LevelFile, Origin};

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

pub fn run(args: &Args, selection: &Selection) -> Result<Verdict> {
    if args.watch {
        super::watch::run(&args.paths, || once(args, selection))
    } else {
        once(args, selection)
    }
}

fn once(args: &Args, selection: &Selection) -> Result<Verdict> {
    let files = selection.files(&args.paths)?;
    let check = |solver: Option<&Solver>| {
        Selection::each_file(&files, |file, input| check_file(args, selection, solver, file, input))
    };
    let report = Report::merge(if args.solve {
        let is_one_each = files.iter().all(|file| workspace::kind_of(&file.path) == Kind::Baba);
        Solver::with(&args.limits, is_one_each.then_some(files.len()), |solver| {
            check(Some(solver))
        })?
    } else {
        check(None)
    });
    selection.ensure_found(report.attempts, &args.paths)?;
    let rendered = args.format.render(&report)?;
    // The fixed text of standard input goes to standard output, so the report makes way.
    if args.fix && files.iter().any(|file| file.origin == Origin::StandardInput) {
        output::note(&rendered);
    } else {
        output::print(&rendered)?;
    }
    output::fail_with_last(report.failures)?;
    let fails = report.diagnostics.iter().any(|it| args.fail_on.is_met_by(it.severity));
    Ok(Verdict::failing_if(fails).unless_interrupted())
}

fn check_file(
    args: &Args,
    selection: &Selection,
    solver: Option<&Solver>,
    file: &LevelFile,
    mut input: Input,
) -> Report {
    let fixed =
        if args.fix && input.is_whole_text() { fix(selection, file, &mut input) } else { Ok(0) };
    let mut collector = Collector::new(file, &input, args.format == report::Format::Full);
    match solver {
        None => selection.check(file, &input, |checked| collector.add_all(&checked)),
        Some(solver) => {
            search(selection, solver, file, &input).iter().for_each(|it| collector.add_all(it))
        }
    }
    let mut report = collector.finish();
    match fixed {
        Ok(count) => report.fixed = count,
        Err(failure) => report.failures.push(failure),
    }
    report
}

/// Checks the levels of one file side by side, each with a search.
fn search(selection: &Selection, solver: &Solver, file: &LevelFile, input: &Input) -> Vec<Checked> {
    let mut levels = Vec::new();
    selection.read(file, input, |loaded| levels.push(loaded));
    let check = |loaded: Loaded| {
        let name = file.name_of(loaded.source.id.as_deref());
        Checked::with_search(loaded, &input.text, &file.settings, &|it| {
            Some(solver.search(&name, it))
        })
    };
    levels.into_par_iter().with_max_len(1).map(check).collect()
}

/// Applies safe fixes until none is left, and counts them. `input` follows the file.
fn fix(selection: &Selection, file: &LevelFile, input: &mut Input) -> Result<usize> {
    /// One fix can uncover another, and a round holds only as many as a report does.
    const ROUNDS: usize = 20;
    let (mut fixed, mut count) = (input.clone(), 0);
    for _ in 0..ROUNDS {
        let mut edits = Vec::new();
        selection.check(file, &fixed, |checked| {
            let findings = &checked.findings.list;
            count += findings.iter().filter(|it| it.fixes.iter().any(|fix| fix.is_safe)).count();
            edits.extend(edit::safe_edits(findings));
        });
        if edits.is_empty() {
            break;
        }
        fixed.text = text::apply(&fixed.text, &edits).into();
    }
    if file.origin == Origin::StandardInput {
        output::print_file(&fixed.encoding.encode(&fixed.text))?;
    } else if count > 0 {
        workspace::replace(&file.path, &fixed.encoding.encode(&fixed.text))?;
    }
    *input = fixed;
    Ok(count)
}
