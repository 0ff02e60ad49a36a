//! Highlight, definition and references.

use tower_lsp::lsp_types::*;

use crate::lsp::document::View;

pub fn highlights(view: &View, position: Position) -> Option<Vec<DocumentHighlight>> {
    let (level, offset) = view.level_at(position)?;
    let highlight = |span| DocumentHighlight { range: view.buffer.range(span), kind: None };
    Some(level.highlights(offset)?.into_iter().map(highlight).collect())
}

pub fn definition(view: &View, position: Position) -> Option<GotoDefinitionResponse> {
    let (level, offset) = view.level_at(position)?;
    if let Some(uri) = level.linked_file(offset).and_then(|it| Url::from_file_path(it).ok()) {
        return Some(vec![Location::new(uri, Range::default())].into());
    }
    Some(Vec::from_iter(level.definition(offset)?.into_iter().map(|it| view.location(it))).into())
}

pub fn references(
    view: &View,
    position: Position,
    with_declaration: bool,
) -> Option<Vec<Location>> {
    let (level, offset) = view.level_at(position)?;
    Some(
        level
            .references(offset, with_declaration)?
            .into_iter()
            .map(|it| view.location(it))
            .collect(),
    )
}
