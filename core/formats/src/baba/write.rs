//! Writes a level as `.baba` text.

use babalint_model::grid::{Address, Grid};
use babalint_model::level::{Demand, Level};
use babalint_model::moves::Move;
use babalint_model::rules::wildcards::WILDCARD;
use babalint_model::words::{Lexicon, Name};
use babalint_model::{Dialect, text};

use super::{Key, line, map, spell_cell, spell_name, spell_tile};
use crate::{ReadOptions, edit};

/// The header as keys, their spellings and their values. Addresses go from one grid to the other.
pub(crate) fn header(
    level: &Level,
    from: Grid,
    to: Grid,
) -> Result<Vec<(Key, String, String)>, String> {
    let (header, lexicon) = (&level.header, &level.lexicon);
    let single = [
        (Key::Title, header.title.clone()),
        (Key::Author, header.author.clone()),
        (Key::Id, header.id.clone()),
        (Key::Dialect, Some(level.dialect().to_string())),
        (Key::Kind, header.is_map.then(|| "map".to_owned())),
        (Key::Goal, header.goal.map(|goal| goal.name().to_owned())),
        (Key::Origin, header.origin.map(|(column, row)| format!("{column},{row}"))),
        (Key::Parent, header.parent.as_deref().map(map::spell_level_name)),
        (Key::ClearedAt, header.wins_to_clear.map(|wins| wins.to_string())),
        (Key::Solution, header.solution.as_deref().map(Move::spell)),
        (Key::Played, header.played.map(|mark| format!("{mark:016x}"))),
    ];
    let mut lines: Vec<_> =
        single.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    let words = lexicon.declarations().into_iter();
    lines.extend(
        words.map(|(name, is)| (Key::Word, format!("{} = {is}", spell_name(name, lexicon)))),
    );
    lines.extend(map::spell(&Vec::from_iter(&level.landmarks), to)?);
    let address = |key: Key, at: Address| match to.convention.reads_pairs().and(from.spot(at)) {
        Ok(spot) => Ok(to.address(spot)),
        Err(cause) => Err(format!("`{} … at`: {cause}", key.name())),
    };
    for allow in &header.allows {
        let mut value = allow.lint.clone();
        if let Some(first) = allow.at {
            value += &format!(" at {}", address(Key::Allow, first)?);
        }
        if let Some(last) = allow.to {
            value += &format!(" to {}", address(Key::Allow, last)?);
        }
        lines.push((Key::Allow, value));
    }
    for expectation in &header.expectations {
        let key = if expectation.active { Key::Expect } else { Key::ExpectNot };
        lines.push((key, sentence(&expectation.words, lexicon)));
    }
    let moved = |key: Key, demand: &Demand| -> Result<Demand, String> {
        let mut demand = demand.clone();
        if let Some(at) = demand.address() {
            *at = address(key, *at)?;
        }
        Ok(demand)
    };
    for line in &header.requirements {
        lines.push(requirement(&moved(Key::MustUse, &line.demand)?, lexicon));
    }
    for rules in header.forbidden.chunk_by(|one, next| one.span == next.span) {
        lines.push((Key::NeverForm, sentence_with_wildcards(&rules[0].sentence, lexicon)));
    }
    for line in &header.plan {
        lines.push((Key::Plan, spell_plan_step(&moved(Key::Plan, &line.demand)?, lexicon)));
    }
    let known = lines.into_iter().map(|(key, value)| (key, key.name().to_owned(), value));
    Ok(known
        .chain(header.extras.iter().map(|(name, value)| (Key::Extra, name.clone(), value.clone())))
        .collect())
}

fn sentence(words: &[Name], lexicon: &Lexicon) -> String {
    words.iter().map(|name| spell_name(*name, lexicon)).collect::<Vec<_>>().join(" ")
}

pub(crate) fn sentence_with_wildcards(words: &[Option<Name>], lexicon: &Lexicon) -> String {
    let spell = |word: &Option<Name>| match *word {
        None => WILDCARD.to_owned(),
        Some(name) => spell_name(name, lexicon),
    };
    words.iter().map(spell).collect::<Vec<_>>().join(" ")
}

/// The rule, the tile or the cell that a line is about.
fn subject(demand: &Demand, lexicon: &Lexicon) -> String {
    match demand {
        Demand::Form(words) | Demand::Break(words) => sentence(words, lexicon),
        Demand::Use(tile, None) => spell_tile(*tile, lexicon),
        Demand::Use(tile, Some(at)) => format!("{} at {at}", spell_tile(*tile, lexicon)),
        Demand::Reach(at) => at.to_string(),
    }
}

/// The key and value of the `must-…` line that makes a demand. Only a plan can ask for a cell.
pub(crate) fn requirement(demand: &Demand, lexicon: &Lexicon) -> (Key, String) {
    match demand {
        Demand::Form(_) => (Key::MustForm, subject(demand, lexicon)),
        Demand::Break(_) => (Key::MustBreak, subject(demand, lexicon)),
        Demand::Use(..) => (Key::MustUse, subject(demand, lexicon)),
        Demand::Reach(_) => (Key::Plan, spell_plan_step(demand, lexicon)),
    }
}

/// The value of a `plan` line: `use rock at 3,2`.
pub fn spell_plan_step(demand: &Demand, lexicon: &Lexicon) -> String {
    let verb = match demand {
        Demand::Form(_) => "form",
        Demand::Break(_) => "break",
        Demand::Use(..) => "use",
        Demand::Reach(_) => "reach",
    };
    format!("{verb} {}", subject(demand, lexicon))
}

/// The header's lines, each of which reads back as its value.
pub(crate) fn header_lines(
    header: Vec<(Key, String, String)>,
    options: &ReadOptions,
) -> Result<Vec<String>, String> {
    let is_implied = |key, value: &str| {
        key == Key::Dialect
            && value == Dialect::Course.name()
            && options.dialect.is_none_or(|it| it == Dialect::Course)
    };
    let lines = header.into_iter().filter(|(key, _, value)| !is_implied(*key, value)).map(
        |(key, name, value)| {
            if value.contains(['\n', '\r', '\0']) {
                return Err(format!("the line break or NUL in its `{name}`"));
            }
            let is_prose = matches!(key, Key::Title | Key::Author | Key::Id | Key::Extra);
            let is_fragile = value.contains("//")
                || value.trim() != value
                || value.starts_with('"')
                || value.ends_with([',', ';']);
            Ok(format!(
                "{name}: {}",
                if is_prose && is_fragile { line::quote(&value) } else { value }
            ))
        },
    );
    lines.collect()
}

pub(crate) fn rows(level: &Level) -> Result<Vec<Vec<String>>, String> {
    let cells: Vec<_> =
        level.cells().map(|cell| spell_cell(level.tiles_at(cell), &level.lexicon)).collect();
    if let Some(cell) = cells.iter().find(|cell| cell.contains(['\n', '\r', '\0'])) {
        return Err(format!("the line break or NUL in the name {cell}"));
    }
    Ok(cells.chunks(level.width()).map(<[String]>::to_vec).collect())
}

pub(crate) fn text(
    mut lines: Vec<String>,
    rows: Vec<Vec<String>>,
    options: &ReadOptions,
) -> String {
    lines.extend((!lines.is_empty()).then(String::new));
    lines.extend(rows.iter().map(|row| row.join(" ")));
    let plain = lines.join("\n") + "\n";
    text::apply(&plain, &edit::format(&plain, options))
}
