//! Each step of each physics. A case is some rules, a yard, some moves, and the yard after them.

use babalint_engine::{Outcome, Play, Replay};
use babalint_formats::baba::spell_cell;
use babalint_model::analysis::Analysis;
use babalint_model::level::Level;
use babalint_model::moves::Move;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::Dialect::{self, Course, Game, Keke};
use crate::tests::fixture::*;
use crate::tests::laws::seeded;

/// The rules, between commas, go above the yard with a wall of edges between.
fn analyse(dialect: Dialect, rules: &str, yard: &str) -> Analysis {
    let width = yard.split('/').next().unwrap().split_whitespace().count();
    let yard: Vec<_> = yard.split('/').map(|row| format!("{row} edge")).collect();
    let rows = format!(
        "{} / {} / {}",
        rules.replace(',', " / . / "),
        "edge ".repeat(width + 1),
        yard.join(" / ")
    );
    let checked = board(dialect, &rows, false);
    assert!(checked.misread.is_none(), "{rows}");
    checked.analysis
}

/// The yard as the moves leave it, with `!` after a win.
fn after(dialect: Dialect, rules: &str, yard: &str, moves: &str) -> String {
    let mut play = Play::new(&analyse(dialect, rules, yard)).unwrap();
    let is_won = Move::parse_all(moves).unwrap().into_iter().any(|key| play.step(key).unwrap());
    let (level, height) = (play.level().unwrap(), yard.split('/').count());
    let width = yard.split('/').next().unwrap().split_whitespace().count();
    let cells: Vec<_> =
        level.cells().map(|it| spell_cell(level.tiles_at(it), &level.lexicon)).collect();
    let rows: Vec<_> = cells
        .chunks(level.width())
        .skip(level.height() - height)
        .map(|row| row[..width].join(" "))
        .collect();
    rows.join(" / ") + if is_won { " !" } else { "" }
}

#[track_caller]
fn plays(dialects: &[Dialect], cases: &[[&str; 4]]) {
    for ([rules, yard, moves, expected], dialect) in
        cases.iter().flat_map(|it| dialects.iter().map(move |d| (it, *d)))
    {
        assert_eq!(
            after(dialect, rules, yard, moves),
            *expected,
            "{dialect}: {rules} / {yard} / {moves}"
        );
    }
}

const EVERY: &[Dialect] = &[Course, Game, Keke];
const SHARED: &[Dialect] = &[Course, Game];

#[test]
fn you_steps_and_pushes_until_something_stops_it() {
    plays(
        EVERY,
        &[
            ["BABA IS YOU", ". baba", "L", "baba:left ."],
            ["BABA IS YOU", "baba . / . .", "LUSD", ". . / baba:down ."],
            ["BABA IS YOU", "baba rock", "RR", ". rock&baba"],
            ["BABA IS YOU, WALL IS STOP", "baba:up wall", "R", "baba:up wall"],
            ["BABA IS YOU, ROCK IS PUSH", "baba rock WIN .", "RR", ". baba rock WIN"],
            [
                "BABA IS YOU, ROCK IS PUSH, WALL IS STOP",
                "baba rock wall .",
                "R",
                "baba rock wall .",
            ],
        ],
    );
}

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
fn keke_steps_go_by_rule_and_then_by_object() {
    plays(
        &[Keke],
        &[
            // The one behind goes first, and YOU blocks YOU.
            ["BABA IS YOU", "baba baba .", "R", "baba . baba"],
            ["KEKE IS YOU, BABA IS YOU", "baba keke .", "R", ". baba keke"],
            ["BABA IS YOU, KEKE IS YOU", "baba keke .", "R", "baba . keke"],
            // What was pushed has moved, and does not step again.
            ["BABA IS YOU, BABA IS PUSH", "baba baba . .", "R", ". baba baba ."],
            ["BABA IS YOU, ROCK IS PUSH, ROCK IS STOP", "baba rock .", "R", "baba rock ."],
            ["BABA IS YOU, KEKE IS MOVE", "baba keke:up .", "R", "baba keke:down ."],
            ["BABA IS YOU, KEKE IS MOVE", "keke baba", "S", ". keke&baba"],
            // A blocked thing only turns round.
            ["KEKE IS MOVE", ". keke", "S", ". keke:left"],
            ["KEKE IS MOVE", ". keke", "SS", "keke:left ."],
        ],
    );
}

#[test]
fn keke_destruction_removes_both_parties() {
    plays(
        &[Keke],
        &[
            ["BABA IS YOU, SKULL IS KILL", "baba skull", "R", ". ."],
            ["BABA IS YOU, GOOP IS SINK", "baba goop", "R", ". ."],
            ["BABA IS YOU, GOOP IS SINK, ROCK IS PUSH", "baba rock goop", "R", ". baba ."],
            ["BABA IS YOU, GOOP IS SINK", "baba WIN goop", "R", ". baba goop&WIN"],
            ["BABA IS YOU, BABA IS MELT, LAVA IS HOT", "baba lava", "R", ". ."],
            ["LAVA IS HOT, LAVA IS MELT", "lava", "S", "."],
            // YOU is destroyed before the movers step, so the skull has no time to leave.
            [
                "BABA IS YOU, SKULL IS KILL, KEKE IS MOVE",
                "baba skull / keke .",
                "R",
                ". . / . keke",
            ],
        ],
    );
}

#[test]
fn keke_conversions_chain_at_each_reading() {
    plays(
        &[Keke],
        &[
            ["ROCK IS FLAG", "rock:up", "", "flag"],
            ["ROCK IS FLAG, FLAG IS KEKE", "rock", "", "keke"],
            [
                "FLAG IS KEKE, ROCK IS FLAG, BABA IS YOU",
                "rock baba . WIN .",
                "R",
                "flag . baba WIN .",
            ],
            [
                "FLAG IS KEKE, ROCK IS FLAG, BABA IS YOU",
                "rock baba . WIN .",
                "RR",
                "keke . . baba WIN",
            ],
            // Two conversions of one noun: the first takes all.
            ["ROCK IS FLAG, ROCK IS KEKE", "rock", "", "flag"],
            ["ROCK IS FLAG, ROCK IS ROCK", "rock", "", "rock"],
            // A converted object goes last, so the old baba has made room for it.
            ["ROCK IS BABA, BABA IS YOU", "rock baba .", "R", ". baba baba"],
        ],
    );
}

#[test]
fn game_steps_go_front_first_and_movers_turn_round() {
    plays(
        SHARED,
        &[
            ["BABA IS YOU AND STOP", "baba baba .", "R", ". baba baba"],
            ["BABA IS YOU AND STOP", ". baba baba", "L", "baba:left baba:left ."],
            ["BABA IS YOU AND PUSH", "baba baba . .", "R", ". baba baba ."],
            ["BABA IS YOU AND PUSH", "baba&baba WIN . .", "R", ". baba&baba WIN ."],
            ["BABA IS YOU", "baba baba", "R", ". baba&baba"],
            ["BABA IS YOU, ROCK IS PUSH AND STOP", "baba rock .", "R", ". baba rock"],
            ["BABA IS YOU, TEXT IS NOT PUSH", "baba WIN", "R", ". baba&WIN"],
            ["KEKE IS MOVE", ". keke", "S", "keke:left ."],
            ["BABA IS YOU AND MOVE", "baba . .", "R", ". . baba"],
        ],
    );
}

#[test]
fn an_open_thing_meets_a_shut_one() {
    let rules = "BABA IS YOU, KEY IS PUSH AND OPEN, DOOR IS SHUT AND STOP";
    plays(
        SHARED,
        &[
            [rules, "baba key door", "R", ". baba ."],
            [rules, "baba door", "R", "baba door"],
            [&format!("{rules}, KEY IS FLOAT"), "baba key door", "R", "baba key door"],
            ["KEY IS OPEN, DOOR IS SHUT", "key&door", "S", "."],
        ],
    );
}

#[test]
fn game_conversions_happen_once_a_move_and_all_together() {
    plays(
        SHARED,
        &[
            ["ROCK IS FLAG", "rock", "", "rock"],
            ["ROCK IS FLAG, FLAG IS KEKE", "rock:up flag", "S", "flag:up keke"],
            ["ROCK IS FLAG, FLAG IS ROCK", "rock flag", "S", "flag rock"],
            // Two conversions of one noun make one of each.
            ["ROCK IS FLAG, ROCK IS KEKE, ROCK IS KEKE", "rock", "S", "flag&keke"],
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
fn game_destruction_needs_agreement_on_float() {
    plays(
        SHARED,
        &[
            ["BABA IS YOU, WATER IS SINK", "baba WIN water", "R", ". baba ."],
            ["WATER IS SINK", "water water&rock&keke", "S", "water ."],
            ["BABA IS YOU AND MELT, LAVA IS HOT", "baba lava", "R", ". lava"],
            ["BABA IS YOU, SKULL IS DEFEAT AND WIN", "baba skull", "R", ". skull"],
            [
                "BABA IS YOU AND FLOAT, SKULL IS DEFEAT AND SINK AND WIN",
                "baba skull",
                "R",
                ". skull&baba",
            ],
            ["BABA IS YOU AND FLOAT, FLAG IS WIN AND FLOAT", "baba flag", "R", ". flag&baba !"],
        ],
    );
    plays(
        &[Game],
        &[[
            "BABA IS YOU, BOX IS PUSH, BOX HAS KEY AND TEXT, WATER IS SINK",
            "baba box water",
            "R",
            ". baba key&BOX",
        ]],
    );
}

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
fn a_word_outside_the_model_is_named_once_it_comes_into_force() {
    let outcome = |dialect, rules, yard, moves| {
        let analysis = analyse(dialect, rules, yard);
        let Replay { outcome, moves } = Replay::of(&analysis, &Move::parse_all(moves).unwrap());
        let Outcome::Unknown(why) = outcome else { return format!("{outcome:?}") };
        format!("{moves}: {}", why.show(analysis.lexicon()))
    };
    for (rules, yard, expected) in [
        ("BELT IS SHIFT", "belt", "0: SHIFT is not modelled"),
        ("BELT IS SHIFT", "rock", "NotWon(None)"),
        ("BABA IS YOU", "baba BELT . IS SHIFT belt", "1: SHIFT is not modelled"),
        ("BABA IS YOU, BABA ON ROCK IS WEAK", "baba . rock", "2: WEAK is not modelled"),
        ("BABA EAT ROCK", "baba", "0: EAT is not modelled"),
        ("IDLE BABA IS WIN", "baba", "0: IDLE is not modelled"),
        ("BABA IS YOU, OFTEN BABA IS NOT YOU", "baba", "0: OFTEN is not modelled"),
        ("EMPTY IS YOU", ".", "0: EMPTY is not modelled"),
        ("LEVEL IS WIN", ".", "0: LEVEL is not modelled"),
        ("BABA IS ALL", "baba", "0: ALL is not modelled"),
    ] {
        assert_eq!(outcome(Game, rules, yard, "RR"), expected, "{rules}");
    }
    let twice = "BABA IS YOU, LAVA IS HOT, LAVA IS MELT, FLAG IS WIN";
    assert!(outcome(Keke, twice, "baba . flag lava", "R").contains("destroyed twice over"));
    assert_eq!(outcome(Keke, twice, "baba . flag lava", "RR"), "Won");
}

fn spell(level: &Level) -> Vec<Vec<String>> {
    let sorted = |cell| {
        let mut tiles: Vec<_> =
            level.tiles_at(cell).map(|it| spell_cell([it], &level.lexicon)).collect();
        tiles.sort();
        tiles
    };
    level.cells().map(sorted).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// What is kept from move to move, such as the rules, never differs from a fresh reading.
    #[test]
    fn a_move_depends_on_the_board_alone(
        cells in vec(select(". . . . . . . baba baba rock BABA ROCK TEXT IS IS IS IS AND NOT ON HAS YOU PUSH MOVE SINK".split(' ').collect::<Vec<_>>()), 30),
        moves in vec(select(&Move::ALL[..]), 12),
    ) {
        let yard: Vec<_> = cells.chunks(6).map(|row| row.join(" ")).collect();
        let start = analyse(Game, "BABA IS YOU, ROCK TEXT", &yard.join(" / "));
        let Ok(mut play) = Play::new(&start) else { return Ok(()) };
        for key in moves {
            let mut fresh = Play::new(&Analysis::new(play.level().unwrap(), start.convention.clone())).unwrap();
            let result = play.step(key);
            prop_assert_eq!(fresh.step(key), result);
            if result.is_err() {
                break;
            }
            prop_assert_eq!(spell(&fresh.level().unwrap()), spell(&play.level().unwrap()));
        }
    }
}
