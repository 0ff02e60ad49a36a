//! A map's icons, entrances, paths and cursor, as its `.ld` file has them.

use babalint_model::cell::Cell;
use babalint_model::grid::Address;
use babalint_model::map::{Icon, IconState, Landmark, LandmarkKind, Path};

use super::ini::Ini;
use super::records::{self, ICONS, PATHS, Record, SPECIALS};
use super::slots::{self, Slots, slot_number};

/// The width and the height of a board, without its border.
pub(super) type Size = (usize, usize);

/// Whether it has icons or entrances, and so can be left through them, or says that it is a map.
pub(super) fn is_map(ini: &Ini) -> bool {
    ini.general("leveltype") == Some("1")
        || ini.general(ICONS).is_some_and(|count| count != "0")
        || records::of(ini, SPECIALS).any(|it| it.destination().is_some())
}

pub(super) fn read(ini: &Ini, slots: &Slots, size: Size) -> Vec<Landmark> {
    let all = [ICONS, SPECIALS, PATHS].into_iter().flat_map(|section| records::of(ini, section));
    let cursor = cursor(ini, size).map(|cell| Landmark::new(cell, LandmarkKind::Cursor));
    all.filter_map(|record| of(record, slots, size)).chain(cursor).collect()
}

pub(super) fn cursor(ini: &Ini, (width, height): Size) -> Option<Cell> {
    let (x, y) = (ini.number("general", "selectorX")?, ini.number("general", "selectorY")?);
    records::cell(x, y, width, height).filter(|_| is_map(ini))
}

/// Nothing for a record that is off the board, and for a special that is no entrance.
pub(super) fn of(record: Record, slots: &Slots, (width, height): Size) -> Option<Landmark> {
    let kind = match record.section {
        ICONS => LandmarkKind::Icon(icon(record)),
        PATHS => LandmarkKind::Path(path(record, slots)),
        _ => LandmarkKind::Entrance(entrance(record.get("data")?.strip_prefix("level,")?)),
    };
    Some(Landmark { facing: record.facing(), ..Landmark::new(record.cell(width, height)?, kind) })
}

fn state(number: i64) -> IconState {
    IconState::ALL[number.clamp(0, 2) as usize]
}

fn icon(record: Record) -> Icon {
    let colour = |key| {
        let pair = record.get(key).and_then(|it| it.parse().ok());
        pair.map_or(Icon::WHITE, |Address(column, row)| (column, row))
    };
    Icon {
        // The editor always writes this. Without it, nothing says that the icon is locked.
        state: Some(record.number("state").map_or(IconState::Open, state))
            .filter(|it| *it != IconState::Hidden),
        number: Some(record.number("number").unwrap_or(0)),
        style: record.number("style").unwrap_or(0),
        colours: [colour("colour"), colour("clearcolour")],
        title: record.get("name").filter(|name| !name.is_empty()).map(String::from),
        ..Icon::to(record.destination().unwrap_or_default())
    }
}

/// The data is the stem, the style and the number, and perhaps the state and two colours.
fn entrance(data: &str) -> Icon {
    let parts: Vec<&str> = data.split(',').collect();
    let number = |at: usize| parts.get(at).and_then(|it| it.trim().parse::<i64>().ok());
    let colour = |at: usize| number(at).zip(number(at + 1)).unwrap_or(Icon::WHITE);
    Icon {
        style: number(1).unwrap_or(0),
        number: Some(number(2).unwrap_or(0)),
        state: number(3).map(state),
        colours: [colour(4), colour(6)],
        ..Icon::to(parts[0])
    }
}

fn path(record: Record, slots: &Slots) -> Path {
    let mut path = Path::new(record.number("style").unwrap_or(0) != 0, record.gate());
    if let Some(value) = record.get("object").and_then(slot_number).and_then(slots::value_of) {
        let (name, definition) = slots.slot(value);
        (path.name, path.is_word) = (name.to_lowercase(), definition.is_some());
    }
    path
}
