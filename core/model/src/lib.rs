//! The lowest layer of babalint: text, words, the grid, a level, and the rules that it spells.

pub mod analysis;
pub mod cell;
mod dialect;
pub mod grid;
pub mod level;
pub mod limits;
pub mod map;
pub mod moves;
pub mod revision;
pub mod rules;
pub mod text;
pub mod words;

pub use dialect::Dialect;
