//! How a player gets through a pack: which levels open, in what order, and where the way is cut.

mod cuts;
mod disturbance;
mod fewest;
mod map;
mod play;

pub(crate) use self::cuts::{Cause, Cut, cuts};
pub(crate) use self::fewest::{Target, fewest_wins};
pub(crate) use self::map::MapSummary;
pub(crate) use self::play::{Graph, Run};
