//! babalint's own requests about one level: how they name it, and the two that only report.

use babalint_core::protocol::Snapshot;
use babalint_core::{Address, Cell, CheckedLevel, Facing, Summary};
use serde::{Deserialize, Serialize};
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
    /// For a level of the game's editor: its files as the client has them.
    pub files: Option<Snapshot>,
    #[serde(flatten)]
    pub rest: T,
}

#[derive(Deserialize)]
pub struct Nothing {}

/// The server's copy of the text, for checking that a client's edits arrive as meant.
pub fn text(view: &View, _: &CheckedLevel, _: Nothing) -> Result<String> {
    Ok(view
        .document
        .description()
        .filter(|_| view.version.is_none())
        .unwrap_or(view.document.text().into())
        .into())
}

#[derive(Serialize)]
pub struct RulesAndObjects {
    id: Option<String>,
    #[serde(flatten)]
    summary: Summary,
    objects: Vec<Object>,
}

#[derive(Serialize)]
struct Object {
    cell: Cell,
    address: Address,
    name: String,
    text: bool,
    facing: Facing,
    properties: Vec<String>,
    maybe: Vec<String>,
}

/// What `rules` and `inspect` say of a level, in one answer.
pub fn rules_and_objects(_: &View, level: &CheckedLevel, _: Nothing) -> Result<RulesAndObjects> {
    let objects = level.objects().map(|(cell, it)| Object {
        cell,
        address: level.address(cell),
        name: it.name,
        text: it.is_word,
        facing: it.facing,
        properties: it.properties,
        maybe: it.maybe,
    });
    let id = level.id().map(String::from);
    Ok(RulesAndObjects { id, summary: level.summary(), objects: objects.collect() })
}
