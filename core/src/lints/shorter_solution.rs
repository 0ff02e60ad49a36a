use babalint_engine::Outcome;
use babalint_formats::Mark;
use babalint_model::moves::Move;
use babalint_model::text::count;
use babalint_solver::{Search, Step, Verdict};

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "shorter-solution",
    severity: Severity::Info,
    summary: "A search found a win in fewer moves than the stored solution.",
    explanation: "\
Only `check --solve` looks for this. The stored solution may just dawdle, or the puzzle may have a
shortcut that skips its idea: `babalint replay --moves` shows which. The fix stores the shorter one.",
    example: "\
solution: RLRR
BABA IS YOU
FLAG IS WIN
baba .  flag",
    runs: Runs::AfterSearch(check),
};

fn check(cx: &mut Context, search: &Search) {
    let (Some(replay), Verdict::Solved { moves, .. }) = (cx.stored_replay(), &search.verdict)
    else {
        return;
    };
    let is_reported =
        || !Step::skipped(&Step::required(cx.analysis), cx.analysis, moves).is_empty();
    if replay.outcome == Outcome::Won && moves.len() < replay.moves && !is_reported() {
        let message = format!(
            "{} wins in {}, and the stored solution takes {}: there may be a shortcut",
            Move::spell(moves),
            count(moves.len(), "move"),
            replay.moves
        );
        let mut finding = LINT.finding(message, Mark::text(cx.source.solution));
        finding.solution = Some(crate::Moves(moves.clone()));
        cx.report(finding.fix(
            "Store the shorter solution",
            cx.editor.set_solution(moves).map(|edit| vec![edit]),
        ));
    }
}
