//! Spells out the rules that are hard to see: those that read down, and cancelled ones.

use babalint_core::cell::Axis;
use babalint_core::rules::Status;
use babalint_core::text::printable;
use tower_lsp::lsp_types::*;

use crate::lsp::document::View;

/// Each stands at the end of the row where its sentence starts, so that columns stay aligned.
pub fn within(view: &View, range: Range) -> Option<Vec<InlayHint>> {
    let level = view.levels.first().filter(|level| level.source.id.is_none())?;
    let (analysis, book) = (&level.analysis, &level.analysis.book);
    let mut hints = Vec::new();
    for sentence in &book.sentences {
        let row = analysis.level.objects()[sentence.tiles[0]].cell.row;
        let position = view.buffer.position(level.source.rows.get(usize::from(row))?.line.end());
        if !(range.start.line..=range.end.line).contains(&position.line) {
            continue;
        }
        let arrow = if sentence.axis == Axis::Down { "↓ " } else { "" };
        let cancelled = sentence.rules.clone().filter_map(|rule| match book.status(rule) {
            Status::Cancelled(_, by) => {
                Some(format!("{arrow}{} ✗ by {}", analysis.show_rule(rule), analysis.show_rule(by)))
            }
            _ => None,
        });
        let spelled = (sentence.axis == Axis::Down && analysis.is_active(sentence))
            .then(|| format!("{arrow}{}", sentence.show(analysis.lexicon())));
        hints.extend(spelled.into_iter().chain(cancelled.take(4)).map(|label| InlayHint {
            position,
            label: printable(&label).into_owned().into(),
            kind: None,
            text_edits: None,
            tooltip: Some(analysis.show_place(sentence).into()),
            padding_left: Some(true),
            padding_right: None,
            data: None,
        }));
    }
    Some(hints)
}
