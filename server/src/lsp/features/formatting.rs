//! The same formatting as `babalint fmt`.

use babalint_core::edit;
use babalint_core::formats::Format;
use tower_lsp::lsp_types::TextEdit;

use crate::lsp::document::View;

pub fn edits(view: &View) -> Option<Vec<TextEdit>> {
    (view.input.format == Format::Baba)
        .then(|| view.text_edits(edit::format(view.text(), &view.settings)))
}
