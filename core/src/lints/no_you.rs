use babalint_engine::Unknown;
use babalint_model::words::Name;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "no-you",
    severity: Severity::Warning,
    summary: "Nothing is YOU, and nothing ever comes to be.",
    explanation: "\
The player can never do anything, however long they wait. Mark an overworld or a fragment with `kind: map`.

In the `game` dialect YOU2, 3D and a cursor count as YOU.",
    example: "\
BABA IS YOU
FLAG IS WIN
keke .  flag",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let (book, lexicon) = (&cx.analysis.book, &cx.level.lexicon);
    if cx.level.header.is_map
        || Unknown::hidden_in(cx.level).is_some()
        || cx.control_in_lost_level() != Some(false)
        || !super::instant_win::players(cx).is_empty()
        || cx.has_reported_word(|name| name == Name::YOU)
    {
        return;
    }
    let positive = || book.standing().filter(|(_, it)| !it.statement.object.negated);
    let finding = match positive().find(|(_, it)| it.statement.object.name == Name::YOU) {
        Some((_, effect)) => {
            let (rule, noun) = (cx.analysis.show_rule(effect.rule()), lexicon.thing(effect.noun()));
            let message =
                format!("nothing is YOU: {rule}, but no {noun} on the board is under that rule");
            LINT.finding(message, cx.mark_rule(effect.rule()))
        }
        None => LINT.finding("nothing is YOU, so the player can do nothing", cx.mark_level()),
    };
    cx.report(super::no_win::unless_a_map(cx, finding));
}
