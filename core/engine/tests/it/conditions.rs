//! Each condition, judged on the board in motion.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::boards::{one_of, seeded};

#[test]
fn conditions_are_judged_on_the_board_as_it_stands() {
    plays(
        &[Game],
        &[
            ["BABA IS YOU, BABA ON ROCK IS WIN", "baba . rock", "RR", ". . rock&baba !"],
            [
                "BABA IS YOU, BABA NEAR ROCK IS WIN",
                "baba . . / . . rock",
                "RR",
                ". baba . / . . rock !",
            ],
            [
                "BABA IS YOU, BABA NEXTTO ROCK IS WIN",
                "baba . . / . . rock",
                "RR",
                ". . baba / . . rock !",
            ],
            ["BABA IS YOU, BABA FACING ROCK IS WIN", ". baba:up rock", "SLR", ". baba rock !"],
            ["LONELY BABA IS YOU", "baba rock .", "RR", ". rock&baba ."],
            ["BABA IS YOU, BABA ON ROCK IS NOT YOU", "baba rock .", "RR", ". rock&baba ."],
            ["BABA IS YOU AND RED, NOT BABA IS PUSH", "baba rock .", "R", ". baba rock"],
        ],
    );
}

#[test]
fn a_condition_looks_along_a_line() {
    plays(
        &[Game],
        &[
            ["ROCK ABOVE FLAG IS KEY", "rock rock / . . / flag .", "S", "key rock / . . / flag ."],
            ["ROCK BELOW FLAG IS KEY", "flag . / . . / rock rock", "S", "flag . / . . / key rock"],
            ["ROCK BESIDELEFT FLAG IS KEY", "rock . flag rock", "S", "key . flag rock"],
            ["ROCK BESIDERIGHT FLAG IS KEY", "rock flag . rock", "S", "rock flag . key"],
            [
                "ROCK SEEING FLAG IS KEY, WALL IS STOP",
                "rock wall rock . flag",
                "S",
                "rock wall key . flag",
            ],
            ["ROCK SEEING FLAG IS KEY, FLAG IS HIDE", "rock flag", "S", "rock flag"],
            ["ROCK FACEDBY KEKE IS KEY", "rock keke rock", "S", "rock keke key"],
            ["ROCK FACING UP IS KEY", "rock rock:up", "S", "rock key:up"],
            ["ROCK FACING EMPTY IS KEY", "rock rock .", "S", "rock key ."],
        ],
    );
}

#[test]
fn a_condition_asks_about_the_level_as_a_whole() {
    plays(
        &[Game],
        &[
            ["ROCK WITHOUT FLAG IS KEY, KEKE WITHOUT ROCK IS KEY", "rock keke", "S", "key keke"],
            [
                "ROCK FEELING PUSH IS KEY, ROCK ON TILE IS PUSH",
                "rock tile&rock",
                "S",
                "rock tile&key",
            ],
            ["IDLE ROCK IS KEY", "rock", "R", "rock"],
            ["IDLE ROCK IS KEY", "rock", "S", "key"],
            [
                "POWERED ROCK IS KEY, POWERED2 KEKE IS KEY, BOLT IS POWER",
                "bolt rock keke",
                "S",
                "bolt key keke",
            ],
            [
                "POWERED2 ROCK IS KEY, POWERED3 KEKE IS KEY, BOLT IS POWER2 AND POWER3",
                "bolt rock keke",
                "S",
                "bolt key key",
            ],
            ["LEVEL NEAR ROCK IS WIN, BABA IS YOU", "baba . rock", "S", "baba . rock !"],
            ["ROCK NEAR NOT GROUP IS KEY, ALL IS GROUP", "rock keke", "S", "rock keke"],
        ],
    );
}

/// A rule with simple conditions, as its prefix and the rest.
fn conditional_rule() -> impl Strategy<Value = (String, String)> {
    let sign = || prop::sample::select(vec!["", "", "NOT "]);
    let infix =
        (sign(), one_of("ON NEAR NEXTTO FACING WITHOUT"), one_of("BABA ROCK KEKE TEXT LOVE"))
            .prop_map(|(sign, infix, noun)| format!("{sign}{infix} {noun}"));
    let prefix = prop::option::of((sign(), one_of("IDLE LONELY")));
    let claims = vec![
        "IS MOVE",
        "IS NOT MOVE",
        "IS STOP",
        "IS NOT PUSH",
        "IS SINK",
        "IS SHIFT",
        "IS NOT YOU",
        "IS WEAK",
        "IS ROCK",
        "IS EMPTY",
        "MAKE KEKE",
        "HAS ROCK",
    ];
    (prefix, one_of("BABA ROCK KEKE EMPTY"), vec(infix, 0..3), prop::sample::select(claims))
        .prop_map(|(prefix, subject, infixes, claim)| {
            let prefix = prefix.map_or(String::new(), |(sign, word)| format!("{sign}{word}"));
            (prefix, format!("{subject} {} {claim}", infixes.join(" AND ")))
        })
        .prop_filter("has a condition", |(prefix, rest)| !prefix.is_empty() || !rest.contains("  "))
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Nothing is POWERED, but only the judge knows that, so it has to answer the whole rule.
    #[test]
    fn the_quick_tests_of_conditions_agree_with_the_judge(
        rules in vec(conditional_rule(), 1..4),
        cells in vec(one_of(". . . . baba rock keke:up keke:left rock&keke WIN"), 12),
        moves in "[UDLRS]{6}",
    ) {
        let yard: Vec<_> = cells.chunks(4).map(|row| row.join(" ")).collect();
        let play = |first: &str, and: &str| {
            let mut text = "BABA IS YOU, ROCK IS PUSH, KEKE IS MOVE".to_owned();
            for (prefix, rest) in &rules {
                let and = if prefix.is_empty() { "" } else { and };
                text += &format!(", {first} {and} {prefix} {rest}");
            }
            after(Game, &text, &yard.join(" / "), &moves)
        };
        // Loose words keep the two boards alike in shape.
        prop_assert_eq!(play("RED RED", "RED"), play("NOT POWERED", "AND"));
    }
}
