//! Changes to a level's text that keep the rest of the file as the author wrote it.

mod cells;
mod format;
mod header;
mod rename;
mod reshape;

use crate::finding::Finding;
use crate::formats::Source;
use crate::level::Level;
use crate::text::Edit;

pub use format::{format, keeping_alignment};
pub use header::delete_line;
pub use reshape::Reshape;

/// Each method gives nothing where the file's format cannot take the change.
#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub text: &'a str,
    pub level: &'a Level,
    pub source: &'a Source,
}

/// The edits of every safe fix, less any that overlap an earlier one.
pub fn safe_edits<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Edit> {
    let fixes = findings.into_iter().flat_map(|finding| &finding.fixes).filter(|fix| fix.is_safe);
    let mut edits: Vec<Edit> = fixes.flat_map(|fix| fix.edits.iter().cloned()).collect();
    edits.sort();
    edits.dedup_by(|later, earlier| later == earlier || later.span.start() < earlier.span.end());
    edits
}
