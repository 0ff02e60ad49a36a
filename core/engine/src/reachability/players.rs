//! Whether the player may ever have a say.

use babalint_model::words::{Behaviour as B, Name};

use super::Reachability;
use crate::Noun;

impl Reachability {
    /// Whether there may ever be something that the player steers, a cursor included.
    pub fn may_have_player(&self) -> bool {
        let mut players = self.rules.table.nouns_that_may(B::PLAYER | B::UNKNOWN);
        players.any(|noun| noun == Noun::LEVEL || self.find(noun).is_some())
    }

    /// Whether a rule may ever give this property to a noun.
    pub fn may_give(&self, property: Name) -> bool {
        self.rules.table.any.intersects(property.behaviour())
    }
}
