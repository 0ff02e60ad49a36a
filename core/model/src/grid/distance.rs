//! How far apart cells are, and which are neighbours.

use std::cmp::Ordering;

use super::convention::{Adjacency, Metric};
use super::{Convention, Grid, NotApplicable, Spot};

/// A distance, kept in whole numbers so that two compare exactly, with no tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distance {
    /// Straight steps; for a straight line, the square of its length.
    whole: i128,
    /// Diagonal steps, each the square root of two long.
    diagonals: i128,
    is_squared: bool,
}

impl Distance {
    pub fn value(self) -> f64 {
        let sum = self.whole as f64 + self.diagonals as f64 * std::f64::consts::SQRT_2;
        if self.is_squared { sum.sqrt() } else { sum }
    }
}

impl Ord for Distance {
    fn cmp(&self, other: &Self) -> Ordering {
        // The sign of a + b√2 is that of a|a| + 2b|b|.
        let (a, b) = (self.whole - other.whole, self.diagonals - other.diagonals);
        if b == 0 { a.cmp(&0) } else { (a * a.abs() + 2 * b * b.abs()).cmp(&0) }
    }
}

impl PartialOrd for Distance {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A cell itself, then the four that share an edge, then the four that share a corner.
static AROUND: [(i64, i64); 9] =
    [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

type Offsets = Result<&'static [(i64, i64)], NotApplicable>;

fn neighbours(adjacency: Adjacency, key: &'static str) -> Offsets {
    match adjacency {
        Adjacency::FourNeighbours => Ok(&AROUND[1..5]),
        Adjacency::EightNeighbours => Ok(&AROUND[1..]),
        Adjacency::NotApplicable => Err(NotApplicable(key)),
    }
}

impl Convention {
    pub(super) fn length(&self, (across, down): (i64, i64)) -> Result<Distance, NotApplicable> {
        let (across, down) = (i128::from(across.abs()), i128::from(down.abs()));
        let (long, short) = (across.max(down), across.min(down));
        let (whole, diagonals) = match self.distance_metric {
            Metric::DiagonalsCountTheSame => (long, 0),
            Metric::NoDiagonals => (long + short, 0),
            Metric::Octile => (long - short, short),
            Metric::StraightLine => (long * long + short * short, 0),
            Metric::NotApplicable => return Err(NotApplicable("distance-metric")),
        };
        Ok(Distance { whole, diagonals, is_squared: self.distance_metric == Metric::StraightLine })
    }

    /// What NEAR reaches.
    pub fn within_one(&self) -> Offsets {
        Ok(if self.length((1, 1))? <= self.length((1, 0))? { &AROUND } else { &AROUND[..5] })
    }

    /// What NEXTTO reaches.
    pub fn next_to(&self) -> Offsets {
        neighbours(self.adjacency_for_effects, "adjacency-for-effects")
    }

    pub fn steps(&self) -> Offsets {
        neighbours(self.adjacency_for_movement, "adjacency-for-movement")
    }
}

impl Grid<'_> {
    /// The spots at these offsets that are on the grid, in reading order.
    pub fn around(&self, spot: Spot, offsets: &[(i64, i64)]) -> Vec<Spot> {
        let mut spots: Vec<_> =
            offsets.iter().map(|it| spot.offset(*it)).filter(|it| self.has(*it)).collect();
        spots.sort();
        spots
    }
}
