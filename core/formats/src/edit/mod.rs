//! Changes to a level's text that keep the rest of the file as the author wrote it.

mod cells;
mod format;
mod header;
mod map;
mod rename;
mod revise;

use babalint_model::level::Level;
pub use format::{difference, format, keeping_alignment};
pub use header::delete_line;
pub use revise::Revised;

use crate::SourceMap;

/// Each method gives nothing where the file's format cannot take the change.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub text: &'a str,
    pub level: &'a Level,
    pub source: &'a SourceMap,
}
