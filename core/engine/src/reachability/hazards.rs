//! The cells that a player may step into, and never out of.

use babalint_model::words::Behaviour as B;

use super::Reachability;
use super::cells::CellSet;
use crate::Noun;

impl Reachability {
    /// The cells from which no key takes these objects on, since they are destroyed there in the
    /// turn that they arrive. A key moves a thing by one cell, before anything else moves.
    ///
    /// A conversion does not count: in the game, undoing one may let the player go on.
    pub(super) fn deadly_cells(&self, index: usize) -> CellSet {
        let objects = &self.objects[index];
        let mut cells = self.none();
        for other in &self.objects {
            if self.is_deadly(other.noun, index) {
                cells |= &other.fixed;
            }
        }
        cells - &objects.start - &objects.created_late
    }

    /// Whether a player of these objects never outlasts a turn in a cell with a `hazard`.
    pub(super) fn is_deadly(&self, hazard: Noun, index: usize) -> bool {
        let noun = self.objects[index].noun;
        let (own, theirs) = (self.sure(noun), self.sure(hazard));
        let is_level = (own & theirs).contains(B::FLOAT)
            || !(self.may(noun) | self.may(hazard)).contains(B::FLOAT);
        if !is_level || noun == Noun::EMPTY || self.may(noun).intersects(B::SAFE | B::BROKEN) {
            return false;
        }
        let melts = theirs.contains(B::HOT) && own.contains(B::MELT);
        let defeats = theirs.contains(B::DEFEAT) && !self.may(hazard).contains(B::WEAK);
        melts || defeats && (own.intersects(B::PLAYER) || !self.may_gain_control_between_turns())
    }

    /// Whether something may be YOU as a turn begins, and yet not have been when DEFEAT last acted.
    fn may_gain_control_between_turns(&self) -> bool {
        let words = self.find(Noun::TEXT);
        self.rules.is_control_conditional
            || self.rules.table.any.contains(B::WORD)
            || words.is_some_and(|words| {
                !words.created_late.is_empty()
                    || words.ways.growth.is_some()
                    || !words.lost.is_empty() && self.rules.can_gain_by_loss
            })
    }
}
