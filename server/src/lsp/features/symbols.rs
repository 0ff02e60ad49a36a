//! The outline: one entry for each rule that the board spells.

use babalint_core::text::printable;
use babalint_core::{CheckedLevel, Symbol};
use tower_lsp::lsp_types::*;

use crate::lsp::capabilities;
use crate::lsp::document::View;

pub fn outline(view: &View) -> Option<DocumentSymbolResponse> {
    let symbols = view.levels().iter().flat_map(CheckedLevel::outline).map(|it| symbol(view, it));
    if capabilities::nests_symbols(&view.capabilities) {
        return Some(DocumentSymbolResponse::Nested(symbols.collect()));
    }
    #[allow(deprecated, reason = "the protocol's struct still has the field")]
    let flat =
        symbols.map(|DocumentSymbol { name, detail, kind, tags, range, .. }| SymbolInformation {
            name,
            kind,
            tags,
            deprecated: None,
            location: Location::new(view.uri.clone(), range),
            container_name: detail,
        });
    Some(DocumentSymbolResponse::Flat(flat.collect()))
}

fn symbol(view: &View, Symbol { rule, place, span, is_cancelled, .. }: Symbol) -> DocumentSymbol {
    let range = view.buffer.range(span);
    #[allow(deprecated, reason = "the protocol's struct still has the field")]
    DocumentSymbol {
        name: printable(&rule).into(),
        detail: Some(if is_cancelled { format!("{place}, cancelled") } else { place }),
        kind: SymbolKind::EVENT,
        tags: is_cancelled.then(|| vec![SymbolTag::DEPRECATED]),
        deprecated: None,
        range,
        selection_range: range,
        children: None,
    }
}
