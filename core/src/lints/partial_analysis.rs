use babalint_model::text::list;
use babalint_model::words::Class;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "partial-analysis",
    severity: Severity::Info,
    summary: "The level uses words from a mod.",
    explanation: "\
Mods change the rules in code that babalint cannot see. It is reported once a level, for words
of a class that the game does not have, and in a `.l` file for verbs, properties and conditions
that babalint does not know, which may also be newer than its vocabulary. No conclusion is drawn
from such a word.",
    example: "\
word: SWIRL = unknown
BABA IS SWIRL baba",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    const NAMED: usize = 6;
    let (level, lexicon) = (cx.level, &cx.level.lexicon);
    // An author who declares a property or a verb in a `.baba` file needs no telling.
    let is_foreign = |id: &usize| {
        level.has_engine || lexicon.class(level.objects()[*id].tile.name) == Class::Unknown
    };
    let ids = level.mod_words().filter(is_foreign);
    let Some(first) = ids.clone().next() else { return };
    let names: std::collections::BTreeSet<&str> = ids.map(|id| cx.analysis.label(id)).collect();
    let names = list(
        names.iter().copied().take(NAMED).chain((names.len() > NAMED).then_some("more")),
        "or",
    );
    let message =
        format!("babalint does not know what {names} does, so some findings may be missing");
    cx.report(LINT.finding(message, cx.mark([first])));
}
