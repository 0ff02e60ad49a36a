use babalint_engine::opening;
use babalint_model::rules::Truth;
use babalint_model::words::Name;

use super::instant_win::{acts_by_itself, meets, yous};
use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "instant-loss",
    severity: Severity::Warning,
    summary: "The level is lost before the player does anything.",
    explanation: "\
Whichever the first move is, everything that is YOU is destroyed or converted by it, and waiting
brings nothing back.",
    example: "\
BABA IS YOU AND DEFEAT
baba .  .   .   WIN",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let judge = cx.analysis.judge();
    let has = |id, property| judge.has(judge.subject(id), property) == Truth::Yes;
    let is_doomed = |id| {
        has(id, Name::DEFEAT) || has(id, Name::KILL) || has(id, Name::HOT) && has(id, Name::MELT)
    };
    let Some(first) = yous(cx, &judge).next() else { return };
    let hazards = [Name::DEFEAT, Name::KILL, Name::SINK, Name::HOT, Name::OPEN];
    let is_at_risk = acts_by_itself(cx) || hazards.iter().any(|it| meets(&judge, first, *it));
    // One slip, such as X IS NOT X, gives one finding.
    let is_told = || cx.findings.list.iter().any(|it| it.lint == super::self_destruct::LINT.name);
    if is_at_risk
        && !is_told()
        && opening::is_lost_by_any_move(cx.analysis)
            .unwrap_or_else(|_| yous(cx, &judge).all(is_doomed))
    {
        let message = "the level is lost at once: after any first move, nothing is YOU";
        cx.report_unless_meant(LINT.finding(message, cx.mark([first])));
    }
}
