//! babalint's own requests about one level: how they name it, and the two that only report.

use babalint_core::cell::Cell;
use babalint_core::check::Checked;
use babalint_core::facts;
use babalint_core::summary::Summary;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::TextDocumentIdentifier;

use crate::lsp::document::View;

/// A level of a document, and what else the request needs.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params<T> {
    pub text_document: TextDocumentIdentifier,
    /// Its index in a file of many levels.
    #[serde(default)]
    pub level: usize,
    #[serde(flatten)]
    pub rest: T,
}

#[derive(Deserialize)]
pub struct Nothing {}

/// A cell in these requests is `[column, row]` as the file shows them.
pub fn pair(cell: Cell) -> [u16; 2] {
    [cell.column, cell.row]
}

/// The server's copy of the text, for checking that a client's edits arrive as meant.
pub fn text(view: &View, _: &Checked, _: Nothing) -> Result<Value> {
    Ok(view.text().into())
}

/// What `rules` and `inspect` say of a level, in one answer.
pub fn rules_and_objects(_: &View, checked: &Checked, _: Nothing) -> Result<Value> {
    let analysis = &checked.analysis;
    let cells = analysis.level.cells().filter(|cell| !analysis.level.ids_at(*cell).is_empty());
    let objects = cells.flat_map(|cell| {
        facts::at(analysis, cell).into_iter().map(move |it| {
            json!({
                "cell": pair(cell), "address": analysis.grid().address(cell), "name": it.name, "text": it.is_word,
                "facing": it.facing, "properties": it.properties, "maybe": it.maybe,
            })
        })
    });
    let mut answer = json!(Summary::of(checked));
    answer["objects"] = objects.collect();
    Ok(answer)
}
