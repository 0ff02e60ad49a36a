use babalint_formats::Mark;
use babalint_model::moves::Move;
use babalint_solver::Step;

use super::{Context, Lint, Runs};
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
        let steps = Step::demanded(&requirement.demand, analysis);
        let by_stored = steps.iter().find_map(|step| {
            let moves = header
                .solution
                .as_ref()
                .filter(|_| cx.stored_win().is_some_and(|it| it.skips(step)))?;
            Some((step, moves, "the stored solution".to_owned()))
        });
        let by_search = || {
            let (step, moves) = cx.search?.shortcuts.iter().find(|it| steps.contains(&it.0))?;
            Some((step, moves, Move::spell(moves)))
        };
        let Some((step, moves, who)) = by_stored.or_else(by_search) else { continue };
        let verb = match step {
            Step::Form(_) => "forming",
            Step::Break(_) => "breaking",
            Step::Use { .. } => "using",
            Step::Reach(_) => "reaching",
        };
        let message = format!("{who} wins without {verb} {}", subject(step, analysis));
        let finding = LINT.finding(message, Mark::text(Some(requirement.span))).help(format!(
            "`babalint replay --moves {}` shows how",
            Move::spell(moves).replace('\'', "\\'")
        ));
        cx.report(Finding { solution: Some(Moves(moves.clone())), ..finding });
    }
}
