use babalint_engine::Outcome;
use babalint_formats::Mark;
use babalint_model::moves::Move;

use super::{Context, Lint, Runs, solution_fails};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "missing-solution",
    severity: Severity::Warning,
    summary: "The level has no stored solution that wins.",
    explanation: "\
Without one, nothing shows that the level can be won, and an edit can make it impossible unnoticed.
Set `missing-solution = \"warning\"` under `[lints]` to make CI insist. A map needs none.
`babalint solve --write` stores the solutions that it can find, and the board stores your own moves.",
    example: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    runs: Runs::IfAsked(check),
};

fn check(cx: &mut Context) {
    let header = &cx.level.header;
    let is_told = cx.findings.list.iter().any(|it| it.lint == solution_fails::LINT.name);
    if header.is_map || !cx.level.has_board() || is_told {
        return;
    }
    let message = match cx.stored_replay().map(|it| it.outcome) {
        Some(Outcome::Won) => return,
        Some(_) => "the stored solution is not known to win",
        None => "no solution is stored",
    };
    let mut finding = LINT.finding(message, Mark::text(cx.source.solution.or(cx.source.anchor)));
    if let Some(moves) = cx.search.and_then(|it| it.first_win.as_ref())
        && header.solution.is_none()
    {
        let edits = cx.editor.set_solution(moves).map(|edit| vec![edit]);
        finding.solution = Some(crate::Moves(moves.clone()));
        finding =
            finding.help(format!("{} wins", Move::spell(moves))).fix("Store the solution", edits);
    }
    cx.report(finding);
}
