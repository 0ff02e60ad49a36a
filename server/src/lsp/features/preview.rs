//! The requests that draw the live preview, and edit a level from it.

use babalint_core::analysis::Analysis;
use babalint_core::cell::Cell;
use babalint_core::check::Checked;
use babalint_core::finding::Finding;
use babalint_core::formats::{Style, baba};
use babalint_core::level::{Level, Tile};
use babalint_core::moves::Move;
use babalint_core::rules::Status;
use babalint_core::{facts, render};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::Position;

use super::level::{Nothing, pair};
use super::markdown::inert;
use super::play;
use crate::lsp::document::View;

#[derive(Deserialize)]
pub struct AtPosition {
    position: Position,
}

#[derive(Deserialize)]
pub struct AtCell {
    cell: (i64, i64),
    /// Ask about the board after these moves.
    moves: Option<String>,
}

#[derive(Deserialize)]
pub struct Stroke {
    cells: Vec<(i64, i64)>,
    /// A cell as a `.baba` file spells it; `.` erases.
    tile: String,
    /// Add to what is there.
    #[serde(default)]
    stack: bool,
}

pub fn scene(view: &View, level: &Checked, _: Nothing) -> Result<Value> {
    let mut scene = picture(&level.analysis, &level.findings.list);
    let is_editable = level.source.style != Style::Fixed && level.analysis.level.has_board();
    scene["palette"] = if is_editable { palette(&level.analysis.level) } else { json!([]) };
    scene["levels"] = view.levels.len().into();
    scene["id"] = json!(level.source.id);
    scene["solution"] = json!(level.analysis.level.header.solution.as_deref().map(Move::spell));
    Ok(scene)
}

/// A board with its rules and findings.
pub fn picture(analysis: &Analysis, findings: &[Finding]) -> Value {
    /// Lists longer than this are of no use beside a board.
    const LISTED: usize = 300;
    let (level, book) = (&analysis.level, &analysis.book);
    let rules = (0..book.rules.len()).take(LISTED).map(|rule| {
        let (status, note) = match (book.status(rule), book.sentence_of(rule)) {
            (Status::Cancelled(_, by), _) => {
                ("cancelled", format!("cancelled by {}", analysis.show_rule(by)))
            }
            (_, None) => ("base", "base rule".to_owned()),
            (_, Some(sentence)) => ("active", analysis.show_place(sentence)),
        };
        let cells: Vec<_> =
            book.tiles_of(rule).into_iter().map(|id| pair(level.objects()[id].cell)).collect();
        json!({"text": analysis.show_rule(rule), "status": status, "note": note, "cells": cells})
    });
    let listed = findings.iter().take(LISTED).map(|it| {
        let cells: Vec<_> = it.mark.cells.iter().copied().map(pair).collect();
        json!({"text": it.message, "status": it.severity, "note": it.lint.name, "cells": cells})
    });
    json!({
        "title": level.header.title,
        "dialect": level.dialect(),
        "width": level.width(),
        "height": level.height(),
        "unit": render::UNIT,
        "svg": level.has_board().then(|| render::board(analysis, findings)),
        "css": render::stylesheet(None) + &render::stylesheet(Some(".dark")),
        "rules": rules.collect::<Value>(),
        "findings": listed.collect::<Value>(),
    })
}

/// The usual tiles, and the thing and the word of every name in the level.
fn palette(level: &Level) -> Value {
    const USUAL: &str = "baba flag wall rock is and not you win stop push";
    let lexicon = &level.lexicon;
    let mut names: Vec<_> = USUAL.split(' ').filter_map(|name| lexicon.find(name)).collect();
    let mut seen: rustc_hash::FxHashSet<_> = names.iter().copied().collect();
    names.extend(
        level.objects().iter().map(|it| it.tile.name).filter(|name| seen.insert(*name)).take(48),
    );
    let things =
        names.iter().filter(|name| lexicon.has_thing(**name) && **name != Tile::UNREAD.name);
    let mut words: Vec<_> = names
        .iter()
        .filter(|name| lexicon.class(**name) != babalint_core::words::Class::Unknown)
        .collect();
    words.sort_by_key(|name| (!lexicon.class(**name).is_argument(), lexicon.class(**name) as u8));
    let tiles = things
        .map(|name| Tile::thing(*name))
        .chain(words.into_iter().map(|name| Tile::word(*name)));
    tiles.map(|tile| json!({"tile": baba::spell_tile(tile, lexicon), "svg": render::icon(level, tile)})).collect()
}

/// The level and the cell under a cursor.
pub fn locate(view: &View, _: &Checked, AtPosition { position }: AtPosition) -> Result<Value> {
    let offset = view.buffer.offset(position);
    let index = view.index_at(offset);
    let source = &view.levels[index].source;
    let cell = source.row_at(offset).map(|row| Cell::new(source.column_at(row, offset), row));
    Ok(json!({"level": index, "cell": cell.map(pair)}))
}

pub fn tile(view: &View, level: &Checked, AtCell { cell, moves }: AtCell) -> Result<Value> {
    let moves = moves.as_deref().map(play::parse).transpose()?;
    let frame = moves.and_then(|moves| play::last_frame(level, &moves).1);
    let analysis = frame.as_ref().map_or(&level.analysis, |frame| &frame.analysis);
    Ok(analysis.level.cell(cell.0, cell.1).map_or(Value::Null, |cell| {
        json!({
            "address": analysis.grid().address(cell),
            "name": analysis.grid().name(cell),
            "objects": facts::at(analysis, cell),
            "range": level.source.cell_span(cell).map(|span| view.buffer.range(span)),
        })
    }))
}

/// The edits for a stroke of the brush. The client applies them, so they undo like typing.
pub fn paint(view: &View, checked: &Checked, stroke: Stroke) -> Result<Value> {
    let refuse = |cause: &str| Error::invalid_params(inert(cause));
    let mut level = checked.analysis.level.clone();
    let brush =
        baba::read_cell(stroke.tile.trim(), &mut level.lexicon, &checked.analysis.convention)
            .map_err(|cause| refuse(&cause))?;
    let cells: std::collections::BTreeSet<_> =
        stroke.cells.iter().filter_map(|it| level.cell(it.0, it.1)).collect();
    let changes = cells.into_iter().map(|cell| {
        let below = level
            .tiles_at(cell)
            .filter(|tile| stroke.stack && !brush.is_empty() && !brush.contains(tile));
        (cell, below.chain(brush.iter().copied()).collect())
    });
    let editor = babalint_core::edit::Editor { level: &level, ..checked.editor(view.text()) };
    let edits = editor.set_cells(&changes.collect::<Vec<_>>());
    let edits = edits.ok_or_else(|| refuse("this file cannot hold that tile there"))?;
    Ok(json!(view.text_edits(view.keeping_alignment(edits))))
}
