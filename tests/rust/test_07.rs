//! Module 7: resolving rules.

use babalint_core::Id;
use babalint_course::{Baba, new_baba};

/// Places a sentence from the left end of a row, and gives its first word.
fn write(level: &mut Baba, row: usize, sentence: &str) -> Id {
    let words = sentence.split(' ').enumerate();
    words.map(|(column, word)| level.place(word, column, row)).collect::<Vec<_>>()[0]
}

#[test]
fn test_07_not_overrides() {
    let mut level = new_baba(4, 5);
    write(&mut level, 0, "BABA IS YOU");
    let baba = level.place("baba", 0, 4);
    assert!(level.has_property(baba, "YOU"));

    write(&mut level, 2, "BABA IS NOT YOU");
    assert_eq!(level.rules(), ["BABA IS NOT YOU", "BABA IS YOU", "TEXT IS PUSH"]);
    assert_eq!(level.active_rules(), ["BABA IS NOT YOU", "TEXT IS PUSH"]);
    assert!(!level.has_property(baba, "YOU"));
}

#[test]
fn test_07_x_is_x_blocks_conversion() {
    let mut level = new_baba(3, 5);
    write(&mut level, 0, "BABA IS BABA");
    write(&mut level, 2, "BABA IS ROCK");
    write(&mut level, 4, "ROCK IS BABA");
    assert_eq!(level.rules(), ["BABA IS BABA", "BABA IS ROCK", "ROCK IS BABA", "TEXT IS PUSH"]);
    assert_eq!(level.active_rules(), ["BABA IS BABA", "ROCK IS BABA", "TEXT IS PUSH"]);
}

#[test]
fn test_07_x_is_not_x_deletes_and_unlocks() {
    let mut level = new_baba(4, 5);
    write(&mut level, 0, "BABA IS NOT BABA");
    write(&mut level, 2, "BABA IS BABA");
    write(&mut level, 4, "BABA IS ROCK");
    assert_eq!(level.rules(), ["BABA IS BABA", "BABA IS NOT BABA", "BABA IS ROCK", "TEXT IS PUSH"]);
    let active = level.active_rules();
    assert!(active.iter().any(|rule| rule == "BABA IS ROCK"));
    assert!(!active.iter().any(|rule| rule == "BABA IS BABA"));
}

#[test]
fn test_07_text_is_not_push() {
    let mut level = new_baba(4, 3);
    let rock_text = level.place("text:ROCK", 0, 2);
    let rock = level.place("rock", 3, 2);
    assert_eq!(level.active_rules(), ["TEXT IS PUSH"]);
    assert!(level.has_property(rock_text, "PUSH"));
    assert!(!level.has_property(rock, "PUSH"));

    let text_text = write(&mut level, 0, "TEXT IS NOT PUSH");
    assert_eq!(level.rules(), ["TEXT IS NOT PUSH", "TEXT IS PUSH"]);
    assert_eq!(level.active_rules(), ["TEXT IS NOT PUSH"]);
    assert!(!level.has_property(rock_text, "PUSH"));
    assert!(!level.has_property(text_text, "PUSH"));
}

#[test]
fn test_07_leading_not_breaks_sentence() {
    let mut level = new_baba(4, 2);
    write(&mut level, 0, "NOT BABA IS YOU");
    let baba = level.place("baba", 0, 1);
    assert_eq!(level.rules(), ["TEXT IS PUSH"]);
    assert_eq!(level.active_rules(), ["TEXT IS PUSH"]);
    assert!(!level.has_property(baba, "YOU"));
}
