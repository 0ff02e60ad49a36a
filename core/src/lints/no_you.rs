use babalint_engine::opening;
use babalint_model::rules::{Effect, EffectId, Statement, Truth};
use babalint_model::words::Name;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "no-you",
    severity: Severity::Warning,
    summary: "Nothing is YOU, and nothing moves or converts by itself.",
    explanation: "\
The player can never do anything. Mark an overworld or a fragment with `kind: map`.

In the `game` dialect YOU2, 3D and a cursor count as YOU.",
    example: "\
BABA IS YOU
FLAG IS WIN
keke .  flag",
    runs: Runs::IfUnderstood(check),
};

/// The game's properties that give the player control, or that act with no player.
const ACTING: &str = "you you2 3d select move auto chill fall fallleft fallright fallup nudgeup nudgedown \
                      nudgeleft nudgeright shift tele more boom back turn deturn";

fn check(cx: &mut Context) {
    let (book, lexicon) = (&cx.analysis.book, &cx.level.lexicon);
    let judge = cx.analysis.judge();
    let is_in_force = |id, noun| {
        noun == Name::LEVEL
            || judge.subjects_named(noun).any(|it| judge.applies(id, it) != Truth::No)
    };
    let positive = || book.standing().filter(|(_, it)| !it.statement.object.negated);
    let acts = |(id, effect): (EffectId, &Effect)| {
        let Statement { verb, object, .. } = effect.statement;
        let could_act = !matches!(verb, Name::IS | Name::HAS | Name::MIMIC)
            || ACTING.split(' ').any(|it| it == lexicon.thing(object.name))
            || effect.converts(lexicon);
        could_act && is_in_force(id, effect.noun())
    };
    let gives_control = |(id, effect): (EffectId, &Effect)| {
        effect.statement.object.name == Name::YOU && is_in_force(id, effect.noun())
    };
    if cx.level.header.is_map
        || positive().any(gives_control)
        || cx.may_be_modded()
        || cx.has_reported_word(|name| name == Name::YOU)
    {
        return;
    }
    if positive().any(acts) && opening::is_lifeless(cx.analysis) != Ok(true) {
        return;
    }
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
