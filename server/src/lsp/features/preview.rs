//! The requests that draw the live preview, play in it, and edit a level from it.
//!
//! The client keeps the moves, and each request plays them from the start.

use babalint_core::{
    Brush, Cell, CellFacts, Change, Changed, CheckedLevel, Moves, PlayedScene, Scene, Stroke,
};
use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Position, Range, TextEdit};

use super::game_files::Encoded;
use super::level::Nothing;
use super::notification::refusal;
use crate::lsp::document::View;

#[derive(Serialize)]
pub struct Preview {
    #[serde(flatten)]
    scene: Scene,
    /// How many the file has.
    levels: usize,
}

pub fn scene(view: &View, level: &CheckedLevel, _: Nothing) -> Result<Preview> {
    Ok(Preview { scene: level.scene(), levels: view.levels().len() })
}

#[derive(Deserialize)]
pub struct AtPosition {
    position: Position,
}

#[derive(Serialize)]
pub struct Located {
    level: usize,
    cell: Option<Cell>,
}

pub fn locate(
    view: &View,
    _: &CheckedLevel,
    AtPosition { position }: AtPosition,
) -> Result<Located> {
    let offset = view.buffer.offset(position);
    let level = view.document.index_at(offset);
    Ok(Located { level, cell: view.levels()[level].locate(offset) })
}

#[derive(Deserialize)]
pub struct AtCell {
    cell: (i64, i64),
    /// Ask about the board after these moves.
    moves: Option<String>,
}

#[derive(Serialize)]
pub struct Tile {
    #[serde(flatten)]
    facts: CellFacts,
    range: Option<Range>,
}

pub fn tile(
    view: &View,
    level: &CheckedLevel,
    AtCell { cell, moves }: AtCell,
) -> Result<Option<Tile>> {
    let moves = moves.as_deref().map(parse).transpose()?;
    let facts = level.cell(cell.0, cell.1).and_then(|cell| level.facts_after(cell, moves.as_ref()));
    Ok(facts.map(|facts| Tile { range: facts.span.map(|span| view.buffer.range(span)), facts }))
}

pub fn paint(view: &View, level: &CheckedLevel, stroke: Stroke) -> Result<Vec<TextEdit>> {
    Ok(view.text_edits(level.paint(&stroke).map_err(refusal)?))
}

#[derive(Deserialize)]
pub struct WithMoves {
    moves: String,
}

fn parse(letters: &str) -> Result<Moves> {
    letters.parse().map_err(refusal)
}

pub fn play(_: &View, level: &CheckedLevel, WithMoves { moves }: WithMoves) -> Result<PlayedScene> {
    Ok(level.play(&parse(&moves)?))
}

pub fn set_solution(view: &View, level: &CheckedLevel, params: WithMoves) -> Result<Vec<TextEdit>> {
    let edit = level.set_solution(&parse(&params.moves)?);
    let edit =
        edit.ok_or_else(|| Error::invalid_params("this file has no place for a solution"))?;
    Ok(view.text_edits(vec![edit]))
}

#[derive(Deserialize)]
pub struct WithStep {
    step: String,
}

pub fn require(
    view: &View,
    level: &CheckedLevel,
    WithStep { step }: WithStep,
) -> Result<Vec<TextEdit>> {
    let edit = level
        .require(&step)
        .ok_or_else(|| Error::invalid_params("this file has no place for that line"))?;
    Ok(view.text_edits(vec![edit]))
}

pub fn palette(_: &View, level: &CheckedLevel, _: Nothing) -> Result<Vec<Brush>> {
    Ok(level.palette())
}

#[derive(Deserialize)]
pub struct WithChange {
    change: Change,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Edits(Vec<TextEdit>),
    Files(Encoded),
}

pub fn change(
    view: &View,
    level: &CheckedLevel,
    WithChange { change }: WithChange,
) -> Result<Outcome> {
    match level.change(&change).map_err(refusal)? {
        Changed::Text(edits) => Ok(Outcome::Edits(view.text_edits(edits))),
        Changed::Game(files) => Ok(Outcome::Files(Encoded::of(&files))),
        _ => Err(Error::internal_error()),
    }
}
