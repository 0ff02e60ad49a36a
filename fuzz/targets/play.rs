//! A short search of a small board of known tiles. Whatever it finds must replay.
#![no_main]

use babalint_core::Dialect;
use babalint_core::formats::{Input, Kind};
use babalint_core::play::{Outcome, Unknown};
use babalint_core::search::{Budget, Doubt, Search, Verdict};

const TILES: &str = "\
    . . . . edge baba baba rock keke:up rock&keke BABA ROCK KEKE TEXT ALL GROUP IS IS IS AND NOT HAS \
    ON NEAR FACING LONELY YOU WIN PUSH STOP MOVE SINK HOT MELT DEFEAT OPEN SHUT FLOAT IS&BABA I S";

libfuzzer_sys::fuzz_target!(|input: (u8, [[u8; 6]; 6])| {
    let (tiles, dialect): (Vec<_>, _) =
        (TILES.split(' ').collect(), Dialect::ALL[usize::from(input.0 % 3)]);
    let rows = input.1.map(|row| row.map(|it| tiles[usize::from(it) % tiles.len()]).join(" "));
    let text = format!("dialect: {dialect}\nBABA IS YOU . . .\n{}", rows.join("\n"));
    let checked = babalint_fuzz::levels(&Input::from_text(&text, Kind::Baba)).remove(0);
    let budget = Budget { bytes: 64 << 20, go_on: &mut |it| it.simulated < 3000 };
    match Search::run(&checked.analysis, budget).verdict {
        Verdict::Solved { moves, .. } if checked.misread.is_none() => {
            assert_eq!(checked.replay(&moves).outcome, Outcome::Won, "{text}");
        }
        Verdict::Unknown(Doubt::Model(Unknown::TooMuch(what))) => {
            assert!(!what.contains("replay"), "{text}")
        }
        _ => {}
    }
});
