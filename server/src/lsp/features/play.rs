//! Playing in the preview. The client keeps the moves, and each request plays them from the start.

use babalint_core::check::Checked;
use babalint_core::moves::Move;
use babalint_core::play::{Frame, Outcome, Replay};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};

use super::markdown::inert;
use super::preview;
use crate::lsp::document::View;

#[derive(Deserialize)]
pub struct Moves {
    moves: String,
}

pub fn parse(letters: &str) -> Result<Vec<Move>> {
    Move::parse_all(letters).map_err(|cause| Error::invalid_params(inert(&cause)))
}

/// The last board of a replay; nothing if the level cannot be played at all.
pub fn last_frame(checked: &Checked, moves: &[Move]) -> (Replay, Option<Frame>) {
    let (replay, mut last) = (checked.replay(moves), None);
    if checked.misread.is_none() {
        Replay::watch(&checked.analysis, &moves[..replay.moves], replay.moves, &mut |frame| {
            last = Some(frame)
        });
    }
    (replay, last)
}

pub fn play(_: &View, checked: &Checked, Moves { moves }: Moves) -> Result<Value> {
    let moves = parse(&moves)?;
    let (replay, frame) = last_frame(checked, &moves);
    let mut answer =
        preview::picture(frame.as_ref().map_or(&checked.analysis, |it| &it.analysis), &[]);
    let (outcome, reason) = replay.outcome.describe(&moves, checked.analysis.lexicon());
    answer["outcome"] = outcome.into();
    answer["reason"] = json!(reason.filter(|_| matches!(replay.outcome, Outcome::Unknown(_))));
    answer["moves"] = replay.moves.into();
    answer["hasYou"] = frame.as_ref().is_some_and(|it| it.has_you).into();
    let (made, broken) = frame.map(|it| (it.made, it.broken)).unwrap_or_default();
    (answer["made"], answer["broken"]) = (made.into(), broken.into());
    Ok(answer)
}

/// The edits that store some moves as the solution.
pub fn set_solution(view: &View, checked: &Checked, Moves { moves }: Moves) -> Result<Value> {
    let edit = checked.editor(view.text()).set_solution(&parse(&moves)?);
    let edit =
        edit.ok_or_else(|| Error::invalid_params("this file has no place for a solution"))?;
    Ok(json!(view.text_edits(vec![edit])))
}
