use babalint_formats::Mark;
use babalint_model::limits::Limit;

use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "too-complex",
    severity: Severity::Error,
    summary: "The level is past a limit.",
    explanation: "\
The message names the limit. Such a level is refused at once, and no other conclusion is drawn
about it. The limits are listed with the level format.",
    example: "\
legend: * = rock&rock&rock&rock&rock&rock&rock&rock
*&*&*&*&*&*&*&*&*",
    runs: Runs::Always(check),
};

pub fn finding(limit: Limit, mark: Mark) -> Finding {
    LINT.finding(limit.to_string(), mark)
}

fn check(cx: &mut Context) {
    if let Some(limit) = cx.analysis.past_limit {
        cx.report(finding(limit, cx.mark_level()));
    }
}
