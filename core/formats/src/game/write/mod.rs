//! Writes a level as the game's editor does: a new pair, or onto an old one, of which all but the
//! board, the title and what the level says of a map stays.

mod landmarks;
mod palette;
mod resize;

use std::borrow::Cow;
use std::collections::BTreeSet;

use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::cell::{Cell, Facing};
use babalint_model::grid::{Address, Grid};
use babalint_model::level::{Level, Object, Tile};
use babalint_model::map::{Landmark, LandmarkKind};
use babalint_model::revision::{Revision, Splice};
use babalint_model::words::Name;
use rustc_hash::FxHashSet;

use self::palette::Palette;
use self::resize::Resize;
use super::ini::{Changes, Ini};
use super::layers::{self, EDGE, EMPTY, Layer};
use super::records::{self, ICONS};
use super::{Pair, read_pair, sidecar, slots};
use crate::ReadOptions;
use crate::baba::{self, Key};

/// The keys that every real `.ld` has, and those that the editor has written since.
const NEW: &str = "[general]\nname=\nauthor=\nsubtitle=\npalette=default.png\npaletteroot=1\n\
leveltype=0\nlevels=0\npaths=0\nspecials=0\nunlockcount=0\ncustomparent=\nselectorX=-1\n\
selectorY=-1\nmusic=baba\nlocalmusic=0\nparticles=\nrhythm=10\nlevelz=20\n\n[images]\ntotal=0\n\n\
[tiles]\nchanged=\n";

/// What is there already.
pub struct Destination<'a> {
    pub pair: Option<&'a Pair>,
    /// Its lines stay where the level has none of that key.
    pub sidecar: &'a str,
    pub reading: &'a ReadOptions,
    /// The words that the level's solution spells in letters.
    pub spelled_in_play: &'a [Name],
}

pub struct Written {
    pub pair: Pair,
    pub sidecar: String,
    /// What the author should know, though nothing is lost.
    pub notes: Vec<String>,
}

/// What the game cannot hold, and where.
type Refusal = (String, Cell);

/// An error names what the game cannot hold.
pub fn write(analysis: &Analysis, to: &Destination) -> Result<Written, String> {
    let (level, margin) = without_ring(analysis);
    let place = |(what, cell): Refusal| {
        let cell = Cell::new(usize::from(cell.column) + margin, usize::from(cell.row) + margin);
        format!("{what} at {}", analysis.grid().name(cell))
    };
    let meant = Analysis::new(level, analysis.convention.clone());
    let spelled = [&meant.words_in_letters(), to.spelled_in_play].concat();
    let (pair, notes) = write_pair(&meant.level, &spelled, to.pair, None, place)?;
    let options = ReadOptions { forced_dialect: None, ..to.reading.clone() };
    let read = Analysis::new(read_pair(&pair, &options).level, options.convention.clone());
    same_sentences(&meant, &read).map_err(place)?;
    let sidecar = sidecar::merge(to.sidecar, sidecar_lines(&meant, &read)?);
    Ok(Written { pair, sidecar, notes })
}

/// Writes an edit of a level onto the pair that it was read from, and gives the notes. An error
/// names what the game cannot hold.
pub fn revise(
    old: &Pair,
    revision: &Revision,
    options: &ReadOptions,
) -> Result<(Pair, Vec<String>), String> {
    // A word that the edit spells out is meant, even if the palette has lacked it so far.
    let unlimited = |mut level: Level| {
        level.lexicon.limit_spelling(None);
        Analysis::new(level, options.convention.clone())
    };
    let meant = unlimited(revision.level.clone());
    let mut spelled = meant.words_in_letters();
    if !spelled.is_empty() && revision.level.lexicon.has_spelling_limit() {
        let before = unlimited(read_pair(old, options).level).words_in_letters();
        spelled.retain(|name| !before.contains(name));
    }
    let place = |(what, cell): Refusal| format!("{what} at {}", meant.grid().name(cell));
    let splices = [revision.columns, revision.rows];
    let (pair, notes) = write_pair(&meant.level, &spelled, Some(old), Some(splices), place)?;
    let read = unlimited(read_pair(&pair, options).level);
    same_sentences(&meant, &read).map_err(place)?;
    Ok((pair, notes))
}

/// `spelled` are the words that letters are known to spell. Without `splices`, the old columns and rows are matched to the new ones by what they hold.
fn write_pair(
    level: &Level,
    spelled: &[Name],
    onto: Option<&Pair>,
    splices: Option<[Splice; 2]>,
    place: impl Fn(Refusal) -> String,
) -> Result<(Pair, Vec<String>), String> {
    let blank = Pair { board: Vec::new(), description: NEW.into() };
    let old = onto.unwrap_or(&blank);
    if old.is_utf16() {
        return Err("a .ld file in UTF-16, which the game does not read".into());
    }
    let level = &*with_path_names(level);
    let text = old.text();
    let (ini, mut changes) = (Ini::read(&text), Changes::default());
    let old_layers = layers::read(&old.board).unwrap_or_default();
    let mut palette = Palette::new(&ini, old, level);
    let tiles: FxHashSet<Tile> = level.objects().iter().map(|it| it.tile).collect();
    palette.reserve(tiles);
    let paths = level.landmarks.iter().filter_map(Landmark::path);
    palette.reserve(paths.filter_map(|it| landmarks::tile_of(it, level)).collect::<FxHashSet<_>>());
    palette.reserve(spelled.iter().copied().map(Tile::word));
    if ini.number("general", "currobjlist_total").is_none() && onto.is_some() {
        // The editor gives such a level its starting palette, and resets those slots.
        let starters = "baba flag is and not you win".split(' ');
        palette.reserve(starters.filter_map(|word| level.lexicon.find(word)).map(Tile::word));
    }
    // These may be in use in an old level, though no list names them.
    if onto.is_some() && slots::listed(&ini).is_none() {
        palette.reserve(level.spellable_words().into_iter().map(Tile::word));
    }
    let resize = match splices {
        Some(splices) => Resize::spliced(level, splices),
        None => Resize::aligned(&old_layers, level, |value| palette.name_of(value)),
    };
    let mut new_layers = resize.layers(&old_layers);
    // A text that says nothing of a map leaves the old one's records.
    let replaces = splices.is_some() || !level.landmarks.is_empty();
    let icons = if replaces {
        let icons = level.landmarks.iter().filter(|it| matches!(it.kind, LandmarkKind::Icon(_)));
        icons.map(|it| it.cell).collect()
    } else {
        let (width, height) = resize.old_size();
        records::of(&ini, ICONS).filter_map(|it| resize.cell(it.cell(width, height)?)).collect()
    };
    fill(&mut new_layers, level, icons, &mut palette).map_err(place)?;
    landmarks::Writer { ini: &ini, level, resize: &resize, replaces }
        .write(&mut palette, &mut changes)?;
    if new_layers != old_layers || slots::listed(&ini).is_some() {
        palette.add_spelled(spelled).map_err(|what| format!("{what}, which its letters spell"))?;
    }
    let mut notes = palette.finish(&mut changes, onto.is_none());
    changes.set_text(&ini, "name", level.header.title.as_deref(), "its")?;
    changes.set_text(&ini, "author", level.header.author.as_deref(), "its")?;
    let is_new_size = splices.is_none_or(|splices| !splices.iter().all(|it| it.is_empty()));
    if is_new_size && (level.width() > 33 || level.height() > 18) {
        notes.push("the game's editor makes no board larger than 33×18".into());
    }
    let board =
        if new_layers == old_layers { old.board.clone() } else { layers::write(&new_layers) };
    Ok((Pair { board, description: changes.apply(&old.description) }, notes))
}

/// A path may be of something that the board lacks.
fn with_path_names(level: &Level) -> Cow<'_, Level> {
    let mut named = Cow::Borrowed(level);
    for path in level.landmarks.iter().filter_map(Landmark::path) {
        if named.lexicon.find(&path.name).is_none() {
            named.to_mut().lexicon.intern(&path.name);
        }
    }
    named
}

/// The game has a border of its own, so a whole ring of edges is left to that. Also gives its width.
fn without_ring(analysis: &Analysis) -> (Level, usize) {
    let mut level = analysis.level.clone();
    let (width, height) = (level.width(), level.height());
    let is_on_ring = |cell: &Cell| {
        [0, width - 1].contains(&cell.column.into()) || [0, height - 1].contains(&cell.row.into())
    };
    let is_edge = |cell| level.tiles_at(cell).map(Tile::is_edge).eq([true]);
    let has_ring = width.min(height) >= 3 && level.cells().filter(is_on_ring).all(is_edge);
    if !has_ring || level.landmarks.iter().any(|it| is_on_ring(&it.cell)) {
        return (level, 0);
    }
    let inward = |cell: Cell| {
        Cell::new(usize::from(cell.column.max(1)) - 1, usize::from(cell.row.max(1)) - 1)
    };
    let inner = level.objects().iter().filter(|it| !is_on_ring(&it.cell));
    // A smaller board is within every limit that the larger one was.
    _ = level.set_board(
        width - 2,
        height - 2,
        inner.map(|it| Object { cell: inward(it.cell), ..*it }).collect(),
    );
    let after = Grid::sized(&analysis.convention, width - 2, height - 2, level.header.origin);
    level.header.addresses().for_each(|at: &mut Address| {
        *at = analysis.grid().cell(*at).map_or(*at, |cell| after.address(inward(cell)))
    });
    level.landmarks.iter_mut().for_each(|it| it.cell = inward(it.cell));
    (level, 1)
}

/// Puts each cell's objects in the layers. A cell that has not changed keeps its slots and layers.
fn fill(
    layers: &mut Vec<Layer>,
    level: &Level,
    icons: BTreeSet<Cell>,
    palette: &mut Palette,
) -> Result<(), Refusal> {
    let (width, height) = (layers[0].width, layers[0].height);
    let mut changed = Vec::new();
    for cell in level.cells() {
        let (x, y) = (usize::from(cell.column) + 1, usize::from(cell.row) + 1);
        let is_icon =
            |it: &Tile| (it.name, it.is_word) == (Name::LEVEL, false) && icons.contains(&cell);
        let ids: Vec<_> =
            level.ids_at(cell).filter(|id| !is_icon(&level.objects()[*id].tile)).collect();
        let at = y * width + x;
        let old: Vec<_> = layers.iter().filter(|it| it.value(at) != EMPTY).collect();
        let is_same = |(id, layer): (&usize, &&Layer)| {
            let tile = level.objects()[*id].tile;
            if layer.value(at) == EDGE {
                tile.is_edge()
            } else {
                tile.facing == layer.facing(at) && palette.holds(layer.value(at), tile)
            }
        };
        if ids.len() != old.len() || !ids.iter().zip(&old).all(is_same) {
            changed.push((cell, at, ids));
        }
    }
    if !changed.is_empty() {
        palette.note_new_board();
    }
    for (cell, at, ids) in changed {
        if ids.len() > layers::MOST {
            return Err((format!("{} objects in one cell", ids.len()), cell));
        }
        let old: Vec<u16> = layers.iter().map(|it| it.value(at)).collect();
        layers.iter_mut().for_each(|layer| layer.set(at, EMPTY, Facing::Right));
        let mut lowest = 0;
        for (place, &id) in ids.iter().enumerate() {
            let Object { tile, layer, .. } = level.objects()[id];
            if !Facing::ALL.contains(&tile.facing) {
                return Err((format!("the facing {}", tile.facing.name()), cell));
            }
            let value = palette.value(tile).map_err(|what| (what, cell))?;
            let usual = old.iter().position(|it| *it == value).unwrap_or(layer.into());
            let number = usual.clamp(lowest, layers::MOST - (ids.len() - place));
            layers.resize_with(layers.len().max(number + 1), || Layer::new(width, height, false));
            layers[number].set(at, value, tile.facing);
            lowest = number + 1;
        }
    }
    Ok(())
}

/// Another dialect may read the same words otherwise than the game.
fn same_sentences(meant: &Analysis, read: &Analysis) -> Result<(), Refusal> {
    let rules = |analysis: &Analysis| -> BTreeSet<(Cell, String)> {
        let book = &analysis.book;
        let start = |rule| Some(analysis.level.objects()[book.sentence_of(rule)?.tiles[0]].cell);
        (0..book.rules.len())
            .filter_map(|rule| Some((start(rule)?, analysis.show_rule(rule))))
            .collect()
    };
    let (before, after, dialect) = (rules(meant), rules(read), meant.level.dialect());
    let whose = if dialect == Dialect::Game { "level" } else { "dialect" };
    let Some(rule) = before.symmetric_difference(&after).next() else { return Ok(()) };
    let how = if after.contains(rule) {
        format!("is a rule in the game and not in this {whose}")
    } else {
        "is no rule in the game".to_owned()
    };
    Err((format!("a sentence that it reads otherwise: {} {how},", rule.1), rule.0))
}

/// The header lines that the written pair does not say.
fn sidecar_lines(meant: &Analysis, read: &Analysis) -> Result<Vec<(Key, String)>, String> {
    let mut header =
        baba::write::header(&meant.level, meant.grid(), Grid::new(&read.convention, &meant.level))?;
    header.retain(|(key, ..)| match key {
        Key::Title | Key::Author => false,
        Key::Kind => !read.level.header.is_map,
        _ => !sidecar::is_in_pair(*key),
    });
    let keys: Vec<Key> = header.iter().map(|it| it.0).collect();
    Ok(keys.into_iter().zip(baba::write::header_lines(header, &ReadOptions::default())?).collect())
}
