//! What comes between movement and the effects: conversion, turning, teleports and falls.

use proptest::collection::vec;
use proptest::sample::select;

use super::*;

#[test]
fn game_conversions_happen_once_a_move_and_all_together() {
    plays(
        SHARED,
        &[
            ["ROCK IS FLAG", "rock", "", "rock"],
            ["ROCK IS FLAG, FLAG IS KEKE", "rock:up flag", "S", "flag:up keke"],
            ["ROCK IS FLAG, FLAG IS ROCK", "rock flag", "S", "flag rock"],
            // Two conversions of one noun make one of each.
            ["ROCK IS FLAG, ROCK IS KEKE, ROCK IS KEKE", "rock", "S", "flag&keke&keke"],
            ["ROCK IS FLAG, ROCK IS ROCK", "rock", "S", "rock"],
            ["ROCK IS NOT ROCK", "rock", "S", "."],
            // The new word is read within the move.
            ["BABA IS YOU, ROCK IS TEXT, ROCK IS WIN", "rock IS BABA", "S", "ROCK IS BABA"],
            [
                "KEKE IS YOU, KEKE IS TEXT, ROCK IS KEKE",
                "keke IS WIN rock",
                "S",
                "KEKE IS WIN keke !",
            ],
        ],
    );
}

#[test]
fn a_conversion_can_give_a_word_nothing_everything_or_the_original() {
    plays(
        &[Game],
        &[
            ["ROCK WRITE WIN", "rock", "S", "WIN"],
            ["ROCK IS EMPTY", "rock", "S", "."],
            ["EMPTY IS ROCK AND UP", ". keke", "S", "rock:up keke"],
            ["ROCK IS ALL", "rock keke", "S", "rock&keke keke"],
            ["ROCK IS KEKE, KEKE IS REVERT", "rock keke", "SS", "rock keke"],
            ["ROCK IS LEVEL, BABA IS YOU", "baba . rock", "RR", ". baba level"],
        ],
    );
}

#[test]
fn a_refresh_turns_things() {
    plays(
        &[Game],
        &[
            [
                "ROCK IS UP, KEKE IS DOWN, BABA IS LEFT, FLAG IS RIGHT",
                "rock keke baba flag:up",
                "S",
                "rock:up keke:down baba:left flag",
            ],
            ["ROCK IS UP AND LEFT", "rock:up", "S", "rock:left"],
            ["ROCK IS TURN, KEKE IS DETURN", "rock keke", "S", "rock:down keke:up"],
            // A new object is refreshed once as it is made.
            ["ROCK IS KEKE, KEKE IS TURN", "rock", "S", "keke:left"],
        ],
    );
}

#[test]
fn followers_turn_pads_send_and_back_rewinds() {
    plays(
        &[Game],
        &[
            ["KEKE FOLLOW ROCK", "rock . keke", "", "rock . keke:left"],
            ["KEKE FOLLOW ROCK, KEKE IS MOVE", "rock . keke", "S", "rock keke:left ."],
            ["BABA IS YOU, TILE IS TELE", "baba tile . tile", "R", ". tile . tile&baba"],
            ["BABA IS YOU, TILE IS TELE", "baba tile . tile", "RS", ". tile&baba . tile"],
            ["BABA IS YOU, BELT IS SHIFT", "baba belt:up", "R", ". belt:up&baba:up"],
            ["BABA IS YOU, BABA ON TILE IS BACK", "baba . . tile", "RRR", ". . . tile&baba"],
            ["BABA IS YOU, BABA ON TILE IS BACK", "baba . . tile", "RRRSS", ". . baba tile"],
        ],
    );
}

#[test]
fn things_fall_until_something_is_in_the_way() {
    plays(
        &[Game],
        &[
            ["ROCK IS FALL", "rock / . / WIN / .", "S", ". / rock / WIN / ."],
            ["ROCK IS FALLUP", ". / . / rock", "S", "rock / . / ."],
            ["ROCK IS FALLLEFT, KEKE IS FALLRIGHT", "keke . rock", "S", "rock . keke"],
            ["ROCK IS FALLLEFT AND FALLRIGHT", ". rock .", "S", ". rock ."],
            ["ROCK IS FALLRIGHT AND REVERSE", ". rock .", "S", "rock . ."],
            ["ROCK IS FALLRIGHT, BOX IS WEAK", "rock box .", "S", ". . rock"],
            ["KEY IS FALLRIGHT AND OPEN, DOOR IS SHUT AND STOP", "key . door", "S", ". . ."],
        ],
    );
}

#[test]
fn rules_reach_things_by_word_letters_groups_and_mimicry() {
    plays(
        &[Game],
        &[
            ["ROCK IS WORD", "rock IS YOU / rock . .", "D", ". IS YOU / rock:down&rock:down . ."],
            ["B A B A IS YOU", "baba .", "R", ". baba"],
            ["ALL IS YOU", "baba . / keke .", "R", ". baba / . keke"],
            ["NOT BABA IS YOU", "baba . / keke .", "R", "baba . / . keke"],
            [
                "KEKE IS GROUP, ROCK IS GROUP2, BABA IS GROUP3, GROUP IS YOU, GROUP3 IS YOU",
                "keke . / rock . / baba .",
                "R",
                ". keke / rock . / . baba",
            ],
            ["KEKE MIMIC BABA, BABA IS YOU", "keke .", "R", ". keke"],
            ["BABA IS YOU AND BROKEN", "baba .", "R", "baba ."],
            ["BABA IS YOU AND RED AND BEST AND SAD AND HIDE AND WONDER", "baba .", "R", ". baba"],
        ],
    );
}

proptest::proptest! {
    #![proptest_config(boards::seeded(1000))]

    /// What is kept from move to move, such as the rules, never differs from a fresh reading.
    #[test]
    fn the_rules_in_play_are_those_that_the_board_spells(
        cells in vec(select(". . . . . . . baba baba rock BABA ROCK TEXT IS IS IS IS AND NOT ON HAS YOU PUSH MOVE SINK".split(' ').collect::<Vec<_>>()), 30),
        moves in vec(select(&Move::FIRST[..]), 12),
    ) {
        let yard: Vec<_> = cells.chunks(6).map(|row| row.join(" ")).collect();
        let start = with_yard(Game, "BABA IS YOU, ROCK TEXT", &yard.join(" / "));
        let mut engine = babalint_engine::start(&start, 0).unwrap();
        for key in moves {
            if engine.step(key, None).unwrap().ending.is_some() {
                break;
            }
            let fresh = Analysis::new(engine.level().unwrap(), start.convention.clone());
            proptest::prop_assert_eq!(engine.world().table.book.active(fresh.lexicon()), fresh.book.active(fresh.lexicon()));
        }
    }
}
