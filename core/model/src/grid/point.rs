//! Which cell owns a position. The arithmetic is decimal and exact, so 0.3 over 0.1 is 3.

use std::str::FromStr;

use super::convention::{Counting, Ownership};
use super::{Grid, NotApplicable, Spot};

const DECIMALS: usize = 18;

/// A position in an engine's own units, along the grid's axes: across, then down or up.
#[derive(Clone, Copy, Debug)]
pub struct Point(f64, f64);

impl FromStr for Point {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse::<f64>().ok().filter(|it| it.abs() < 1e12);
        text.split_once(',').and_then(|(x, y)| Some(Self(number(x)?, number(y)?))).ok_or_else(
            || format!("`{text}` is no position: write two numbers below 10^12, such as 36,-7.5"),
        )
    }
}

/// The number as it was written, in units of its last decimal. Digits beyond that only keep it
/// off the whole number.
fn scaled(number: f64) -> i128 {
    let digits = number.abs().to_string();
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let rest = u8::from(fraction.len() > DECIMALS);
    let magnitude: i128 =
        format!("{whole}{fraction:0<DECIMALS$.DECIMALS$}{rest}").parse().unwrap_or_default();
    if number < 0.0 { -magnitude } else { magnitude }
}

impl Grid<'_> {
    pub fn owner(&self, Point(x, y): Point) -> Result<Spot, String> {
        const DEFAULT_CELL_SIZE: f64 = 24.0;
        let size = self.convention.cell_size.unwrap_or(DEFAULT_CELL_SIZE);
        if !(1e-6..1e12).contains(&size) {
            return Err(format!(
                "`cell-size` is {size}, and a position needs one from 0.000001 to 10^12"
            ));
        }
        let (size, first) =
            (scaled(size), i64::from(self.convention.counting_starts_at == Counting::One));
        let number = |position: f64| match self.convention.cell_ownership {
            Ownership::NextCellAlong => Ok(scaled(position).div_euclid(size)),
            Ownership::TruncateTowardZero => Ok(scaled(position) / size),
            Ownership::CellCentresAreWholeNumbers => {
                Ok((2 * scaled(position) + size).div_euclid(2 * size))
            }
            Ownership::NotApplicable => Err(NotApplicable("cell-ownership").to_string()),
        };
        Ok(self.numbered(number(x)? as i64 + first, number(y)? as i64 + first))
    }
}
