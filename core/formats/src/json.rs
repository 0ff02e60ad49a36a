//! babalint's own JSON form: the header's keys, a grid convention, and a flat list of cells.

use std::collections::BTreeMap;

use babalint_model::grid::{Convention, Grid};
use babalint_model::level::{Level, Object};
use babalint_model::limits::{self, Limit};
use babalint_model::text::Span;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::baba::{self, HeaderLine, Key};
use super::{Loaded, Style, json_text};
use crate::{Fault, FaultKind, Faults, Mark, ReadOptions};

const FORMAT: &str = "babalint-level";
const VERSION: u64 = 1;

pub(super) fn is_level(text: &str) -> bool {
    text.contains("\"babalint-level\"")
        && text.contains("\"format\"")
        && !text.contains("\"ascii\":")
}

#[derive(Deserialize)]
struct Stamp {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Board<'a> {
    #[serde(default)]
    grid: Convention,
    width: usize,
    height: usize,
    #[serde(borrow)]
    cells: Vec<&'a RawValue>,
}

type Refusal = (String, Span);

pub(super) fn read(text: &str, options: &ReadOptions) -> Loaded {
    try_read(&json_text::strict(text), options).unwrap_or_else(|(cause, span)| {
        let fault = Fault::unreadable(
            format!("this is no babalint level: {cause}"),
            Mark::text(Some(span)),
        );
        Loaded::new(options, Default::default(), Style::Fixed).fail(fault)
    })
}

fn try_read(json: &str, options: &ReadOptions) -> Result<Loaded, Refusal> {
    let whole = |cause: String| (cause, Span::at(0));
    let Stamp { format, version } = json_text::parse(json, json)?;
    if (format.as_str(), version) != (FORMAT, VERSION) {
        return Err(whole(format!(
            "this release reads `format` {FORMAT} at `version` {VERSION}, not at {version}"
        )));
    }
    let Board { grid: convention, width, height, cells } = json_text::parse(json, json)?;
    let options = ReadOptions { convention: convention.into(), dialect: None, ..options.clone() };
    let fields: BTreeMap<&str, &RawValue> = json_text::parse(json, json)?;
    let (lines, faults) = header(json, &fields, &options)?;
    let mut loaded = baba::apply_header(json, lines, faults, &options);
    // The fixes that edit header lines know only the `.baba` form of them.
    (loaded.source.style, loaded.source.header, loaded.source.anchor) =
        (Style::Fixed, Vec::new(), Some(Span::at(0)));
    loaded.level.header.allows.iter_mut().for_each(|allow| allow.line = None);
    let value_of = |key: Key| fields.iter().find(|(name, _)| Key::named(name) == Some(key));
    let after_version =
        fields.get("version").map(|it| Span::at(Span::within(json, it.get()).end()));
    loaded.source.solution =
        value_of(Key::Solution).map(|(_, it)| Span::within(json, it.get())).or(after_version);
    loaded.convention = Some(options.convention.clone());
    if width.max(height) > limits::SIDE {
        return Ok(loaded.fail(Fault::past(Limit::Side, Mark::text(Some(Span::at(0))))));
    }
    if cells.len() != width * height {
        return Err(whole(format!(
            "`cells` has {} entries, and {width} by {height} needs {}",
            cells.len(),
            width * height
        )));
    }
    let grid = Grid::sized(&options.convention, width, height, loaded.level.header.origin);
    let mut listed: Vec<_> =
        grid.listing().map_err(|cause| whole(cause.to_string()))?.into_iter().zip(cells).collect();
    listed.sort_by_key(|(cell, _)| *cell);

    let (reader, mut objects) = (baba::CellReader::new(&[], &options.convention), Vec::new());
    let Loaded { level, source, faults, .. } = &mut loaded;
    for (cell, value) in listed {
        let span = Span::within(json, value.get());
        let spelling: Option<String> = json_text::parse(json, value.get())?;
        reader.read(
            spelling.as_deref().unwrap_or_default().trim(),
            &mut level.lexicon,
            |tile, _| {
                let tile =
                    tile.unwrap_or_else(|slip| slip.report(span, Some(cell), |_| None, faults));
                objects.push(Object::new(tile, cell));
                source.objects.push(span);
            },
        );
        source.cells.push(span);
        if usize::from(cell.column) + 1 == width {
            source.end_row(span);
        }
    }
    Ok(baba::map::place(loaded.finish(width, height, objects), &options.convention))
}

/// The other fields, each a string or a list of strings, as header lines.
fn header(
    json: &str,
    fields: &BTreeMap<&str, &RawValue>,
    options: &ReadOptions,
) -> Result<(Vec<HeaderLine>, Faults), Refusal> {
    let (mut lines, mut faults) = (Vec::new(), Faults::new(options));
    for (&name, &value) in fields {
        if ["format", "version", "grid", "width", "height", "cells"].contains(&name)
            || value.get() == "null"
        {
            continue;
        }
        let values = if value.get().starts_with('[') {
            json_text::parse(json, value.get())?
        } else {
            vec![value]
        };
        let (key, name) = (
            Key::named(name).filter(|key| !matches!(key, Key::Legend | Key::Cells)),
            Span::within(json, name),
        );
        if key.is_none() {
            faults.push(Fault::at(FaultKind::UnknownKey(name), name));
        }
        lines.extend(
            values
                .iter()
                .map(|it: &&RawValue| HeaderLine::in_json(key, name, Span::within(json, it.get()))),
        );
    }
    lines.sort_by_key(|line| line.value);
    Ok((lines, faults))
}

/// One row of the list to a line, so that the file can be read and compared.
pub(super) fn write(
    level: &Level,
    convention: &Convention,
    header: Vec<(Key, String, String)>,
) -> Result<String, String> {
    let listing = Grid::new(convention, level).listing().map_err(|cause| cause.to_string())?;
    let mut fields = json!({"format": FORMAT, "version": VERSION, "dialect": level.dialect()});
    for (key, name, value) in header {
        match &mut fields[name] {
            Value::Array(values) => values.push(value.into()),
            field if key.repeats() => *field = json!([value]),
            field => *field = value.into(),
        }
    }
    (fields["grid"], fields["width"], fields["height"]) =
        (json!(convention), level.width().into(), level.height().into());
    let cells: Vec<_> = listing
        .iter()
        .map(|it| json!(baba::spell_cell(level.tiles_at(*it), &level.lexicon)).to_string())
        .collect();
    let rows: Vec<_> = cells.chunks(level.width()).map(|row| row.join(", ")).collect();
    let head = format!("{fields:#}");
    Ok(format!(
        "{},\n  \"cells\": [\n    {}\n  ]\n}}\n",
        head.trim_end_matches('}').trim_end(),
        rows.join(",\n    ")
    ))
}
