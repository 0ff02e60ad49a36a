//! What the page's text editor is told.

use babalint_core::text::Span;
use babalint_core::{CellFacts, CheckedLevel, Document, TileClass};

use crate::answers::{Completion, Fix, Suggestion, TextFinding, Token};
use crate::offsets::Offsets;

pub struct Text<'a> {
    document: &'a Document,
    offsets: Offsets<'a>,
}

impl<'a> Text<'a> {
    /// The document must have a level.
    pub fn of(document: &'a Document) -> Self {
        Self { document, offsets: Offsets::of(document.text()) }
    }

    fn level_at(&self, units: usize) -> (&CheckedLevel, usize) {
        let offset = self.offsets.bytes(units);
        (&self.document.levels()[self.document.index_at(offset)], offset)
    }

    pub fn findings(&self) -> Vec<TextFinding> {
        let findings = self.document.levels().iter().flat_map(CheckedLevel::findings);
        let placed = findings.filter(|it| it.span().is_some()).map(|it| TextFinding {
            finding: it.into(),
            ranges: it.mark.spans.iter().map(|span| self.offsets.stretch(*span)).collect(),
            help: it.help.clone(),
        });
        placed.collect()
    }

    /// Only the words: things are most of a level, and have no colour.
    pub fn tokens(&self, level: &CheckedLevel) -> Vec<Token> {
        let words = level.tokens().filter(|it| it.class != TileClass::Thing).map(|it| {
            let classes = format!("{:?} {:?}", it.class, it.role).to_lowercase();
            Token(self.offsets.stretch(it.span), classes)
        });
        words.collect()
    }

    pub fn fixes(&self, units: usize) -> Vec<Fix> {
        let (level, offset) = self.level_at(units);
        let fixes = level.quick_fixes(Span::at(offset)).into_iter();
        let fixes = fixes.filter(|it| it.refusal.is_none()).map(|it| Fix {
            title: it.title,
            message: it.finding.message.clone(),
            edits: it.edits.into_iter().map(|edit| self.offsets.edit(edit)).collect(),
        });
        fixes.collect()
    }

    pub fn hover(&self, units: usize) -> Option<CellFacts> {
        let (level, offset) = self.level_at(units);
        level.hover(offset)
    }

    pub fn complete(&self, units: usize) -> Option<Completion> {
        let (level, offset) = self.level_at(units);
        let (span, suggestions) = level.complete(offset)?;
        let options = suggestions.into_iter().map(|it| Suggestion {
            label: it.text,
            detail: it.detail,
            boost: -i32::from(it.rank),
        });
        Some(Completion { range: self.offsets.stretch(span), options: options.collect() })
    }
}
