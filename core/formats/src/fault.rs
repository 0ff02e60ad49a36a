//! What a reader could not make sense of. The linter puts these into words, and offers fixes.

use std::mem::{Discriminant, discriminant};

use babalint_model::limits::Limit;
use babalint_model::text::{Edit, Span};

use crate::Mark;
use crate::baba::HeaderLine;

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub mark: Mark,
}

#[derive(Clone, Debug)]
pub enum FaultKind {
    /// The file, or this entry of it, is no level, for this reason.
    Unreadable(String),
    PastLimit(Limit),
    NoRows,
    /// The source map has the length of each row.
    RaggedRows,
    UnknownKey(Span),
    /// A header line's value is wrong, for this reason.
    BadValue(String),
    /// `title:First`, or `title : First`.
    KeySpacing(HeaderLine),
    /// A header line below the first row.
    LateLine {
        line: HeaderLine,
        first_row: Span,
    },
    /// A bare line of prose above the grid.
    Prose(Span),
    UnknownName {
        name: Misspelling,
        is_word: bool,
    },
    /// A noun in mixed case.
    AmbiguousCase(Misspelling),
    UnknownFacing(Misspelling),
    MissingName,
    StrayQuotes(String),
    NotInLegend(Span),
    UnknownKekeCharacter(char),
    UnknownAutoId(Span),
    /// A word processor's character, by its name, and the edits that make all such plain.
    Typography(String, Vec<Edit>),
}

/// Something that does not keep a level from being read.
#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: RemarkKind,
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkKind {
    /// The rows could be meant in another way.
    AmbiguousLayout,
    /// The Keke engine cannot load it.
    Unloadable,
}

#[derive(Clone, Debug)]
pub struct Misspelling {
    pub text: String,
    /// Where the file has that text letter for letter, so that a fix can replace it.
    pub span: Option<Span>,
}

impl Fault {
    pub fn new(kind: FaultKind, mark: Mark) -> Self {
        Self { kind, mark }
    }

    pub fn at(kind: FaultKind, span: Span) -> Self {
        Self::new(kind, Mark::text(Some(span)))
    }

    pub fn past(limit: Limit, mark: Mark) -> Self {
        Self::new(FaultKind::PastLimit(limit), mark)
    }

    pub fn unreadable(cause: impl Into<String>, mark: Mark) -> Self {
        Self::new(FaultKind::Unreadable(cause.into()), mark)
    }
}

/// Faults, with no more of each kind than a report can show.
#[derive(Clone, Debug)]
pub struct Faults {
    most: usize,
    pub list: Vec<Fault>,
    /// How many did not fit.
    pub omitted: usize,
    counts: Vec<(Discriminant<FaultKind>, usize)>,
}

impl Faults {
    pub fn new(options: &crate::ReadOptions) -> Self {
        Self { most: options.most_findings(), list: Vec::new(), omitted: 0, counts: Vec::new() }
    }

    pub fn push(&mut self, fault: Fault) {
        let kind = discriminant(&fault.kind);
        let at = self.counts.iter().position(|(other, _)| *other == kind).unwrap_or_else(|| {
            self.counts.push((kind, 0));
            self.counts.len() - 1
        });
        self.counts[at].1 += 1;
        if self.counts[at].1 <= self.most {
            self.list.push(fault);
        } else {
            self.omitted += 1;
        }
    }
}
