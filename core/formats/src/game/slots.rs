//! The editor's object slots, and what a level's `.ld` file makes of them.

use std::sync::LazyLock;

use babalint_model::level::Tile;
use babalint_model::words::{Class, Definition, Lexicon, Name, Takes};
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue::{self, Appearance};
use super::ini::Ini;

/// The tile sheet, row by row: each place's slot number and, unless it is spare, what it holds by
/// default. Upper case is a word, as in a `.baba` file.
const SHEET: [&str; 15] = [
    "- 0:baba 1:keke 2:rock 3:GRASS 4:tile 5:AND 6:HIDE 7:FOLLOW 8:FLOAT 9:LONELY 10:lava",
    "11:water 12:wall 13:EMPTY 14:TILE 15:WEAK 16:NEAR 17:cloud 18:pillar 19:FUNGUS 20:BABA \
     21:KEKE 22:FLAG",
    "23:flag 24:ice 25:SHIFT 26:rose 27:ALL 28:RIGHT 29:CLOUD 30:PILLAR 31:fungus 32:ROCK 33:LAVA \
     34:WALL",
    "35:ICE 36:IS - 38:MORE 39:SAFE 40:UP 41:star 37:ROSE 43:FRUIT 44:WATER 45:WIN 46:PUSH",
    "47:STOP 48:MOVE 49:BEST 50:TELE 51:hand 52:LEFT 53:STAR 54:RED 55:fruit 56:MELT 57:HOT \
     58:YOU",
    "59:NOT 60:SINK 61:love 62:door 63:HAND 64:DOWN 65:dust 66:FLOWER 67:TREE - 69:DEFEAT \
     70:skull",
    "71:grass 72:SKULL 73:LOVE 74:DOOR 75:TEXT 76:SLEEP 77:DUST 78:BLUE 79:tree 80:key 81:KEY \
     82:OPEN",
    "83:SHUT 84:HAS 85:box 86:BOX 87:belt 88:MAKE 89:FALL 90:flower 91:FENCE 92:BELT 93:me 94:ME",
    "- - 95:SWAP 96:PULL 97:ON - 98:moon - 100:fence",
    "101:hedge 102:HEDGE 103:LEVEL 104:ORB 105:orb 106:BONUS 107:MOON 108:GROUP 109:LINE \
     110:brick 111:BRICK 112:WONDER",
    "113:EAT 114:STATUE 115:statue - - 150:cursor 119:SAD 118:FEAR 117:line 116:FACING 68:ghost \
     99:GHOST",
    "42:WORD",
    "120 121 122 123 124 125 126 127 128 129 130 131 132",
    "133 134 135 136 137 138 139 140 141 142 143 144 145 146 147 148 149",
    "151 152 153 154 155",
];

/// Turns a layer's values into tiles, and declares each word as the level defines it.
pub(super) struct Slots<'a> {
    ini: &'a Ini<'a>,
    /// The words as the game has them, whatever dialect the level is read in.
    game: Lexicon,
    tiles: FxHashMap<u16, Tile>,
}

impl<'a> Slots<'a> {
    pub fn new(ini: &'a Ini<'a>) -> Self {
        Self { ini, game: Lexicon::new(babalint_model::Dialect::Game), tiles: FxHashMap::default() }
    }

    pub fn tile(&mut self, value: u16, lexicon: &mut Lexicon) -> Tile {
        if let Some(known) = self.tiles.get(&value) {
            return *known;
        }
        let tile = match self.slot(value) {
            (name, None) => Tile::thing(lexicon.intern(&name)),
            (name, Some(definition)) => {
                let known = lexicon
                    .find(&name)
                    .map(Tile::word)
                    .filter(|it| self.tiles.values().any(|other| other == it));
                // One name has one class here, so two that disagree are not understood.
                let disagrees = known.is_some_and(|it| lexicon.class(it.name) != definition.class);
                Tile::word(lexicon.declare(&name, if disagrees { unknown() } else { definition }))
            }
        };
        self.tiles.insert(value, tile);
        tile
    }

    /// Declares the level's words that are not on the board, which letters could still spell.
    pub fn declare_unused(&self, lexicon: &mut Lexicon) {
        for value in values() {
            if let (name, Some(definition)) = self.slot(value)
                && !matches!(definition.class, Class::Unknown | Class::Letter)
                && lexicon.find(&name).is_none_or(|known| lexicon.definition(known).is_none())
            {
                lexicon.declare(&name, definition);
            }
        }
    }

    /// The words that the game lets letters spell, if the level has that list.
    pub fn listed_words(&self, lexicon: &Lexicon) -> Option<FxHashSet<Name>> {
        let slots = listed(self.ini)?.into_iter().filter_map(value_of).map(|it| self.slot(it));
        let words = slots.filter(|(_, definition)| definition.is_some());
        Some(words.filter_map(|(name, _)| lexicon.find(&name)).collect())
    }

    /// The level's own nouns on the board for which no slot has a thing.
    pub fn thingless_nouns(&self, lexicon: &Lexicon) -> Vec<Name> {
        let is_noun = |lexicon: &Lexicon, name| lexicon.class(name) == Class::Noun;
        let is_own = |name: &Name| {
            self.game.find(lexicon.thing(*name)).is_none_or(|it| !is_noun(&self.game, it))
        };
        let words = self.tiles.values().filter(|it| it.is_word && is_noun(lexicon, it.name));
        let mut nouns: Vec<_> = words.map(|it| it.name).filter(is_own).collect();
        nouns.retain(|name| !self.tiles.values().any(|it| *it == Tile::thing(*name)));
        for value in values() {
            if nouns.is_empty() {
                break;
            }
            if let (thing, None) = self.slot(value) {
                nouns.retain(|name| Some(*name) != lexicon.find(&thing));
            }
        }
        nouns
    }

    /// The things on the board whose word is neither there nor in the list, if the level has a list
    /// and could say TEXT.
    pub fn wordless_nouns(&self, lexicon: &Lexicon) -> Vec<Name> {
        let is_letter = |tile: &Tile| tile.is_word && lexicon.class(tile.name) == Class::Letter;
        if !self.tiles.values().any(|it| it.name == Name::TEXT || is_letter(it)) {
            return Vec::new();
        }
        let Some(mut words) = self.listed_words(lexicon) else { return Vec::new() };
        words.extend(self.tiles.values().filter(|it| it.is_word).map(|it| it.name));
        let names = self.tiles.values().map(|it| it.name);
        names.filter(|name| !words.contains(name)).collect()
    }

    /// How the game draws a slot.
    pub fn appearance(&self, value: u16) -> Option<Appearance> {
        let (number, default) = place(value)?;
        let field = |key: &str| self.field(number, key);
        let usual =
            catalogue::entry(&default.to_lowercase(), !default.starts_with(char::is_lowercase));
        let usual = usual.unwrap_or_else(|| catalogue::stand_in(true)).appearance;
        let colour = |key| {
            let (column, row) = field(key)?.split_once(',')?;
            Some((column.trim().parse().ok()?, row.trim().parse().ok()?))
        };
        Some(Appearance {
            image: field("image").map_or(usual.image, String::from),
            is_own: field("root") == Some("0"),
            colour: colour("colour").unwrap_or(usual.colour),
            active_colour: colour("activecolour").unwrap_or(usual.active_colour),
            tiling: field("tiling").and_then(|it| it.parse().ok()).unwrap_or(usual.tiling),
            layer: field("layer").and_then(|it| it.parse().ok()).unwrap_or(usual.layer),
        })
    }

    pub fn field(&self, number: usize, key: &str) -> Option<&'a str> {
        self.ini.get("tiles", &format!("object{number:03}_{key}")).filter(|it| !it.is_empty())
    }

    /// A name, and for a word its definition.
    pub fn slot(&self, value: u16) -> (String, Option<Definition>) {
        let Some((number, default)) = place(value) else {
            return (format!("tile {},{}", value & 255, value >> 8), Some(unknown()));
        };
        let field = |key: &str| self.field(number, key);
        let own = field("name");
        let is_word = match field("unittype") {
            Some(unittype) => unittype == "text",
            // A slot that is renamed and no more keeps its kind; the spare ones are words.
            None => !default.starts_with(char::is_lowercase),
        };
        let name = match own {
            // Only a mod's script names such a slot.
            Some("default") => return (format!("object{number:03}"), Some(unknown())),
            None if default.is_empty() => return (format!("object{number:03}"), Some(unknown())),
            _ if !is_word => return (own.unwrap_or(default).into(), None),
            None => default,
            Some(name) => {
                name.strip_prefix("text_").filter(|word| !word.is_empty()).unwrap_or(name)
            }
        };
        // Only a mod gives a meaning to a word that names a word.
        if name.starts_with("text_") {
            return (name.into(), Some(unknown()));
        }
        let definition = |word: &str| self.game.definition(self.game.find(word)?);
        let numbered = |number: &str| Class::ALL.get(number.trim().parse::<usize>().ok()?).copied();
        let class = match field("type") {
            Some(number) => numbered(number).unwrap_or(Class::Unknown),
            None => definition(default).map_or(Class::Property, |it| it.class),
        };
        let usual = [name, default].into_iter().filter_map(definition).find(|it| it.class == class);
        let mut takes = usual.map(|it| it.takes.clone()).unwrap_or_default();
        if let Some(classes) = field("argtype") {
            takes.classes =
                classes.split(',').filter_map(numbered).filter(|it| it.is_argument()).collect();
        }
        // The editor sometimes writes class numbers here, which name no word.
        let is_word = |it: &&str| {
            it.starts_with(|c: char| c.is_ascii_alphabetic())
                && it.chars().all(|c| c.is_ascii_alphanumeric())
        };
        let words: Vec<_> = field("argextra")
            .unwrap_or_default()
            .split(',')
            .filter(is_word)
            .map(str::to_lowercase)
            .collect();
        if !words.is_empty() {
            takes.words = words;
        }
        (name.into(), Some(Definition::new(class, takes)))
    }
}

/// What a layer can hold for each place of the sheet.
pub(super) fn values() -> impl Iterator<Item = u16> {
    (0..SHEET.len() as u16)
        .flat_map(|row| (0..17).map(move |column| row << 8 | column))
        .filter(|it| place(*it).is_some())
}

/// A value's slot number, and what that holds by default.
pub(super) fn place(value: u16) -> Option<(usize, &'static str)> {
    type Row = Vec<Option<(usize, &'static str)>>;
    static PLACES: LazyLock<Vec<Row>> = LazyLock::new(|| {
        let read = |place: &'static str| {
            let (number, default) = place.split_once(':').unwrap_or((place, ""));
            Some((number.parse().ok()?, default))
        };
        SHEET.iter().map(|row| row.split(' ').map(read).collect()).collect()
    });
    let [column, row] = value.to_le_bytes().map(usize::from);
    *PLACES.get(row)?.get(column)?
}

/// The number in `object012`, or in a key that starts so.
pub fn slot_number(name: &str) -> Option<usize> {
    name.trim().strip_prefix("object")?.get(..3)?.parse().ok()
}

pub(super) fn value_of(number: usize) -> Option<u16> {
    values().find(|value| place(*value).is_some_and(|it| it.0 == number))
}

/// The slots whose overrides the game applies, in the order of the `changed` lists.
pub fn changed(ini: &Ini) -> Vec<usize> {
    let pieces = (1..=ini.number("tiles", "changed_count").unwrap_or(1).min(9))
        .filter_map(|piece| ini.get("tiles", &changed_key(piece as usize)));
    pieces.flat_map(|piece| piece.split(',')).filter_map(slot_number).collect()
}

/// The slots that the game makes available in the level. Older levels have no such list.
pub(super) fn listed(ini: &Ini) -> Option<Vec<usize>> {
    let list = ini.get("tiles", "changed_short").filter(|list| !list.is_empty())?;
    Some(list.split(',').filter_map(|number| number.trim().parse().ok()).collect())
}

pub(super) fn changed_key(piece: usize) -> String {
    if piece == 1 { "changed".into() } else { format!("changed{piece}") }
}

fn unknown() -> Definition {
    Definition::new(Class::Unknown, Takes::default())
}
