//! Levels of the game's own editor: `NAME.l` with `NAME.ld`, and babalint's `NAME.babalint`.

pub mod catalogue;
mod ini;
mod layers;
mod pair;
pub mod records;
mod sidecar;
mod slots;
mod write;

use babalint_model::Dialect;
use babalint_model::cell::Cell;
use babalint_model::level::{Landmark, Object, Tile};
use babalint_model::words::{Class, Name};

pub use self::ini::Ini;
pub use self::layers::MAGIC;
use self::layers::{EDGE, EMPTY, Refusal};
pub use self::pair::Pair;
use self::records::{GATES, ICONS, PATHS, SPECIALS};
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
    // A level with level icons on it can be left through them, as an overworld can.
    header.is_map = ini.general("leveltype") == Some("1")
        || ini.general(ICONS).is_some_and(|count| count != "0")
        || records::of(&ini, SPECIALS).any(|it| it.destination().is_some());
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
    loaded.level.landmarks = landmarks(&ini, &slots, width, height);
    loaded.finish(width, height, objects)
}

fn landmarks(ini: &Ini, slots: &Slots, width: usize, height: usize) -> Vec<Landmark> {
    let entrances = records::of(ini, ICONS).chain(records::of(ini, SPECIALS)).filter_map(|it| {
        let (stem, name) = (it.destination()?, it.get("name").filter(|name| !name.is_empty()));
        let meaning =
            format!("leads to {stem}{}", name.map(|name| format!(", {name}")).unwrap_or_default());
        Some(Landmark {
            cell: it.cell(width, height)?,
            label: stem.into(),
            meaning,
            is_path: false,
        })
    });
    let paths = records::of(ini, PATHS).filter_map(|it| {
        let object = it
            .get("object")
            .and_then(slot_number)
            .and_then(slots::value_of)
            .map(|value| slots.slot(value));
        let object =
            object.map_or(
                "?".into(),
                |(name, word)| if word.is_some() { name.to_uppercase() } else { name },
            );
        let (label, meaning) = match it.gate() {
            Some((kind, count)) => {
                (format!("gate {count}"), format!("a gate that opens at {count} {}", GATES[kind]))
            }
            None => (
                "path".into(),
                format!(
                    "a {}path of {object}",
                    if it.get("style") == Some("0") { "hidden " } else { "" }
                ),
            ),
        };
        Some(Landmark { cell: it.cell(width, height)?, label, meaning, is_path: true })
    });
    let mut all: Vec<_> = entrances.chain(paths).collect();
    all.sort_by_key(|it| it.cell);
    all
}

/// Whether a pack's `world_data.txt` says that it loads a mod.
pub fn loads_mod(world_data: &str) -> bool {
    Ini::read(world_data).general("mods") == Some("1")
}
