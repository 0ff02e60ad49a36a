//! Names and word classes: the built-in vocabulary, and a level's own additions to it.

mod behaviour;
mod definition;
mod lexicon;
mod table;
mod traits;
mod vocabulary;

pub use definition::{Class, Definition, Takes};
pub use lexicon::Lexicon;
pub use table::Behaviour;
pub use traits::{Alone, FacingUse, MemoryUse, Modelling, OnWalker, OrderUse, ToVisitor, Traits};
pub use vocabulary::{Name, VOCABULARY};
