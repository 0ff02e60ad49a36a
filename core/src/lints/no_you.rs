use babalint_engine::Unknown;
use babalint_model::words::Name;

use super::{Context, Lint, Runs, instant_win, no_win};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "no-you",
    severity: Severity::Warning,
    summary: "Nothing is YOU, and nothing ever comes to be.",
    explanation: "\
The player can never do anything, however long they wait. Where the word YOU is on the board and can
never be part of a rule, the message says what holds it. Mark an overworld or a fragment with `kind: map`.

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
        || !is_never_in_control(cx)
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
        None => unused_word(cx).unwrap_or_else(|| {
            LINT.finding("nothing is YOU, so the player can do nothing", cx.mark_level())
        }),
    };
    cx.report(no_win::unless_a_map(cx, finding));
}

fn is_never_in_control(cx: &Context) -> bool {
    let has_no_player = || instant_win::players(cx).is_empty();
    if let Some(has_control) = cx.control_in_lost_level() {
        return !has_control && has_no_player();
    }
    // Waiting settles nothing where chance plays a part, or the board takes long to come round.
    !cx.is_plainly_winnable()
        && has_no_player()
        && cx
            .reachability_unless(|it| {
                it.may_have_player() || no_win::hindrance(cx.level, it).is_none()
            })
            .is_some()
}

/// The finding for a word YOU that is on the board, and can never give anything its property.
fn unused_word(cx: &Context) -> Option<Finding> {
    let word = no_win::find_word(cx.level, Name::YOU)?;
    let reachability = cx.reachability_unless(|it| it.may_give(Name::YOU))?;
    let message = format!("nothing is YOU, and {}", reachability.explain_unused(Name::YOU));
    Some(LINT.finding(message, cx.mark([word])))
}
