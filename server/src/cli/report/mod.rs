//! Findings, gathered from many files and printed in one of five forms.

pub mod concise;
mod full;
mod github;
mod sarif;

use std::cell::OnceCell;
use std::path::MAIN_SEPARATOR;

use anyhow::Result;
use babalint_core::text::{LineIndex, Place, excerpt};
use babalint_core::{Address, CheckedLevel, Coverage, Document, Finding, Mark, Moves, Severity};
use clap::ValueEnum;
use serde::Serialize;

pub use self::github::job_summary;
use super::output;
use crate::disk;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Each finding with the part of the level that it is about
    #[default]
    Full,
    /// One line for each finding
    Concise,
    /// For programs
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl Format {
    pub fn render(self, report: &Report) -> Result<String> {
        Ok(match self {
            Self::Full => {
                let excerpts = report.diagnostics.iter().map(|it| it.excerpt.as_str());
                excerpts.collect::<String>() + &concise::summary(report)
            }
            Self::Concise => concise::lines(report) + &concise::summary(report),
            Self::Json => output::json(report)?,
            Self::Github => github::annotations(report),
            Self::Sarif => output::json(&sarif::log(report))?,
        })
    }
}

#[derive(Default, Serialize)]
pub struct Report {
    /// The levels that had a board.
    pub levels: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// The findings past the cap of one lint in one level.
    pub omitted: usize,
    pub coverage: Coverage,
    /// Whether the levels were searched, so that the coverage is always told.
    #[serde(skip)]
    pub has_searched: bool,
    /// The levels met, whether or not they could be read.
    #[serde(skip)]
    pub attempts: usize,
    #[serde(skip)]
    pub fixed: usize,
    /// The findings below the least level that is shown.
    #[serde(skip)]
    pub hidden: Vec<Severity>,
    /// Files that could not be written back.
    #[serde(skip)]
    pub failures: Vec<anyhow::Error>,
}

impl Report {
    /// The last line of a run that searched: "17 won, 3 not settled".
    pub fn coverage_line(&self) -> Option<String> {
        self.has_searched.then(|| self.coverage.to_string())
    }

    /// GitHub shows a finding on a diff only if its path is from the repository's root.
    pub fn name_files_from_repository(&mut self) {
        for same_file in self.diagnostics.chunk_by_mut(|one, other| one.path == other.path) {
            let path = disk::path_in_repository(same_file[0].path.as_ref());
            let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
            for diagnostic in same_file {
                diagnostic.path.clone_from(&path);
            }
        }
    }

    pub fn merge(reports: Vec<Self>) -> Self {
        reports.into_iter().fold(Self::default(), |mut all, one| {
            all.levels += one.levels;
            all.omitted += one.omitted;
            all.coverage += one.coverage;
            all.attempts += one.attempts;
            all.fixed += one.fixed;
            all.diagnostics.extend(one.diagnostics);
            all.failures.extend(one.failures);
            all
        })
    }
}

#[derive(Serialize)]
pub struct Diagnostic {
    pub path: String,
    pub id: Option<String>,
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
    pub title: Option<String>,
    pub help: Option<String>,
    pub related: Vec<Related>,
    /// `--fix` would mend it.
    pub fixable: bool,
    /// The win that it speaks of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Moves>,
    /// What the line and column do not tell: the level, and the cell. Empty in a `.baba` file.
    #[serde(skip)]
    pub whereabouts: String,
    /// The finding as the full format prints it.
    #[serde(skip)]
    excerpt: String,
}

impl Diagnostic {
    /// `a.baba:3:1`, or the path alone for a binary file.
    fn place(&self) -> String {
        match self.location.range {
            Some(Range { start, .. }) => format!("{}:{}:{}", self.path, start.line, start.column),
            None => self.path.clone(),
        }
    }

    /// The message for a form that has no other place for the level and the cell.
    fn placed_message(&self) -> String {
        match self.whereabouts.as_str() {
            "" => self.message.clone(),
            whereabouts => format!("{} ({whereabouts})", self.message),
        }
    }
}

#[derive(Serialize)]
pub struct Location {
    pub cells: Vec<Address>,
    pub range: Option<Range>,
}

#[derive(Serialize)]
pub struct Related {
    pub message: String,
    #[serde(flatten)]
    pub location: Location,
}

#[derive(Clone, Copy, Serialize)]
pub struct Range {
    pub start: Place,
    pub end: Place,
}

/// Turns the findings of one file into diagnostics, while its text is at hand.
pub struct Collector<'a> {
    text: &'a str,
    lines: OnceCell<LineIndex<'a>>,
    with_excerpts: bool,
    text_path: String,
    report: Report,
}

impl<'a> Collector<'a> {
    pub fn new(document: &'a Document, with_excerpts: bool) -> Self {
        let (lines, report) = Default::default();
        let text_path = document.text_name();
        Self { text: document.text(), lines, text_path, with_excerpts, report }
    }

    pub fn add_all(&mut self, level: &CheckedLevel) {
        self.report.omitted += level.omitted();
        self.add(level, level.findings());
    }

    /// The same for a level that is there to be won, and is no pack's or configuration's file.
    pub fn add_puzzle(&mut self, level: &CheckedLevel) {
        self.report.coverage += level.coverage();
        self.add_all(level);
    }

    pub fn add<'f>(
        &mut self,
        level: &CheckedLevel,
        findings: impl IntoIterator<Item = &'f Finding>,
    ) {
        self.report.attempts += 1;
        self.report.levels += usize::from(level.has_board());
        for finding in findings {
            self.report.diagnostics.push(self.diagnostic(level, finding));
        }
    }

    pub fn finish(mut self) -> Report {
        self.report.diagnostics.shrink_to_fit();
        self.report
    }

    fn diagnostic(&self, checked: &CheckedLevel, finding: &Finding) -> Diagnostic {
        let lines = self.lines.get_or_init(|| LineIndex::new(self.text));
        let locate = |mark: &Mark| Location {
            cells: mark.cells.iter().map(|cell| checked.address(*cell)).collect(),
            range: mark
                .spans
                .first()
                .map(|it| Range { start: lines.place(it.start()), end: lines.place(it.end()) }),
        };
        let (location, title) = (locate(&finding.mark), checked.title());
        let id = checked.id().map(String::from);
        let mut whereabouts = Vec::new();
        if !checked.has_header() {
            whereabouts.extend(id.iter().map(|id| format!("level {}", excerpt(id))));
            whereabouts.extend(title.iter().map(|title| format!("\"{}\"", excerpt(title))));
            whereabouts.extend(
                finding
                    .mark
                    .cells
                    .first()
                    .map(|it| format!("cell {}", checked.cell_name(*it).trim_matches(['(', ')']))),
            );
        }
        let related = finding
            .related
            .iter()
            .map(|it| Related { message: it.label.clone(), location: locate(it) });
        let mut diagnostic = Diagnostic {
            path: if location.range.is_some() {
                self.text_path.clone()
            } else {
                checked.file_name().into()
            },
            id,
            code: finding.lint,
            severity: finding.severity,
            message: finding.message.clone(),
            location,
            title: title.map(|title| excerpt(title).into()),
            help: finding.help.clone(),
            related: related.collect(),
            fixable: finding.is_fixable(),
            solution: finding.solution.clone(),
            whereabouts: whereabouts.join(", "),
            excerpt: String::new(),
        };
        if self.with_excerpts {
            diagnostic.excerpt = full::excerpt(&diagnostic, finding, checked, self.text, lines);
        }
        diagnostic
    }
}
