//! The Keke AI Competition's level sets (JSON), and its bare boards.

mod set;

use std::sync::LazyLock;

use babalint_model::Dialect;
use babalint_model::cell::Cell;
use babalint_model::level::{Object, Tile};
use babalint_model::limits::{self, Limit};
use babalint_model::text::{self, Span};
use babalint_model::words::{Lexicon, Name};

pub(super) use self::set::{is_level_set, read_level_set};
use super::{Loaded, Style};
use crate::{Fault, FaultKind, Mark, ReadOptions};

/// The tile that each ASCII character stands for.
static TILES: LazyLock<[Option<Tile>; 128]> = LazyLock::new(|| {
    let lexicon = Lexicon::new(Dialect::Keke);
    let names = |names: &'static str| names.split(' ').filter_map(|name| lexicon.find(name));
    let mut tiles = [None; 128];
    let nouns = names("baba skull flag floor grass lava rock wall keke goop love");
    for (letter, noun) in "bsfoalrwkgv".bytes().zip(nouns) {
        tiles[letter as usize] = Some(Tile::thing(noun));
        tiles[letter.to_ascii_uppercase() as usize] = Some(Tile::word(noun));
    }
    for (digit, word) in
        "1234567890".bytes().zip(names("is you win kill push stop move hot melt sink"))
    {
        tiles[digit as usize] = Some(Tile::word(word));
    }
    tiles[b'_' as usize] = Some(Tile::thing(Name::EDGE));
    tiles
});

fn tile(character: char) -> Option<Tile> {
    TILES.get(character as usize).copied().flatten()
}

fn is_blank(character: char) -> bool {
    matches!(character, '.' | ' ' | '\u{a0}')
}

/// The character for a cell, if the format can hold it.
pub fn character(tiles: &[Tile]) -> Option<char> {
    match tiles {
        [] => Some('.'),
        [only] => TILES.iter().position(|tile| *tile == Some(*only)).map(|at| at as u8 as char),
        _ => None,
    }
}

fn board_rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text::lines(text).map(|line| line.of(text).trim_end()).filter(|row| !row.is_empty())
}

/// Whether the text is beyond doubt a board: walled in, or a rectangle that spells a rule.
pub(super) fn is_board(text: &str) -> bool {
    let mut rows = board_rows(text);
    let Some(first) = rows.next() else { return false };
    let is_walled = first.bytes().all(|byte| byte == b'_')
        && rows.clone().all(|row| row.starts_with('_') && row.ends_with('_'))
        && rows
            .clone()
            .any(|row| row.contains(|character| character != '_' && tile(character).is_some()));
    let has_rule = |w: &[u8]| w[0].is_ascii_uppercase() && w[1] == b'1' && w[2].is_ascii_digit();
    is_walled
        || could_be_board(text)
            && text.contains('.')
            && rows.clone().next().is_some()
            && rows.all(|row| row.len() == first.len())
            && text.as_bytes().windows(3).any(has_rule)
}

/// Whether every character is the format's, and the rows are not cells between spaces.
pub(super) fn could_be_board(text: &str) -> bool {
    let is_row =
        |row: &str| row.chars().all(|character| is_blank(character) || tile(character).is_some());
    board_rows(text).all(is_row) && board_rows(text).any(|row| row.len() > 2 && !row.contains(' '))
}

pub(super) fn read_board(text: &str, options: &ReadOptions) -> Loaded {
    let mut loaded = Loaded::with_engine(options, Dialect::Keke, Style::Keke);
    loaded.source.anchor = text::lines(text).find(|line| !line.is_empty());
    let characters = text.char_indices().filter(|(at, c)| (*at, *c) != (0, '\u{feff}'));
    read_rows(loaded, text, characters.map(|(at, c)| (c, Span::new(at, at + c.len_utf8()))))
}

fn read_rows(
    mut loaded: Loaded,
    text: &str,
    characters: impl Iterator<Item = (char, Span)>,
) -> Loaded {
    let Loaded { source, faults, .. } = &mut loaded;
    let mut objects = Vec::with_capacity(source.cells.capacity());
    source.objects.reserve(source.cells.capacity());
    source.rows.reserve(16);
    let tiles = &*TILES;
    let mut row_start = 0;
    for (character, span) in characters.chain([('\n', Span::default())]) {
        let cell = Cell::new(source.cells.len() - row_start, source.rows.len());
        if matches!(character, '\n' | '\r') {
            // Spaces are empty cells, but past the closing wall they are only trailing blanks.
            let blanks = source.cells[row_start..].iter().rev().take_while(|c| c.of(text) == " ");
            let end = source.cells.len() - blanks.count();
            let is_walled = objects.first().is_some_and(|first: &Object| first.tile.is_edge());
            if is_walled && (end == row_start || source.cells[end - 1].of(text) == "_") {
                source.cells.truncate(end);
            }
            if let Some(last) = source.cells[row_start..].last() {
                source.end_row(source.cells[row_start].cover(*last));
            }
            row_start = source.cells.len();
            continue;
        }
        if usize::from(cell.column.max(cell.row)) >= limits::SIDE {
            return loaded.fail(Fault::past(Limit::Side, Mark::at(span, None)));
        }
        source.cells.push(span);
        if !is_blank(character) {
            let tile = tiles.get(character as usize).copied().flatten().unwrap_or_else(|| {
                let mark = Mark::at(span, Some(cell));
                faults.push(Fault::new(FaultKind::UnknownKekeCharacter(character), mark));
                Tile::UNREAD
            });
            objects.push(Object::new(tile, cell));
            source.objects.push(span);
        }
    }

    let (width, height) = (source.width(), source.rows.len());
    loaded.finish(width, height, objects)
}
