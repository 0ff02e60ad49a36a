//! The questions that fronts ask of a level. Each file adds its methods to
//! [`crate::CheckedLevel`], with the plain data that they answer in.

pub mod actions;
pub mod change;
pub mod complete;
pub mod convert;
pub mod coverage;
pub mod diagram;
pub mod facts;
pub mod inspect;
pub(crate) mod key_moves;
pub mod map;
pub mod merge;
pub mod navigation;
pub mod outline;
pub mod plan;
pub(crate) mod played;
mod playtest;
pub mod possibilities;
pub mod progress;
pub mod reach;
pub mod replay;
pub mod review;
pub mod scene;
pub mod solve;
pub mod summary;
