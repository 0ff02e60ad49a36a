//! What the page asks about one level, beyond the protocol that it shares with the server.

use babalint_core::{
    Budget, CheckedLevel, Document, GameFiles, Moves, Progress, Target, Workspace, keke_set,
};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use crate::answers::{Answer, ConvertedFile};
use crate::text::Text;

/// A phone's browser ends a page that takes much more.
const SEARCH_BYTES: usize = 256 << 20;

/// Each `at` counts the whole text, as a `Stretch` does.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Question {
    Svg,
    Replay {
        moves: String,
    },
    Convert {
        to: Format,
    },
    /// The level as text, with nothing that gives it away.
    Playtest,
    /// The story of some moves.
    Attempt {
        moves: String,
    },
    Solve {
        #[cfg_attr(test, ts(optional))]
        from: Option<String>,
    },
    Review,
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
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
) -> Result<Option<Answer>, String> {
    let Some(level) = document.levels().get(index) else { return Ok(None) };
    let budget = Budget::new(SEARCH_BYTES);
    let go_on = |it: Progress| crate::go_on(it.states, it.best.unwrap_or(0), it.simulated as f64);
    let answer = match question {
        Question::Svg => level.has_board().then(|| Answer::Svg(level.svg())),
        Question::Replay { moves } => {
            let moves = moves.parse::<Moves>().map_err(|it| it.to_string())?;
            Some(Answer::Replay(level.replay(&moves)))
        }
        Question::Convert { to } => Some(Answer::Convert(convert(workspace, level, to)?)),
        Question::Playtest => {
            ensure_whole(level)?;
            Some(Answer::Playtest(as_text(&level.without_spoilers(), Target::Baba)?))
        }
        Question::Attempt { moves } => {
            let moves = moves.parse::<Moves>().map_err(|it| it.to_string())?;
            Some(Answer::Attempt(level.tell_attempt(&moves)))
        }
        Question::Solve { from: Some(from) } => {
            let from = from.parse::<Moves>().map_err(|it| it.to_string())?;
            Some(Answer::Solve(level.solve_from(&from, budget, go_on)))
        }
        Question::Solve { from: None } => {
            let stored = level.solution().unwrap_or_default();
            Some(Answer::Solve(level.improve(&stored, budget, go_on)))
        }
        Question::Review => Some(Answer::Review(level.review(budget, go_on).into())),
        Question::Findings => Some(Answer::Findings(Text::of(document).findings())),
        Question::Tokens => Some(Answer::Tokens(Text::of(document).tokens(level))),
        Question::Fixes { at } => Some(Answer::Fixes(Text::of(document).fixes(at))),
        Question::Hover { at } => Text::of(document).hover(at).map(Answer::Hover),
        Question::Complete { at } => Text::of(document).complete(at).map(Answer::Complete),
    };
    Ok(answer)
}

fn file(extension: &'static str, content: impl AsRef<[u8]>) -> ConvertedFile {
    ConvertedFile { extension, base64: BASE64_STANDARD.encode(content) }
}

fn game_files(game: GameFiles) -> Vec<ConvertedFile> {
    let mut files = vec![file("l", game.board), file("ld", game.description)];
    if let Some(sidecar) = game.sidecar.filter(|it| !it.is_empty()) {
        files.push(file("babalint", sidecar));
    }
    files
}

fn convert(
    workspace: &Workspace,
    level: &CheckedLevel,
    to: Format,
) -> Result<Vec<ConvertedFile>, String> {
    ensure_whole(level)?;
    let target = match to {
        Format::Game => {
            let nowhere = workspace.open_bytes(
                &level.path().with_extension("l"),
                Err(std::io::ErrorKind::NotFound.into()),
            );
            return level.to_game(&nowhere).map(game_files).map_err(refusal);
        }
        Format::Baba => Target::Baba,
        Format::Keke => Target::Keke,
        Format::Auto => Target::Auto,
        Format::Csv => Target::Csv,
        Format::Json => Target::Json,
    };
    let text = as_text(level, target)?;
    let text = if target == Target::Keke { keke_set([text.as_str()]) } else { text };
    Ok(vec![file(target.extension(), text)])
}

fn ensure_whole(level: &CheckedLevel) -> Result<(), String> {
    match level.misread() {
        Some(fault) => Err(format!("the level could not be read whole: {}", fault.message)),
        None => Ok(()),
    }
}

fn refusal(lost: babalint_core::Error) -> String {
    format!("that format cannot hold {lost}")
}

/// What leaves the page is read far from this folder's configuration.
fn as_text(level: &CheckedLevel, target: Target) -> Result<String, String> {
    let mut conversion = Workspace::new(std::collections::BTreeMap::new(), None)
        .conversion(target, "level".as_ref())
        .map_err(|it| it.to_string())?;
    conversion.drops_header = true;
    let name = level.path().file_stem().unwrap_or_default().to_string_lossy();
    level.convert(&conversion, &name).map_err(refusal)
}
