use babalint_engine::Outcome;
use babalint_formats::Mark;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "unverified-solution",
    severity: Severity::Info,
    summary: "The stored solution could not be judged.",
    explanation: "\
The message says why: its outcome depends on chance or on a mod, or it meets something outside
[the model](solving.md). An edit could then break the level unnoticed.",
    example: "\
solution: R
BABA IS YOU  AND 3D
baba .  flag .   WIN",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    // A level with an error has a finding that says more.
    let has_error =
        cx.findings.list.iter().any(|it| super::default_severity(it.lint) == Severity::Error);
    if let Some(Outcome::Unknown(why)) =
        (!has_error).then(|| cx.stored_replay()).flatten().map(|it| it.outcome)
    {
        let message = format!("the solution could not be judged: {}", why.show(&cx.level.lexicon));
        cx.report(LINT.finding(message, Mark::text(cx.source.solution.or(cx.source.anchor))));
    }
}
