//! What a lint reports.

use std::fmt;

use babalint_formats::Mark;
use babalint_model::limits;
use babalint_model::text::{Edit, Span};
use serde::Serialize;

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

/// A change that mends a finding.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, as a menu shows it.
    pub title: String,
    /// They do not overlap.
    pub edits: Vec<Edit>,
    /// Every tile stays as it was read, so `--fix` may apply it.
    pub is_safe: bool,
}

/// One thing that a lint says about a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The lint's name, such as `cancelled-rule`.
    pub lint: &'static str,
    /// How sure it is.
    pub severity: Severity,
    /// May quote the user's text: whoever shows it escapes it.
    pub message: String,
    /// What it is about.
    pub mark: Mark,
    /// Other places that play a part, each with a label.
    pub related: Vec<Mark>,
    /// What to do about it.
    pub help: Option<String>,
    /// Ways to mend it.
    pub fixes: Vec<Fix>,
    /// The win that it speaks of.
    pub solution: Option<crate::Moves>,
}

impl Finding {
    pub(crate) fn related(mut self, mark: Mark) -> Self {
        self.related.push(mark);
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Offers a quick fix, if the file's format can take its edits.
    pub(crate) fn fix(self, title: impl Into<String>, edits: Option<Vec<Edit>>) -> Self {
        self.with_fix(title.into(), edits, false)
    }

    pub(crate) fn safe_fix(self, title: impl Into<String>, edits: Option<Vec<Edit>>) -> Self {
        self.with_fix(title.into(), edits, true)
    }

    fn with_fix(mut self, title: String, edits: Option<Vec<Edit>>, is_safe: bool) -> Self {
        self.fixes.extend(edits.map(|edits| Fix { title, edits, is_safe }));
        self
    }

    /// Whether it has a fix that `--fix` applies.
    pub fn is_fixable(&self) -> bool {
        self.fixes.iter().any(|fix| fix.is_safe)
    }

    /// Its range in the text. Nothing in a binary file.
    pub fn span(&self) -> Option<Span> {
        self.mark.spans.first().copied()
    }
}

/// Findings, with at most so many of each lint.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub list: Vec<Finding>,
    /// How many did not fit.
    pub omitted: usize,
    counts: Vec<(&'static str, usize)>,
    /// If not the usual.
    most: Option<usize>,
}

impl Findings {
    pub fn new(settings: &crate::settings::Settings) -> Self {
        Self { most: settings.reading.most_findings, ..Self::default() }
    }

    /// Counts one more finding of this lint, and says whether there is room to keep it.
    fn admit(&mut self, lint: &'static str) -> bool {
        let at = self.counts.iter().position(|(other, _)| *other == lint).unwrap_or_else(|| {
            self.counts.push((lint, 0));
            self.counts.len() - 1
        });
        self.counts[at].1 += 1;
        let has_room = self.counts[at].1 <= self.most.unwrap_or(limits::FINDINGS);
        self.omitted += usize::from(!has_room);
        has_room
    }

    pub fn push(&mut self, finding: Finding) {
        if self.admit(finding.lint) {
            self.list.push(finding);
        }
    }
}

/// The edits of every safe fix, less any that overlap an earlier one.
pub(crate) fn safe_edits<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Edit> {
    let fixes = findings.into_iter().flat_map(|finding| &finding.fixes).filter(|fix| fix.is_safe);
    let mut edits: Vec<Edit> = fixes.flat_map(|fix| fix.edits.iter().cloned()).collect();
    edits.sort();
    edits.dedup_by(|later, earlier| later == earlier || later.span.start() < earlier.span.end());
    edits
}
