//! What the game's editor knows of each name, as of mid-2022.
//!
//! A line of `catalogue.txt` is a name, its word and, if it has one, its thing. A word is its number
//! in the editor, its colour and its colour in a rule. A thing is its number, colour, tiling and
//! drawing order. A colour is two digits: a column and a row of the palette.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// How the game draws a word or a thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// The stem of its sprites' files.
    pub image: String,
    /// Whether those are the pack's, and not the game's.
    pub is_own: bool,
    pub colour: (u8, u8),
    pub active_colour: (u8, u8),
    /// -1 still, 0 four facings, 1 joined, 2 a character, 3 animated facings, 4 animated.
    pub tiling: i8,
    pub layer: u8,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub id: u32,
    pub appearance: Appearance,
    /// The editor files it under decoration.
    pub is_scenery: bool,
}

static ENTRIES: LazyLock<FxHashMap<(&str, bool), Entry>> = LazyLock::new(|| {
    let entries = include_str!("catalogue.txt").lines().flat_map(|line| {
        let mut parts = line.split(' ');
        let name = parts.next().unwrap_or_default();
        parts
            .zip([true, false])
            .filter_map(move |(part, is_word)| Some(((name, is_word), parse(name, is_word, part)?)))
    });
    entries.collect()
});

fn parse(name: &str, is_word: bool, part: &str) -> Option<Entry> {
    let fields: Vec<&str> = part.split('/').collect();
    let colour =
        |at: usize| fields.get(at)?.parse().ok().map(|digits: u8| (digits / 10, digits % 10));
    let image = match (name, is_word) {
        ("fall", true) => "text_falldown".into(),
        (_, true) => format!("text_{name}"),
        ("bog" | "lava", _) => "water".into(),
        _ => name.into(),
    };
    let (tiling, layer) = if is_word {
        (-1, 20)
    } else {
        (fields.get(2)?.parse().ok()?, fields.get(3)?.parse().ok()?)
    };
    let appearance = Appearance {
        image,
        is_own: false,
        colour: colour(1)?,
        active_colour: colour(1 + usize::from(is_word))?,
        tiling,
        layer,
    };
    Some(Entry { id: fields[0].parse().ok()?, appearance, is_scenery: fields.len() > 4 })
}

/// `name` is in lower case.
pub fn entry(name: &str, is_word: bool) -> Option<Entry> {
    ENTRIES.get(&(name, is_word)).cloned()
}

/// The entry that a name outside the catalogue borrows.
pub(super) fn stand_in(is_word: bool) -> Entry {
    ENTRIES[&("what", is_word)].clone()
}
