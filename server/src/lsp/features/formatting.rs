//! The same formatting as `babalint fmt`.

use tower_lsp::lsp_types::TextEdit;

use crate::lsp::document::View;

pub fn edits(view: &View) -> Option<Vec<TextEdit>> {
    view.document.format().map(|edits| view.text_edits(edits))
}
