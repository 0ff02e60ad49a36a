//! The sentence parser, and which of its rules stand.

use babalint_model::Dialect::{self, Course, Game};
use babalint_model::analysis::Analysis;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::board;
use crate::boards::{one_of, rows, seeded, spelled};

fn active(analysis: &Analysis) -> Vec<String> {
    analysis.book.active(analysis.lexicon())
}

#[test]
fn a_run_of_words_spells_its_rules() {
    for (dialect, row, rules) in [
        (Course, "PUSH BABA IS YOU WIN", "BABA IS YOU"),
        (Course, "BABA AND KEKE IS YOU", "BABA IS YOU | KEKE IS YOU"),
        (Course, "BABA IS YOU AND NOT WIN", "BABA IS NOT WIN | BABA IS YOU"),
        (Course, "BABA IS ROCK IS PUSH", "BABA IS ROCK | ROCK IS PUSH"),
        (Course, "YOU IS BABA", ""),
        (Course, "BABA IS . YOU", ""),
        (Game, "BABA HAS YOU", ""),
        (Game, "LONELY BABA ON ROCK HAS KEY", "LONELY BABA ON ROCK HAS KEY"),
    ] {
        assert_eq!(spelled(&board(dialect, row, false)).join(" | "), rules, "{row}");
    }
}

#[test]
fn a_negation_or_an_identity_cancels_a_rule() {
    let rows = "BABA IS YOU AND WIN AND ROCK / . / BABA IS NOT WIN / . / BABA IS BABA";
    let active = active(&board(Course, rows, false));
    let stands = |rule: &str| active.iter().any(|it| it == rule);
    assert_eq!(["BABA IS YOU", "BABA IS WIN", "BABA IS ROCK"].map(stands), [true, false, false]);
}

#[test]
fn letters_spell_words_and_notes() {
    for (row, rules) in [
        ("B A B A IS Y O U", "BABA IS YOU"),
        ("Q K E Y I S W I N D", "KEY IS WIN | KEY IS WIND"),
        ("BABA IS Y O . U", ""),
        ("BABA IS A", ""),
        ("BABA PLAY C SHARP 5 AND D", "BABA PLAY CSHARP5 | BABA PLAY D"),
    ] {
        assert_eq!(
            [false, true].map(|down| spelled(&board(Game, row, down)).join(" | ")),
            [rules, rules]
        );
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
}
