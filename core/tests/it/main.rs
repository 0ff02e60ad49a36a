//! One test binary, so that the crate is linked once.

mod editing;
mod facts;
mod fixture;
mod game;
mod laws;
mod lints;
mod reading;
mod turn;
