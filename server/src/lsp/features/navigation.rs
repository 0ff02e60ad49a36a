//! Highlight, definition and references.

use babalint_core::check::Checked;
use babalint_core::facts;
use babalint_core::level::ObjectId;
use babalint_core::rules::{RuleId, Status};
use babalint_core::text::Span;
use tower_lsp::lsp_types::*;

use crate::lsp::document::View;

/// The rules that make an object what it is.
fn governing(level: &Checked, id: ObjectId) -> Vec<RuleId> {
    let cell = level.analysis.level.objects()[id].cell;
    let facts =
        facts::at(&level.analysis, cell).swap_remove(id - level.analysis.level.ids_at(cell).start);
    facts.facts.into_iter().flat_map(|fact| fact.rules).collect()
}

fn in_order(spans: impl IntoIterator<Item = Span>) -> impl Iterator<Item = Span> {
    spans.into_iter().collect::<std::collections::BTreeSet<_>>().into_iter()
}

/// The sentences through a word, or those that govern a thing.
pub fn highlights(view: &View, position: Position) -> Option<Vec<DocumentHighlight>> {
    let (level, id) = view.object_at(position)?;
    let analysis = &level.analysis;
    let mut tiles: Vec<ObjectId> =
        analysis.sentences_through(id).flat_map(|it| it.tiles.clone()).collect();
    if !analysis.level.objects()[id].tile.is_word {
        tiles
            .extend(governing(level, id).into_iter().flat_map(|rule| analysis.book.tiles_of(rule)));
    }
    let spans =
        in_order(tiles.into_iter().chain([id]).filter_map(|id| level.source.object_span(id)));
    Some(
        spans
            .map(|span| DocumentHighlight { range: view.buffer.range(span), kind: None })
            .collect(),
    )
}

/// From a cancelled rule to its canceller, from a thing to the sentences that govern it, and
/// failing those to a word's declaration.
pub fn definition(view: &View, position: Position) -> Option<GotoDefinitionResponse> {
    let (level, id) = view.object_at(position)?;
    let (analysis, tile) = (&level.analysis, level.analysis.level.objects()[id].tile);
    let own = analysis.sentences_through(id).flat_map(|sentence| sentence.rules.clone());
    let cancellers = own.filter_map(|rule| match analysis.book.status(rule) {
        Status::Cancelled(_, by) => Some(by),
        _ => None,
    });
    let rules = if tile.is_word { cancellers.collect() } else { governing(level, id) };
    let start = |rule| {
        level.source.mark(&analysis.level, analysis.book.tiles_of(rule)).spans.first().copied()
    };
    let mut spans: Vec<Span> = in_order(rules.into_iter().filter_map(start)).collect();
    if spans.is_empty() {
        spans.extend(level.editor(view.text()).declaration(tile.name));
    }
    Some(spans.into_iter().map(|span| view.location(span)).collect::<Vec<_>>().into())
}

/// Every tile with this name, word or thing, and the header's mentions of it.
pub fn references(
    view: &View,
    position: Position,
    with_declaration: bool,
) -> Option<Vec<Location>> {
    let (level, id) = view.object_at(position)?;
    let (objects, editor) = (level.analysis.level.objects(), level.editor(view.text()));
    let name = objects[id].tile.name;
    let tiles = (0..objects.len())
        .filter(|id| objects[*id].tile.name == name)
        .filter_map(|id| level.source.object_span(id));
    let left_out = editor.declaration(name).filter(|_| !with_declaration);
    let mentions = editor
        .header_mentions(name)
        .into_iter()
        .map(|(span, _)| span)
        .filter(|it| Some(*it) != left_out);
    Some(in_order(tiles.chain(mentions)).map(|span| view.location(span)).collect())
}
