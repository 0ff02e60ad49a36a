use babalint_engine::{Ending, Unknown, opening};

use super::{Context, Lint, Runs, instant_win, self_destruct};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "instant-loss",
    severity: Severity::Warning,
    summary: "The level is lost before the player does anything.",
    explanation: "\
Whichever the first move is, everything that is YOU is destroyed or converted by it, and waiting
brings nothing back. The game also destroys a whole level that is too complex, such as one with
2,000 objects.",
    example: "\
BABA IS YOU AND DEFEAT
baba .  .   .   WIN",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    // One slip, such as X IS NOT X, gives one finding.
    let is_told = cx.findings.list.iter().any(|it| it.lint == self_destruct::LINT.name);
    // The Keke engine converts at load, so a player may be gone before the first move.
    let is_lost = |has_control| has_control || !instant_win::players(cx).is_empty();
    if is_told || Unknown::hidden_in(cx.level).is_some() {
        return;
    }
    let message = if opening::is_overcrowded(cx.analysis) && !cx.level.header.is_map {
        "the level has far more objects than the 1,999 that the game can play".to_owned()
    } else if cx.control_in_lost_level().is_some_and(is_lost) {
        let cause = match opening::ending_by_waiting(cx.analysis) {
            Some(Ending::TooComplex) => "the game destroys it as too complex",
            _ => "after any first move, nothing is YOU",
        };
        format!("the level is lost at once: {cause}")
    } else {
        return;
    };
    let mark =
        instant_win::players(cx).first().map_or_else(|| cx.mark_level(), |id| cx.mark([*id]));
    cx.report(cx.unless_meant(LINT.finding(message, mark)));
}
