use babalint_formats::Mark;
use babalint_model::moves::Move;
use babalint_solver::Deed;

use super::{Context, Lint, Runs, bad_header};
use crate::Moves;
use crate::features::review::subject;
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "shortcut",
    severity: Severity::Warning,
    summary: "A win skips a `must-form`, `must-break` or `must-use` line.",
    explanation: "\
These lines say what the puzzle is about. Every check holds the stored solution to them, and
`check --solve` looks for any win that skips one. The finding has the moves, and
`babalint replay --moves` shows them. `babalint review` suggests such lines.",
    example: "\
must-use: rock
solution: RR
BABA IS YOU
FLAG IS WIN
baba .  flag
rock .  .",
    runs: Runs::AgainAfterSearch(check),
};

fn check(cx: &mut Context) {
    let (analysis, header) = (cx.analysis, &cx.level.header);
    for requirement in &header.requirements {
        let deeds = Deed::demanded(&requirement.demand, analysis);
        if deeds.is_empty() {
            cx.report(bad_header::finding(
                "no such object starts in that cell".into(),
                requirement.span,
            ));
        }
        let by_stored = deeds.iter().find_map(|deed| {
            let moves = header
                .solution
                .as_ref()
                .filter(|_| cx.stored_win().is_some_and(|it| it.skips(deed)))?;
            Some((deed, moves, "the stored solution".to_owned()))
        });
        let by_search = || {
            let (deed, moves) = cx.search?.shortcuts.iter().find(|it| deeds.contains(&it.0))?;
            Some((deed, moves, Move::spell(moves)))
        };
        let Some((deed, moves, who)) = by_stored.or_else(by_search) else { continue };
        let verb = match deed {
            Deed::Form(_) => "forming",
            Deed::Break(_) => "breaking",
            Deed::Use { .. } => "using",
        };
        let message = format!("{who} wins without {verb} {}", subject(deed, analysis));
        let finding = LINT.finding(message, Mark::text(Some(requirement.span))).help(format!(
            "`babalint replay --moves {}` shows how",
            Move::spell(moves).replace('\'', "\\'")
        ));
        cx.report(Finding { solution: Some(Moves(moves.clone())), ..finding });
    }
}
