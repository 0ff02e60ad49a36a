//! Suggestions that know the grammar at the cursor's cell.

use babalint_core::{SuggestionKind, TileClass};
use tower_lsp::lsp_types::*;

use crate::lsp::document::View;

pub fn at(view: &View, position: Position) -> Option<CompletionResponse> {
    let (level, offset) = view.level_at(position)?;
    let (span, suggestions) = level.complete(offset)?;
    let range = view.buffer.range(span);
    // An empty cell's dot is replaced, and must not filter the suggestions out.
    let typed = span.of(view.document.text());
    let filter = if typed.starts_with(['.', '-']) { &typed[..1] } else { "" };
    let items = suggestions.into_iter().map(|it| CompletionItem {
        label: it.text.trim_end_matches(": ").to_owned(),
        kind: Some(match it.kind {
            SuggestionKind::Tile(TileClass::Noun) => CompletionItemKind::CLASS,
            SuggestionKind::Tile(TileClass::Property) => CompletionItemKind::ENUM_MEMBER,
            SuggestionKind::Tile(TileClass::Thing) => CompletionItemKind::VARIABLE,
            SuggestionKind::Tile(_) => CompletionItemKind::KEYWORD,
            SuggestionKind::Key => CompletionItemKind::PROPERTY,
            _ => CompletionItemKind::VALUE,
        }),
        detail: Some(it.detail).filter(|detail| !detail.is_empty()),
        sort_text: Some(format!("{:02}{}", it.rank, it.text)),
        preselect: (it.text == typed).then_some(true),
        filter_text: (!filter.is_empty() && it.text != typed)
            .then(|| format!("{filter}{}", it.text)),
        text_edit: Some(TextEdit::new(range, it.text).into()),
        ..CompletionItem::default()
    });
    // Which words are left out depends on what is typed, so the client must ask again.
    Some(CompletionList { is_incomplete: true, items: items.collect() }.into())
}
