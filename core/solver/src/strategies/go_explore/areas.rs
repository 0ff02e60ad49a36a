//! The board as it starts, divided by what stands in the player's way.

use babalint_engine::{Board, CellIndex};
use babalint_model::cell::Facing;

use crate::space::survey::{HAZARD, SOLID, Survey};

/// For each cell, the first cell of its area. A cell with an obstacle is an area by itself, so that each
/// step into a lake or a wall counts.
pub(super) struct Areas(Vec<CellIndex>);

impl Areas {
    pub fn new(board: &Board, survey: &Survey) -> Self {
        let is_open = |at: CellIndex| survey.cells[at as usize] & (SOLID | HAZARD) == 0;
        let cells = 0..board.cell_count() as CellIndex;
        let mut areas: Vec<CellIndex> = cells.clone().collect();
        let mut to_visit = Vec::new();
        for first in cells.filter(|at| is_open(*at)) {
            if areas[first as usize] == first {
                to_visit.push(first);
            }
            while let Some(at) = to_visit.pop() {
                for beside in Facing::ALL.map(|side| board.ahead(at, side)) {
                    if is_open(beside) && areas[beside as usize] != first {
                        areas[beside as usize] = first;
                        to_visit.push(beside);
                    }
                }
            }
        }
        Self(areas)
    }

    #[inline]
    pub fn of(&self, at: CellIndex) -> CellIndex {
        self.0[at as usize]
    }
}
