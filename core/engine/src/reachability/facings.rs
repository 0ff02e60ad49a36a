//! Which way objects may face, and so which way MOVE and SHIFT may take things.

use babalint_model::Dialect;
use babalint_model::cell::Facing;
use babalint_model::words::Behaviour as B;

use super::Reachability;
use super::cells::CellSet;
use crate::Noun;

/// What can turn an object in any direction.
const TURNING: B = B::PLAYER
    .union(B::ANY_DIRECTION)
    .union(B::TURN)
    .union(B::DETURN)
    .union(B::FOLLOW)
    .union(B::FEAR)
    .union(B::CHILL)
    .union(B::REVERSE);
/// What takes an object to another cell and leaves its facing.
const SLIDING: B = B::ANY_NUDGE.union(B::ANY_FALL).union(B::MORE);

impl Reachability {
    /// Lets the objects of a noun turn as the rules allow. A step turns them too, which `movement`
    /// notes. Says whether anything is new.
    pub(super) fn turn_noun(&mut self, index: usize, shifters: &[CellSet; 4]) -> bool {
        let noun = self.objects[index].noun;
        let may = self.may(noun);
        let turns_freely = may.intersects(TURNING)
            || self.may(Noun::LEVEL).contains(B::SHIFT)
            || noun == Noun::EMPTY
            || self.widened_by.is_some()
            || self.dialect() == Dialect::Keke;
        let slides = may.intersects(SLIDING) || self.rules.table.any.intersects(B::SWAP | B::TELE);
        let objects = &mut self.objects[index];
        let mut is_new = false;
        for facing in Facing::ALL {
            let way = facing as usize;
            let mut cells = &shifters[way] & &objects.cells;
            if may.contains(B::MOVE) {
                cells |= &objects.facings[facing.opposite() as usize];
            }
            if turns_freely {
                cells |= &objects.cells;
            } else if slides {
                let mut slid = objects.facings[way].clone();
                objects.ways.spread(&mut slid, &self.work);
                cells |= &slid;
            }
            is_new |= objects.facings[way].grow(&cells);
        }
        is_new
    }

    /// For each direction, the cells in which something may shift these objects that way.
    pub(super) fn shifters(&self, index: usize) -> [CellSet; 4] {
        let noun = self.objects[index].noun;
        if self.may(Noun::LEVEL).contains(B::SHIFT) {
            return Facing::ALL.map(|_| self.on_board.clone());
        }
        let mut all = Facing::ALL.map(|_| self.none());
        for other in &self.objects {
            if !self.may(other.noun).contains(B::SHIFT) || !self.may_be_level(noun, other.noun) {
                continue;
            }
            let mut cells = self.may_at(other.noun, B::SHIFT);
            if other.noun == noun {
                cells &= &(&other.arrivals | &other.stacked);
            }
            for (all, facing) in all.iter_mut().zip(&other.facings) {
                *all |= &(facing & &cells);
            }
        }
        all
    }

    /// The cells in which SHIFT may give an object several steps in one turn.
    pub(super) fn cells_shifted_twice(&self) -> CellSet {
        let (mut once, mut twice) = (self.none(), self.none());
        for entry in self.rules.table.giving(B::SHIFT) {
            let Some(shifters) = self.find(entry.noun) else { continue };
            let cells = self.cells_of(entry) & &shifters.cells;
            // A rule that may yet be formed may be formed more than once.
            if self.rules.is_doubtful(entry) {
                twice |= &cells;
            }
            twice |= &((&shifters.arrivals | &shifters.stacked | &once) & &cells);
            once |= &cells;
        }
        twice
    }
}
