//! The numbered records of a `.ld` file: level icons, paths and specials.

use babalint_model::cell::{Cell, Facing};
use babalint_model::map::{Gate, GateKind};

use super::Ini;

pub const ICONS: &str = "levels";
pub const PATHS: &str = "paths";
pub const SPECIALS: &str = "specials";

#[derive(Clone, Copy)]
pub struct Record<'a> {
    ini: &'a Ini<'a>,
    pub section: &'static str,
    pub number: usize,
}

/// Those up to the section's count. The rest are leftovers.
pub fn of<'a>(ini: &'a Ini<'a>, section: &'static str) -> impl Iterator<Item = Record<'a>> {
    let count = ini.number("general", section).unwrap_or(0).max(0) as usize;
    (0..count.min(ini.entries(section).count())).map(move |number| Record { ini, section, number })
}

impl<'a> Record<'a> {
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.ini.get(self.section, &format!("{}{key}", self.number))
    }

    pub fn number(self, key: &str) -> Option<i64> {
        self.get(key)?.parse().ok()
    }

    /// Nothing if it is off a board of this size.
    pub fn cell(self, width: usize, height: usize) -> Option<Cell> {
        cell(self.number("X")?, self.number("Y")?, width, height)
    }

    pub fn facing(self) -> Facing {
        self.number("dir").and_then(|it| Facing::ALL.get(it as usize).copied()).unwrap_or_default()
    }

    /// The stem of the level that an icon or an entrance leads to.
    pub fn destination(self) -> Option<&'a str> {
        match self.section {
            ICONS => self.get("file"),
            _ => self.get("data")?.strip_prefix("level,")?.split(',').next(),
        }
    }

    pub fn gate(self) -> Option<Gate> {
        let kind = usize::try_from(self.number("gate")?.checked_sub(1)?).ok()?;
        let count = usize::try_from(self.number("requirement")?).unwrap_or(0);
        Some(Gate { kind: *GateKind::ALL.get(kind)?, count })
    }
}

/// A place in a `.ld` file counts the border, and a cell does not.
pub(super) fn cell(x: i64, y: i64, width: usize, height: usize) -> Option<Cell> {
    let inside =
        |number: i64, size| usize::try_from(number.checked_sub(1)?).ok().filter(|it| *it < size);
    Some(Cell::new(inside(x, width)?, inside(y, height)?))
}
