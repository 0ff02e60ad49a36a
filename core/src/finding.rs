//! What a lint reports.

use std::fmt;

use serde::Serialize;

use crate::cell::Cell;
use crate::limits;
use crate::lints::Lint;
use crate::text::{Edit, Span};

/// How sure babalint is that something is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing.
    Info,
    /// Probably a slip.
    Warning,
    /// Certainly wrong.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["info", "warning", "error"][*self as usize])
    }
}

/// Some cells, the text that spells them, and a few words about them.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub cells: Vec<Cell>,
    /// One for each line of the file; none in a binary file. The first is the mark's range.
    pub spans: Vec<Span>,
    pub label: String,
}

impl Mark {
    pub fn text(span: Option<Span>) -> Self {
        Self { spans: span.into_iter().collect(), ..Self::default() }
    }

    pub fn at(span: Span, cell: Option<Cell>) -> Self {
        Self { cells: cell.into_iter().collect(), ..Self::text(Some(span)) }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// Every tile stays as it was read, so `--fix` may apply it.
    pub is_safe: bool,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub lint: &'static Lint,
    pub severity: Severity,
    /// May quote the user's text: whoever shows it escapes it.
    pub message: String,
    pub mark: Mark,
    pub related: Vec<Mark>,
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
}

impl Finding {
    pub fn new(lint: &'static Lint, message: impl Into<String>, mark: Mark) -> Self {
        let (severity, message) = (lint.severity, message.into());
        Self { lint, severity, message, mark, related: Vec::new(), help: None, fixes: Vec::new() }
    }

    pub fn related(mut self, mark: Mark) -> Self {
        self.related.push(mark);
        self
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers a quick fix, if the file's format can take its edits.
    pub fn fix(self, title: impl Into<String>, edits: Option<Vec<Edit>>) -> Self {
        self.with_fix(title.into(), edits, false)
    }

    pub fn safe_fix(self, title: impl Into<String>, edits: Option<Vec<Edit>>) -> Self {
        self.with_fix(title.into(), edits, true)
    }

    fn with_fix(mut self, title: String, edits: Option<Vec<Edit>>, is_safe: bool) -> Self {
        self.fixes.extend(edits.map(|edits| Fix { title, edits, is_safe }));
        self
    }

    pub fn span(&self) -> Option<Span> {
        self.mark.spans.first().copied()
    }
}

/// Findings, with at most [`limits::FINDINGS`] of each lint.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub list: Vec<Finding>,
    /// How many did not fit.
    pub omitted: usize,
    counts: Vec<(&'static Lint, usize)>,
}

impl Findings {
    /// Counts one more finding of this lint, and says whether there is room to keep it.
    pub fn admit(&mut self, lint: &'static Lint) -> bool {
        let at = self.counts.iter().position(|(other, _)| *other == lint).unwrap_or_else(|| {
            self.counts.push((lint, 0));
            self.counts.len() - 1
        });
        self.counts[at].1 += 1;
        let has_room = self.counts[at].1 <= limits::FINDINGS;
        self.omitted += usize::from(!has_room);
        has_room
    }

    pub fn push(&mut self, finding: Finding) {
        self.push_with(finding.lint, || finding);
    }

    /// Spares the work of wording a finding that there is no room for.
    pub fn push_with(&mut self, lint: &'static Lint, word: impl FnOnce() -> Finding) {
        if self.admit(lint) {
            self.list.push(word());
        }
    }
}
