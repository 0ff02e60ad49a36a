//! A part of a level that a message points at.

use babalint_model::cell::Cell;
use babalint_model::text::Span;

/// Some cells, the text that spells them, and a few words about them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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
