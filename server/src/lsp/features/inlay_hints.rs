//! Spells out the rules that are hard to see: those that read down, and cancelled ones.

use babalint_core::text::{Span, printable};
use tower_lsp::lsp_types::*;

use crate::lsp::document::View;

pub fn within(view: &View, range: Range) -> Option<Vec<InlayHint>> {
    let level = view.levels().first().filter(|level| level.id().is_none())?;
    let [start, end] = [range.start, range.end].map(|it| view.buffer.offset(it));
    let hints = level.hints(Span::new(start, end)).into_iter().map(|hint| InlayHint {
        position: view.buffer.position(hint.offset),
        label: printable(&hint.label).into_owned().into(),
        kind: None,
        text_edits: None,
        tooltip: Some(hint.place.into()),
        padding_left: Some(true),
        padding_right: None,
        data: None,
    });
    Some(hints.collect())
}
