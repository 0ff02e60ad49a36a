//! How cells are named and measured. No other code does its own arithmetic for these questions.

mod address;
mod convention;

pub use address::{Address, Grid};
pub use convention::Convention;
