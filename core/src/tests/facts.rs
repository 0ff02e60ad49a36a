//! What hover and `inspect` say of a tile.

use babalint_model::cell::Cell;

use crate::Dialect;
use crate::features::facts;
use crate::tests::fixture::board;

pub fn told(dialect: Dialect, rows: &str, column: usize, row: usize) -> Vec<String> {
    let objects = facts::at(&board(dialect, rows, false).analysis, Cell::new(column, row));
    objects[0].facts.iter().map(|fact| format!("{}: {}", fact.claim, fact.reason)).collect()
}

#[test]
fn a_thing_has_what_is_given_less_what_is_taken() {
    assert_eq!(
        told(
            Dialect::Course,
            "BABA IS YOU AND WIN / baba / BABA IS NOT WIN / . / BABA IS ROCK",
            0,
            1
        ),
        [
            "YOU: from BABA IS YOU AND WIN, across at (0,0)",
            "not WIN: taken away by BABA IS NOT WIN, across at (0,2); it came from BABA IS YOU AND WIN, across at (0,0)",
            "turns into rock: from BABA IS ROCK, across at (0,4)",
        ]
    );
}

#[test]
fn a_word_has_its_sentences_across_and_down() {
    assert_eq!(
        told(Dialect::Course, "BABA IS BABA / IS / ROCK", 0, 0),
        [
            "BABA IS BABA: across at (0,0): active",
            "BABA IS ROCK: down at (0,0): cancelled by BABA IS BABA, across at (0,0)",
            "PUSH: from the base rule TEXT IS PUSH",
        ]
    );
}
