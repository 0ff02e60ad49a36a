//! What hover, `inspect` and the board say may become of a word.

use crate::tests::fixture::{board, check};
use crate::{Cell, CheckedLevel, Dialect, Extent, Reach};

/// The player and three words are left of a wall, and WIN is right of it.
const YARD: &str = "BABA IS YOU wall WALL IS STOP / . . . wall . . . / . ROCK . wall . WIN . \
                    / . IS . wall . . . / . PUSH . wall . . . / baba . . wall . . .";

fn reach(level: &CheckedLevel, column: usize, row: usize) -> Option<Reach> {
    level.facts_after(Cell::new(column, row), None).unwrap().objects.remove(0).reach
}

fn told(reach: &Reach) -> Vec<String> {
    reach.facts.iter().map(|fact| format!("{}: {}", fact.claim, fact.reason)).collect()
}

#[test]
fn a_word_in_a_corner_never_moves_and_its_rule_is_fixed() {
    let level = board(Dialect::Game, YARD, false);
    let baba = reach(&level, 0, 0).unwrap();
    assert_eq!((baba.extent, &baba.cells), (Extent::Fixed, &Vec::new()));
    assert_eq!(
        told(&baba)[..2],
        ["fixed: BABA IS YOU can never be broken", "can never move: nothing can shift it"]
    );
    assert_eq!(level.unbreakable_rules(), ["BABA IS YOU", "WALL IS STOP"]);
    assert_eq!(reach(&level, 5, 2).unwrap().extent, Extent::Fixed);
}

#[test]
fn a_word_that_can_be_pushed_is_held_by_the_wall() {
    let rock = reach(&board(Dialect::Game, YARD, false), 1, 2).unwrap();
    assert_eq!(rock.extent, Extent::Bounded);
    assert!(rock.fixed.is_empty());
    assert!(rock.cells.contains(&Cell::new(2, 2)));
    assert!(rock.cells.iter().all(|cell| cell.column < 3));
    assert_eq!(
        told(&rock)[0],
        "may reach: at most 15 cells, between (0,1) and (2,5); wall is in the way, and WALL IS \
         STOP can never be broken"
    );
}

#[test]
fn a_long_list_of_rules_is_cut_short_and_leaves_out_the_words_own() {
    let rows = "BABA IS YOU . . . . / . / . ROCK IS PUSH / . / . FLAG . KEY . WIN . / . baba / .";
    let verb = reach(&board(Dialect::Game, rows, false), 2, 2).unwrap();
    assert!(verb.joins.iter().any(|rule| rule == "FLAG IS WIN"));
    assert!(verb.joins.iter().all(|rule| rule != "ROCK IS PUSH"));
    let expected =
        format!("may join: {} and {} more", verb.joins[..6].join(", "), verb.joins.len() - 6);
    assert_eq!(told(&verb).last(), Some(&expected));
}

#[test]
fn a_word_is_told_only_of_the_fixed_rules_that_it_spells() {
    let level = board(Dialect::Game, "BABA IS YOU AND HOT / . / . baba", false);
    let fixed = |column| reach(&level, column, 0).unwrap().fixed;
    assert_eq!(fixed(0), ["BABA IS HOT", "BABA IS YOU"]);
    assert_eq!(fixed(2), ["BABA IS YOU"]);
    assert_eq!(fixed(3), fixed(0));
}

#[test]
fn a_word_with_no_bound_has_no_cells() {
    let rows = ". . . . . / . BABA IS YOU . / . . . . . / . baba . . . / .";
    let free = reach(&board(Dialect::Game, rows, false), 1, 1).unwrap();
    assert_eq!((free.extent, &free.cells), (Extent::Anywhere, &Vec::new()));
    assert_eq!(told(&free)[0], "may go anywhere: no cell is ruled out");

    let rows = "BABA IS YOU . . / KEKE IS BACK / . / baba . keke / .";
    let widened = reach(&board(Dialect::Game, rows, false), 0, 0).unwrap();
    assert_eq!((widened.extent, &widened.cells), (Extent::Anywhere, &Vec::new()));
    assert_eq!(
        told(&widened)[0],
        "may go anywhere: BACK may act, and the analysis has no model of it"
    );
}

#[test]
fn nothing_is_claimed_of_a_level_that_is_misread() {
    let level = check("BABA IS YOU\n. . .\nbaba . ROKC");
    assert_eq!(reach(&level, 0, 0).unwrap().extent, Extent::Unknown);
    assert!(level.unbreakable_rules().is_empty());
}

#[test]
fn a_thing_has_no_reach_and_nor_has_a_word_in_play() {
    let level = board(Dialect::Game, YARD, false);
    assert!(reach(&level, 0, 5).is_none());
    for moves in ["", "U"] {
        let facts = level.facts_after(Cell::new(1, 2), Some(&moves.parse().unwrap())).unwrap();
        assert!(facts.objects[0].is_word && facts.objects[0].reach.is_none());
    }
}

fn fixed_rules(rows: &str) -> Vec<String> {
    board(Dialect::Game, &format!("BABA IS YOU edge WALL IS STOP / {rows}"), false)
        .unbreakable_rules()
}

#[test]
fn what_only_bumps_into_a_wall_does_not_sink_it() {
    let rows = "edge edge edge edge edge edge edge / BABA IS SINK edge . . . \
                / edge edge edge edge . ROCK . / baba . wall . . IS . / edge edge edge . . PUSH . \
                / edge edge edge . . . .";
    assert!(fixed_rules(rows).contains(&"ROCK IS PUSH".to_owned()));
}

#[test]
fn a_mover_keeps_to_its_line_and_a_condition_to_its_cells() {
    let is_safe = |rule: &str, things: &str| {
        let rows = format!(
            "edge edge edge edge edge edge edge / {rule} / edge edge edge edge edge edge edge \
             / baba edge {things} / edge edge . ROCK IS PUSH . / edge edge . . . . ."
        );
        fixed_rules(&rows).contains(&"ROCK IS PUSH".to_owned())
    };
    assert!(is_safe("KEKE IS MOVE . . . .", ". keke:right . . ."));
    assert!(!is_safe("KEKE IS MOVE . . . .", ". keke:down . . ."));
    assert!(is_safe("KEKE NEAR TILE IS MOVE . .", ". keke:down . tile ."));
    assert!(!is_safe("KEKE NEAR TILE IS MOVE . .", ". keke:down tile . ."));
    assert!(is_safe("BELT IS SHIFT . . . .", ". keke&belt:right . . ."));
    assert!(!is_safe("BELT IS SHIFT . . . .", ". keke&belt:down . . ."));
}

#[test]
fn a_word_is_pushed_only_as_far_over_a_moat_as_there_are_words_to_push_it() {
    let farthest = |other: &str| {
        let rows = format!(
            "BABA IS YOU edge SKULL IS DEFEAT edge . / edge edge edge edge edge edge edge edge edge \
             / baba {other} WIN skull skull skull skull skull ."
        );
        let win = reach(&board(Dialect::Game, &rows, false), 2, 2).unwrap();
        win.cells.iter().map(|cell| cell.column).max()
    };
    assert_eq!((farthest("."), farthest("FLAG")), (Some(4), Some(5)));
}

#[test]
fn a_blast_reaches_one_cell_further_for_each_further_rule() {
    let fixed = |more: &str| {
        let rows = format!(
            "BABA IS YOU edge baba / edge edge edge edge edge / ROCK IS BOOM {more} \
             / edge edge edge edge edge / KEY IS WIN rock edge"
        );
        board(Dialect::Game, &rows, false).unbreakable_rules()
    };
    assert_eq!(fixed("edge edge"), ["BABA IS YOU", "KEY IS WIN", "ROCK IS BOOM"]);
    assert_eq!(fixed("AND BOOM"), ["BABA IS YOU", "ROCK IS BOOM"]);
}
