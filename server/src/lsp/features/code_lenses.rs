//! "Solve", "Replay" and "Review" above each level.

use babalint_core::text::{Span, count, excerpt};
use serde_json::json;
use tower_lsp::lsp_types::{CodeLens, Command};

use crate::lsp::commands::{REPLAY, REVIEW, SOLVE};
use crate::lsp::document::View;

pub fn all(view: &View) -> Option<Vec<CodeLens>> {
    let mut lenses = Vec::new();
    for (index, checked) in view.levels().iter().enumerate() {
        if checked.misread().is_some() || checked.is_map() {
            continue;
        }
        let range = view.buffer.range(Span::at(checked.start()));
        let which = checked
            .id()
            .map(|id| format!(" (level {})", super::notification::inert(&excerpt(id))))
            .unwrap_or_default();
        let arguments = vec![json!({"textDocument": {"uri": view.uri}, "level": index})];
        let replay =
            checked.solution().map(|it| (format!("Replay {}", count(it.len(), "move")), REPLAY));
        lenses.extend(
            [("Solve".to_owned(), SOLVE)]
                .into_iter()
                .chain(replay)
                .chain([("Review".to_owned(), REVIEW)])
                .map(|(title, command)| CodeLens {
                    range,
                    command: Some(Command::new(
                        title + &which,
                        command.into(),
                        Some(arguments.clone()),
                    )),
                    data: None,
                }),
        );
    }
    Some(lenses)
}
