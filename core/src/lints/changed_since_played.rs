use babalint_formats::Mark;
use babalint_formats::baba::Key;

use super::{Context, Lint, Runs};
use crate::features::played::is_played;
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "changed-since-played",
    severity: Severity::Warning,
    summary: "The board is not the one that was played.",
    explanation: "\
`babalint played` marks a level that a person has won, with a digest of its board. That is the check
for a level that babalint cannot play, or that you play only in the game. After any change to a tile,
win it again, and run `babalint played` again. A change to the header does not count.",
    example: "\
played: 0123456789abcdef
BABA IS YOU
FLAG IS WIN
baba .  flag",
    runs: Runs::Always(check),
};

fn check(cx: &mut Context) {
    if cx.level.header.played.is_none() || !cx.level.has_board() || is_played(cx.level) {
        return;
    }
    let line = cx.source.header_lines(Key::Played).next().map(|it| it.value);
    let finding = LINT.finding("the board has changed since it was played", Mark::text(line));
    cx.report(finding.help("win it again, and then run `babalint played` on it"));
}
