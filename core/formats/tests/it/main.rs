//! The readers, the writers and the edits. A case is the text of a file.

#[path = "../../../fixtures/boards.rs"]
mod boards;
mod editing;
mod reading;
mod writing;
