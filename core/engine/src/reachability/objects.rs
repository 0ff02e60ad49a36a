//! What is known of all the objects of one noun, and of all the tiles of one word.

use babalint_model::cell::Facing;
use rustc_hash::FxHashMap;

use super::cells::CellSet;
use super::work::Work;
use crate::{CellIndex, Noun};

/// The objects of one noun. Every set but `fixed` only grows.
pub(super) struct Objects {
    pub noun: Noun,
    /// Where they are on the board that is analysed, and where it has several in one cell.
    pub start: CellSet,
    pub stacked: CellSet,
    /// The cell of each one on that board.
    pub start_cells: Vec<CellIndex>,
    /// Where the one from such a cell may get to. Only kept for those that are counted in a push.
    pub reaches: FxHashMap<CellIndex, CellSet>,
    /// Where one may ever be.
    pub cells: CellSet,
    /// For each direction, where one may face that way.
    pub facings: [CellSet; 4],
    /// Where every one that is there now stays for ever.
    pub fixed: CellSet,
    /// Where one may come to, or be created.
    pub arrivals: CellSet,
    /// For each direction, where one may try that step without being pushed.
    pub driven: [CellSet; 4],
    /// The cells that one may try to step into, whether or not it can.
    pub targets: CellSet,
    /// Where one may be destroyed or converted.
    pub lost: CellSet,
    pub ways: Ways,
    /// Whether one may be created at all.
    pub is_created: bool,
    /// Where one may be created after the turn's hazards have acted.
    pub created_late: CellSet,
}

/// How an object of one noun may get from cell to cell, if it is there to start with.
pub(super) struct Ways {
    /// For each direction, the cells that it may leave that way.
    pub steps: [CellSet; 4],
    /// For each noun of TELE pads, the cells between which it may be sent.
    pub pads: Vec<(Noun, CellSet)>,
    /// The cells that MORE may copy it into, from beside them.
    pub growth: Option<CellSet>,
}

/// The tiles of one word.
pub(super) struct Word {
    pub name: Noun,
    pub cells: CellSet,
    /// How many there may be at once, as far as that can be counted.
    pub count: usize,
}

impl Objects {
    pub fn new(noun: Noun, none: &CellSet) -> Self {
        Self {
            noun,
            start: none.clone(),
            stacked: none.clone(),
            start_cells: Vec::new(),
            reaches: FxHashMap::default(),
            cells: none.clone(),
            facings: Facing::ALL.map(|_| none.clone()),
            fixed: none.clone(),
            arrivals: none.clone(),
            driven: Facing::ALL.map(|_| none.clone()),
            targets: none.clone(),
            lost: none.clone(),
            ways: Ways { steps: Facing::ALL.map(|_| none.clone()), pads: Vec::new(), growth: None },
            is_created: false,
            created_late: none.clone(),
        }
    }

    /// Whether the board has one of them at all times.
    pub fn always_has_one(&self) -> bool {
        !self.fixed.is_empty() || !self.start.is_empty() && self.lost.is_empty()
    }

    /// Notes that those in some cells may be destroyed or converted. Says whether that is new.
    pub fn lose(&mut self, cells: &CellSet) -> bool {
        self.fixed -= cells;
        self.lost.grow(&(cells & &self.cells))
    }

    /// Lets them go as far as their ways lead. Says whether anything is new.
    pub fn spread(&mut self, work: &Work) -> bool {
        let mut is_new = self.ways.spread(&mut self.cells, work);
        is_new |= self.arrivals.grow(&self.ways.next(&self.cells));
        for steps in &self.ways.steps {
            is_new |= self.fixed.shrink(steps);
        }
        for (_, pads) in &self.ways.pads {
            is_new |= self.fixed.shrink(pads);
        }
        is_new
    }
}

impl Ways {
    /// Adds every cell that can be reached from these. Says whether any is new.
    pub fn spread(&self, cells: &mut CellSet, work: &Work) -> bool {
        let mut is_new = false;
        while !work.is_used_up() && cells.grow(&self.next(cells)) {
            work.add(cells.cost());
            is_new = true;
        }
        is_new
    }

    /// The cells that one move leads to from these.
    fn next(&self, cells: &CellSet) -> CellSet {
        let mut next = cells.cleared();
        for (facing, steps) in Facing::ALL.into_iter().zip(&self.steps) {
            next |= &(cells & steps).ahead(facing);
        }
        for (_, pads) in &self.pads {
            if cells.intersects(pads) {
                next |= pads;
            }
        }
        if let Some(room) = &self.growth {
            for facing in Facing::ALL {
                next |= &(cells.ahead(facing) & room);
            }
        }
        next
    }
}
