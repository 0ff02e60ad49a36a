//! The colour and the simple shape that each name is drawn with.

use super::style::HUES;

pub(super) struct Look {
    pub hue: &'static str,
    pub shape: &'static str,
    /// SVG in a cell of 40 by 40, filled with the current colour.
    pub drawing: &'static str,
    /// It covers its cell, so other things are drawn over it.
    pub is_ground: bool,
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

/// A shape's name, the things drawn with it, and its drawing. Those that cover a cell come first.
const SHAPES: &[(&str, &str, &str)] = &[
    ("edge", "edge", r#"<rect width="40" height="40" opacity=".8"/>"#),
    ("slab", "tile floor", r#"<rect x="4" y="4" width="32" height="32" rx="3" opacity=".18"/>"#),
    (
        "liquid",
        "water lava goop bog ice",
        r#"<rect width="40" height="40" opacity=".3"/><path d="M6 15q3.5-4 7 0t7 0t7 0t7 0M6 27q3.5-4 7 0t7 0t7 0t7 0" fill="none" stroke="currentColor" stroke-width="2" opacity=".8"/>"#,
    ),
    (
        "block",
        "wall brick hedge",
        r#"<path d="M1 1h38v18H1zM1 21h18v18H1zM21 21h18v18H21z" opacity=".55"/>"#,
    ),
    (
        "tuft",
        "grass algae reed foliage",
        r#"<path d="M13 30l-3-10M20 30V14M27 30l3-10" fill="none" stroke="currentColor" stroke-width="3" stroke-linecap="round" opacity=".7"/>"#,
    ),
    (
        "face",
        "baba keke me",
        r#"<path fill-rule="evenodd" d="M20 6a14 14 0 1 0 .1 0zM15 14a2.5 3.5 0 1 0 .1 0zM25 14a2.5 3.5 0 1 0 .1 0z"/>"#,
    ),
    ("pennant", "flag", r#"<path d="M10 5h3l20 9-20 9v12h-3z"/>"#),
    ("boulder", "rock", r#"<path d="M6 27l4-14 12-6 11 8 2 13-8 5H12z"/>"#),
    ("heart", "love", r#"<path d="M20 34L7 20a7.5 7.5 0 0 1 13-7a7.5 7.5 0 0 1 13 7z"/>"#),
    ("cross", "skull", r#"<path d="M12 7l8 8 8-8 5 5-8 8 8 8-5 5-8-8-8 8-5-5 8-8-8-8z"/>"#),
    (
        "key",
        "key",
        r#"<path fill-rule="evenodd" d="M12 12a8 8 0 1 0 7.7 10H27v6h4v-6h5v-4H19.7A8 8 0 0 0 12 12zM12 17a3 3 0 1 0 .1 0z"/>"#,
    ),
    (
        "arch",
        "door gate",
        r#"<path fill-rule="evenodd" d="M8 36V16a12 12 0 0 1 24 0v20zM26 21a2 2 0 1 0 .1 0z"/>"#,
    ),
];
const GROUNDS: usize = 5;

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
        let hue = COLOURS
            .iter()
            .find(|(_, names)| has(names))
            .map_or(HUES[hash % HUES.len()].0, |it| it.0);
        let own = SHAPES.iter().position(|(_, names, _)| has(names));
        let (shape, drawing) =
            own.map_or(BADGES[hash / HUES.len() % BADGES.len()], |at| (SHAPES[at].0, SHAPES[at].2));
        Self {
            hue,
            shape,
            drawing,
            is_ground: own.is_some_and(|at| at < GROUNDS),
            needs_name: own.is_none(),
        }
    }
}
