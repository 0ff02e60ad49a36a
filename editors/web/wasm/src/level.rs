//! What the page asks about one level, beyond the protocol that it shares with the server.

use babalint_core::text::Edit;
use babalint_core::{Budget, Document, Moves, Workspace};
use serde::Deserialize;

use crate::answers::{Answer, Rewritten, base64};
use crate::convert::{Format, as_text, convert, ensure_whole};
use crate::go_on;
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
    /// Its file with these moves as the solution. Nothing if that has no place for one.
    WithSolution {
        moves: String,
    },
    /// Its file without it. Nothing unless that is a set with other levels.
    Without,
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

pub fn answer(
    workspace: &Workspace,
    document: &Document,
    index: usize,
    question: Question,
) -> Result<Option<Answer>, String> {
    let Some(level) = document.levels().get(index) else { return Ok(None) };
    let budget = Budget::new(SEARCH_BYTES);
    let answer = match question {
        Question::Svg => level.has_board().then(|| Answer::Svg(level.svg())),
        Question::Replay { moves } => {
            let moves = moves.parse::<Moves>().map_err(|it| it.to_string())?;
            Some(Answer::Replay(level.replay(&moves)))
        }
        Question::Convert { to } => Some(Answer::Convert(convert(workspace, document, level, to)?)),
        Question::Playtest => {
            ensure_whole(level)?;
            Some(Answer::Playtest(as_text(&level.without_spoilers())?))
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
        Question::WithSolution { moves } => {
            let moves = moves.parse::<Moves>().map_err(|it| it.to_string())?;
            let edit = level.set_solution(&moves).filter(|_| document.is_editable());
            edit.map(|edit| Answer::WithSolution(rewrite(document, edit)))
        }
        Question::Without => {
            let edit = document.remove_level(index).filter(|_| document.is_editable());
            edit.map(|edit| Answer::Without(rewrite(document, edit)))
        }
        Question::Findings => Some(Answer::Findings(Text::of(document).findings())),
        Question::Tokens => Some(Answer::Tokens(Text::of(document).tokens(level))),
        Question::Fixes { at } => Some(Answer::Fixes(Text::of(document).fixes(at))),
        Question::Hover { at } => Text::of(document).hover(at).map(Answer::Hover),
        Question::Complete { at } => Text::of(document).complete(at).map(Answer::Complete),
    };
    Ok(answer)
}

fn rewrite(document: &Document, edit: Edit) -> Rewritten {
    let bytes = document.encode(document.edited(&[edit]).text());
    Rewritten { path: document.text_path(), base64: base64(bytes) }
}
