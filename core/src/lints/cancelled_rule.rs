use babalint_model::level::Object;
use babalint_model::rules::{Cause, RuleId, RuleStatus};
use babalint_model::words::Class;
use babalint_solver::Step;

use super::context::as_puzzle;
use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "cancelled-rule",
    severity: Severity::Warning,
    summary: "A rule is spelled, but has no effect.",
    explanation: "\
X IS NOT Y cancels X IS Y, and X IS X cancels every conversion of X, wherever the sentences
stand. The finding points at the canceller. A rule about many nouns is reported only when it is
cancelled for all of them.

A cancelled base rule, such as TEXT IS PUSH, is reported as info on the sentence that cancels
it. In the `game` dialect, so is any rule where it or its canceller can be broken: that is how the
level is meant to start. A conversion that a breakable X IS X holds back is not reported there.",
    example: "\
BABA IS YOU .
baba .  .   WIN
BABA IS NOT YOU",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    let analysis = cx.analysis;
    for (id, rule) in analysis.book.rules.iter().enumerate() {
        let RuleStatus::Cancelled(cause, by) = analysis.book.status(id) else { continue };
        let (cancelled, canceller) = (analysis.show_rule(id), analysis.show_rule(by));
        if rule.sentence.is_none() {
            let finding = LINT.finding(
                format!("{canceller} cancels the base rule {cancelled}"),
                cx.mark_rule(by),
            );
            cx.report_of_words(Finding { severity: Severity::Info, ..finding });
            continue;
        }
        let cells = || [id, by].into_iter().flat_map(|rule| cx.mark_rule(rule).cells);
        if cause == Cause::Identity
            && cx.tells_puzzle_from_slip()
            && cells().any(|cell| cx.may_lose_word(cell))
        {
            cx.spare_allowances(&LINT.finding("", cx.mark_rule(id)).related(cx.mark_rule(by)));
            continue;
        }
        let how = match cause {
            Cause::Negation => "cancels it, wherever it stands",
            Cause::Identity => "keeps it from turning into anything else",
        };
        let message = format!("{cancelled} is cancelled by {canceller}");
        let finding = LINT.finding(message, cx.mark_rule(id).label("has no effect"));
        let mut finding = cx.unless_meant(finding.related(cx.mark_rule(by).label(how)));
        if cx.tells_puzzle_from_slip() {
            if cx.stored_win().is_some_and(|win| !win.skips(&Step::Form(cancelled))) {
                cx.spare_allowances(&finding);
                continue;
            }
            if [id, by].into_iter().any(|rule| can_be_prefixed(cx, rule)) {
                finding = as_puzzle(finding);
            }
        }
        cx.report_of_words(finding);
    }
}

/// Whether a NOT or a condition may come to stand before the rule's sentence, and change it.
fn can_be_prefixed(cx: &Context, rule: RuleId) -> bool {
    let level = cx.level;
    let Some(sentence) = cx.analysis.book.sentence_of(rule) else { return false };
    let before =
        level.step(level.objects()[sentence.tiles[0]].cell, sentence.axis.forward().opposite());
    let is_loose_modifier = |it: &Object| {
        matches!(level.class(it.tile), Some(Class::Not | Class::Prefix | Class::Infix))
            && cx.may_lose_word(it.cell)
    };
    before.is_some_and(|cell| cx.may_gain_word(cell))
        && level.objects().iter().any(is_loose_modifier)
}
