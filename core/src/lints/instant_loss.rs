use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};
use super::instant_win::yous;
use crate::rules::Truth;
use crate::words::Name;

pub static LINT: Lint = Lint {
    name: "instant-loss",
    severity: Severity::Warning,
    summary: "The level is lost before the player does anything.",
    explanation: "\
Everything that is YOU is destroyed by the first move, whichever it is.",
    example: "\
BABA IS YOU AND DEFEAT
baba .  .   .   WIN",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let judge = cx.analysis.judge();
    let has = |id, property| judge.has(judge.piece(id), property) == Truth::Yes;
    let is_doomed = |id| has(id, Name::DEFEAT) || has(id, Name::KILL) || has(id, Name::HOT) && has(id, Name::MELT);
    let Some(first) = yous(cx, &judge).next() else { return };
    if yous(cx, &judge).all(is_doomed) {
        let message = "the level is lost at once: the first move destroys everything that is YOU";
        cx.report_unless_meant(Finding::new(&LINT, message, cx.mark([first])));
    }
}
