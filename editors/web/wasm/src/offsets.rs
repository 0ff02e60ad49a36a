//! Core counts bytes, and JavaScript UTF-16 units.

use babalint_core::text::{Edit, Span};
use serde_json::{Value, json};

/// For each character that is not ASCII, where it ends in bytes and in units.
pub struct Offsets(Vec<(usize, usize)>);

impl Offsets {
    pub fn of(text: &str) -> Self {
        let mut shortfall = 0;
        let ends = text.char_indices().filter(|it| !it.1.is_ascii()).map(|(at, character)| {
            shortfall += character.len_utf8() - character.len_utf16();
            (at + character.len_utf8(), at + character.len_utf8() - shortfall)
        });
        Self([(0, 0)].into_iter().chain(ends).collect())
    }

    pub fn bytes(&self, units: usize) -> usize {
        let before = self.0[self.0.partition_point(|it| it.1 <= units) - 1];
        before.0 + units - before.1
    }

    pub fn range(&self, span: Span) -> [usize; 2] {
        [span.start(), span.end()].map(|bytes| {
            let before = self.0[self.0.partition_point(|it| it.0 <= bytes) - 1];
            before.1 + bytes - before.0
        })
    }

    /// As CodeMirror takes them.
    pub fn edits(&self, edits: &[Edit]) -> Value {
        edits
            .iter()
            .map(|it| (self.range(it.span), &it.text))
            .map(|([from, to], insert)| json!({"from": from, "to": to, "insert": insert}))
            .collect()
    }
}
