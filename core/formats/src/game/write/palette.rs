//! Finds a slot for each word and thing, and lists it wherever the game looks for one.

use std::collections::{BTreeMap, BTreeSet};

use babalint_model::level::{Level, Tile};
use babalint_model::text::{count, list};
use babalint_model::words::{Class, Definition, Name};

use crate::game::Pair;
use crate::game::catalogue::{self, Entry};
use crate::game::ini::{Changes, Ini};
use crate::game::slots::{self, Slots, changed_key, place, slot_number};

/// The editor's palette stops at so many entries.
const MOST: usize = 150;
const PER_PIECE: usize = 60;
const LIST: &str = "currobjlist";

pub(super) struct Palette<'a> {
    ini: &'a Ini<'a>,
    level: &'a Level,
    /// What each value reads as: a name in lower case, and for a word its definition.
    meanings: BTreeMap<u16, (String, Option<Definition>)>,
    /// The slots that the old files use or change, and those given out since.
    taken: BTreeSet<usize>,
    on_board: BTreeSet<u16>,
    /// The slot of each record of the old palette, from 1.
    records: Vec<Option<usize>>,
    /// What this writing brings into the level, and whether its slot has to be described.
    added: Vec<(u16, Tile, bool)>,
    /// Whether an old level gets its first list of available slots, which letters need.
    starts_list: bool,
}

fn number(value: u16) -> usize {
    place(value).map_or(0, |it| it.0)
}

impl<'a> Palette<'a> {
    pub fn new(ini: &'a Ini<'a>, old: &Pair, level: &'a Level) -> Self {
        let (slots, on_board) = (Slots::new(ini), old.values());
        let meanings = slots::values().chain(on_board.iter().copied()).map(|value| {
            let (name, definition) = slots.slot(value);
            (value, (name.to_lowercase(), definition))
        });
        let total = ini.number("general", "currobjlist_total").unwrap_or(0).min(1000);
        let records: Vec<_> =
            (1..=total).map(|it| slot_number(ini.get(LIST, &format!("{it}object"))?)).collect();
        let named = ["paths", "hotbar"].into_iter().flat_map(|it| ini.entries(it)).map(|it| it.1);
        let taken = named.chain(ini.entries("tiles").map(|it| it.0)).filter_map(slot_number);
        let taken = taken
            .chain(slots::changed(ini))
            .chain(records.iter().flatten().copied())
            .chain(on_board.iter().map(|it| number(*it)));
        Self {
            ini,
            level,
            meanings: meanings.collect(),
            taken: taken.collect(),
            on_board,
            records,
            added: Vec::new(),
            starts_list: false,
        }
    }

    /// The board differs from the old one.
    pub fn note_new_board(&mut self) {
        self.starts_list = slots::listed(self.ini).is_none() && !self.level.letters().is_empty();
    }

    pub fn name_of(&self, value: u16) -> String {
        self.meanings.get(&value).map(|it| it.0.clone()).unwrap_or_default()
    }

    pub fn holds(&self, value: u16, tile: Tile) -> bool {
        let (lexicon, Some((name, definition))) = (&self.level.lexicon, self.meanings.get(&value))
        else {
            return false;
        };
        let is_same_word = |it: &Definition| {
            Some(it) == lexicon.definition(tile.name) || lexicon.class(tile.name) == Class::Unknown
        };
        name == lexicon.thing(tile.name)
            && definition.as_ref().map_or(!tile.is_word, |it| tile.is_word && is_same_word(it))
    }

    /// The slot that has the tile already, if possible one that is in use.
    fn find(&self, tile: Tile) -> Option<u16> {
        let values = self.meanings.keys().copied().filter(|value| self.holds(*value, tile));
        values.min_by_key(|value| {
            (!self.on_board.contains(value), !self.records.contains(&Some(number(*value))))
        })
    }

    /// Keeps these tiles' own slots, and their partners', from being given to other names.
    pub fn reserve(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        for tile in tiles {
            let slots = [Some(tile), self.partner(tile)].into_iter().flatten();
            let slots: Vec<_> = slots.filter_map(|tile| self.find(tile)).map(number).collect();
            self.taken.extend(slots);
        }
    }

    /// A noun's thing for its word, and its word for its thing.
    fn partner(&self, tile: Tile) -> Option<Tile> {
        let is_noun = self.level.lexicon.class(tile.name) == Class::Noun
            && !tile.name.is_special()
            && !self.level.thingless_nouns.contains(&tile.name);
        is_noun.then_some(Tile { is_word: !tile.is_word, ..tile })
    }

    /// Adds a tile that is not on the board, with its partner.
    fn add(&mut self, tile: Tile) -> Result<(), String> {
        self.value(tile)?;
        self.partner(tile).map_or(Ok(()), |partner| self.value(partner).map(drop))
    }

    /// Adds words that letters are known to spell. An error names what the game cannot hold.
    pub fn add_spelled(&mut self, words: &[Name]) -> Result<(), String> {
        words.iter().try_for_each(|name| self.add(Tile::word(*name)))
    }

    /// An error names what the game cannot hold.
    pub fn value(&mut self, tile: Tile) -> Result<u16, String> {
        let (lexicon, label) = (&self.level.lexicon, self.level.label(tile));
        let known = self.find(tile).filter(|it| {
            self.on_board.contains(it) || self.level.class(tile) != Some(Class::Unknown)
        });
        if let Some(value) = known.filter(|it| self.on_board.contains(it)) {
            return Ok(value);
        }
        let is_foreign = tile.is_word
            && (lexicon.has_unknown_effect(tile.name) && !self.level.has_engine
                || tile.name == Name::KILL
                || lexicon.class(tile.name) == Class::Unknown);
        let is_listed = known.is_some_and(|it| self.records.contains(&Some(number(it))));
        match tile.name {
            Name::EDGE => return Err("an `edge` inside the board".into()),
            Name::LEVEL if !tile.is_word && known.is_none() => {
                return Err("a `level` that is no icon".into());
            }
            _ if is_foreign && known.is_none() => {
                return Err(format!("the word {label}, which the game lacks,"));
            }
            _ if label.contains(char::is_control) || label.trim() != label => {
                return Err(format!("the name \"{label}\""));
            }
            _ => {}
        }
        // The lowest free slot, as in the game's editor. A verb's would hand on what that verb takes.
        let is_free = |value: &u16| {
            !self.taken.contains(&number(*value))
                && self.meanings[value].1.as_ref().is_none_or(|it| it.takes == Default::default())
        };
        let free = || slots::values().filter(is_free).min_by_key(|value| number(*value));
        let unlisted = self.added.iter().filter(|it| !self.records.contains(&Some(number(it.0))));
        let has_room = is_listed || self.records.len() + unlisted.count() < MOST;
        let value = known.or_else(free).filter(|_| has_room).ok_or_else(|| {
            format!("more names than the editor's palette takes, such as {label}")
        })?;
        let definition = lexicon.definition(tile.name).filter(|_| tile.is_word).cloned();
        self.meanings.insert(value, (lexicon.thing(tile.name).into(), definition));
        self.on_board.insert(value);
        self.taken.insert(number(value));
        self.added.push((value, tile, known.is_none()));
        Ok(value)
    }

    /// Adds what rules could call for, as far as there is room, and writes the lists. Gives the notes.
    pub fn finish(mut self, changes: &mut Changes, is_new: bool) -> Vec<String> {
        let lexicon = &self.level.lexicon;
        let mut notes = Vec::new();
        let unknown = self.added.iter().filter(|it| {
            it.2 && self.entry(it.1).is_none()
                && lexicon.class(it.1.name) != Class::Property
                && !self.is_newer(it.1)
        });
        let unknown = list(unknown.map(|it| self.level.label(it.1)), "or");
        if !unknown.is_empty() {
            notes.push(format!("the game has no sprite for {unknown}, so WHAT's stands in"));
        }
        let has_new_letter =
            self.added.iter().any(|it| self.level.class(it.1) == Some(Class::Letter));
        for (_, tile, _) in self.added.clone() {
            _ = self.add(tile);
        }
        if has_new_letter || self.starts_list {
            notes.extend(self.add_spellable());
        }

        self.added.iter().filter(|it| it.2).for_each(|it| self.describe(it.0, it.1, changes));
        self.list_changed(changes, is_new);
        if is_new || !self.records.is_empty() {
            self.list_records(changes);
        }
        notes
    }

    /// Adds what the letters could come to spell, starting with the words for which the board has
    /// enough of each letter. Gives a note if some of those have no room.
    fn add_spellable(&mut self) -> Option<String> {
        let level = self.level;
        let letters = level.objects().iter().map(|it| it.tile);
        let letters = letters.filter(|tile| level.class(*tile) == Some(Class::Letter));
        let letters: String = letters.map(|tile| level.lexicon.thing(tile.name)).collect();
        let has_enough = |name: &Name| {
            let word = level.lexicon.thing(*name);
            word.chars().all(|it| word.matches(it).count() <= letters.matches(it).count())
        };
        let mut words = level.spellable_words();
        words.retain(|name| {
            self.entry(Tile::word(*name)).is_some() || self.find(Tile::word(*name)).is_some()
        });
        words.sort_by_key(|name| !has_enough(name));
        words.retain(|name| self.add(Tile::word(*name)).is_err() && has_enough(name));
        let first = level.lexicon.word(*words.first()?);
        Some(format!(
            "the editor's palette is full, so in the game the letters cannot spell {}, such as {first}",
            count(words.len(), "word")
        ))
    }

    fn entry(&self, tile: Tile) -> Option<Entry> {
        catalogue::entry(self.level.lexicon.thing(tile.name), tile.is_word)
    }

    /// A word that the game has had since the catalogue was made.
    fn is_newer(&self, tile: Tile) -> bool {
        tile.is_word && matches!(tile.name, Name::HOLD | Name::FACEDBY)
    }

    fn game_name(&self, tile: Tile) -> String {
        format!(
            "{}{}",
            if tile.is_word { "text_" } else { "" },
            self.level.lexicon.thing(tile.name)
        )
    }

    /// An absent field keeps the slot's old value, so all are written.
    fn describe(&self, value: u16, tile: Tile, changes: &mut Changes) {
        let mut set = |key: &str, field: String| {
            changes.set("tiles", format!("object{:03}_{key}", number(value)), field)
        };
        let look = self.entry(tile).unwrap_or_else(|| catalogue::stand_in(tile.is_word)).appearance;
        let definition = self.meanings[&value].1.as_ref();
        set("name", self.game_name(tile));
        set("unittype", if tile.is_word { "text" } else { "object" }.into());
        set("type", definition.map_or(0, |it| it.class as u8).to_string());
        set("image", if self.is_newer(tile) { self.game_name(tile) } else { look.image });
        set("root", "1".into());
        set("colour", format!("{},{}", look.colour.0, look.colour.1));
        set("activecolour", format!("{},{}", look.active_colour.0, look.active_colour.1));
        set("tiling", look.tiling.to_string());
        set("layer", look.layer.to_string());
        let Some(takes) = definition.map(|it| &it.takes).filter(|it| **it != Default::default())
        else {
            return;
        };
        set("argtype", takes.classes.iter().map(|it| format!("{},", *it as u8)).collect());
        if !takes.words.is_empty() {
            set("argextra", takes.words.iter().map(|it| format!("{it},")).collect());
        }
        if takes.classes.contains(&Class::Note) {
            let notes = ('a'..='g')
                .flat_map(|letter| ["", "sharp", "flat"].map(|sign| format!("{letter}{sign}")));
            set(
                "customobjects",
                notes
                    .flat_map(|note| {
                        ["", "3", "4", "5", "6"].map(|octave| format!("{note}{octave},"))
                    })
                    .collect(),
            );
        }
    }

    fn list_changed(&self, changes: &mut Changes, is_new: bool) {
        let mut used: Vec<u16> = self.added.iter().map(|it| it.0).collect();
        if self.starts_list {
            used.extend(self.on_board.iter().filter(|value| place(**value).is_some()));
        }
        let with_used = |old: &[usize]| {
            let mut all = old.to_vec();
            for slot in used.iter().copied().map(number) {
                if !all.contains(&slot) {
                    all.push(slot);
                }
            }
            all
        };
        let old = slots::changed(self.ini);
        let all = with_used(&old);
        if all != old || is_new {
            for (piece, slots) in (1..).zip(all.chunks(PER_PIECE)) {
                let names: String = slots.iter().map(|it| format!("object{it:03},")).collect();
                changes.set("tiles", changed_key(piece), names);
            }
            changes.set("tiles", "changed_count", all.len().div_ceil(PER_PIECE).max(1));
        }
        let has_key = self.ini.get("tiles", "changed_short").is_some();
        let short = match slots::listed(self.ini) {
            Some(old) => Some(with_used(&old)).filter(|new| *new != old),
            None if is_new || self.starts_list || has_key && all != old => Some(all),
            // An old level has no short list, and needs none unless it has letters.
            None => None,
        };
        if let Some(slots) = short {
            let numbers: String = slots.iter().map(|it| format!("{it:03},")).collect();
            changes.set("tiles", "changed_short", numbers);
        }
    }

    /// Every field is written, so nothing of a leftover record remains.
    fn list_records(&self, changes: &mut Changes) {
        const ROWS: i64 = 10;
        let old = |record: usize, key: &str| self.ini.number(LIST, &format!("{record}{key}"));
        let mut grids = ["go", "gf"].map(|view| {
            let places = (1..=self.records.len()).filter_map(|it| {
                Some((old(it, &format!("{view}x"))?, old(it, &format!("{view}y"))?))
            });
            let places: BTreeSet<_> = places.collect();
            (0..).map(|at| (at / ROWS, at % ROWS)).filter(move |it| !places.contains(it))
        });
        let new: Vec<_> =
            self.added.iter().filter(|it| !self.records.contains(&Some(number(it.0)))).collect();
        let (first, mut shared) = (self.records.len() + 1, BTreeMap::new());
        for (record, &&(value, tile, _)) in (first..).zip(&new) {
            let other = Tile { is_word: !tile.is_word, ..tile };
            let among_new = new.iter().position(|it| self.holds(it.0, other)).map(|at| first + at);
            let among_old = || {
                let slot = Some(number(self.find(other)?));
                (1..first).find(|it| {
                    self.records[it - 1] == slot && old(*it, "pair").is_none_or(|pair| pair < 1)
                })
            };
            let partner = among_new.or_else(among_old);
            let paired = partner.and_then(|it| {
                shared
                    .get(&it)
                    .copied()
                    .or_else(|| Some((old(it, "gox")?, old(it, "goy")?)).filter(|_| it < first))
            });
            let paired = *shared
                .entry(record)
                .or_insert(paired.or_else(|| grids[0].next()).unwrap_or_default());
            let own = grids[1].next().unwrap_or_default();
            let mut set = |record: usize, key: &str, field: &dyn ToString| {
                changes.set(LIST, format!("{record}{key}"), field.to_string())
            };
            set(record, "name", &self.game_name(tile));
            set(record, "object", &format!("object{:03}", number(value)));
            set(record, "tile", &format!("{},{}", value & 255, value >> 8));
            set(
                record,
                "id",
                &self.entry(tile).unwrap_or_else(|| catalogue::stand_in(tile.is_word)).id,
            );
            set(record, "pair", &partner.map_or(-1, |it| it as i64));
            [("gox", paired.0), ("goy", paired.1), ("gfx", own.0), ("gfy", own.1)]
                .iter()
                .for_each(|(key, it)| set(record, key, it));
            partner.into_iter().for_each(|partner| set(partner, "pair", &record));
        }
        if !new.is_empty() || self.records.is_empty() {
            changes.set("general", "currobjlist_total", self.records.len() + new.len());
        }
    }
}
