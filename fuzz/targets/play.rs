//! A short search of a small board of known tiles. Whatever it finds must replay.
#![no_main]

use babalint_core::{Budget, Dialect, Document, FileKind, ReplayOutcome};

const TILES: &str = "\
    . . . . edge baba baba rock keke:up rock&keke BABA ROCK KEKE TEXT ALL GROUP IS IS IS AND NOT HAS \
    ON NEAR FACING LONELY YOU WIN PUSH STOP MOVE SINK HOT MELT DEFEAT OPEN SHUT FLOAT IS&BABA I S";

libfuzzer_sys::fuzz_target!(|input: (u8, [[u8; 6]; 6])| {
    let (tiles, dialect): (Vec<_>, _) =
        (TILES.split(' ').collect(), Dialect::ALL[usize::from(input.0 % 3)]);
    let rows = input.1.map(|row| row.map(|it| tiles[usize::from(it) % tiles.len()]).join(" "));
    let text = format!("dialect: {dialect}\nBABA IS YOU . . .\n{}", rows.join("\n"));
    let document = Document::from_text(&text, FileKind::Baba);
    let level = &document.levels()[0];
    let search = level.solve(Budget::new(64 << 20), |it| it.simulated < 3000);
    if let Some(moves) = &search.solution {
        assert_eq!(level.replay(moves).outcome, ReplayOutcome::Won, "{text}");
    }
    assert!(!search.reason.unwrap_or_default().contains("replay"), "{text}");
});
