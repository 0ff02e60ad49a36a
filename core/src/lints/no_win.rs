use babalint_engine::Unknown;
use babalint_formats::baba::Key;
use babalint_model::Dialect;
use babalint_model::words::Name;

use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};

pub static LINT: Lint = Lint {
    name: "no-win",
    severity: Severity::Warning,
    summary: "No word on the board could ever win the level.",
    explanation: "\
A level may well start without a WIN rule, but without the word WIN there is nothing to make one
from. Mark an overworld or a fragment with `kind: map`.

Outside the `keke` dialect END, DONE, BONUS and LEVEL count too, as do letters that could spell one.",
    example: "\
BABA IS YOU
baba .  flag",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let (level, lexicon) = (cx.level, &cx.level.lexicon);
    // With the word LEVEL, the level can be left by turning it into something.
    let game = [Name::WIN, Name::END, Name::DONE, Name::BONUS, Name::LEVEL];
    // The `course` dialect has the other endings too, though not LEVEL.
    let endings = if level.dialect() == Dialect::Keke { &game[..1] } else { &game[..] };
    if level.header.is_map
        || level.objects().iter().any(|it| endings.contains(&it.tile.name))
        || Unknown::hidden_in(cx.level).is_some()
    {
        return;
    }
    let letters = level.letters();
    if !endings
        .iter()
        .any(|word| lexicon.thing(*word).chars().all(|letter| letters.contains(&letter)))
    {
        let message = "the word WIN is nowhere on the board, so the level cannot be won";
        cx.report(unless_a_map(cx, LINT.finding(message, cx.mark_level())));
    }
}

pub(super) fn unless_a_map(cx: &Context, finding: Finding) -> Finding {
    match cx.editor.set_header(Key::Kind, "map") {
        Some(edit) => finding
            .help("if this is a fragment or an overworld, add `kind: map`")
            .fix("Mark the level as a map", Some(vec![edit])),
        None => finding,
    }
}
