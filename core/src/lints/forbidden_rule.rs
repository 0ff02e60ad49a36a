use babalint_formats::Mark;
use babalint_model::moves::Move;
use babalint_solver::Formation;

use super::{Context, Lint, Runs};
use crate::Moves;
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "forbidden-rule",
    severity: Severity::Warning,
    summary: "Some moves form the rule of a `never-form` line.",
    explanation: "\
The moves need not go on to win. Every check holds the stored solution to these lines.
`check --solve` proves that the rule cannot be formed, or finds moves that form it, or else reports
[`inconclusive`](#inconclusive). The finding has the moves, and `babalint replay --moves` shows them.",
    example: "\
never-form: BABA IS *
solution: L
BABA IS YOU
.    IS baba
WIN  .  .",
    runs: Runs::AgainAfterSearch(check),
};

fn check(cx: &mut Context) {
    let (analysis, header) = (cx.analysis, &cx.level.header);
    let mut reported = None;
    for (place, forbidden) in header.forbidden.iter().enumerate() {
        // A line with AND has several rules, and gets one finding.
        if reported == Some(forbidden.span) {
            continue;
        }
        let stored = cx.stored_replay().and(header.solution.as_deref());
        let by_stored = stored.and_then(|moves| Formation::by(analysis, &forbidden.pattern, moves));
        let by_search = cx.search.and_then(|search| search.formations.get(place));
        let by_known =
            cx.known.iter().find_map(|moves| Formation::by(analysis, &forbidden.pattern, moves));
        let formation = by_stored.as_ref().or(by_known.as_ref()).or(by_search);
        let Some(Formation::Shown { rule, moves }) = formation else {
            continue;
        };
        let message = match by_stored {
            Some(_) => format!("move {} of the stored solution forms {rule}", moves.len()),
            None => format!("{} forms {rule}", Move::spell(moves)),
        };
        let help = format!(
            "`babalint replay --moves {}` shows how",
            Move::spell(moves).replace('\'', "\\'")
        );
        let finding = LINT.finding(message, Mark::text(Some(forbidden.span))).help(help);
        cx.report(Finding { solution: Some(Moves(moves.clone())), ..finding });
        reported = Some(forbidden.span);
    }
}
