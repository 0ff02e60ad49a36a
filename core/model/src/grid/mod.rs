//! The grid-and-direction contract: how cells are named, measured and listed.
//!
//! No other code does its own arithmetic for these questions.

mod address;
mod convention;
mod directions;
mod distance;
mod listing;
mod nearest;
mod point;

pub use address::{Address, Grid, Spot};
pub use convention::{Convention, NotApplicable, TieBreak};
pub use distance::Distance;
pub use nearest::{Candidate, Nearest, mix};
pub use point::Point;
