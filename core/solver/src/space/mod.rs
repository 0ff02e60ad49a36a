//! The space that is searched: boards, the moves between them, walks, and the store of those seen.

pub(crate) mod aim;
pub(crate) mod dead_ends;
pub(crate) mod explorer;
pub(crate) mod pitfalls;
pub(crate) mod rule_sets;
pub(crate) mod store;
pub(crate) mod subgoals;
pub(crate) mod survey;
mod undo;
pub(crate) mod walk;
mod watch;
