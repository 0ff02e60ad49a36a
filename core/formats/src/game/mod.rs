//! Levels of the game's own editor: `NAME.l` with `NAME.ld`. babalint never writes them.

mod ini;
mod layers;
mod slots;

use babalint_model::Dialect;
use babalint_model::cell::{Cell, Facing};
use babalint_model::level::{Object, Tile};
use babalint_model::words::{Class, Name};

use self::ini::Ini;
pub use self::layers::MAGIC;
use self::layers::Refusal;
use self::slots::Slots;
use super::{Loaded, Style};
use crate::{Fault, Mark, ReadOptions};

const EMPTY: u16 = 0xFFFF;
const EDGE: u16 = 0;

/// Whether this is a level's `.ld`, and not, say, a linker script.
pub(super) fn is_description(text: &str) -> bool {
    text.contains("[general]") || text.contains("[tiles]")
}

pub(super) fn read(file: &[u8], description: &str, options: &ReadOptions) -> Loaded {
    let mut loaded = Loaded::with_engine(options.lexicon(Dialect::Game), Style::Fixed);
    let unreadable = |cause: String| Fault::unreadable(cause, Mark::default());
    let ini = Ini::read(description);
    let general = |key| ini.get("general", key).filter(|value| !value.is_empty());
    loaded.level.has_mod = options.has_mod;
    let header = &mut loaded.level.header;
    (header.title, header.author) =
        (general("name").map(String::from), general("author").map(String::from));
    // A level with level icons on it can be left through them, as an overworld can.
    header.is_map = general("leveltype") == Some("1")
        || general("levels").is_some_and(|count| count != "0")
        || ini.values("specials").any(|special| special.starts_with("level,"));
    let layers = match layers::read(file) {
        Err(Refusal::Damaged(cause)) => return loaded.fail(unreadable(cause)),
        Err(Refusal::Past(limit)) => {
            return loaded.fail(Fault::past(limit, Mark::default()));
        }
        Ok(_) if !ini.has("general") && !ini.has("tiles") => {
            return loaded.fail(unreadable(
                "its .ld file has neither [general] nor [tiles], so the tiles have no names".into(),
            ));
        }
        Ok(layers) => layers,
    };

    // The border is cropped by position, because its ring of edges is often incomplete.
    let (width, height) = (layers[0].width.saturating_sub(2), layers[0].height.saturating_sub(2));
    let (mut slots, mut objects, lexicon) =
        (Slots::new(&ini), Vec::new(), &mut loaded.level.lexicon);
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        for (number, layer) in (0..).zip(&layers) {
            let at = (row + 1) * layer.width + column + 1;
            let facing = layer.facings.get(at).and_then(|it| Facing::ALL.get(usize::from(*it)));
            let tile = match u16::from_le_bytes([layer.tiles[2 * at], layer.tiles[2 * at + 1]]) {
                EMPTY => continue,
                EDGE => Tile::thing(Name::EDGE),
                value => Tile {
                    facing: facing.copied().unwrap_or_default(),
                    ..slots.tile(value, lexicon)
                },
            };
            objects.push(Object { tile, cell: Cell::new(column, row), layer: number });
        }
    }
    objects.extend(icons(&ini, width, height));
    if objects.iter().any(|it| it.tile.is_word && lexicon.class(it.tile.name) == Class::Letter) {
        slots.declare_unused(lexicon);
    }
    loaded.level.thingless_nouns = slots.thingless_nouns(&loaded.level.lexicon);
    loaded.finish(width, height, objects)
}

/// The level icons that lie on the board. Records past the count are leftovers.
fn icons(ini: &Ini, width: usize, height: usize) -> Vec<Object> {
    let count = ini.get("general", "levels").and_then(|it| it.parse().ok()).unwrap_or(0);
    let icon = |record: usize| {
        let number =
            |key: &str| ini.get("levels", &format!("{record}{key}"))?.parse::<usize>().ok();
        // These places count the border.
        let (column, row) = (number("X")?.checked_sub(1)?, number("Y")?.checked_sub(1)?);
        let facing = number("dir").and_then(|it| Facing::ALL.get(it).copied()).unwrap_or_default();
        let tile = Tile { facing, ..Tile::thing(Name::LEVEL) };
        (column < width && row < height).then(|| Object {
            tile,
            cell: Cell::new(column, row),
            layer: Object::ICON_LAYER,
        })
    };
    (0..ini.values("levels").count().min(count)).filter_map(icon).collect()
}

/// Whether a pack's `world_data.txt` says that it loads a mod.
pub fn loads_mod(world_data: &str) -> bool {
    Ini::read(world_data).get("general", "mods") == Some("1")
}
