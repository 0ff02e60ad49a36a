use babalint_engine::{Outcome, Replay};
use babalint_formats::Mark;
use babalint_model::moves::Move;
use babalint_solver::{Approach, Step};

use super::{Context, Lint, Runs};
use crate::Moves;
use crate::features::review::doing;
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "shortcut",
    severity: Severity::Warning,
    summary: "A win skips a `must-form`, `must-break` or `must-use` line.",
    explanation: "\
These lines say what the puzzle is about. Every check holds the stored solution to them, and
`check --solve` looks for any win that skips one. The finding has the moves, and
`babalint replay --moves` shows them. `babalint review` suggests such lines. In an editor, the wins of
the last reviews are played again after each edit.",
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
    if header.requirements.is_empty() {
        return;
    }
    let wins_again = |moves: &&[Move]| {
        let is_won = Replay::of(analysis, moves).outcome == Outcome::Won;
        Approach::of(analysis, moves).filter(|_| is_won)
    };
    let known: Vec<Approach> = cx.known.iter().filter_map(wins_again).collect();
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
        let by_known = || {
            let skip = |step| Some((step, &known.iter().find(|it| it.skips(step))?.moves));
            steps.iter().find_map(skip).map(|(step, moves)| (step, moves, Move::spell(moves)))
        };
        let Some((step, moves, who)) = by_stored.or_else(by_search).or_else(by_known) else {
            continue;
        };
        let message = format!("{who} wins without {}", doing(step, analysis));
        let finding = LINT.finding(message, Mark::text(Some(requirement.span))).help(format!(
            "`babalint replay --moves {}` shows how",
            Move::spell(moves).replace('\'', "\\'")
        ));
        cx.report(Finding { solution: Some(Moves(moves.clone())), ..finding });
    }
}
