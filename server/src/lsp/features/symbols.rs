//! The outline: one entry for each rule that the board spells.

use babalint_core::check::Checked;
use babalint_core::rules::RuleId;
use babalint_core::text::printable;
use tower_lsp::lsp_types::*;

use crate::lsp::document::View;

pub fn outline(view: &View) -> Option<DocumentSymbolResponse> {
    let symbols = view.levels.iter().flat_map(|level| {
        (0..level.analysis.book.rules.len()).filter_map(move |rule| symbol(view, level, rule))
    });
    Some(DocumentSymbolResponse::Nested(symbols.collect()))
}

fn symbol(view: &View, level: &Checked, rule: RuleId) -> Option<DocumentSymbol> {
    let (analysis, book) = (&level.analysis, &level.analysis.book);
    let place = analysis.show_place(book.sentence_of(rule)?);
    let range =
        view.buffer.range(*level.source.mark(&analysis.level, book.tiles_of(rule)).spans.first()?);
    let is_cancelled = book.is_cancelled(rule);
    #[allow(deprecated, reason = "the protocol's struct still has the field")]
    Some(DocumentSymbol {
        name: printable(&analysis.show_rule(rule)).into(),
        detail: Some(if is_cancelled { format!("{place}, cancelled") } else { place }),
        kind: SymbolKind::EVENT,
        tags: is_cancelled.then(|| vec![SymbolTag::DEPRECATED]),
        deprecated: None,
        range,
        selection_range: range,
        children: None,
    })
}
