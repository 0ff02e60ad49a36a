//! `babalint check`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use babalint_core::{CheckedLevel, Document, Severity, limits};
use clap::ValueEnum;

use super::report::{self, Collector, Report};
use super::solver::{Limits, Solver};
use super::{Exit, Selection, allows, output};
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
    /// The least level of finding that is shown [default: info; for a folder in the full format, warning]
    #[arg(long, value_enum, value_name = "LEVEL")]
    min_level: Option<MinLevel>,
    /// The most findings of each lint in each level; 0 lifts the cap
    #[arg(long, value_name = "N", default_value_t = limits::FINDINGS)]
    max_findings: usize,
    /// Accept today's findings, except those about play: in each level's header or .babalint file, or else in babalint.toml
    #[arg(long, conflicts_with = "watch")]
    add_allows: bool,
    /// Apply the fixes that leave every tile as it was read
    #[arg(long)]
    fix: bool,
    /// Also search each level for a win, and for a shortcut
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    limits: Limits,
    /// In a GitHub Actions job, also write every finding to its summary
    #[arg(long)]
    summary: bool,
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

#[derive(Clone, Copy, ValueEnum)]
enum MinLevel {
    Info,
    Warning,
    Error,
}

impl Args {
    fn asked_level(&self) -> Option<Severity> {
        self.min_level.map(|it| [Severity::Info, Severity::Warning, Severity::Error][it as usize])
    }

    /// A folder's info findings would bury the rest, so there they are only counted.
    fn least_shown(&self) -> Severity {
        let is_long =
            self.format == report::Format::Full && self.paths.iter().any(|it| it.is_dir());
        let usual = if is_long && !self.fail_on.is_met_by(Severity::Info) {
            Severity::Warning
        } else {
            Severity::Info
        };
        self.asked_level().unwrap_or(usual)
    }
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
    if args.add_allows {
        let selected = selection.of(&args.paths)?;
        ensure!(!selected.has_standard_input(), "--add-allows needs a file, not standard input");
        allows::add(&selected, args.asked_level().unwrap_or(Severity::Info))?;
    }
    if args.watch {
        super::watch::run(&args.paths, || once(args, selection))
    } else {
        once(args, selection)
    }
}

fn once(args: &Args, selection: &Selection) -> Result<Exit> {
    let selected = selection.capped(&args.paths, args.max_findings)?;
    let check = |solver: Option<&Solver>| {
        selected.each_file(|file, document| check_file(args, solver, file, document))
    };
    let mut reports = if args.solve {
        Solver::with(&args.limits, &selected.files, |solver| check(Some(solver)))?
    } else {
        check(None)
    };
    let collect = |document: Document| {
        let mut collector = Collector::new(&document, args.format == report::Format::Full);
        document.each_level(|level| collector.add_all(&level));
        collector.finish()
    };
    reports.extend(selected.pack_files().into_iter().map(collect));
    selected.ensure_found(reports.iter().map(|it| it.attempts).sum())?;
    reports.extend(selected.unused_allows().into_iter().map(collect));
    let mut report = Report::merge(reports);
    report.has_searched = args.solve;
    let fails = report.diagnostics.iter().any(|it| args.fail_on.is_met_by(it.severity));
    let least_shown = args.least_shown();
    report.hidden = report
        .diagnostics
        .extract_if(.., |it| it.severity < least_shown)
        .map(|it| it.severity)
        .collect();
    let is_for_github = matches!(args.format, report::Format::Github | report::Format::Sarif);
    if is_for_github {
        report.name_files_from_repository();
    }
    let rendered = args.format.render(&report)?;
    // The fixed text of standard input goes to standard output, so the report makes way.
    if args.fix && selected.has_standard_input() {
        output::note(&rendered);
    } else if args.format == report::Format::Github {
        output::print_commands(&rendered)?;
    } else {
        output::print(&rendered)?;
    }
    if let (report::Format::Json | report::Format::Sarif, Some(line)) =
        (args.format, report.coverage_line())
    {
        output::note(&format!("{line}.\n"));
    }
    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|_| args.summary) {
        if !is_for_github {
            report.name_files_from_repository();
        }
        let mut file = std::fs::File::options()
            .append(true)
            .create(true)
            .open(path)
            .context("cannot open the job summary")?;
        file.write_all(report::job_summary(&report).as_bytes())
            .context("cannot write the job summary")?;
    }
    output::fail_with_last(report.failures)?;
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
    each_level(solver, &document, |level| collector.add_puzzle(&level));
    let mut report = collector.finish();
    match fixed {
        Ok(count) => report.fixed = count,
        Err(failure) => report.failures.push(failure),
    }
    report
}

/// With a solver, each level's findings include those of a search.
fn each_level(solver: Option<&Solver>, document: &Document, mut then: impl FnMut(CheckedLevel)) {
    let Some(solver) = solver else { return document.each_level(then) };
    solver.each_level(
        document,
        |turn| turn.level().wants_search().then(|| turn.examine()),
        |mut level, search| {
            search.iter().for_each(|search| level.add_search(search));
            then(level);
        },
    );
}

/// Applies the safe fixes, and counts them. `document` follows the file.
fn fix(file: &LevelFile, document: &mut Document) -> Result<usize> {
    let (fixed, count) = document.fixed();
    if file.origin == Origin::StandardInput {
        output::print_file(&fixed.encode(fixed.text()))?;
    } else if count > 0 {
        disk::save(document, fixed.text())?;
    }
    *document = fixed;
    Ok(count)
}
