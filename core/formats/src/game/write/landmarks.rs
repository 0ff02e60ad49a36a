//! Writes a map's records. One that stays keeps its place in the list, and every field that has not
//! changed.

use std::collections::BTreeMap;

use babalint_model::cell::Cell;
use babalint_model::level::{Level, Tile};
use babalint_model::map::{self, Icon, IconState, Landmark, LandmarkKind, Path};
use babalint_model::words::Name;

use super::palette::Palette;
use super::resize::Resize;
use crate::game::ini::{Changes, Ini};
use crate::game::landmarks;
use crate::game::records::{self, ICONS, PATHS, SPECIALS};
use crate::game::slots::{self, Slots};

/// A record's keys, without their number, and its values.
type Fields = BTreeMap<String, String>;

/// What two landmarks must share to be taken for one. It is given the cell on the new board.
type Likeness = fn(&Landmark, Option<Cell>) -> (Option<Cell>, String);

/// The tile that a path becomes. The level must have its name.
pub(super) fn tile_of(path: &Path, level: &Level) -> Option<Tile> {
    let name = level.lexicon.find(&path.name)?;
    Some(if path.is_word { Tile::word(name) } else { Tile::thing(name) })
}

pub(super) struct Writer<'a> {
    pub ini: &'a Ini<'a>,
    pub level: &'a Level,
    pub resize: &'a Resize,
    /// Whether the level's landmarks take the place of the old ones. If not, those only move.
    pub replaces: bool,
}

/// An old record.
struct Old {
    fields: Fields,
    /// Nothing for a record that stays whatever the level has.
    landmark: Option<Landmark>,
    /// Which of the section's new landmarks it becomes.
    successor: Option<usize>,
}

fn section_of(landmark: &Landmark) -> Option<&'static str> {
    match landmark.kind {
        LandmarkKind::Icon(_) => Some(ICONS),
        LandmarkKind::Entrance(_) => Some(SPECIALS),
        LandmarkKind::Path(_) => Some(PATHS),
        LandmarkKind::Cursor => None,
    }
}

impl Writer<'_> {
    /// An error names what the game cannot hold.
    pub fn write(&self, palette: &mut Palette, changes: &mut Changes) -> Result<(), String> {
        let slots = Slots::new(self.ini);
        for section in [ICONS, PATHS, SPECIALS] {
            self.write_section(section, &slots, palette, changes)?;
        }
        let has_icon = self.level.landmarks.iter().any(|it| it.icon().is_some());
        let becomes_map = has_icon && !landmarks::is_map(self.ini);
        if becomes_map {
            changes.set("general", "leveltype", 1);
        }
        self.write_cursor(becomes_map, changes)?;
        self.write_header(changes);
        Ok(())
    }

    fn write_section(
        &self,
        section: &'static str,
        slots: &Slots,
        palette: &mut Palette,
        changes: &mut Changes,
    ) -> Result<(), String> {
        let stored = self.stored(section);
        let fields_at = |number: usize| stored.get(&number).cloned().unwrap_or_default();
        let mut old: Vec<Old> = records::of(self.ini, section)
            .map(|record| Old {
                fields: fields_at(record.number),
                landmark: landmarks::of(record, slots, self.resize.old_size())
                    .filter(|_| self.replaces),
                successor: None,
            })
            .collect();
        let old_count = old.len();
        let all = self.level.landmarks.iter();
        let new: Vec<&Landmark> = all.filter(|it| section_of(it) == Some(section)).collect();
        let added = self.pair(&mut old, &new);

        let mut records = Vec::new();
        for Old { mut fields, landmark, successor } in old {
            match (landmark, successor) {
                (None, _) => self.move_record(&mut fields)?,
                (Some(_), None) => continue,
                (Some(before), Some(at)) => {
                    self.update(&mut fields, Some(&before), new[at], at, palette)?;
                }
            }
            records.push(fields);
        }
        for at in added {
            let mut fields = Fields::new();
            self.update(&mut fields, None, new[at], at, palette)?;
            records.push(fields);
        }

        if records.len() != old_count {
            changes.set("general", section, records.len());
        }
        for (number, mut fields) in records.into_iter().enumerate() {
            let before = fields_at(number);
            // Nothing of the record that had this number may show through.
            for key in before.keys() {
                fields.entry(key.clone()).or_default();
            }
            for (key, value) in fields.into_iter().filter(|it| before.get(&it.0) != Some(&it.1)) {
                changes.set(section, format!("{number}{key}"), value);
            }
        }
        Ok(())
    }

    /// Every record of a section by its number, leftovers included.
    fn stored(&self, section: &str) -> BTreeMap<usize, Fields> {
        let mut records = BTreeMap::<usize, Fields>::new();
        for (key, value) in self.ini.entries(section) {
            let field = key.trim_start_matches(|it: char| it.is_ascii_digit());
            if let Ok(number) = key[..key.len() - field.len()].parse() {
                // Some editors write the places in lower case.
                let is_place = ["x", "y", "z"].contains(&field);
                let field = if is_place { field.to_uppercase() } else { field.to_owned() };
                records.entry(number).or_default().insert(field, value.to_owned());
            }
        }
        records
    }

    /// Finds each old record's successor, and gives the landmarks that have no old record.
    fn pair(&self, old: &mut [Old], new: &[&Landmark]) -> Vec<usize> {
        /// From the surest match to the loosest.
        const KEYS: [Likeness; 3] = [
            |it, cell| (cell, it.icon().map_or_else(|| it.meaning(), |icon| icon.level.clone())),
            |it, cell| it.icon().map_or((cell, String::new()), |icon| (None, icon.level.clone())),
            |_, cell| (cell, String::new()),
        ];
        let mut unpaired: Vec<usize> = (0..new.len()).collect();
        for key in KEYS {
            let mut waiting = BTreeMap::<_, Vec<usize>>::new();
            for &at in unpaired.iter().rev() {
                waiting.entry(key(new[at], Some(new[at].cell))).or_default().push(at);
            }
            for record in old.iter_mut().filter(|it| it.successor.is_none()) {
                if let Some(before) = &record.landmark {
                    let key = key(before, self.resize.cell(before.cell));
                    record.successor = waiting.get_mut(&key).and_then(Vec::pop);
                }
            }
            unpaired = waiting.into_values().flatten().collect();
            unpaired.sort_unstable();
        }
        unpaired
    }

    fn move_record(&self, fields: &mut Fields) -> Result<(), String> {
        let number = |key: &str| fields.get(key).and_then(|it| it.parse().ok());
        if let Some((x, y)) = number("X").zip(number("Y"))
            && let Some((x, y)) = self.resize.moved(x, y)?
        {
            fields.insert("X".into(), x.to_string());
            fields.insert("Y".into(), y.to_string());
        }
        Ok(())
    }

    /// Sets the fields in which `after` differs from `before`. It has this place in its section.
    fn update(
        &self,
        fields: &mut Fields,
        before: Option<&Landmark>,
        after: &Landmark,
        place: usize,
        palette: &mut Palette,
    ) -> Result<(), String> {
        let unchanged = before.map(|it| describe(it, place)).unwrap_or_default();
        for field in describe(after, place).into_iter().filter(|it| !unchanged.contains(it)) {
            if field.1.contains(char::is_control) {
                return Err(format!("the control character in an icon's {}", field.0));
            }
            fields.insert(field.0.into(), field.1);
        }
        if before.is_none() {
            let layer = if matches!(after.kind, LandmarkKind::Icon(_)) { 3 } else { 0 };
            fields.insert("Z".into(), layer.to_string());
        }
        if let LandmarkKind::Icon(Icon { level, title: None, .. }) = &after.kind
            && before.and_then(Landmark::icon).is_none_or(|it| it.level != *level)
        {
            fields.insert("name".into(), level.clone());
        }
        if let Some(path) = after.path()
            && before
                .and_then(Landmark::path)
                .is_none_or(|it| (&it.name, it.is_word) != (&path.name, path.is_word))
        {
            let tile =
                tile_of(path, self.level).ok_or_else(|| format!("a path of {}", path.name))?;
            let slot = slots::place(palette.value(tile)?).map_or(0, |it| it.0);
            fields.insert("object".into(), format!("object{slot:03}"));
        }
        Ok(())
    }

    fn write_cursor(&self, becomes_map: bool, changes: &mut Changes) -> Result<(), String> {
        let (ini, level) = (self.ini, self.level);
        let old = ini.number("general", "selectorX").zip(ini.number("general", "selectorY"));
        let had_cursor = self.replaces && landmarks::cursor(ini, self.resize.old_size()).is_some();
        let has_thing = level.objects().iter().any(|it| it.tile.noun() == Name::CURSOR);
        let stated = level.landmarks.iter().find(|it| it.kind == LandmarkKind::Cursor);
        let place = |cell: Cell| (i64::from(cell.column) + 1, i64::from(cell.row) + 1);
        let new = match (stated, old) {
            (Some(cursor), _) => Some(place(cursor.cell)),
            _ if had_cursor || becomes_map => {
                let cell = map::default_cursor(&level.landmarks).filter(|_| !has_thing);
                Some(cell.map_or((-1, -1), place))
            }
            (None, Some((x, y))) => self.resize.moved(x, y)?,
            (None, None) => None,
        };
        if let Some((x, y)) = new.filter(|_| new != old) {
            changes.set("general", "selectorX", x);
            changes.set("general", "selectorY", y);
        }
        Ok(())
    }

    fn write_header(&self, changes: &mut Changes) {
        let (ini, header) = (self.ini, &self.level.header);
        // A map that is written whole has no more than it says.
        let is_whole = !self.level.landmarks.is_empty() && header.is_map;
        let wins = header.wins_to_clear.or(is_whole.then_some(0));
        let old_wins = ini.number("general", "unlockcount").unwrap_or(0).max(0) as usize;
        if let Some(wins) = wins.filter(|it| *it != old_wins) {
            changes.set("general", "unlockcount", wins);
        }
        let parent = header.parent.as_deref().or(is_whole.then_some(""));
        if let Some(parent) = parent.filter(|it| *it != ini.general("customparent").unwrap_or("")) {
            changes.set("general", "customparent", parent);
        }
    }
}

/// The fields that a landmark decides.
fn describe(landmark: &Landmark, place: usize) -> Vec<(&'static str, String)> {
    let Cell { column, row } = landmark.cell;
    let mut fields = vec![("X", (column + 1).to_string()), ("Y", (row + 1).to_string())];
    let facing = ("dir", (landmark.facing as u8).to_string());
    let number = |icon: &Icon| icon.number.unwrap_or(place as i64 + 1);
    let colours = |icon: &Icon| icon.colours.map(|(column, row)| format!("{column},{row}"));
    match &landmark.kind {
        LandmarkKind::Icon(icon) => {
            let [colour, won_colour] = colours(icon);
            fields.extend([
                facing,
                ("file", icon.level.clone()),
                ("number", number(icon).to_string()),
                ("style", icon.style.to_string()),
                ("state", (icon.state.unwrap_or(IconState::Hidden) as u8).to_string()),
                ("colour", colour),
                ("clearcolour", won_colour),
            ]);
            fields.extend(icon.title.clone().map(|title| ("name", title)));
        }
        LandmarkKind::Entrance(icon) => {
            let mut data = format!("level,{},{},{}", icon.level, icon.style, number(icon));
            let has_colours = icon.colours != [Icon::WHITE; 2];
            if let Some(state) = icon.state.or(has_colours.then_some(IconState::Open)) {
                data += &format!(",{}", state as u8);
            }
            if has_colours {
                data += &format!(",{}", colours(icon).join(","));
            }
            fields.push(("data", data));
        }
        LandmarkKind::Path(path) => fields.extend([
            facing,
            ("style", u8::from(path.is_shown).to_string()),
            ("gate", path.gate.map_or(0, |it| it.kind as u8 + 1).to_string()),
            ("requirement", path.gate.map_or(0, |it| it.count).to_string()),
        ]),
        LandmarkKind::Cursor => {}
    }
    fields
}
