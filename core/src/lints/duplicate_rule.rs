use babalint_model::Dialect;
use babalint_model::rules::Statement;
use babalint_model::words::{Behaviour as B, Class, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "duplicate-rule",
    severity: Severity::Info,
    summary: "The same rule is spelled more than once.",
    explanation: "\
The rule holds until every copy is broken, which may or may not be meant. It is not reported where
a repeat has an effect, as it has for MOVE, SHIFT, HAS or a conversion. A sentence gets one such
finding at most, however its words are stacked. In the `game` dialect so does a rule, and X IS X and
the base rules get none.",
    example: "\
BABA IS YOU baba
BABA IS YOU .
FLAG IS WIN flag",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    let book = &cx.analysis.book;
    let mut firsts = FxHashMap::with_capacity_and_hasher(book.rules.len(), Default::default());
    let (mut told, mut repeated) = (FxHashSet::default(), FxHashSet::default());
    for (id, rule) in book.rules.iter().enumerate() {
        let first = *firsts.entry((rule.statement, book.conditions_of(id))).or_insert(id);
        // Stacked words can give one spelling twice.
        if first == id || book.tiles_of(first) == book.tiles_of(id) {
            continue;
        }
        let place = book.sentence_of(id).map(|it| (cx.level.objects()[it.tiles[0]].cell, it.axis));
        let Statement { subject, object, .. } = rule.statement;
        // A base rule and X IS X are spelled for the sake of their words.
        let is_stock = book.rules[first].sentence.is_none() || subject == object;
        let is_told = cx.tells_puzzle_from_slip() && (is_stock || !repeated.insert(first));
        if is_told || counts_twice(cx, rule.statement) || !told.insert(place) {
            continue;
        }
        let (shown, mark) = (cx.analysis.show_rule(id), cx.mark_rule(id));
        cx.report_of_words(match book.rules[first].sentence {
            None => LINT.finding(format!("{shown} is a base rule, so it holds anyway"), mark),
            Some(_) => LINT
                .finding(format!("{shown} is spelled more than once"), mark)
                .related(cx.mark_rule(first).label("also spelled here")),
        });
    }
}

fn counts_twice(cx: &Context, Statement { subject, verb, object }: Statement) -> bool {
    let repeating = B::MOVE
        | B::AUTO
        | B::CHILL
        | B::ANY_NUDGE
        | B::FEAR
        | B::SHIFT
        | B::TURN
        | B::DETURN
        | B::BOOM
        | B::REVERSE
        | B::HAS
        | B::CONVERT;
    let converts = cx.level.lexicon.class(object.name) == Class::Noun
        && object.name != subject.name
        && !object.name.is_group();
    let repeats = if verb == Name::IS {
        converts || object.name.behaviour().intersects(repeating)
    } else {
        verb.behaviour().intersects(repeating)
    };
    repeats && !object.negated && cx.level.dialect() != Dialect::Keke
}
