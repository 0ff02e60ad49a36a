//! The numbered records of a `.ld` file: level icons, paths and specials.

use babalint_model::cell::{Cell, Facing};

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

    /// Its place counts the border, and this does not. Nothing if it is off a board of this size.
    pub fn cell(self, width: usize, height: usize) -> Option<Cell> {
        let inside = |key, size| {
            usize::try_from(self.number(key)?.checked_sub(1)?).ok().filter(|it| *it < size)
        };
        Some(Cell::new(inside("X", width)?, inside("Y", height)?))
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

    /// For a gate, what it counts, from 1 to 4, and how many it asks for.
    pub fn gate(self) -> Option<(usize, i64)> {
        let kind = self.number("gate").filter(|it| (1..=4).contains(it))?;
        Some((kind as usize, self.number("requirement")?))
    }
}

/// What each kind of gate counts.
pub const GATES: [&str; 5] =
    ["", "levels won", "maps cleared", "bonuses", "levels won on this map"];
