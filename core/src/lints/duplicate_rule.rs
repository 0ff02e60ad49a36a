use rustc_hash::FxHashMap;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "duplicate-rule",
    severity: Severity::Info,
    summary: "The same rule is spelled more than once.",
    explanation: "\
The rule holds until every copy is broken, which may or may not be meant. In the game, some
properties also count twice: a thing that is MOVE twice moves two cells.",
    example: "\
BABA IS YOU baba
BABA IS YOU WIN",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    let book = &cx.analysis.book;
    let mut firsts = FxHashMap::with_capacity_and_hasher(book.rules.len(), Default::default());
    for (id, rule) in book.rules.iter().enumerate() {
        let first = *firsts.entry((rule.statement, book.conditions_of(id))).or_insert(id);
        // Stacked words can give one spelling twice.
        if first == id || book.tiles_of(first) == book.tiles_of(id) {
            continue;
        }
        let (shown, mark) = (cx.analysis.show_rule(id), cx.mark_rule(id));
        cx.report(match book.rules[first].sentence {
            None => LINT.finding(format!("{shown} is a base rule, so it holds anyway"), mark),
            Some(_) => LINT
                .finding(format!("{shown} is spelled more than once"), mark)
                .related(cx.mark_rule(first).label("also spelled here")),
        });
    }
}
