//! Names and word classes: the built-in vocabulary, and a level's own additions to it.

mod behaviour;
mod definition;
mod lexicon;
mod vocabulary;

pub use behaviour::Behaviour;
pub use definition::{Class, Definition, Takes};
pub use lexicon::Lexicon;
pub use vocabulary::{Name, VOCABULARY};
