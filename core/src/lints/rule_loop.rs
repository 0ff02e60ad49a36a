use babalint_model::rules::Loop;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "rule-loop",
    severity: Severity::Error,
    summary: "Rules that never settle make the game destroy the level.",
    explanation: "\
In the `game` dialect: GROUP IS NOT GROUP while the group has a member; a property that FEELING
it takes away; and things that stop being WORD by being WORD.",
    example: "\
dialect: game
BABA  IS YOU AND   GROUP
baba  .  .   .     WIN
GROUP IS NOT GROUP .",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    let (rule, why) = match cx.analysis.book.endless {
        Some(Loop::Group(rule)) => (rule, "puts out the members that it applies to"),
        Some(Loop::Feeling(rule)) => (rule, "takes away the property that it depends on"),
        Some(Loop::Word(rule)) => (rule, "changes which things are words, and so undoes itself"),
        None => return,
    };
    let message = format!(
        "{} {why}; the game destroys the level as an infinite loop",
        cx.analysis.show_rule(rule)
    );
    cx.report(LINT.finding(message, cx.mark_rule(rule)));
}
