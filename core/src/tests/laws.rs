//! Properties that hold for every board, tried on seeded random ones.

use babalint_formats::{FileKind, Input};
use babalint_model::text;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::Dialect;
use crate::features::facts;
use crate::settings::Settings;
use crate::tests::fixture::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    select(words.split(' ').collect::<Vec<_>>())
}

const CELLS: &str = ". BABA BABA ROCK TEXT ALL GROUP IS IS IS HAS MIMIC AND NOT YOU WIN WORD ON FEELING \
                     LONELY baba rock BABA&ROCK IS&AND I S";

pub fn rows() -> impl Strategy<Value = String> {
    vec(vec(one_of(CELLS), 1..8).prop_map(|row| row.join(" ")), 1..8)
        .prop_map(|rows| rows.join(" / "))
}

/// Text that is nearly a level, in any of the text formats.
pub fn scraps() -> impl Strategy<Value = String> {
    let scraps = "BABA|IS|YOU|NOT|baba|Baba| | | |\n|\n|\r\n|\r|\t|,|;|.|.|-|&|:|:up|\"|//|text:|é|😀|\u{a0}|\u{feff}|=|\
                  title: |legend: |word: |cells: chars\n|allow: no-you| at 0,0|expect: |solution: R|dialect: game\n|\
                  {\"levels\":[{\"ascii\":\"|\"}]}|\\n|\\u|\\ud83d|_|B12|1 1 4";
    vec(select(scraps.split('|').collect::<Vec<_>>()), 0..30).prop_map(|scraps| scraps.concat())
}

fn read_everything(bytes: &[u8]) {
    for kind in FileKind::ALL {
        let input = Input::from_bytes(bytes, *kind);
        for level in check_all(&input, &Settings::default()) {
            level.analysis.level.cells().for_each(|cell| drop(facts::at(&level.analysis, cell)));
            for finding in &level.findings.list {
                assert!(
                    finding.mark.spans.iter().all(|span| input.text.get(span.range()).is_some())
                );
                finding.fixes.iter().for_each(|fix| drop(text::apply(&input.text, &fix.edits)));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn transposing_a_board_changes_no_rule(rows in rows(), dialect in select(Dialect::ALL)) {
        let (across, down) = (board(dialect, &rows, false), board(dialect, &rows, true));
        prop_assert_eq!(spelled(&across), spelled(&down));
        prop_assert_eq!(active(&across), active(&down));
    }

    #[test]
    fn resolution_ignores_where_sentences_stand(
        (sentences, shuffled) in vec(
            (one_of("BABA ROCK TEXT ALL GROUP"), one_of("IS IS IS HAS MIMIC"), any::<bool>(), one_of("BABA ROCK TEXT GROUP YOU PUSH"))
                .prop_map(|(subject, verb, not, object)| format!("{subject} {verb} {}{object}", if not { "NOT " } else { "" })),
            1..8,
        ).prop_flat_map(|sentences| (Just(sentences.clone()), Just(sentences).prop_shuffle())),
        dialect in select(Dialect::ALL),
    ) {
        let one = board(dialect, &sentences.join(" / . / "), false);
        prop_assert_eq!(active(&one), active(&board(dialect, &shuffled.join(" . "), true)));
    }

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in vec(any::<u8>(), 0..64), text in scraps()) {
        read_everything(&bytes);
        read_everything(text.as_bytes());
    }

    #[test]
    fn safe_fixes_keep_every_tile_and_settle(rows in rows()) {
        let before = format!("dialect: game\nallow: double-not\n{}", rows.replace(" / ", "\n"));
        let fix = |text: &str| text::apply(text, &crate::finding::safe_edits(&check(text).findings.list));
        let after = fix(&fix(&before));
        prop_assert_eq!(picture(&check(&before)), picture(&check(&after)));
        prop_assert!(check(&after).misread.is_none());
        prop_assert_eq!(fix(&after), after);
    }
}
