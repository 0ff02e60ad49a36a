//! The spelling of one cell: `baba`, `BABA`, `flag&tile`, `keke:left`, `text:"jiji?"`.

use rustc_hash::FxHashMap;

use super::line;
use crate::cell::{Cell, Facing};
use crate::finding::{Findings, Mark};
use crate::formats::Alias;
use crate::grid::Convention;
use crate::level::Tile;
use crate::limits;
use crate::lints::{ambiguous_case, unknown_word};
use crate::text::Span;
use crate::words::{Lexicon, Name};

/// Why a tile could not be read. Each holds the part of the text that is at fault.
pub(in crate::formats) enum Slip<'a> {
    Unknown { name: &'a str, is_word: bool },
    Ambiguous(&'a str),
    Facing(&'a str),
    Blank(&'a str),
    Quotes(&'a str),
}

impl Slip<'_> {
    /// Gives the tile that holds the place. `locate` finds a part in the file, where the file spells it letter for letter.
    pub fn report(
        &self,
        whole: Span,
        cell: Option<Cell>,
        locate: impl Fn(&str) -> Option<Span>,
        lexicon: &Lexicon,
        findings: &mut Findings,
    ) -> Tile {
        let mark =
            |part: &str| Mark::at(locate(part).filter(|s| !s.is_empty()).unwrap_or(whole), cell);
        let lint =
            if let Self::Ambiguous(_) = self { &ambiguous_case::LINT } else { &unknown_word::LINT };
        findings.push_with(lint, || match *self {
            Self::Unknown { name, is_word } => {
                unknown_word::name(name, is_word, mark(name), locate(name), lexicon)
            }
            Self::Ambiguous(name) => ambiguous_case::finding(name, mark(name), locate(name)),
            Self::Facing(facing) => unknown_word::facing(facing, mark(facing), locate(facing)),
            Self::Blank(part) => unknown_word::blank(mark(part)),
            Self::Quotes(part) => unknown_word::quotes(part, mark(part)),
        });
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

pub(in crate::formats) struct CellReader<'c> {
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
        mut each: impl FnMut(Result<Tile, Slip<'a>>, &'a str, &Lexicon),
    ) {
        if let Some(tiles) = self.alias(cell) {
            tiles.iter().for_each(|tile| each(Ok(*tile), cell, lexicon));
        } else if let Some((name, is_word)) = lexicon.find_plain(cell) {
            each(Ok(Tile { name, is_word, facing: Facing::Right }), cell, lexicon);
        } else if !matches!(cell, "" | "." | "-") {
            self.read_stack(cell, lexicon, &mut each);
        }
    }

    fn read_stack<'a>(
        &self,
        cell: &'a str,
        lexicon: &mut Lexicon,
        each: &mut impl FnMut(Result<Tile, Slip<'a>>, &'a str, &Lexicon),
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
                Some(tiles) => tiles.iter().for_each(|tile| each(face(*tile), part, lexicon)),
                None => each(read_name(&parts, lexicon).and_then(face), part, lexicon),
            }
        }
    }
}

/// Reads one cell that stands in no file, such as a flag's value.
pub fn read_cell(
    cell: &str,
    lexicon: &mut Lexicon,
    convention: &Convention,
) -> Result<Vec<Tile>, String> {
    let (mut tiles, mut faults) = (Vec::new(), Findings::default());
    CellReader::new(&[], convention).read(cell, lexicon, |tile, _, lexicon| {
        tiles.push(tile.unwrap_or_else(|slip| {
            slip.report(Span::default(), None, |_| None, lexicon, &mut faults)
        }));
    });
    faults.list.into_iter().next().map_or(Ok(tiles), |fault| Err(fault.message))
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
    let tiles: Vec<_> = tiles.into_iter().map(|tile| spell_tile(tile, lexicon)).collect();
    if tiles.is_empty() { ".".to_owned() } else { tiles.join("&") }
}
