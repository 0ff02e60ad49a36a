//! How a level ends, and when its outcome is unknown.

use super::*;

#[test]
fn the_win_is_checked_at_the_end_of_a_move() {
    plays(
        EVERY,
        &[
            ["BABA IS YOU, FLAG IS WIN", "baba flag", "R", ". flag&baba !"],
            // One thing that is both.
            ["BABA IS YOU, BABA IS WIN", "baba .", "S", "baba . !"],
            // Several are YOU, and one arrives.
            ["BABA IS YOU, FLAG IS WIN", "baba . / baba flag", "R", ". baba / . flag&baba !"],
            // The push that reaches the flag breaks the sentence.
            [
                "BABA IS YOU",
                ". . . / FLAG&flag IS WIN / baba . .",
                "U",
                "FLAG:up . . / flag&baba:up IS WIN / . . .",
            ],
            // And the push that makes the sentence wins with it.
            ["BABA IS YOU", "baba FLAG&flag . IS WIN", "R", ". flag&baba FLAG IS WIN !"],
        ],
    );
}

#[test]
fn a_level_has_other_endings() {
    plays(
        &[Game],
        &[
            ["BABA IS YOU, FLAG IS END", "baba flag", "R", ". flag&baba (Ended)"],
            ["ALL IS DONE", "baba", "S", ". (Done)"],
            ["EMPTY IS YOU AND WIN", ".", "S", ". !"],
            ["LEVEL IS YOU, FLAG IS WIN", "flag", "S", "flag !"],
            ["LEVEL IS ROCK", "baba", "S", "baba (Transformed)"],
            ["LEVEL IS WEAK", "baba", "S", ". (Destroyed)"],
            ["ROCK IS WORD", "rock IS NOT WORD", "S", ". . . . (InfiniteLoop)"],
            [
                "ALL MIMIC ALL, ALL IS RED AND BLUE AND SAD AND BEST AND HIDE AND PET",
                "baba keke rock flag key",
                "S",
                ". . . . . (TooComplex)",
            ],
            // With no YOU, the turns go on.
            [
                "KEKE IS MOVE, BABA IS WIN",
                "keke BABA . IS YOU baba",
                "S",
                ". keke BABA IS YOU baba !",
            ],
        ],
    );
}

#[test]
fn what_is_outside_the_model_is_named_once_it_comes_into_force() {
    for (rules, yard, expected) in [
        ("BABA IS 3D", "baba", "0: 3D is not modelled"),
        ("BABA IS 3D", "rock", "2: not won"),
        ("BABA IS YOU", "baba ROCK . IS SELECT rock", "1: SELECT is not modelled"),
        ("CURSOR IS YOU", "cursor . .", "2: not won"),
        ("CURSOR IS YOU", "cursor line .", "0: SELECT is not modelled"),
        ("CURSOR IS YOU", "cursor . level", "0: SELECT is not modelled"),
        ("LEVEL IS AUTO", ".", "0: under LEVEL IS AUTO, turns pass in real time"),
        (
            "LEVEL FACING ROCK IS WIN, BABA IS YOU",
            "baba",
            "2: no win was seen, but a rule looks at the map around the level",
        ),
    ] {
        assert_eq!(outcome(Game, rules, yard, "RR"), expected, "{rules}");
    }
}

#[test]
fn a_win_with_chance_in_it_must_come_under_every_seed() {
    let luck = "the outcome depends on chance";
    for (rules, yard, expected) in [
        ("BABA IS YOU, FLAG IS WIN, KEKE IS CHILL", "baba . flag / keke . .", "won"),
        ("BABA IS YOU, KEKE IS CHILL", "baba . flag / keke . .", luck),
        ("BABA IS YOU, OFTEN FLAG IS NOT WIN, FLAG IS WIN", "baba . flag", luck),
        ("BABA IS YOU, SELDOM FLAG IS WIN", "baba . flag", luck),
        ("BABA IS YOU, FLAG IS WIN, TILE IS TELE", "baba tile . tile flag tile", luck),
        ("BABA IS YOU, FLAG IS WIN, LEVEL IS TELE", "baba . flag", luck),
    ] {
        assert!(outcome(Game, rules, yard, "RR").ends_with(expected), "{rules}");
    }
}
