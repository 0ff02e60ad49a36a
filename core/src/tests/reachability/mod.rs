//! The analysis of what can never happen: what it proves, and that no game contradicts it.

mod random;
mod search;
mod witness;

pub use self::witness::Witness;
