//! baba-is-auto maps: a width, a height, and one to three layers of numbers.

use std::sync::LazyLock;

use babalint_model::Dialect;
use babalint_model::cell::{Cell, Facing};
use babalint_model::level::{Level, Object, Tile};
use babalint_model::limits::{self, Limit};
use babalint_model::text::{self, Span, excerpt};
use babalint_model::words::Lexicon;

use super::{Loaded, Style};
use crate::{Fault, FaultKind, Mark, ReadOptions};

/// The format's words: each list is numbered upwards from the id before it.
const WORDS: [(usize, &str); 4] = [
    (1, NOUNS),
    (67, "is has make and not on near facing lonely"),
    (77, PROPERTIES),
    (176, "lockedup lockeddown lockedleft lockedright"),
];
const NOUNS: &str = "\
    algae all anni baba bat belt bird bog bolt box brick bubble bug cake cliff cloud cog crab \
    cursor door dust empty fence fire flag flower foliage fruit fungus ghost grass group hand \
    hedge ice image jelly keke key lava leaf level line love me moon orb pillar pipe robot rock \
    rocket rose rubble skull star statue sun text tile tree ufo violet wall water";
const PROPERTIES: &str = "\
    you stop push pull swap tele move fall shift win defeat sink hot melt shut open weak float \
    more up down left right word best sleep red blue hide bonus end done safe";
/// A thing's id is its noun's plus this.
const THINGS: usize = 110;
const EMPTY: usize = 132;
const IS: usize = 67;
pub(super) const LAYERS: usize = 3;
const DIRECTIONS: &str = "DIRECTIONS";

static TILES: LazyLock<[Option<Tile>; 180]> = LazyLock::new(|| {
    let (lexicon, mut tiles) = (Lexicon::new(Dialect::Game), [None; 180]);
    for (first, words) in WORDS {
        for (id, name) in (first..).zip(words.split(' ').map(|word| lexicon.find(word))) {
            tiles[id] = name.map(Tile::word);
            if words == NOUNS && id + THINGS != EMPTY {
                tiles[id + THINGS] = name.map(Tile::thing);
            }
        }
    }
    tiles
});

pub(super) fn id(tile: Tile) -> Option<usize> {
    TILES.iter().position(|it| *it == Some(Tile { facing: Facing::Right, ..tile }))
}

/// The text from its first line that is numbers alone, below a title of a few lines.
fn without_title(text: &str) -> &str {
    let is_numbers = |line: &Span| {
        line.of(text).contains(|it: char| it.is_ascii_digit())
            && !line.of(text).contains(|it: char| !it.is_ascii_digit() && !is_gap(it))
    };
    let first =
        text::lines(text).filter(|it| !it.of(text).trim().is_empty()).take(4).find(is_numbers);
    &text[first.map_or(0, Span::start)..]
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '\u{feff}')
}

fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    without_title(text).split(is_gap).filter(|it| !it.is_empty())
}

/// Whether the text starts as a map does: with a size, and then more numbers.
pub(super) fn could_be_map(text: &str) -> bool {
    tokens(text).take(3).filter(|it| it.parse::<u64>().is_ok()).count() == 3
}

/// Whether the text is beyond doubt a map, though perhaps a damaged one, and not other numbers.
pub(super) fn is_map(text: &str) -> bool {
    let values =
        || tokens(text).take_while(|it| *it != DIRECTIONS).map(|it| it.parse::<usize>().ok());
    let mut size = values().flatten();
    let cells =
        size.next().zip(size.next()).map_or(0, |(width, height)| width.saturating_mul(height));
    let is_whole =
        || (1..=LAYERS).any(|layers| cells.saturating_mul(layers) == values().count() - 2);
    let is_id = |it: Option<usize>| it.is_some_and(|id| TILES.get(id).is_some_and(Option::is_some));
    let empty = || values().filter(|it| *it == Some(EMPTY)).count();
    let is_tile = |it: &Option<usize>| is_id(*it) || *it == Some(EMPTY);
    let has = |id| values().skip(2).any(|it| it == Some(id));
    let states_size = || {
        without_title(text)
            .lines()
            .next()
            .is_some_and(|it| it.split(is_gap).filter(|it| !it.is_empty()).count() == 2)
    };
    let is_mostly_tiles =
        || values().skip(2).filter(is_tile).count() * 5 >= (values().count() - 2) * 4;
    // A noun, IS and a property, in a row.
    let has_rule = || {
        values()
            .zip(values().skip(1))
            .zip(values().skip(2))
            .any(|it| matches!(it, ((Some(1..=65), Some(IS)), Some(77..=109))))
    };
    could_be_map(text)
        && (is_mostly_tiles() && (empty() * 4 > values().count() || states_size() && has_rule())
            || values().all(|it| it.is_some()) && empty() * 4 > values().count()
            || is_whole() && (has(IS) || has(EMPTY)) && values().skip(2).all(|it| is_tile(&it)))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Loaded {
    let mut loaded = Loaded::with_engine(options, Dialect::Game, Style::Fixed);
    let mark = |token: &str| Mark::text(Some(Span::within(text, token)));
    let unreadable = |cause: String, token: &str| {
        Fault::unreadable(format!("this is no baba-is-auto map: {cause}"), mark(token))
    };
    let mut rest = tokens(text);
    let [first, second] = [rest.next(), rest.next()].map(|it| it.unwrap_or(&text[..0]));
    let [width, height] = [first, second].map(|it| it.parse().unwrap_or(usize::MAX));
    loaded.source.anchor = Some(Span::within(text, first));
    if width.max(height) > limits::SIDE {
        return loaded.fail(Fault::past(Limit::Side, mark(first)));
    }
    let (cells, most) = (width * height, LAYERS * width * height + 1);
    let ids: Vec<&str> = rest.by_ref().take_while(|it| *it != DIRECTIONS).take(most).collect();
    if !(1..=LAYERS).any(|layers| layers * cells == ids.len()) {
        let count = if ids.len() == most { "more".to_owned() } else { ids.len().to_string() };
        let cause = format!(
            "{width} by {height} needs {cells} numbers for each of 1 to 3 layers, and there are {count}"
        );
        return loaded.fail(unreadable(cause, first));
    }
    let directions: Vec<&str> = rest.take(most).collect();
    if without_title(text).contains(DIRECTIONS) && directions.len() != ids.len() {
        let cause =
            format!("{DIRECTIONS} needs one number for each of the {} before it", ids.len());
        return loaded.fail(unreadable(cause, directions.first().unwrap_or(&first)));
    }

    let mut objects = Vec::new();
    for index in 0..cells {
        let cell = Cell::new(index % width, index / width);
        for at in (index..ids.len()).step_by(cells).filter(|at| ids[*at].parse() != Ok(EMPTY)) {
            let direction = directions.get(at).copied().unwrap_or("0");
            let Some(facing) =
                direction.parse().ok().and_then(|it: usize| Facing::ALL.get(it).copied())
            else {
                return loaded.fail(unreadable(
                    format!("`{}` is no direction from 0 to 3", excerpt(direction)),
                    direction,
                ));
            };
            let span = Span::within(text, ids[at]);
            let tile =
                ids[at].parse().ok().and_then(|id: usize| *TILES.get(id)?).unwrap_or_else(|| {
                    loaded.faults.push(Fault::new(
                        FaultKind::UnknownAutoId(span),
                        Mark::at(span, Some(cell)),
                    ));
                    Tile::UNREAD
                });
            objects.push(Object { tile: Tile { facing, ..tile }, cell, layer: (at / cells) as u8 });
            loaded.source.objects.push(span);
        }
        loaded.source.cells.push(Span::within(text, ids[index]));
        if (index + 1) % width == 0 {
            loaded.source.end_row(Span::within(text, ids[index]));
        }
    }
    loaded.finish(width, height, objects)
}

/// Every tile must have an [`id`]. Layers and directions are written only where they are needed.
pub(super) fn write(level: &Level) -> String {
    // Each object keeps its layer, as far as three layers allow.
    let layer = |id: usize| {
        let (object, stack) = (level.objects()[id], level.ids_at(level.objects()[id].cell));
        usize::from(object.layer).max(id - stack.start).min(LAYERS - (stack.end - id))
    };
    let layers = (0..level.objects().len()).map(layer).max().unwrap_or(0) + 1;
    let table = |number: &dyn Fn(Option<Tile>) -> usize| {
        let tile = |cell, at| {
            level.ids_at(cell).find(|id| layer(*id) == at).map(|id| level.objects()[id].tile)
        };
        let numbers =
            (0..layers).flat_map(|at| level.cells().map(move |cell| number(tile(cell, at))));
        let numbers: Vec<_> = numbers.map(|it| format!("{it:<3}")).collect();
        numbers
            .chunks(level.width())
            .map(|row| row.join(" ").trim_end().to_owned() + "\n")
            .collect::<String>()
    };
    let mut text = format!(
        "{} {}\n{}",
        level.width(),
        level.height(),
        table(&|tile| tile.and_then(id).unwrap_or(EMPTY))
    );
    if level.objects().iter().any(|it| it.tile.facing != Facing::Right) {
        text +=
            &format!("{DIRECTIONS}\n{}", table(&|tile| tile.map_or(0, |it| it.facing as usize)));
    }
    text
}
