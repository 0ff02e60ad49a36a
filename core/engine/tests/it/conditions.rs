//! Each condition, judged on the board in motion.

use super::*;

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
