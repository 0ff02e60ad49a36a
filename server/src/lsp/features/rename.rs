//! Renames a noun: its words and its things together.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use super::notification::refusal;
use crate::lsp::document::View;

pub fn prepare(view: &View, position: Position) -> Option<PrepareRenameResponse> {
    let (level, offset) = view.level_at(position)?;
    let (span, name) = level.renamable(offset)?;
    let (range, placeholder) = (view.buffer.range(span), name.to_owned());
    Some(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder })
}

pub fn apply(view: &View, position: Position, new_name: &str) -> Option<Result<WorkspaceEdit>> {
    let (level, offset) = view.level_at(position)?;
    Some(level.rename(offset, new_name)?.map(|edits| view.workspace_edit(edits)).map_err(refusal))
}
