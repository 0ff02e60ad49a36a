//! What the page asks about one level.

use babalint_core::{
    Budget, Change, Changed, CheckedLevel, Document, GameFiles, Moves, Progress, Target, Workspace,
    keke_set,
};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::text::Text;
use crate::{Answer, reply};

/// A phone's browser ends a page that takes much more.
const SEARCH_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Question {
    Scene,
    Svg,
    Palette,
    Facts {
        cell: (i64, i64),
        moves: Option<String>,
    },
    Play {
        moves: String,
    },
    Replay {
        moves: String,
    },
    Change {
        change: Change,
    },
    Convert {
        to: Format,
    },
    Solve,
    Review,
    /// These are about the whole text, and count its UTF-16 units.
    Findings,
    Tokens,
    Fixes {
        at: usize,
    },
    Hover {
        at: usize,
    },
    Complete {
        at: usize,
    },
    Locate {
        at: usize,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Baba,
    Game,
    Keke,
    Auto,
    Csv,
    Json,
}

pub fn answer(
    workspace: &Workspace,
    document: &Document,
    index: usize,
    question: Question,
) -> Answer {
    let Some(level) = document.levels().get(index) else { return reply(()) };
    let (text, budget) = (Text::of(document), Budget::new(SEARCH_BYTES));
    let parse = |moves: &str| moves.parse::<Moves>().map_err(|it| it.to_string());
    let go_on = |it: Progress| crate::go_on(it.states, it.best.unwrap_or(0), it.simulated as f64);
    match question {
        Question::Scene => reply(level.scene()),
        Question::Svg => reply(level.has_board().then(|| level.svg())),
        Question::Palette => reply(level.palette()),
        Question::Facts { cell, moves } => {
            let moves = moves.as_deref().map(parse).transpose()?;
            let facts =
                level.cell(cell.0, cell.1).and_then(|cell| level.facts_after(cell, moves.as_ref()));
            let range = facts.as_ref().and_then(|it| it.span).map(|it| text.offsets.range(it));
            reply(facts.map(|it| json!({"range": range, "facts": it})))
        }
        Question::Play { moves } => reply(level.play(&parse(&moves)?)),
        Question::Replay { moves } => reply(level.replay(&parse(&moves)?)),
        Question::Change { change } => match level.change(&change).map_err(|it| it.to_string())? {
            Changed::Text(edits) => reply(json!({"edits": text.offsets.edits(&edits)})),
            Changed::Game(files) => reply(json!({"files": game_files(files)})),
            _ => reply(()),
        },
        Question::Convert { to } => reply(convert(workspace, level, to)?),
        Question::Solve => {
            let stored = level.solution().unwrap_or_default();
            reply(level.improve(&stored, budget, go_on))
        }
        Question::Review => reply(level.review(budget, go_on)),
        Question::Findings => reply(text.findings()),
        Question::Tokens => reply(text.tokens(level)),
        Question::Fixes { at } => reply(text.fixes(at)),
        Question::Hover { at } => reply(text.hover(at)),
        Question::Complete { at } => reply(text.complete(at)),
        Question::Locate { at } => reply(text.locate(at)),
    }
}

/// Each file in base64, by its extension.
fn game_files(files: GameFiles) -> Value {
    let [l, ld, babalint] = [files.board, files.description, files.sidecar.unwrap_or_default()]
        .map(|it| BASE64_STANDARD.encode(it));
    json!({"l": l, "ld": ld, "babalint": babalint})
}

fn convert(workspace: &Workspace, level: &CheckedLevel, to: Format) -> Result<Value, String> {
    if let Some(fault) = level.misread() {
        return Err(format!("the level could not be read whole: {}", fault.message));
    }
    let refusal = |lost| format!("that format cannot hold {lost}");
    let target = match to {
        Format::Game => {
            let nowhere = workspace.open_bytes(
                &level.path().with_extension("l"),
                Err(std::io::ErrorKind::NotFound.into()),
            );
            return level.to_game(&nowhere, false).map(game_files).map_err(refusal);
        }
        Format::Baba => Target::Baba,
        Format::Keke => Target::Keke,
        Format::Auto => Target::Auto,
        Format::Csv => Target::Csv,
        Format::Json => Target::Json,
    };
    // What is downloaded is read far from this folder's configuration.
    let mut conversion = Workspace::new(std::collections::BTreeMap::new(), None)
        .conversion(target, "level".as_ref())
        .map_err(|it| it.to_string())?;
    conversion.drops_header = true;
    let text = level
        .convert(&conversion, &level.path().file_stem().unwrap_or_default().to_string_lossy())
        .map_err(refusal)?;
    let text = if target == Target::Keke { keke_set([text.as_str()]) } else { text };
    Ok(json!({target.extension(): BASE64_STANDARD.encode(text)}))
}
