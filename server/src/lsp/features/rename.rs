//! Renames a noun: its words and its things together.

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::markdown::inert;
use crate::lsp::document::View;

pub fn prepare(view: &View, position: Position) -> Option<PrepareRenameResponse> {
    let (level, id) = view.object_at(position)?;
    let (editor, tile) = (level.editor(view.text()), level.analysis.level.objects()[id].tile);
    let span = level.source.object_span(id).filter(|_| editor.can_rename(tile.name))?;
    Some(PrepareRenameResponse::RangeWithPlaceholder {
        range: view.buffer.range(editor.own_spelling(tile, span).unwrap_or(span)),
        placeholder: level.analysis.label(id).to_owned(),
    })
}

pub fn apply(view: &View, position: Position, new_name: &str) -> Option<Result<WorkspaceEdit>> {
    let (level, id) = view.object_at(position)?;
    Some(
        match level
            .editor(view.text())
            .rename(level.analysis.level.objects()[id].tile.name, new_name)
        {
            Ok(edits) => Ok(view.workspace_edit(view.keeping_alignment(edits))),
            Err(cause) => Err(Error::invalid_params(inert(&cause))),
        },
    )
}
