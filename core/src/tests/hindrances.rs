//! `no-win` and `no-you` on levels that have the word, and the goal of a level with no win.

use babalint_model::level::Goal;

use crate::CheckedLevel;
use crate::tests::fixture::*;

/// BABA IS YOU and WALL IS STOP for good, above these rows.
fn level(header: &str, rows: &str) -> CheckedLevel {
    let rows = format!("BABA IS YOU # WALL IS STOP/# # # # # # #/{rows}").replace('/', "\n");
    check(&format!("{header}\ndialect: game\nlegend: # = edge\n{rows}"))
}

fn messages(level: &CheckedLevel) -> Vec<String> {
    level.findings().iter().map(|it| format!("{}: {}", it.lint, it.message)).collect()
}

const WALLED_FLAG: &str = "FLAG IS WIN # . . ./# # # # # # #/baba . wall flag . . .";

#[test]
fn no_win_says_what_is_in_the_way() {
    for (rows, cause) in [
        (
            "baba . . . . . WIN",
            "WIN can never be part of a rule: it can never be moved, and no sentence can be built \
             up to it",
        ),
        ("FLAG IS WIN # baba . .", "only FLAG can ever be WIN, and there can never be a flag"),
        (
            WALLED_FLAG,
            "only FLAG can ever be WIN, and no player can get to a flag: wall is in the way, and \
             WALL IS STOP can never be broken",
        ),
    ] {
        let level = level("", rows);
        assert_eq!(messages(&level), [format!("no-win: the level cannot be won: {cause}")]);
        let marked = level.findings()[0].mark.cells[0];
        assert!(
            level.analysis.level.tiles_at(marked).any(|it| level.analysis.level.label(it) == "WIN")
        );
    }
}

#[test]
fn a_win_that_is_not_ruled_out_is_not_warned_of() {
    assert_eq!(codes(&level("", "baba FLAG . IS . WIN ./. . . . . . flag")), [""; 0]);
    assert_eq!(codes(&level("word: ZAP = property", "baba . . . ZAP . WIN")), [""; 0]);
}

#[test]
fn another_goal_counts_if_it_may_be_reached() {
    let rows = "KEY IS BONUS # # # WIN/# # # # # # #/baba key . . . . .";
    let goals = |rows| babalint_engine::goals(&level("", rows).analysis);
    assert_eq!(goals(rows), [Goal::Bonus, Goal::Transform]);
    assert_eq!(codes(&level("solution: R", rows)), [""; 0]);
    assert_eq!(codes(&level("", rows)), [""; 0]);
    assert_eq!(codes(&level("goal: win", rows)), ["no-win"]);
    let walled = rows.replace("baba key .", "baba wall key");
    assert_eq!(goals(&walled), [Goal::Win]);
    assert_eq!(codes(&level("", &walled)), ["no-win"]);
}

#[test]
fn one_slip_gives_one_finding() {
    assert_eq!(codes(&level("", "WIN IS FLAG # baba flag .")), ["broken-sentence"]);
    assert_eq!(codes(&level("", "flag IS WIN # baba . .")), ["unfinished-sentence"]);
    assert_eq!(codes(&level("", "keke . . . . . WIN")), ["no-you"]);
    assert_eq!(codes(&level("solution: R", WALLED_FLAG)), ["solution-fails"]);
    assert_eq!(codes(&level("allow: unwinnable", WALLED_FLAG)), [""; 0]);
}

#[test]
fn no_you_says_what_holds_the_word() {
    // No wait settles this level, since what is CHILL moves by chance.
    let level = check(
        "dialect: game\nKEKE IS CHILL edge YOU edge WIN\nedge edge edge edge edge edge edge\nkeke . . . . . .",
    );
    let cause = "it can never be moved, and no sentence can be built up to it";
    assert_eq!(
        messages(&level),
        [format!("no-you: nothing is YOU, and YOU can never be part of a rule: {cause}")]
    );
}

#[test]
fn a_level_that_is_plainly_won_is_not_analysed() {
    let is_analysed = |header, rows| level(header, rows).analysis.reachability.get().is_some();
    assert!(!is_analysed("", "FLAG IS WIN # baba . flag"));
    let unfinished = "baba FLAG . IS . WIN ./. . flag . . . .";
    assert!(!is_analysed("solution: RRD", unfinished) && is_analysed("", unfinished));
    assert!(is_analysed("", WALLED_FLAG));
}
