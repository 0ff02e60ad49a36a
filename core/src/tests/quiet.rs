//! In the `game` dialect, how a level is meant to start is told from a slip.

use crate::tests::fixture::*;

/// The findings of a level with a yard for the player, and these rows below it.
fn found(header: &str, rows: &str) -> Vec<String> {
    let rows = format!("BABA IS YOU # FLAG IS WIN/# # # # # # #/baba flag . . . . ./{rows}");
    let level =
        check(&format!("{header}\ndialect: game\nlegend: # = edge\n{}", rows.replace('/', "\n")));
    level.findings().iter().map(|it| format!("{} {}", it.lint, it.severity)).collect()
}

const FLOOR: &str = ". . . . . . .";
const WALL: &str = "# # # # # # #/";

#[test]
fn a_fault_is_a_warning_only_where_it_can_never_change() {
    for (row, lint) in [
        ("PUSH IS ROCK . . . .", "broken-sentence"),
        ("KEY IS PUSH AND NOT PUSH .", "cancelled-rule"),
        ("KEY IS NOT KEY . . .", "self-destruct"),
    ] {
        assert_eq!(found("", &format!("{row}/{FLOOR}")), [format!("{lint} info")]);
        assert_eq!(found("", &format!("{WALL}{row}")), [format!("{lint} warning")]);
    }
}

#[test]
fn a_wall_whose_rule_can_be_broken_seals_nothing() {
    let behind = "wall wall wall wall wall wall wall/. . . . . . ./. PUSH IS ROCK . . .";
    assert_eq!(found("", &format!(". . . WALL IS STOP ./{behind}")), ["broken-sentence info"]);
    assert_eq!(
        found("", &format!("{behind}/{WALL}WALL IS STOP . . . .")),
        ["broken-sentence warning"]
    );
}

#[test]
fn an_unfinished_sentence_is_told_only_where_a_slip_is_likely() {
    assert!(found("", &format!(". grass IS PUSH . . ./{FLOOR}")).is_empty());
    assert_eq!(found("", ". key IS PUSH . . ."), ["unfinished-sentence info"]);
    assert_eq!(found("", &format!("{WALL}. grass IS PUSH . . .")), ["unfinished-sentence info"]);
    assert_eq!(found("", &format!("{WALL}ROCK PUSH IS . . . .")), ["broken-sentence warning"]);
}

#[test]
fn what_a_winning_solution_uses_is_not_reported() {
    let rows = ". . PUSH IS ROCK . ./. . . . . . .";
    assert!(found("solution: DDRRULU", rows).is_empty());
    assert_eq!(found("solution: R", rows), ["broken-sentence info"]);
}

#[test]
fn a_repeat_is_told_once_and_only_where_it_has_no_effect() {
    assert_eq!(found("", "KEY&KEY IS&IS PUSH&PUSH . . . ."), ["duplicate-rule info"]);
    assert!(found("", "KEY IS MOVE . KEY IS MOVE").is_empty());
}
