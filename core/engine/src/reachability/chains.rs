//! How far a push may be passed on along a line of objects.
//!
//! A line of n cells takes n different objects. Without counting them, one word that may be in each
//! of those cells would push itself across any moat.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour as B;

use super::Reachability;
use super::cells::CellSet;
use super::movement::Obstacles;
use super::objects::Objects;
use crate::{CellIndex, Noun};

/// So many objects are told apart, one for each bit of a mask.
const MOST_COUNTED: usize = u64::BITS as usize;

/// What may be pushed, and where.
struct Pushables {
    /// The cells that need no counted object: something fixed is there, or a noun that is not counted.
    always: CellSet,
    /// The cells that each counted object may reach.
    counted: Vec<CellSet>,
}

impl Pushables {
    /// A bit for each counted object that may be in the cell.
    fn in_cell(&self, at: CellIndex) -> u64 {
        let mut mask = 0;
        for (bit, cells) in self.counted.iter().enumerate() {
            mask |= u64::from(cells.contains(at)) << bit;
        }
        mask
    }
}

impl Reachability {
    /// Passes on the force of each object that moves of itself. Says whether anything is new.
    pub(super) fn pass_on_pushes(&mut self, obstacles: &[Obstacles; 4]) -> bool {
        let mut pushables = Pushables { always: self.none(), counted: Vec::new() };
        let mut lines = Facing::ALL.map(|_| self.none());
        // Where a mover is itself one of the counted objects, and where it is not.
        let mut counted_movers = Facing::ALL.map(|_| self.none());
        let mut other_movers = Facing::ALL.map(|_| self.none());
        for index in 0..self.objects.len() {
            let noun = self.objects[index].noun;
            let mut is_counted = false;
            if self.may(noun).contains(B::PUSH) {
                let cells = self.may_at(noun, B::PUSH) & &self.objects[index].cells;
                is_counted = self.count_objects(index, &mut pushables.counted);
                let objects = &self.objects[index];
                pushables.always |= if is_counted { &objects.fixed } else { &cells };
                for facing in Facing::ALL.into_iter().filter(|it| !self.is_stuck(noun, *it)) {
                    lines[facing as usize] |= &cells;
                }
            }
            let movers = if is_counted { &mut counted_movers } else { &mut other_movers };
            for (movers, driven) in movers.iter_mut().zip(&self.objects[index].driven) {
                *movers |= driven;
            }
        }

        let mut is_new = false;
        for (way, facing) in Facing::ALL.into_iter().enumerate() {
            let line = &lines[way] - &obstacles[way].solid;
            let movers = &counted_movers[way] | &other_movers[way];
            let mut pushed = other_movers[way].ahead(facing);
            // A mover further on in the line takes fewer objects to get as far.
            let mut firsts = (&pushed & &line) - &other_movers[way];
            firsts |= &(&counted_movers[way] & &line.behind(facing));
            for first in firsts.iter() {
                self.follow_line(first, facing, &line, &pushables, &mut pushed);
            }
            is_new |= self.forces.pushing[way].grow(&(&pushed & &line | &movers));
            is_new |= self.forces.pushed[way].grow(&pushed);
        }
        is_new
    }

    /// The cells in which an object of the noun may be pushed this way, whatever is solid.
    pub(super) fn pushed_cells(&self, noun: Noun, facing: Facing) -> CellSet {
        let mut movers = self.none();
        for other in self.objects.iter().filter(|it| it.noun != noun) {
            movers |= &other.driven[facing as usize];
        }
        movers.ahead(facing) | &self.forces.pushed[facing as usize]
    }

    /// Adds the cells that an object in `first` may push, for as long as there are objects enough.
    fn follow_line(
        &self,
        first: CellIndex,
        facing: Facing,
        line: &CellSet,
        pushables: &Pushables,
        pushed: &mut CellSet,
    ) {
        let (mut at, mut needed, mut available) = (first, 0, 0);
        loop {
            if !pushables.always.contains(at) {
                needed += 1;
                available |= pushables.in_cell(at);
                self.work.add(1);
            }
            if needed > available.count_ones() {
                return;
            }
            if at != first {
                pushed.insert(at);
                if !line.contains(at) {
                    return;
                }
            }
            at = self.geometry.ahead(at, facing);
        }
    }

    /// Adds the reach of each of these objects that is not fixed. False if they cannot be counted.
    fn count_objects(&mut self, index: usize, counted: &mut Vec<CellSet>) -> bool {
        let Objects { noun, start_cells, fixed, ways, is_created, reaches, .. } =
            &mut self.objects[index];
        let loose = || start_cells.iter().filter(|at| !fixed.contains(**at));
        if *is_created
            || ways.growth.is_some()
            || *noun == Noun::EMPTY
            || self.widened_by.is_some()
            || counted.len() + loose().count() > MOST_COUNTED
        {
            return false;
        }
        for &start in loose() {
            let reach = reaches.entry(start).or_insert_with(|| {
                let mut cells = fixed.cleared();
                cells.insert(start);
                cells
            });
            ways.spread(reach, &self.work);
            counted.push(reach.clone());
        }
        true
    }
}
