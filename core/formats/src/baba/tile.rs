//! The spelling of one cell: `baba`, `BABA`, `flag&tile`, `keke:left`, `text:"jiji?"`.

use babalint_model::cell::{Cell, Facing};
use babalint_model::grid::Convention;
use babalint_model::level::Tile;
use babalint_model::limits;
use babalint_model::text::Span;
use babalint_model::words::{Lexicon, Name};
use rustc_hash::FxHashMap;

use super::line;
use crate::{Alias, Fault, FaultKind, Faults, Mark, Misspelling};

/// Why a tile could not be read. Each holds the part of the text that is at fault.
pub(crate) enum Slip<'a> {
    Unknown { name: &'a str, is_word: bool },
    Ambiguous(&'a str),
    Facing(&'a str),
    Blank(&'a str),
    Quotes(&'a str),
}

impl Slip<'_> {
    /// `locate` finds a part in the file, where the file spells it letter for letter.
    fn fault(
        &self,
        whole: Span,
        cell: Option<Cell>,
        locate: impl Fn(&str) -> Option<Span>,
    ) -> Fault {
        let misspelling = |part: &str| Misspelling { text: part.to_owned(), span: locate(part) };
        let (part, kind) = match *self {
            Self::Unknown { name, is_word } => {
                (name, FaultKind::UnknownName { name: misspelling(name), is_word })
            }
            Self::Ambiguous(name) => (name, FaultKind::AmbiguousCase(misspelling(name))),
            Self::Facing(facing) => (facing, FaultKind::UnknownFacing(misspelling(facing))),
            Self::Blank(part) => (part, FaultKind::MissingName),
            Self::Quotes(part) => (part, FaultKind::StrayQuotes(part.to_owned())),
        };
        Fault::new(kind, Mark::at(locate(part).filter(|it| !it.is_empty()).unwrap_or(whole), cell))
    }

    /// Records the fault, and gives the tile that holds the place.
    pub fn report(
        &self,
        whole: Span,
        cell: Option<Cell>,
        locate: impl Fn(&str) -> Option<Span>,
        faults: &mut Faults,
    ) -> Tile {
        faults.push(self.fault(whole, cell, locate));
        Tile::UNREAD
    }
}

/// A tile's text, cut into `text:`, the name and the facing.
struct Parts<'a> {
    says_word: bool,
    name: &'a str,
    facing: Option<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Self {
        let prefix = text.get(..5).map(str::to_ascii_lowercase);
        let says_word = matches!(prefix.as_deref(), Some("text:" | "text_"))
            // TEXT:left is the word TEXT, facing left.
            && !(text.starts_with("TEXT:") && text[5..].starts_with(char::is_lowercase));
        let rest = if says_word { &text[5..] } else { text };
        match line::unquoted(rest).filter(|(at, character)| *character == ':' && *at > 0).last() {
            Some((at, _)) => Self { says_word, name: &rest[..at], facing: Some(&rest[at + 1..]) },
            None => Self { says_word, name: rest, facing: None },
        }
    }
}

/// The name within the span of a tile, without its `text:` and its facing.
pub fn name_span(text: &str, tile: Span) -> Span {
    Span::within(text, Parts::of(tile.of(text)).name)
}

pub(crate) struct CellReader<'c> {
    convention: &'c Convention,
    aliases: FxHashMap<String, Vec<Tile>>,
}

impl<'c> CellReader<'c> {
    pub fn new(legend: &[Alias], convention: &'c Convention) -> Self {
        let mut reader = Self { convention, aliases: FxHashMap::default() };
        legend.iter().for_each(|alias| reader.add(alias));
        reader
    }

    pub fn add(&mut self, alias: &Alias) {
        self.aliases.insert(alias.spelling.clone(), alias.tiles.clone());
    }

    #[inline]
    pub fn alias(&self, spelling: &str) -> Option<&[Tile]> {
        if self.aliases.is_empty() { None } else { self.aliases.get(spelling).map(Vec::as_slice) }
    }

    /// Gives each tile of the cell with the part that spells it. A stack that is past the limit
    /// is cut off soon after it.
    #[inline]
    pub fn read<'a>(
        &self,
        cell: &'a str,
        lexicon: &mut Lexicon,
        mut each: impl FnMut(Result<Tile, Slip<'a>>, &'a str),
    ) {
        if let Some(tiles) = self.alias(cell) {
            tiles.iter().for_each(|tile| each(Ok(*tile), cell));
        } else if let Some((name, is_word)) = lexicon.find_plain(cell) {
            each(Ok(Tile { name, is_word, facing: Facing::Right }), cell);
        } else if !matches!(cell, "" | "." | "-") {
            self.read_stack(cell, lexicon, &mut each);
        }
    }

    fn read_stack<'a>(
        &self,
        cell: &'a str,
        lexicon: &mut Lexicon,
        each: &mut impl FnMut(Result<Tile, Slip<'a>>, &'a str),
    ) {
        for part in line::split(cell, '&').take(limits::OBJECTS_PER_CELL + 1) {
            let parts = Parts::of(part);
            let facing = parts.facing.map(|word| self.convention.facing(word).ok_or(word));
            let face = |tile: Tile| match facing {
                None => Ok(tile),
                Some(Ok(facing)) => Ok(Tile { facing, ..tile }),
                Some(Err(word)) => Err(Slip::Facing(word)),
            };
            match self.alias(parts.name).filter(|_| !parts.says_word) {
                Some(tiles) => tiles.iter().for_each(|tile| each(face(*tile), part)),
                None => each(read_name(&parts, lexicon).and_then(face), part),
            }
        }
    }
}

/// Reads one cell that stands in no file, such as a flag's value.
pub fn read_cell(
    cell: &str,
    lexicon: &mut Lexicon,
    convention: &Convention,
) -> Result<Vec<Tile>, Box<Fault>> {
    let mut tiles = Vec::new();
    CellReader::new(&[], convention).read(cell, lexicon, |tile, _| tiles.push(tile));
    let fault = |slip: Slip| slip.fault(Span::default(), None, |_| None).into();
    tiles.into_iter().collect::<Result<_, _>>().map_err(fault)
}

fn read_name<'a>(parts: &Parts<'a>, lexicon: &mut Lexicon) -> Result<Tile, Slip<'a>> {
    let quoted = line::unquote(parts.name);
    let spelling = quoted.as_deref().unwrap_or(parts.name);
    if spelling.is_empty() {
        return Err(Slip::Blank(parts.name));
    }
    if quoted.is_none() && spelling.contains('"') {
        return Err(Slip::Quotes(parts.name));
    }
    let (upper, lower) =
        (spelling.contains(char::is_uppercase), spelling.contains(char::is_lowercase));
    let is_word = parts.says_word || upper && !lower;
    let known = lexicon.find(spelling).filter(|name| lexicon.definition(*name).is_some());
    match known {
        _ if !is_word && spelling.eq_ignore_ascii_case("edge") => Ok(Tile::thing(Name::EDGE)),
        // A quoted thing needs no declaration: only words have a class.
        _ if !is_word && quoted.is_some() => Ok(Tile::thing(lexicon.intern(spelling))),
        None => Err(Slip::Unknown { name: parts.name, is_word }),
        Some(name) if is_word || !lower || !lexicon.has_thing(name) => Ok(Tile::word(name)),
        Some(_) if upper => Err(Slip::Ambiguous(parts.name)),
        Some(name) => Ok(Tile::thing(name)),
    }
}

fn is_bare(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
        && !name.starts_with("text_")
}

/// A word as a `word:` or `expect:` line has it.
pub fn spell_name(name: Name, lexicon: &Lexicon) -> String {
    let thing = lexicon.thing(name);
    if is_bare(thing) { lexicon.word(name).to_owned() } else { line::quote(thing) }
}

/// The shortest spelling that reads back as this tile.
pub fn spell_tile(tile: Tile, lexicon: &Lexicon) -> String {
    let thing = lexicon.thing(tile.name);
    let reads_as_thing = lexicon.has_thing(tile.name)
        && (tile.is_edge() || lexicon.definition(tile.name).is_some())
        && thing.contains(char::is_lowercase);
    let name = match (tile.is_word, is_bare(thing)) {
        (true, true) => lexicon.word(tile.name).to_owned(),
        (true, false) => format!("text:{}", line::quote(thing)),
        (false, true) if reads_as_thing => thing.to_owned(),
        (false, _) => line::quote(thing),
    };
    if tile.facing == Facing::Right { name } else { format!("{name}:{}", tile.facing.name()) }
}

pub fn spell_cell(tiles: impl IntoIterator<Item = Tile>, lexicon: &Lexicon) -> String {
    let tiles = tiles.into_iter().map(|tile| spell_tile(tile, lexicon));
    tiles.reduce(|cell, tile| cell + "&" + &tile).unwrap_or_else(|| ".".to_owned())
}
