//! Levels of the game's own editor: `NAME.l` with `NAME.ld`, and babalint's `NAME.babalint`.

pub mod catalogue;
mod ini;
mod landmarks;
mod layers;
mod pair;
pub mod records;
mod sidecar;
mod slots;
pub mod world;
mod write;

use babalint_model::Dialect;
use babalint_model::cell::Cell;
use babalint_model::level::{Object, Tile};
use babalint_model::words::{Class, Name};

pub use self::ini::Ini;
pub use self::layers::MAGIC;
use self::layers::{EDGE, EMPTY, Refusal};
pub use self::pair::Pair;
use self::records::{ICONS, SPECIALS};
pub use self::sidecar::EXTENSION as SIDECAR;
use self::slots::Slots;
pub use self::slots::{changed, slot_number};
pub use self::write::{Destination, Written, revise, write};
use super::{Loaded, Style};
use crate::{Fault, Mark, ReadOptions};

/// Whether this is a level's `.ld`, and not, say, a linker script.
pub fn is_description(text: &str) -> bool {
    text.contains("[general]") || text.contains("[tiles]")
}

pub(super) fn read(pair: &Pair, sidecar: &str, options: &ReadOptions) -> Loaded {
    sidecar::apply(sidecar, read_pair(pair, options), options)
}

fn read_pair(pair: &Pair, options: &ReadOptions) -> Loaded {
    let mut loaded = Loaded::with_engine(options, Dialect::Game, Style::Fixed);
    let unreadable = |cause: String| Fault::unreadable(cause, Mark::default());
    let utf16 = || {
        unreadable(
            "its .ld file is in UTF-16, which the game does not read; save it as UTF-8".into(),
        )
    };
    let description = pair.text();
    let ini = Ini::read(&description);
    loaded.level.has_mod = options.has_mod;
    let header = &mut loaded.level.header;
    (header.title, header.author) =
        (ini.general("name").map(String::from), ini.general("author").map(String::from));
    header.is_map = landmarks::is_map(&ini);
    header.parent = ini.general("customparent").map(String::from);
    let wins = ini.general("unlockcount").and_then(|it| it.parse().ok());
    header.wins_to_clear = wins.filter(|wins| *wins > 0 && header.is_map);
    let layers = match layers::read(&pair.board) {
        Err(Refusal::Damaged(cause)) => return loaded.fail(unreadable(cause)),
        Err(Refusal::Past(limit)) => return loaded.fail(Fault::past(limit, Mark::default())),
        Ok(_) if pair.is_utf16() && !ini.has("general") => return loaded.fail(utf16()),
        Ok(_) if !ini.has("general") && !ini.has("tiles") => {
            return loaded.fail(unreadable(
                "its .ld file has neither [general] nor [tiles], so the tiles have no names".into(),
            ));
        }
        Ok(layers) => layers,
    };

    if pair.is_utf16() {
        loaded.faults.push(utf16());
    }

    // The border is cropped by position, because its ring of edges is often incomplete.
    let (width, height) = (layers[0].width.saturating_sub(2), layers[0].height.saturating_sub(2));
    let (mut slots, mut objects, lexicon) =
        (Slots::new(&ini), Vec::new(), &mut loaded.level.lexicon);
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        for (number, layer) in (0..).zip(&layers) {
            let at = (row + 1) * layer.width + column + 1;
            let tile = match layer.value(at) {
                EMPTY => continue,
                EDGE => Tile::thing(Name::EDGE),
                value => Tile { facing: layer.facing(at), ..slots.tile(value, lexicon) },
            };
            objects.push(Object { tile, cell: Cell::new(column, row), layer: number });
        }
    }
    objects.extend(records::of(&ini, ICONS).filter_map(|icon| {
        let tile = Tile { facing: icon.facing(), ..Tile::thing(Name::LEVEL) };
        Some(Object { tile, cell: icon.cell(width, height)?, layer: Object::ICON_LAYER })
    }));
    if objects.iter().any(|it| it.tile.is_word && lexicon.class(it.tile.name) == Class::Letter) {
        slots.declare_unused(lexicon);
        lexicon.limit_spelling(slots.listed_words(lexicon));
    }
    loaded.level.thingless_nouns = slots.thingless_nouns(&loaded.level.lexicon);
    loaded.level.wordless_nouns = slots.wordless_nouns(&loaded.level.lexicon);
    loaded.level.has_art = records::of(&ini, SPECIALS).any(|it| it.get("data") == Some("art"));
    loaded.level.landmarks = landmarks::read(&ini, &slots, (width, height));
    loaded.finish(width, height, objects)
}

/// Whether a pack's `world_data.txt` says that it loads a mod.
pub fn loads_mod(world_data: &str) -> bool {
    Ini::read(world_data).general("mods") == Some("1")
}
