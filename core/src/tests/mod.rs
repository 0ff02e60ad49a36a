//! Tests of the layers together. A case is a few rows of a level, and what is said of them.

#[path = "../../fixtures/boards.rs"]
mod boards;
mod changes;
mod claims;
mod corpus;
mod drawing;
mod editing;
mod facts;
mod fixture;
mod game;
mod hindrances;
mod laws;
mod lints;
mod maps;
mod never_form;
mod palette;
mod plan;
mod quiet;
mod reach;
mod reachability;
mod reading;
mod review;
mod typescript;
mod undo;
