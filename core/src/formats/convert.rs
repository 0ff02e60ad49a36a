//! Writes a level in another format, or says what that format cannot hold.

use serde_json::json;

use super::baba::{self, Key, line};
use super::{auto, json, keke};
use crate::Dialect;
use crate::analysis::Analysis;
use crate::cell::Facing;
use crate::grid::Grid;
use crate::level::Tile;
use crate::moves::Move;
use crate::settings::Settings;
use crate::text::list;
use crate::words::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Baba,
    /// One entry of a level set; [`keke_set`] makes a file of some.
    Keke,
    Auto,
    Csv,
    Json,
}

impl Target {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Baba => "baba",
            Self::Keke | Self::Json => "json",
            Self::Auto => "txt",
            Self::Csv => "csv",
        }
    }

    /// The dialect of a format that belongs to one engine.
    pub fn dialect(self) -> Option<Dialect> {
        match self {
            Self::Keke => Some(Dialect::Keke),
            Self::Auto => Some(Dialect::Game),
            _ => None,
        }
    }
}

pub struct Options<'a> {
    pub target: Target,
    /// The settings that the result will be read with.
    pub settings: &'a Settings,
    /// Leave out the header lines that the target has no place for.
    pub drops_header: bool,
    /// For a Keke level that has no id.
    pub name: &'a str,
}

/// An error names what would be lost.
pub fn write(analysis: &Analysis, options: &Options) -> Result<String, String> {
    let (level, &Options { target, settings, .. }) = (&analysis.level, options);
    let engine = Default::default();
    let convention = match target {
        Target::Json => &*analysis.convention,
        Target::Keke | Target::Auto => &engine,
        Target::Baba | Target::Csv => &*settings.convention,
    };
    let before = analysis.convention.for_rules_of(level);
    let has = |name| level.objects().iter().any(|it| it.tile.is_word && it.tile.name == name);
    if has(Name::NEAR) && before.within_one() != convention.within_one()
        || has(Name::NEXTTO) && before.next_to() != convention.next_to()
    {
        return Err(
            "what its NEAR or NEXTTO means, since `[grid]` answers differently there".to_owned()
        );
    }
    let header = baba::write::header(level, analysis.grid(), Grid::new(convention, level))?;
    if target.dialect().is_some() {
        refuse_losses(analysis, &header, options)?;
    }
    Ok(match target {
        Target::Json => json::write(level, convention, header)?,
        Target::Baba => baba::write::text(
            baba::write::header_lines(header, settings)?,
            baba::write::rows(level)?,
            settings,
        ),
        Target::Csv => csv(baba::write::header_lines(header, settings)?, baba::write::rows(level)?),
        Target::Auto => auto::write(level),
        Target::Keke => {
            let cells: Vec<_> = level
                .cells()
                .filter_map(|it| keke::character(&level.tiles_at(it).collect::<Vec<_>>()))
                .collect();
            let rows: Vec<String> = cells.chunks(level.width()).map(String::from_iter).collect();
            let header = &level.header;
            let entry = json!({
                "id": header.id.as_deref().unwrap_or(options.name),
                "name": header.title,
                "author": header.author.as_deref().unwrap_or_default(),
                "ascii": rows.join("\n"),
                "solution": Move::spell(header.solution.as_deref().unwrap_or_default()),
            });
            entry.to_string()
        }
    })
}

pub fn keke_set<'a>(entries: impl IntoIterator<Item = &'a str>) -> String {
    format!("{{\"levels\": [\n  {}\n]}}\n", entries.into_iter().collect::<Vec<_>>().join(",\n  "))
}

/// No field can open as a formula: a header line starts with its key, and a name that starts with
/// anything but a letter or a digit starts with a quote.
fn csv(header: Vec<String>, rows: Vec<Vec<String>>) -> String {
    let field = |text: &String| {
        if text.contains([',', ';', '\t', '"']) { line::quote(text) } else { text.clone() }
    };
    let padding = ",".repeat(rows[0].len() - 1);
    let header = header.iter().map(|line| field(line) + &padding);
    let text: String = header
        .chain(rows.iter().map(|row| row.iter().map(field).collect::<Vec<_>>().join(",")))
        .map(|it| it + "\r\n")
        .collect();
    // Without the mark, Excel reads UTF-8 in the system's old encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn refuse_losses(
    analysis: &Analysis,
    header: &[(Key, String, String)],
    options: &Options,
) -> Result<(), String> {
    const NAMED: usize = 6;
    let (level, is_keke) = (&analysis.level, options.target == Target::Keke);
    let mut lost: Vec<(String, String)> = Vec::new();
    for object in level.objects() {
        let (tile, label) = (object.tile, level.label(object.tile));
        let has_tile = if is_keke {
            keke::character(&[Tile { facing: Facing::Right, ..tile }]).is_some()
        } else {
            auto::id(tile).is_some()
        };
        let depth = level.ids_at(object.cell).len();
        let what = match tile.is_word {
            true if !has_tile => format!("the word {label}"),
            false if !has_tile => format!("the thing {label}"),
            true if level.lexicon.is_declared(tile.name) => {
                format!("the level's own meaning of {label}")
            }
            _ if depth > if is_keke { 1 } else { auto::LAYERS } => format!("a stack of {depth}"),
            _ if tile.facing != Facing::Right
                && (is_keke || !Facing::ALL.contains(&tile.facing)) =>
            {
                format!("the facing {}", tile.facing.name())
            }
            _ => continue,
        };
        if lost.len() <= NAMED && lost.iter().all(|(known, _)| *known != what) {
            lost.push((what, analysis.grid().name(object.cell)));
        }
    }
    if !lost.is_empty() {
        let more = (lost.len() > NAMED).then(|| "more".to_owned());
        return Err(list(
            lost.iter().take(NAMED).map(|(what, place)| format!("{what} at {place}")).chain(more),
            "or",
        ));
    }
    let is_held = |key| {
        matches!(key, Key::Dialect | Key::Word)
            || is_keke && matches!(key, Key::Title | Key::Author | Key::Id | Key::Solution)
    };
    let mut keys: Vec<_> = header
        .iter()
        .filter(|(key, ..)| !is_held(*key))
        .map(|(_, name, _)| format!("`{name}`"))
        .collect();
    keys.dedup();
    if keys.is_empty() || options.drops_header {
        return Ok(());
    }
    Err(format!("the header's {}; --drop-header leaves that out", list(keys, "or")))
}

/// The level for `git diff`: its rules, then unaligned rows, so that one change is one line.
pub fn for_diff(analysis: &Analysis) -> Result<String, String> {
    let level = &analysis.level;
    let header = baba::write::header(level, analysis.grid(), analysis.grid())?;
    let rules =
        (0..analysis.book.rules.len()).filter(|rule| analysis.book.sentence_of(*rule).is_some());
    let mut rules: Vec<_> = rules.map(|rule| format!("// {}", analysis.show_rule(rule))).collect();
    rules.sort();
    let rows = baba::write::rows(level)?.into_iter().enumerate();
    let rows = rows.map(|(row, cells)| {
        format!("{} // row {}", cells.join(" "), analysis.grid().row_number(row as i64))
    });
    let lines = baba::write::header_lines(header, &Settings::default())?
        .into_iter()
        .chain(rules)
        .chain(rows);
    Ok(lines.map(|line| format!("{}\n", crate::text::printable(&line))).collect())
}
