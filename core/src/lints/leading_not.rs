use babalint_model::Dialect;

use super::{Context, Lint, Runs};
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "leading-not",
    severity: Severity::Warning,
    summary: "A NOT before a subject makes its sentence spell nothing.",
    explanation: "\
In the `course` dialect `NOT BABA IS YOU` is no rule at all: it is not read as BABA IS YOU
either, since dropping the NOT would change the meaning. In the `game` dialect it means that
everything but baba is YOU. Quick fixes remove the NOT, or switch the dialect.",
    example: "\
NOT  BABA IS YOU
baba .    .  WIN",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    // Finding its place takes a pass over the header.
    let editor = cx.editor;
    let switch = std::cell::LazyCell::new(move || editor.set_dialect(Dialect::Game));
    for sentence in &cx.analysis.book.sentences {
        let Some(not) = sentence.leading_not else { continue };
        let words = sentence.show(&cx.level.lexicon);
        let message = format!("{words} spells nothing, because a NOT stands before its subject");
        let opens = sentence.tiles[0] == not;
        let finding = LINT.finding(message, cx.mark(sentence.tiles.iter().copied()))
            .related(cx.mark([not]).label("this NOT"))
            .help("put the NOT after IS; with `dialect: game`, NOT before a noun means everything else")
            .fix("Remove the NOT", cx.editor.replace_objects(&[(not, None)]).filter(|_| opens))
            .fix("Switch to the `game` dialect", switch.clone());
        cx.report(finding);
    }
}
