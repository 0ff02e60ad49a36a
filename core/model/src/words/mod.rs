//! Names and word classes: the built-in vocabulary, and a level's own additions to it.

mod definition;
mod lexicon;
mod vocabulary;

pub use definition::{Class, Definition, Takes};
pub use lexicon::Lexicon;
pub use vocabulary::{Name, VOCABULARY};
