//! What could be typed at a place: by the grammar in the grid, by the key in the header.

use babalint_formats::Style;
use babalint_formats::baba::{self, Key, PlanVerb, line};
use babalint_model::Dialect;
use babalint_model::cell::{Axis, Facing};
use babalint_model::level::{Level, Tile};
use babalint_model::map::{GateKind, IconState};
use babalint_model::rules::grammar::{self, Word};
use babalint_model::rules::wildcards::WILDCARD;
use babalint_model::text::{Span, list};
use babalint_model::words::{Class, Lexicon, Name};

use crate::lints::faults;
use crate::{CheckedLevel, Severity, TileClass};

/// What a [`Suggestion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SuggestionKind {
    /// A word or a thing.
    Tile(TileClass),
    /// A header's key.
    Key,
    /// A part of a header's value, or a facing.
    Value,
}

/// Something that could be typed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// What it inserts.
    pub text: String,
    /// What it is.
    pub kind: SuggestionKind,
    /// A few words to show beside it; may be empty.
    pub detail: String,
    /// Lower is likelier.
    pub rank: u8,
}

/// The ranks of what has nothing to do with the grammar, after those of words that fit.
const PLAIN: u8 = 20;
const MISFIT: u8 = 30;
/// Of two words that fit equally, one of these comes first.
const COMMON: [&str; 12] =
    ["BABA", "FLAG", "WALL", "ROCK", "IS", "AND", "YOU", "WIN", "STOP", "PUSH", "MOVE", "DEFEAT"];

impl CheckedLevel {
    /// The text to replace at a cursor, and what to replace it with.
    pub fn complete(&self, offset: usize) -> Option<(Span, Vec<Suggestion>)> {
        at(self, self.text(), self.text().floor_char_boundary(offset))
    }
}

fn at(checked: &CheckedLevel, text: &str, offset: usize) -> Option<(Span, Vec<Suggestion>)> {
    let (level, source) = (&checked.analysis.level, &checked.source);
    let line_start = text[..offset]
        .rfind(['\n', '\r', '\u{feff}'])
        .map_or(0, |at| text.ceil_char_boundary(at + 1));
    let before = &text[line_start..offset];
    if !source.takes_header() || line::without_comment(before, false) != before {
        return None;
    }
    let is_gap = |character: char| character.is_whitespace() || "&:,;=".contains(character);
    let start = line_start + before.trim_end_matches(|character| !is_gap(character)).len();
    let span = Span::new(start, text[offset..].find(is_gap).map_or(text.len(), |end| offset + end));
    let lead = &text[line_start..start];

    if let Some(line) = source.header.iter().find(|it| it.line.touches(offset)) {
        let value = text.get(line.name.end() + 1..start);
        return Some((
            span,
            value.map_or_else(|| keys(""), |value| values(line.key, value, checked)),
        ));
    }
    if lead.ends_with(':') && !lead.to_lowercase().ends_with("text:") {
        let mut words = checked.analysis.convention.grid_words();
        words.retain(|(word, facing)| *word != facing.name());
        let words = words.into_iter().chain(Facing::ALL.map(|it| (it.name(), it)));
        return Some((
            span,
            plain(words.map(|(word, facing)| (word, facing.name())), SuggestionKind::Value),
        ));
    }
    let row = source.rows.partition_point(|row| row.line.end() < offset);
    let cells = source.row_at(offset).map_or(&[][..], |row| source.row_cells(row));
    let column = cells.partition_point(|cell| cell.end() < start);
    let mut suggestions = if row == 0 && lead.is_empty() { keys(": ") } else { Vec::new() };
    suggestions.extend(source.legend.iter().map(|alias| Suggestion {
        text: alias.spelling.clone(),
        kind: SuggestionKind::Tile(TileClass::Thing),
        detail: baba::spell_cell(alias.tiles.iter().copied(), &level.lexicon),
        rank: PLAIN,
    }));
    if source.style == Style::Chars {
        // Each character is a whole cell already, so a suggestion could only add another.
        suggestions.retain(|it| {
            if it.kind == SuggestionKind::Key {
                !text[start..offset].contains(['.', '-'])
            } else {
                start == offset
            }
        });
        return Some((if row == 0 { span } else { Span::at(offset) }, suggestions));
    }
    // A line that is not a row yet has the rows below it one further down.
    let below = i64::from(source.row_at(offset).is_some());
    let (column, row) = (column as i64, row as i64);
    let right = i64::from(cells.get(column as usize).is_some_and(|cell| cell.start() <= offset));
    let across = (
        run(level, (column - 1, row), Facing::Left),
        run(level, (column + right, row), Facing::Right),
    );
    let down = (
        run(level, (column, row - 1), Facing::Up),
        run(level, (column, row + below), Facing::Down),
    );
    suggestions.extend(words(
        &level.lexicon,
        &[(Axis::Across, across), (Axis::Down, down)],
        text[start..offset].trim_start_matches(['.', '-']),
    ));
    suggestions.extend(things(level));
    // What is typed and valid comes first, so that accepting changes nothing.
    let typed = span.of(text);
    // In a level with no other letters, one is far more likely to be the start of a word.
    let is_letter = |name| level.lexicon.class(name) == Class::Letter;
    let is_lone_letter =
        level.lexicon.find(typed).is_some_and(is_letter) && level.letters().len() <= typed.len();
    if offset > start
        && !is_lone_letter
        && faults::read_cell(typed, &mut level.lexicon.clone(), &checked.analysis.convention)
            .is_ok()
        || source.legend.iter().any(|it| it.spelling == typed)
    {
        let known =
            suggestions.iter().position(|it| it.text == typed).map(|at| suggestions.remove(at));
        let own = || Suggestion {
            text: typed.into(),
            kind: SuggestionKind::Value,
            detail: "as it is".into(),
            rank: 0,
        };
        suggestions.insert(0, Suggestion { rank: 0, ..known.unwrap_or_else(own) });
    }
    Some((span, suggestions))
}

fn plain<'a>(
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
    kind: SuggestionKind,
) -> Vec<Suggestion> {
    let suggest = |(text, detail): (&str, &str)| Suggestion {
        text: text.into(),
        kind,
        detail: detail.into(),
        rank: PLAIN,
    };
    options.into_iter().map(suggest).collect()
}

fn options(names: &[&str]) -> Vec<Suggestion> {
    plain(names.iter().map(|name| (*name, "")), SuggestionKind::Value)
}

fn keys(colon: &str) -> Vec<Suggestion> {
    let mut keys = plain(Key::ALL.map(|(_, name, meaning)| (name, meaning)), SuggestionKind::Key);
    keys.iter_mut().for_each(|key| (key.text, key.rank) = (key.text.clone() + colon, 0));
    keys
}

/// `lead` is the part of the value before the word being typed.
fn values(key: Option<Key>, lead: &str, checked: &CheckedLevel) -> Vec<Suggestion> {
    let level = &checked.analysis.level;
    let meaning = lead.split_once('=').map(|(_, meaning)| meaning.trim());
    match (key, meaning) {
        (Some(Key::Dialect), _) => {
            plain(Dialect::ALL.iter().map(|it| (it.name(), "")), SuggestionKind::Value)
        }
        (Some(Key::Kind), _) => options(&["map", "level"]),
        (Some(Key::Goal), _) => options(&babalint_model::level::Goal::ALL.map(|it| it.name())),
        (Some(Key::Cells), _) => options(&["chars", "words"]),
        (Some(Key::Allow), _) if lead.trim().is_empty() => {
            let mut lints = plain(
                crate::Lint::all().iter().map(|it| (it.name, it.summary)),
                SuggestionKind::Value,
            );
            let is_found = |it: &&mut Suggestion| {
                checked
                    .findings
                    .list
                    .iter()
                    .any(|found| found.lint == it.text && found.severity < Severity::Error)
            };
            lints.iter_mut().filter(is_found).for_each(|it| it.rank = 0);
            lints
        }
        (Some(Key::Word), Some("")) => options(&Class::ALL.map(Class::name)),
        (Some(Key::Word), Some(_)) => options(&["noun", "property", "note"]),
        (Some(Key::Legend), Some(_)) | (Some(Key::MustUse), _) => {
            things(level).chain(words(&level.lexicon, &[], "")).collect()
        }
        (Some(key), _) if key.is_of_map() => map_values(key, lead, checked),
        (Some(Key::Plan), _) => match PlanVerb::split(lead) {
            Some((PlanVerb::Form | PlanVerb::Break, rule)) => {
                values(Some(Key::MustForm), rule, checked)
            }
            Some((PlanVerb::Use, "")) => values(Some(Key::MustUse), "", checked),
            None if lead.trim().is_empty() => plain(
                PlanVerb::ALL.map(|(_, name, meaning)| (name, meaning)),
                SuggestionKind::Value,
            ),
            _ => Vec::new(),
        },
        (Some(key), _) if key.holds_sentence() => {
            let before = words_so_far(lead, &level.lexicon);
            let mut words = words(&level.lexicon, &[(Axis::Across, (before, Vec::new()))], "");
            if key == Key::NeverForm {
                words.extend(plain([(WILDCARD, "any one word")], SuggestionKind::Value));
            }
            words
        }
        _ => Vec::new(),
    }
}

/// The levels that have no icon yet come first.
fn map_values(key: Key, lead: &str, checked: &CheckedLevel) -> Vec<Suggestion> {
    let words: Vec<&str> = line::words(lead).collect();
    let has_place = lead.contains(',');
    match (key, words.len()) {
        (_, 0) if key.names_level() => {
            let landmarks = &checked.analysis.level.landmarks;
            let has_icon = |stem: &str| {
                landmarks.iter().any(|it| it.icon().is_some_and(|it| it.level == stem))
            };
            let suggest = |stem: &String| Suggestion {
                text: baba::map::spell_level_name(stem),
                kind: SuggestionKind::Value,
                detail: "level".into(),
                rank: PLAIN + u8::from(has_icon(stem)),
            };
            checked.neighbour_stems().map(suggest).collect()
        }
        (Key::Gate, 1) => options(&GateKind::ALL.map(GateKind::name)),
        (Key::Icon | Key::Entrance, 1) | (Key::Gate, 2) => options(&["at"]),
        (Key::Icon | Key::Entrance, 3) if has_place => {
            options(&IconState::ALL.map(IconState::name))
        }
        (Key::Path, 1) if has_place => options(&["to", "shown"]),
        (Key::Path, 3) | (Key::Gate, 4) if has_place => options(&["shown"]),
        _ => Vec::new(),
    }
}

/// The start of a sentence in a header line. A `*` counts as a verb after a noun, and else as a noun.
fn words_so_far(lead: &str, lexicon: &Lexicon) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for spelling in line::words(lead) {
        let follows_noun = words.last().is_some_and(|word| word.class == Class::Noun);
        let name = match spelling {
            WILDCARD if follows_noun => Some(Name::IS),
            WILDCARD => Some(Name::BABA),
            _ => lexicon.find(spelling),
        };
        words.extend(name.map(|name| Word::new(lexicon, name)));
    }
    words
}

/// The words from a place outwards, in reading order.
fn run(level: &Level, (column, row): (i64, i64), facing: Facing) -> Vec<Word> {
    const REACH: usize = 12;
    let cells = std::iter::successors(level.cell(column, row), |cell| level.step(*cell, facing));
    let tiles = cells.map_while(|cell| level.tiles_at(cell).find(|tile| tile.is_word));
    let mut words: Vec<_> =
        tiles.take(REACH).map(|tile| Word::new(&level.lexicon, tile.name)).collect();
    if matches!(facing, Facing::Left | Facing::Up) {
        words.reverse();
    }
    words
}

fn things(level: &Level) -> impl Iterator<Item = Suggestion> {
    let lexicon = &level.lexicon;
    let nouns = lexicon.words().filter(|name| lexicon.has_thing(*name)).chain([Name::EDGE]);
    let present: rustc_hash::FxHashSet<Name> =
        level.objects().iter().map(|it| it.tile.name).collect();
    nouns.map(move |name| Suggestion {
        text: baba::spell_tile(Tile::thing(name), lexicon),
        kind: SuggestionKind::Tile(TileClass::Thing),
        detail: "thing".into(),
        rank: PLAIN + u8::from(!present.contains(&name)),
    })
}

type Sides = (Vec<Word>, Vec<Word>);

/// Every word, ranked by how it fits. Where some fit what is typed, the others are left out.
fn words(lexicon: &Lexicon, lines: &[(Axis, Sides)], typed: &str) -> Vec<Suggestion> {
    let suggest = |name| {
        let word = Word::new(lexicon, name);
        let fits: Vec<_> = lines
            .iter()
            .filter_map(|(axis, sides)| Some((axis, fit(lexicon, sides, word)?)))
            .collect();
        let detail = fits.iter().map(|(axis, whole)| match whole {
            Some(sentence) => format!("{sentence} {}", axis.name()),
            None => format!("goes on {}", axis.name()),
        });
        let score: u8 = fits.iter().map(|(_, whole)| if whole.is_some() { 3 } else { 2 }).sum();
        Suggestion {
            text: baba::spell_tile(Tile::word(name), lexicon),
            kind: SuggestionKind::Tile(TileClass::of_word(word.class)),
            detail: if fits.is_empty() {
                format!("word, {}", word.class.phrase())
            } else {
                list(detail, "and")
            },
            rank: if fits.is_empty() { MISFIT } else { 2 * (7 - score) }
                + u8::from(!COMMON.contains(&lexicon.word(name))),
        }
    };
    let mut words: Vec<_> = lexicon.words().map(suggest).collect();
    if words.iter().any(|it| it.rank < MISFIT && it.text.starts_with(&typed.to_uppercase())) {
        words.retain(|it| it.rank < MISFIT);
    }
    words
}

/// Whether the word joins a neighbour in a sentence; with that sentence, if no more is needed.
fn fit(lexicon: &Lexicon, (before, after): &Sides, word: Word) -> Option<Option<String>> {
    let [noun, is, property] =
        [Name::BABA, Name::IS, Name::YOU].map(|name| Word::new(lexicon, name));
    let openings: [&[Word]; 2] = [&[], &[noun]];
    let endings: [&[Word]; 5] = [&[], &[noun], &[property], &[is, noun], &[noun, is, noun]];
    let mut paddings =
        openings.into_iter().flat_map(|opening| endings.map(|ending| (opening, ending)));
    (before.len() + after.len() > 0).then_some(())?;
    paddings.find_map(|(opening, ending)| {
        let row = [opening, before, &[word], after, ending].concat();
        let (at, real) = (opening.len() + before.len(), opening.len()..row.len() - ending.len());
        let mut found = None;
        grammar::parse_row(&row, lexicon, &mut |parse| {
            let is_void = parse.leading_not().is_some() && !lexicon.negates_subjects();
            let neighbours = parse.words.clone().filter(|other| real.contains(other)).count();
            if parse.words.contains(&at) && neighbours > 1 && !is_void {
                let words = row[parse.words.clone()].iter().map(|it| lexicon.word(it.name));
                found = Some(
                    (neighbours == parse.words.len()).then(|| words.collect::<Vec<_>>().join(" ")),
                );
            }
        });
        found
    })
}
