//! Plays a level, one move at a time, by the physics of its dialect.
//!
//! A `World` is a board in motion with the rules that it spells. `game` and `keke` are the two
//! engines that move it, each behind the [`Engine`] trait. Outside what they model, a move answers
//! [`Unknown`].

mod board;
mod engine;
mod game;
mod goals;
mod keke;
mod kinds;
pub mod opening;
mod overrides;
mod quick_tests;
mod reachability;
mod reading;
mod replay;
mod setback;
mod snapshot;
mod spellable;
mod table;
mod unknown;
mod world;

pub use board::{Board, CellIndex, Id, ObjectState};
pub use engine::{Ending, Engine, Event, MoveReport, Passage, Walker, start, start_with};
pub use goals::goals;
pub use kinds::{Kind, Kinds, Noun};
pub use overrides::Overrides;
pub use reachability::cached::{reachability, reachability_unless};
pub use reachability::{Assumptions, Hindrance, Reachability};
pub use replay::{Frame, Outcome, Replay};
pub use setback::Setback;
pub use table::{Table, TableId};
pub use unknown::Unknown;
pub use world::{Checkpoint, World};
