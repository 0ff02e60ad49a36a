//! The colour and the picture that each name is drawn with.

use std::borrow::Cow;

use babalint_formats::game::catalogue;

use super::ground::Ground;
use super::icons;
use super::style::HUES;

pub(super) struct Look {
    pub hue: &'static str,
    pub shape: Cow<'static, str>,
    /// SVG in a cell of 40 by 40, filled with the current colour.
    pub drawing: Cow<'static, str>,
    /// It is decoration, unless a rule says otherwise.
    pub is_scenery: bool,
    /// If it covers its cell, so that other things are drawn over it.
    pub ground: Option<&'static Ground>,
    /// The shape is shared, so the first letters of the name go on it.
    pub needs_name: bool,
}

const COLOURS: &[(&str, &str)] = &[
    ("pink", "baba you love rose pink rosy flower"),
    ("red", "skull defeat kill red door shut"),
    ("orange", "keke lava hot fire orange brick"),
    ("yellow", "flag win key open yellow star sun"),
    ("green", "grass hedge move tree trees leaf green lime algae goop foliage bog vine"),
    ("teal", "ice melt cyan float cloud"),
    ("blue", "water sink blue"),
    ("violet", "me text purple violet"),
    ("brown", "rock push box brown fence"),
    ("grey", "wall stop tile floor edge grey silver pillar line"),
];

const BOULDER: &str = r#"<path d="M6 27l4-14 12-6 11 8 2 13-8 5H12z"/>"#;

/// The hue nearest to a colour of the game's usual palette, by its row and column.
const PALETTE: [[&str; 7]; 5] = [
    ["grey", "grey", "red", "violet", "pink", "green", "brown"],
    ["grey", "grey", "red", "violet", "pink", "green", "brown"],
    ["grey", "blue", "red", "blue", "pink", "green", "brown"],
    ["ink", "blue", "orange", "blue", "blue", "green", "green"],
    ["grey", "teal", "yellow", "yellow", "blue", "green", "grey"],
];

const BADGES: &[(&str, &str)] = &[
    (
        "disc",
        r#"<circle cx="20" cy="20" r="15" fill-opacity=".25" stroke="currentColor" stroke-width="2"/>"#,
    ),
    (
        "hexagon",
        r#"<path d="M4 20l8-14h16l8 14-8 14H12z" fill-opacity=".25" stroke="currentColor" stroke-width="2"/>"#,
    ),
    (
        "diamond",
        r#"<path d="M2 20L20 3l18 17-18 17z" fill-opacity=".25" stroke="currentColor" stroke-width="2"/>"#,
    ),
];

impl Look {
    /// The same name always looks the same, in every level.
    pub fn of(name: &str) -> Self {
        let has = |names: &str| names.split(' ').any(|it| it == name);
        let hash =
            name.bytes().fold(7_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
                as usize;
        let entry = catalogue::entry(name, false).or_else(|| catalogue::entry(name, true));
        let in_game = entry.as_ref().and_then(|it| {
            let (column, row) = it.appearance.active_colour;
            PALETTE.get(usize::from(row))?.get(usize::from(column)).copied()
        });
        let hue = COLOURS
            .iter()
            .find(|(_, names)| has(names))
            .map(|it| it.0)
            .or(in_game)
            .unwrap_or(HUES[hash % HUES.len()].0);
        let (ground, icon) = (Ground::of(name), icons::of(name));
        let (shape, drawing) = match (ground, icon) {
            (Some(ground), _) => (ground.name.into(), ground.drawing(&[(0, 0)]).into()),
            _ if name == "rock" => ("boulder".into(), BOULDER.into()),
            (_, Some(icon)) => (
                format!("icon-{name}").into(),
                format!(r#"<g transform="translate(3.2 3.2) scale(1.4)">{icon}</g>"#).into(),
            ),
            _ => {
                let (shape, drawing) = BADGES[hash / HUES.len() % BADGES.len()];
                (shape.into(), drawing.into())
            }
        };
        let is_scenery =
            name == "grass" || name == "brick" || entry.is_some_and(|it| it.is_scenery);
        Self {
            hue,
            shape,
            drawing,
            is_scenery,
            ground,
            needs_name: ground.is_none() && icon.is_none() && name != "rock",
        }
    }
}
