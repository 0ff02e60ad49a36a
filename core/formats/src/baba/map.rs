//! The header lines of a map: `icon`, `entrance`, `path`, `gate` and `cursor`.

use std::collections::BTreeMap;

use babalint_model::cell::{Cell, Facing};
use babalint_model::grid::{Address, Convention, Grid};
use babalint_model::limits;
use babalint_model::map::{self, Gate, GateKind, Icon, IconState, Landmark, LandmarkKind, Path};
use babalint_model::text::{Span, excerpt};

use super::{Key, line};
use crate::{Fault, FaultKind, Loaded};

/// A line that has been read, and waits for the board's size.
pub(crate) struct MapLine {
    kind: LandmarkKind,
    facing: Facing,
    first: Address,
    last: Address,
    span: Span,
}

fn form(key: Key) -> String {
    let example = match key {
        Key::Icon | Key::Entrance => "LEVEL at 3,2`, and then perhaps `open`, `shown` or `hidden`",
        Key::Gate => "4 wins at 3,2`; a gate counts `wins`, `maps`, `bonuses` or `wins-here`",
        Key::Path => "3,2` or `path: 3,2 to 6,2`, and then perhaps `shown`",
        _ => "3,2`",
    };
    format!("write `{}: {example}", key.name())
}

/// A level's name, with or without quotes.
pub fn level_name(text: &str) -> Result<String, String> {
    let name = line::unquote(text).unwrap_or(text.into());
    if name.contains(char::is_control) {
        return Err("a level's name cannot hold a control character".into());
    }
    Ok(name.into_owned())
}

pub fn spell_level_name(name: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || "-_.<>".contains(it);
    if !name.is_empty() && name.chars().all(is_plain) { name.into() } else { line::quote(name) }
}

/// What stands before the word `at`, and what follows it. A name may itself hold that word.
fn split_at_place(value: &str) -> Option<(&str, &str)> {
    let at = line::words(value).skip(1).filter(|it| it.eq_ignore_ascii_case("at")).last()?;
    let at = Span::within(value, at);
    Some((value[..at.start()].trim(), &value[at.end()..]))
}

pub(super) fn read(key: Key, value: &str, span: Span) -> Result<MapLine, String> {
    let (subject, rest) = match key {
        Key::Path | Key::Cursor => ("", value),
        _ => split_at_place(value).ok_or_else(|| form(key))?,
    };
    let mut kind = match key {
        Key::Icon => LandmarkKind::Icon(Icon::to(level_name(subject)?)),
        Key::Entrance if subject.contains(',') => {
            return Err("the game cannot lead an entrance to a name with a comma".into());
        }
        Key::Entrance => LandmarkKind::Entrance(Icon::to(level_name(subject)?)),
        Key::Gate => {
            let gate = read_gate(subject).ok_or_else(|| form(key))?;
            LandmarkKind::Path(Path::new(false, Some(gate)))
        }
        Key::Path => LandmarkKind::Path(Path::new(false, None)),
        _ => LandmarkKind::Cursor,
    };
    // A pair may have spaces round its comma.
    let rest = rest.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let mut words = line::words(&rest);
    let first: Address = excerpt(words.next().ok_or_else(|| form(key))?).parse()?;
    let (mut last, mut facing) = (first, Facing::Right);
    while let Some(word) = words.next() {
        let option = word.to_ascii_lowercase();
        let mut argument = || words.next().ok_or_else(|| format!("`{option}` needs a value"));
        match (option.as_str(), &mut kind) {
            ("to", LandmarkKind::Path(_)) if key == Key::Path => {
                last = excerpt(argument()?).parse()?;
            }
            ("shown" | "hidden", LandmarkKind::Path(path)) => path.is_shown = option == "shown",
            ("of", LandmarkKind::Path(path)) => read_tile(argument()?, path)?,
            ("facing", LandmarkKind::Icon(_) | LandmarkKind::Path(_)) => {
                let named = Facing::named(argument()?).filter(|it| Facing::ALL.contains(it));
                facing = named.ok_or("`facing` is `right`, `up`, `left` or `down`")?;
            }
            (
                "hidden" | "shown" | "open",
                LandmarkKind::Icon(icon) | LandmarkKind::Entrance(icon),
            ) => {
                icon.state = IconState::named(&option);
            }
            (
                "number" | "style" | "colour" | "won-colour",
                LandmarkKind::Icon(icon) | LandmarkKind::Entrance(icon),
            ) => read_look(&option, argument()?, icon)?,
            _ => return Err(format!("`{}` means nothing here: {}", excerpt(word), form(key))),
        }
    }
    Ok(MapLine { kind, facing, first, last, span })
}

fn read_gate(price: &str) -> Option<Gate> {
    let (count, kind) = price.split_once(char::is_whitespace)?;
    Some(Gate { kind: GateKind::named(kind.trim())?, count: count.parse::<u32>().ok()? as usize })
}

fn read_tile(spelling: &str, path: &mut Path) -> Result<(), String> {
    let word = spelling.strip_prefix("text:");
    let name = level_name(word.unwrap_or(spelling))?;
    path.name = name.to_lowercase();
    path.is_word = word.is_some() || path.name != name;
    Ok(())
}

fn read_look(option: &str, value: &str, icon: &mut Icon) -> Result<(), String> {
    match option {
        "number" => icon.number = Some(value.parse().map_err(|_| "`number` is a whole number")?),
        "style" => {
            let named = Icon::STYLES.iter().find(|it| it.1.eq_ignore_ascii_case(value));
            let style = named.map(|it| it.0).or(value.parse().ok());
            icon.style = style.ok_or("`style` is `number`, `letter`, `dots` or `picture`")?;
        }
        _ => {
            let Address(column, row) = value.parse().map_err(|_| {
                format!("`{option}` is a column and a row of the game's palette, such as 2,4")
            })?;
            icon.colours[usize::from(option == "won-colour")] = (column, row);
        }
    }
    Ok(())
}

/// Puts the landmarks of the lines on the board, now that it has been read.
pub(crate) fn place(mut loaded: Loaded, convention: &Convention) -> Loaded {
    let lines = std::mem::take(&mut loaded.map_lines);
    if !loaded.level.has_board() {
        return loaded;
    }
    let grid = Grid::new(convention, &loaded.level);
    for line in lines {
        if let Err(cause) = place_line(&line, grid, &mut loaded.level.landmarks) {
            loaded.faults.push(Fault::at(FaultKind::BadValue(cause), line.span));
        }
    }
    // As in the game's files, a level with icons can be left through them.
    loaded.level.header.is_map |= loaded.level.landmarks.iter().any(|it| it.icon().is_some());
    loaded
}

fn place_line(line: &MapLine, grid: Grid, landmarks: &mut Vec<Landmark>) -> Result<(), String> {
    grid.convention.reads_pairs().map_err(|cause| cause.to_string())?;
    let cell = |address: Address| {
        let outside = || format!("({address}) is not on the board, which is {}", grid.extent());
        grid.cell(address).ok_or_else(outside)
    };
    let (first, last) = (cell(line.first)?, cell(line.last)?);
    if first.row != last.row && first.column != last.column {
        return Err("a path runs along one row or one column; write a line for each leg".into());
    }
    for cell in map::straight_line(first, last) {
        if landmarks.len() == limits::LANDMARKS {
            return Err(format!("a map has at most {} icons, paths and gates", limits::LANDMARKS));
        }
        let MapLine { ref kind, facing, span, .. } = *line;
        landmarks.push(Landmark { cell, kind: kind.clone(), facing, span });
    }
    Ok(())
}

/// The keys and values of lines that say these landmarks. Paths that are alike and in line share one.
pub(crate) fn spell(landmarks: &[&Landmark], grid: Grid) -> Result<Vec<(Key, String)>, String> {
    if !landmarks.is_empty() {
        grid.convention.reads_pairs().map_err(|cause| format!("its icons and paths: {cause}"))?;
    }
    let mut lines = Vec::new();
    // For each way that a path can be written, how many each cell has.
    let mut paths = BTreeMap::<String, BTreeMap<Cell, usize>>::new();
    for landmark in landmarks {
        let (at, options) = (grid.address(landmark.cell), spell_options(landmark));
        let name = landmark.icon().map(|it| spell_level_name(&it.level)).unwrap_or_default();
        match &landmark.kind {
            LandmarkKind::Icon(_) => lines.push((Key::Icon, format!("{name} at {at}{options}"))),
            LandmarkKind::Entrance(_) => {
                lines.push((Key::Entrance, format!("{name} at {at}{options}")));
            }
            LandmarkKind::Path(Path { gate: Some(Gate { kind, count }), .. }) => {
                lines.push((Key::Gate, format!("{count} {} at {at}{options}", kind.name())));
            }
            LandmarkKind::Path(_) => {
                *paths.entry(options).or_default().entry(landmark.cell).or_default() += 1;
            }
            LandmarkKind::Cursor => lines.push((Key::Cursor, at.to_string())),
        }
    }
    for (options, mut cells) in paths {
        while let Some((first, last)) = take_run(&mut cells) {
            let end =
                if last == first { String::new() } else { format!(" to {}", grid.address(last)) };
            lines.push((Key::Path, format!("{}{end}{options}", grid.address(first))));
        }
    }
    lines.sort_by_key(|(key, _)| *key);
    Ok(lines)
}

/// Takes out the first cell and those in line with it: across if any are, and else down.
fn take_run(cells: &mut BTreeMap<Cell, usize>) -> Option<(Cell, Cell)> {
    let first = *cells.keys().next()?;
    let is_across = cells.contains_key(&Cell { column: first.column + 1, ..first });
    let (mut last, mut next) = (first, first);
    while let Some(count) = cells.get_mut(&next) {
        *count -= 1;
        if *count == 0 {
            cells.remove(&next);
        }
        last = next;
        if is_across {
            next.column += 1;
        } else {
            next.row += 1;
        }
    }
    Some((first, last))
}

/// What follows the place, each part after a space.
fn spell_options(landmark: &Landmark) -> String {
    let mut options = Vec::new();
    if let Some(icon) = landmark.icon() {
        options.extend(icon.state.map(|it| it.name().to_owned()));
        options.extend(icon.number.map(|number| format!("number {number}")));
        if icon.style != 0 {
            let named = Icon::STYLES.iter().find(|it| it.0 == icon.style);
            options
                .push(format!("style {}", named.map_or(icon.style.to_string(), |it| it.1.into())));
        }
        for (option, (column, row)) in ["colour", "won-colour"].into_iter().zip(icon.colours) {
            if (column, row) != Icon::WHITE {
                options.push(format!("{option} {column},{row}"));
            }
        }
    }
    if let Some(path) = landmark.path() {
        if path.is_shown {
            options.push("shown".into());
        }
        let (name, word) = (spell_level_name(&path.name), path.name.to_uppercase());
        if path.is_word && word != path.name && name == path.name {
            options.push(format!("of {word}"));
        } else if path.is_word {
            options.push(format!("of text:{name}"));
        } else if !path.is_line() {
            options.push(format!("of {name}"));
        }
    }
    if landmark.facing != Facing::Right {
        options.push(format!("facing {}", landmark.facing.name()));
    }
    options.into_iter().map(|option| format!(" {option}")).collect()
}
