use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};
use crate::rules::Truth;
use crate::words::Name;

pub static LINT: Lint = Lint {
    name: "no-you",
    severity: Severity::Warning,
    summary: "Nothing is YOU, and nothing moves or converts by itself.",
    explanation: "\
The player can never do anything. Mark an overworld or a fragment with `kind: map`.",
    example: "\
BABA IS YOU
FLAG IS WIN
keke .  flag",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let (book, lexicon) = (&cx.analysis.book, &cx.level.lexicon);
    if cx.level.header.is_map {
        return;
    }
    let judge = cx.analysis.judge();
    let is_in_force = |id, noun| judge.pieces_named(noun).any(|it| judge.applies(id, it) != Truth::No);
    let positive = || book.standing().filter(|(_, it)| !it.statement.object.negated);
    let acts = positive().any(|(id, effect)| {
        (matches!(effect.statement.object.name, Name::YOU | Name::MOVE) || effect.converts(lexicon))
            && is_in_force(id, effect.noun())
    });
    if acts || cx.has_reported_word(|name| name == Name::YOU) {
        return;
    }
    let finding = match positive().find(|(_, it)| it.statement.object.name == Name::YOU) {
        Some((_, effect)) => {
            let (rule, noun) = (cx.analysis.show_rule(effect.rule()), lexicon.thing(effect.noun()));
            let message = format!("nothing is YOU: {rule}, but there is no {noun} on the board");
            Finding::new(&LINT, message, cx.mark_rule(effect.rule()))
        }
        None => Finding::new(&LINT, "nothing is YOU, so the player can do nothing", cx.mark_level()),
    };
    cx.report(super::no_win::unless_a_map(cx, finding));
}
