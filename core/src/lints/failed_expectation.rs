use babalint_formats::Mark;
use babalint_model::rules::{RuleId, RuleStatus, written};
use rustc_hash::FxHashMap;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "failed-expectation",
    severity: Severity::Error,
    summary: "An `expect` or `expect-not` line does not hold.",
    explanation: "\
These lines pin down what the author means, so that a later edit cannot change it unnoticed.
`expect: BABA IS YOU AND WIN` needs both rules to be active, and `expect-not` needs neither to
be. A rule with conditions is expected by writing them out.",
    example: "\
expect: BABA IS WIN
BABA IS YOU baba WIN",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let (analysis, lexicon) = (cx.analysis, &cx.level.lexicon);
    if cx.level.header.expectations.is_empty() {
        return;
    }
    let book = &analysis.book;
    let mut known: FxHashMap<String, (RuleId, RuleStatus)> = FxHashMap::default();
    for effect in &book.effects {
        if let Some((cause, by)) = effect.cancelled_by {
            let status = RuleStatus::Cancelled(cause, book.effects[by].rule());
            known.insert(book.show_effect(effect, lexicon), (effect.rule(), status));
        }
    }
    let spelled = (0..book.rules.len()).filter(|rule| !book.is_cancelled(*rule));
    known.extend(spelled.map(|rule| (analysis.show_rule(rule), (rule, RuleStatus::Active))));
    known.extend(
        book.standing()
            .map(|(_, it)| (book.show_effect(it, lexicon), (it.rule(), RuleStatus::Active))),
    );

    for expectation in &cx.level.header.expectations {
        for rule in written::rules(&expectation.words, lexicon) {
            let fail =
                |why: &str| LINT.finding(format!("{rule} {why}"), Mark::text(expectation.span));
            cx.report(match (expectation.active, known.get(&rule)) {
                (true, None) => fail("is expected, but no sentence spells it"),
                (true, Some((_, RuleStatus::Cancelled(_, by)))) => {
                    fail(&format!("is expected, but {} cancels it", analysis.show_rule(*by)))
                        .related(cx.mark_rule(*by).label("cancels it"))
                }
                (false, Some((spelled, RuleStatus::Active))) => {
                    fail("is active, but is expected not to be")
                        .related(cx.mark_rule(*spelled).label("spells it"))
                }
                _ => continue,
            });
        }
    }
}
