//! Looks for wins, and for what they have in common.
//!
//! A `Query` says what to look for. The `portfolio` answers it by sharing out work among the
//! `strategies`, which move through the `space` of boards in an order that the `evaluators` suggest.
//! [`Search`] and [`Review`] ask several queries, some with [`Step`]s banned: that is how a shortcut
//! or another approach is found. Every weight and switch is in the [`Config`].

mod budget;
mod config;
mod evaluators;
mod formation;
mod portfolio;
mod query;
mod random;
mod replay;
mod result;
mod review;
mod search;
mod space;
mod step;
mod strategies;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use config::Config;
pub use formation::Formation;
pub use replay::replay;
pub use result::{NearestMiss, Progress, Proof, UnknownReason, Verdict};
pub use review::{Approach, Miss, MissEnd, Rating, Review, Taken};
pub use search::{Keeping, Search};
pub use step::Step;
