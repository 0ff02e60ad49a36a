use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "self-destruct",
    severity: Severity::Warning,
    summary: "X IS NOT X makes every X vanish.",
    explanation: "\
The sentence cancels X IS X, and removes each X at the end of the first move.",
    example: "\
ROCK IS NOT ROCK
BABA IS YOU WIN
baba .  .   rock",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    let (book, lexicon) = (&cx.analysis.book, &cx.level.lexicon);
    let mut previous = None;
    for (_, effect) in book.standing().filter(|(_, it)| it.removes_its_noun() && !it.is_conditional)
    {
        if previous.replace(effect.rule()) != Some(effect.rule()) {
            let (rule, noun) = (cx.analysis.show_rule(effect.rule()), lexicon.thing(effect.noun()));
            let message = format!("{rule} makes every {noun} vanish");
            cx.report_of_words(cx.unless_meant(LINT.finding(message, cx.mark_rule(effect.rule()))));
        }
    }
}
