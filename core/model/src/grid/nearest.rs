//! The nearest of some tiles, and how a tie between them settles.

use super::convention::{Seed, TieBreak};
use super::{Distance, Grid, NotApplicable, Spot};
use crate::cell::Cell;

#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    pub cell: Cell,
    /// Its name, for `named-priority-list`.
    pub kind: &'a str,
}

#[derive(Debug, PartialEq)]
pub struct Nearest {
    /// More than one where the grid's answer picks none of them.
    pub cells: Vec<Cell>,
    pub distance: Distance,
}

/// One step of SplitMix64. The draw must never change between releases, so it is spelled out.
pub fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl Grid<'_> {
    /// `candidates` come in the order in which they arrived on the board.
    pub fn nearest<'a>(
        &self,
        from: Spot,
        candidates: impl IntoIterator<Item = Candidate<'a>>,
    ) -> Result<Option<Nearest>, NotApplicable> {
        self.convention.length((0, 0))?;
        let (mut least, mut tied) = (None, Vec::new());
        for candidate in candidates {
            let distance = self.convention.length(from.offset_to(candidate.cell.into()))?;
            if least.is_none_or(|least| distance < least) {
                least = Some(distance);
                tied.clear();
            }
            tied.extend((least == Some(distance)).then_some(candidate));
        }
        Ok(least.map(|distance| Nearest { cells: self.settle(from, &tied), distance }))
    }

    fn settle(&self, from: Spot, tied: &[Candidate]) -> Vec<Cell> {
        let convention = self.convention;
        let rank = |it: &Candidate| {
            let place =
                convention.priority.iter().position(|kind| kind.eq_ignore_ascii_case(it.kind));
            place.unwrap_or(usize::MAX)
        };
        let best = tied.iter().map(rank).min();
        let mut cells: Vec<Cell> =
            tied.iter().filter(|it| Some(rank(it)) == best).map(|it| it.cell).collect();
        let first = cells[0];
        let numbers = |cell: &Cell| (self.row_number(cell.row.into()), cell.column);
        cells.sort_by_key(numbers);
        cells.dedup();
        let one = match convention.tie_break_between_cells {
            TieBreak::LowerRowWins => cells.first(),
            TieBreak::LowerColumnWins => cells.iter().min_by_key(|cell| cell.column),
            TieBreak::DirectionOrder => self.walk(from, &cells).or(cells.first()),
            TieBreak::ArrivalOrder => Some(&first),
            TieBreak::DeliberatelyArbitrary => {
                cells.iter().min_by_key(|it| mix(u64::from(it.row) << 16 | u64::from(it.column)))
            }
            TieBreak::RandomFromADeclaredSeed => {
                let seed = match &convention.seed {
                    Some(Seed::Number(number)) => *number as u64,
                    Some(Seed::Text(text)) => {
                        text.bytes().fold(0, |state, byte| mix(state ^ u64::from(byte)))
                    }
                    None => 0,
                };
                cells.get((mix(seed) % cells.len() as u64) as usize)
            }
            TieBreak::NamedPriorityList | TieBreak::PlayerChooses | TieBreak::NotApplicable => None,
        };
        one.map_or_else(|| cells.clone(), |cell| vec![*cell])
    }

    /// The first cell that lies straight along a direction; failing that, on its side at all.
    fn walk<'c>(&self, from: Spot, cells: &'c [Cell]) -> Option<&'c Cell> {
        let ways: Vec<_> =
            self.convention.grid_words().into_iter().map(|(_, points)| points.offset()).collect();
        [true, false].into_iter().find_map(|is_strict| {
            ways.iter().find_map(|(across, down)| {
                cells.iter().find(|cell| {
                    let (x, y) = from.offset_to((**cell).into());
                    x * across + y * down > 0 && (!is_strict || x * down == y * across)
                })
            })
        })
    }
}
