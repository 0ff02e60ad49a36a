//! A level set: `{"levels": […]}`, a bare list of levels, or one level on each line.

use std::borrow::Cow;

use babalint_model::level::Tile;
use babalint_model::moves::Move;
use babalint_model::text::{Encoding, Span, excerpt};
use babalint_model::words::Name;
use babalint_model::{Dialect, limits};
use rustc_hash::FxHashSet;
use serde_json::value::RawValue;

use super::{is_blank, read_rows, tile};
use crate::json_text::{self, Fields};
use crate::{Fault, FaultKind, Loaded, Mark, ReadOptions, RemarkKind, Style};

/// Whether some `ascii` key has what looks like a board, however damaged the rest is.
pub fn is_level_set(text: &str) -> bool {
    let values = |spellings: [&'static str; 3]| {
        let keys = spellings.into_iter().flat_map(|key| text.match_indices(key));
        keys.filter_map(|(at, key)| {
            Some(text[at + key.len()..].trim_start().strip_prefix(':')?.trim_start())
        })
    };
    let has_levels =
        || values(["\"levels\"", "\"Levels\"", "\"LEVELS\""]).any(|it| it.starts_with(['[', '{']));
    let is_board = |value: &str| {
        let Some(string) =
            value.trim_start_matches(|it: char| it == '[' || it.is_whitespace()).strip_prefix('"')
        else {
            return false;
        };
        let start = String::from_iter(string.chars().take(400).take_while(|it| *it != '"'));
        let cells = start.replace("\\n", "").replace("\\r", "");
        let tiles = cells.chars().filter(|it| is_blank(*it) || tile(*it).is_some()).count();
        let has_rows = start.contains("\\n") && cells.contains(['1', '_']);
        tiles * 5 >= cells.len() * 4
            && tiles > 2
            && (has_rows || cells.contains(['1', '_', '.']) && has_levels())
    };
    values(["\"ascii\"", "\"Ascii\"", "\"ASCII\""]).take(100).any(is_board)
}

fn entries(json: &str) -> Result<Vec<&RawValue>, (String, Span)> {
    if json.trim_start().starts_with('[') {
        return json_text::parse(json, json);
    }
    let values = json_text::sequence(json)?;
    let first: Fields = json_text::parse(json, values[0].get())?;
    match (first.get("levels"), values.get(1)) {
        (Some(levels), None) => json_text::parse(json, levels.get()),
        (Some(_), Some(more)) => {
            Err(("trailing characters".into(), Span::at(Span::within(json, more.get()).start())))
        }
        _ if first.get("ascii").is_some() => Ok(values),
        _ => Err((
            "missing field `levels`".into(),
            Span::at(Span::within(json, values[0].get()).start()),
        )),
    }
}

pub fn read_level_set(
    text: &str,
    encoding: Encoding,
    options: &ReadOptions,
    each: &mut dyn FnMut(Loaded),
) {
    let start = || Loaded::with_engine(options, Dialect::Keke, Style::Keke);
    let json = json_text::strict(text);
    let entries = match entries(&json) {
        Ok(entries) => entries,
        Err((cause, span)) => {
            let message = format!("this is no Keke level set: {cause}");
            return each(start().fail(Fault::unreadable(message, Mark::text(Some(span)))));
        }
    };
    if entries.is_empty() {
        each(start().fail(Fault::new(FaultKind::NoRows, Mark::text(Some(Span::at(0))))));
    }
    let mut ids = FxHashSet::default();
    for (index, entry) in entries.into_iter().enumerate() {
        let mut loaded = read_entry(start(), &json, entry.get(), index + 1, &mut ids);
        if index == 0 {
            let has_mark = encoding != Encoding::Utf8 || text.starts_with('\u{feff}');
            let flaws = [
                has_mark
                    .then_some((Span::at(0), "a byte order mark; save the file as plain UTF-8")),
                json_text::trailing_comma(text, &json).map(|it| (it, "a trailing comma")),
            ];
            flaws
                .into_iter()
                .flatten()
                .for_each(|(span, what)| unloadable(&mut loaded, span, what));
        }
        each(loaded);
    }
}

fn unloadable(loaded: &mut Loaded, span: Span, what: &str) {
    loaded.source.remark(RemarkKind::Unloadable, span, format!("the Keke engine fails on {what}"));
}

fn read_entry<'a>(
    mut loaded: Loaded,
    json: &'a str,
    entry: &'a str,
    number: usize,
    ids: &mut FxHashSet<Cow<'a, str>>,
) -> Loaded {
    let unreadable = |cause: &str, span| {
        Fault::unreadable(
            format!("entry {number} of `levels` is no level: {cause}"),
            Mark::text(Some(span)),
        )
    };
    let place = |value: &RawValue| Span::within(json, value.get());
    loaded.source.start = Span::within(json, entry).start();
    loaded.source.end = Span::within(json, entry).end();
    let fields: Fields = match json_text::parse(json, entry) {
        Ok(fields) => fields,
        Err((cause, span)) => return loaded.fail(unreadable(&cause, span)),
    };
    let Some(ascii) = fields.get("ascii") else {
        return loaded.fail(unreadable(
            "missing field `ascii`",
            Span::at(Span::within(json, entry).start()),
        ));
    };
    let is_known = |key: &&str| {
        ["id", "name", "author", "ascii", "solution"].iter().any(|it| key.eq_ignore_ascii_case(it))
    };
    loaded.source.unread_fields =
        fields.keys().filter(|it| !is_known(it)).map(String::from).collect();
    let given = fields
        .get("id")
        .filter(|it| it.get() != "null")
        .map(|it| (json_text::plain(it.get()), place(it)));
    let id = given.as_ref().map_or_else(|| number.to_string(), |it| it.0.to_string());
    if let Some((_, span)) = given.filter(|it| !ids.insert(it.0.clone())) {
        loaded.source.remark(
            RemarkKind::Unloadable,
            span,
            format!(
                "an earlier level has the id `{}` too, and the Keke engine finds only that one",
                excerpt(&id)
            ),
        );
    }
    let header = &mut loaded.level.header;
    let prose = |key| {
        fields
            .get(key)
            .map(|it| json_text::plain(it.get()))
            .filter(|it| !it.is_empty())
            .map(Cow::into_owned)
    };
    (header.title, header.author) = (prose("name"), prose("author"));
    (header.id, loaded.source.id) = (Some(id.clone()), Some(id));
    if let Some(solution) = fields.get("solution") {
        loaded.source.solution = Some(place(solution));
        match Move::parse_all(&json_text::plain(solution.get())) {
            Ok(moves) => header.solution = Some(moves).filter(|moves| !moves.is_empty()),
            Err(cause) => {
                loaded.faults.push(Fault::at(FaultKind::BadValue(cause), place(solution)))
            }
        }
    }
    let (spelling, ascii) = (ascii.get(), place(ascii));
    loaded.source.solution.get_or_insert(Span::at(ascii.end()));
    if !spelling.starts_with('"') {
        return loaded.fail(unreadable("`ascii` must be one string of rows", ascii));
    }
    loaded.source.anchor = Some(Span::new(ascii.start(), ascii.start() + 1));
    loaded.source.cells.reserve(ascii.range().len().min(limits::SIDE));
    let mut loaded = read_rows(loaded, json, json_text::characters(json, ascii));
    remark_on_board(&mut loaded, spelling, ascii);
    loaded
}

fn remark_on_board(loaded: &mut Loaded, spelling: &str, ascii: Span) {
    let level = &loaded.level;
    let is_outermost = |number: u16, size: usize| number == 0 || usize::from(number) + 1 == size;
    let outer_verb = level.objects().iter().position(|it| {
        it.tile == Tile::word(Name::IS)
            && (is_outermost(it.cell.column, level.width())
                || is_outermost(it.cell.row, level.height()))
    });
    let escape = |at: usize| Span::new(ascii.start() + at, ascii.start() + at + 2);
    let flaws = [
        outer_verb.and_then(|id| {
            Some((
                loaded.source.object_span(id)?,
                "an IS in the outermost row or column; give the board a border of `_`",
            ))
        }),
        spelling.find("\\r").map(|at| (escape(at), "`\\r` in `ascii`; end rows with `\\n` alone")),
        spelling
            .strip_suffix("\\n\"")
            .filter(|it| !it.ends_with("\\r"))
            .map(|it| (escape(it.len()), "a `\\n` after the last row")),
    ];
    flaws.into_iter().flatten().for_each(|(span, what)| unloadable(loaded, span, what));
}
