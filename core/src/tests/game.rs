//! The `game` dialect: what hover and the lints say of its conditions, stacks and words.

use crate::Dialect::Game;
use crate::tests::facts::told;
use crate::tests::fixture::*;
use crate::tests::lints::{said, says};

#[test]
fn each_tile_says_why_it_meets_a_condition_or_not() {
    let rows = "baba&rock baba / BABA ON ROCK IS WIN / . / IDLE BABA IS HOT";
    let maybe = "maybe HOT: from IDLE BABA IS HOT, across at (0,3); the board cannot decide IDLE";
    assert_eq!(
        told(Game, rows, 0, 0),
        ["WIN: from BABA ON ROCK IS WIN, across at (0,1), as it is ON ROCK", maybe]
    );
    assert_eq!(
        told(Game, rows, 1, 0),
        ["not WIN: BABA ON ROCK IS WIN, across at (0,1), needs it to be ON ROCK", maybe]
    );
}

#[test]
fn stacked_words_are_refused_rather_than_read_for_ever() {
    let row = |stacks| format!("BABA IS {}YOU", "HOT&WIN AND ".repeat(stacks));
    assert_eq!(spelled(&board(Game, &row(12), false)).len(), 13 << 12);
    assert_eq!(
        [13, 400].map(|stacks| codes(&board(Game, &row(stacks), false))),
        [["too-complex"], ["too-complex"]]
    );
}

#[test]
fn the_lints_know_the_grammar() {
    says(
        Game,
        "BABA HAS YOU",
        "broken-sentence: BABA HAS YOU is broken: HAS takes a noun, and YOU is a property",
    );
    says(
        Game,
        "BABA ON ROCK NEAR FLAG IS WIN",
        "broken-sentence: BABA ON ROCK NEAR FLAG IS WIN is broken: BABA is not part of the rule, \
         which is only ROCK NEAR FLAG IS WIN; an AND is missing before NEAR",
    );
    assert_eq!(said(Game, "KEY HAS OPEN AND IS SAFE").len(), 1);
    assert!(said(Game, "IS / IS WIN / IS PUSH").iter().all(|it| it.starts_with("unfinished")));
    for quiet in ["NOT BABA IS YOU", "ALL IS PUSH / . / BABA IS NOT PUSH / rock", "BABA IS Y O"] {
        says(Game, quiet, "");
    }
    for endless in
        ["BABA IS YOU / . / BABA FEELING YOU IS NOT YOU", "BABA IS WORD / . / baba IS NOT WORD"]
    {
        assert!(codes(&board(Game, endless, false)).contains(&"rule-loop"), "{endless}");
    }
}

#[test]
fn there_are_other_ways_to_play_and_to_end() {
    for rows in [
        "BABA IS YOU2 baba / FLAG IS END flag",
        "BABA IS 3D baba / ALL IS . DONE . / .",
        "cursor . key / KEY IS BONUS",
        "LEVEL IS YOU / . / baba LEVEL . IS . KEY / . / BABA IS MOVE",
        "BABA IS YOU baba / . / . N . I . W . / . KEY . IS / key",
    ] {
        assert_eq!(codes(&board(Game, rows, false)), [""; 0], "{rows}");
    }
    assert_eq!(codes(&board(Game, "BABA IS YOU baba N . I", false)), ["no-win"]);
}

#[test]
fn any_word_that_starts_with_group_is_a_group_and_power_pairs_up_by_its_ending() {
    let header = "dialect: game\nword: GROUPIE = noun\nword: GROUP9 = noun\n\
                  word: POWERUP = property\nword: POWEREDUP = prefix-condition\nsolution: R\n";
    let rows = "KEKE IS GROUPIE AND KEKE\nGROUPIE IS GROUP9 . .\n. . . . .\nGROUP9 IS YOU . .\n\
                . . . . .\nBOX IS POWERUP . .\n. . . . .\nPOWEREDUP BOX IS WIN .\nkeke box . . .\n";
    assert_eq!(codes(&check(&format!("{header}{rows}"))), [""; 0]);
    let other_ending = rows.replace("IS POWERUP", "IS POWER2");
    assert_eq!(codes(&check(&format!("{header}{other_ending}"))), ["solution-fails"]);
}

#[test]
fn what_the_map_around_a_level_decides_is_not_guessed() {
    let level = board(Game, "LEVEL FACING KEY IS YOU / . / LEVEL IS WIN", false);
    assert_eq!(codes(&level), [""; 0]);
}
