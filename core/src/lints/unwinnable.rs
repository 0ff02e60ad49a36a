use babalint_solver::Search;

use super::{Context, Lint, Runs, instant_loss, no_win, no_you};
use crate::features::solve::why_unwinnable;
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "unwinnable",
    severity: Severity::Warning,
    summary: "No moves win the level.",
    explanation: "\
Only `check --solve` looks for this. It is reported when no board is left from which a win is
[possible](solving.md#what-can-never-happen), and never because time ran out or a word is outside
the model. With no `goal` line, a BONUS or a transformation solves a level that no
moves win.",
    example: "\
BABA IS YOU
FLAG IS WIN
baba edge flag",
    runs: Runs::AfterSearch(check),
};

fn check(cx: &mut Context, search: &Search) {
    let causes = [no_you::LINT.name, no_win::LINT.name, instant_loss::LINT.name];
    let is_explained = cx.findings.list.iter().any(|finding| causes.contains(&finding.lint));
    if search.verdict.is_unwinnable() && !is_explained {
        let message = format!("the level cannot be won: {}", why_unwinnable(search));
        cx.report(cx.unless_meant(LINT.finding(message, cx.mark_level())));
    }
}
