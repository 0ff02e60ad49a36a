use babalint_engine::Outcome;
use babalint_formats::Mark;
use babalint_model::level::Goal;
use babalint_model::moves::Move;
use babalint_model::text::count;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "solution-fails",
    severity: Severity::Warning,
    summary: "The stored solution does not win.",
    explanation: "\
Every check replays the `solution`, so that an edit cannot make the level impossible unnoticed.
Where it can be told, the message names the move at which things went wrong. A replay that meets
something outside [the model](solving.md) gets `unverified-solution` instead.

`check --solve` and the editor look for the least change that makes the moves win again, and the fix
stores that.",
    example: "\
solution: R
BABA IS YOU
FLAG IS WIN
baba .  flag",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let Some(moves) = &cx.level.header.solution else { return };
    let Some(Outcome::NotWon(setback)) = cx.stored_replay().map(|it| it.outcome) else { return };
    let why = match setback {
        Some(setback) => setback.show(moves),
        None => {
            let missed = match babalint_engine::goals(cx.analysis) {
                [Goal::Win] => "nothing that is YOU has reached WIN",
                [Goal::Bonus] => "no BONUS has been taken",
                [Goal::Transform] => "the level has not been transformed",
                _ => "no BONUS has been taken, and the level has not been transformed",
            };
            format!("after its {}, {missed}", count(moves.len(), "move"))
        }
    };
    let mark = Mark::text(cx.source.solution.or(cx.source.anchor));
    let mut finding = LINT.finding(format!("the solution does not win: {why}"), mark);
    let Some(mended) = cx.search.and_then(|it| it.first_win.as_ref()) else {
        return cx.report(finding.help(
            "`babalint replay` shows each move, and `babalint solve --improve --write` mends it",
        ));
    };
    finding.solution = Some(crate::Moves(mended.clone()));
    let edits = cx.editor.set_solution(mended).map(|edit| vec![edit]);
    cx.report(
        finding
            .help(format!("{} wins", Move::spell(mended)))
            .fix("Store the mended solution", edits),
    );
}
