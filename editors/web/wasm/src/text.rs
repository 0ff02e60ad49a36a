//! What the page's text editor is told, with places in UTF-16 units.

use babalint_core::text::Span;
use babalint_core::{CheckedLevel, Document, Finding, TileClass};
use serde_json::{Value, json};

use crate::offsets::Offsets;

pub struct Text<'a> {
    document: &'a Document,
    pub offsets: Offsets,
}

impl<'a> Text<'a> {
    /// The document must have a level.
    pub fn of(document: &'a Document) -> Self {
        Self { document, offsets: Offsets::of(document.text()) }
    }

    fn offset(&self, units: usize) -> usize {
        self.document.text().floor_char_boundary(self.offsets.bytes(units))
    }

    fn level_at(&self, units: usize) -> (&CheckedLevel, usize) {
        let offset = self.offset(units);
        (&self.document.levels()[self.document.index_at(offset)], offset)
    }

    pub fn findings(&self) -> Value {
        let describe = |it: &Finding| {
            let ranges = it.mark.spans.iter().map(|span| self.offsets.range(*span));
            json!({
                "ranges": ranges.collect::<Vec<_>>(),
                "code": it.lint,
                "severity": it.severity,
                "message": it.message,
                "help": it.help,
            })
        };
        let findings = self.document.levels().iter().flat_map(CheckedLevel::findings);
        findings.filter(|it| it.span().is_some()).map(describe).collect()
    }

    /// Only the words: things are most of a level, and have no colour.
    pub fn tokens(&self, level: &CheckedLevel) -> Value {
        let words = level.tokens().filter(|it| it.class != TileClass::Thing).map(|it| {
            let kind = format!("{:?} {:?}", it.class, it.role).to_lowercase();
            json!([self.offsets.range(it.span), kind])
        });
        words.collect()
    }

    pub fn fixes(&self, units: usize) -> Value {
        let (level, offset) = self.level_at(units);
        let fixes = level.quick_fixes(Span::at(offset)).into_iter();
        let fixes = fixes.filter(|it| it.refusal.is_none()).map(|it| {
            let edits = self.offsets.edits(&it.edits);
            json!({"title": it.title, "message": it.finding.message, "edits": edits})
        });
        fixes.collect()
    }

    pub fn hover(&self, units: usize) -> Value {
        let (level, offset) = self.level_at(units);
        json!(level.hover(offset))
    }

    pub fn complete(&self, units: usize) -> Value {
        let (level, offset) = self.level_at(units);
        let Some((span, suggestions)) = level.complete(offset) else { return Value::Null };
        let options = suggestions
            .iter()
            .map(|it| json!({"label": it.text, "detail": it.detail, "boost": -i32::from(it.rank)}));
        json!({"range": self.offsets.range(span), "options": options.collect::<Value>()})
    }

    pub fn locate(&self, units: usize) -> Value {
        let (level, offset) = self.level_at(units);
        json!({"level": self.document.index_at(offset), "cell": level.locate(offset)})
    }
}
