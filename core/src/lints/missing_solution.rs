use babalint_engine::Outcome;
use babalint_formats::Mark;
use babalint_model::moves::Move;

use super::{Context, Lint, Runs, changed_since_played, solution_fails};
use crate::features::played::is_played;
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "missing-solution",
    severity: Severity::Warning,
    summary: "The level has neither a stored solution that wins nor a current `played` mark.",
    explanation: "\
Without one, nothing shows that the level can be won, and an edit can make it impossible unnoticed.
Set `missing-solution = \"warning\"` under `[lints]` to make CI insist. A map needs none.
`babalint solve --write` stores the solutions that it can find, and the board stores your own moves.
For a level that you have won in the game, run `babalint played`.",
    example: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    runs: Runs::IfAsked(check),
};

fn check(cx: &mut Context) {
    let header = &cx.level.header;
    let causes = [solution_fails::LINT.name, changed_since_played::LINT.name];
    let is_told = cx.findings.list.iter().any(|it| causes.contains(&it.lint));
    if header.is_map || !cx.level.has_board() || is_told || is_played(cx.level) {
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
