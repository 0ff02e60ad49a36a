use super::{Context, Lint, Runs};
use crate::finding::{Finding, Severity};
use crate::formats::baba::Key;
use crate::level::Tile;
use crate::words::Name;

pub static LINT: Lint = Lint {
    name: "no-win",
    severity: Severity::Warning,
    summary: "No word on the board could ever win the level.",
    explanation: "\
A level may well start without a WIN rule, but without the word WIN there is nothing to make one
from. Mark an overworld or a fragment with `kind: map`.",
    example: "\
BABA IS YOU
baba .  flag",
    runs: Runs::IfUnderstood(check),
};

fn check(cx: &mut Context) {
    let is_win = |tile: Tile| tile.is_word && tile.name == Name::WIN;
    if !cx.level.header.is_map && !cx.level.objects().iter().any(|object| is_win(object.tile)) {
        let message = "the word WIN is nowhere on the board, so the level cannot be won";
        cx.report(unless_a_map(cx, Finding::new(&LINT, message, cx.mark_level())));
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
