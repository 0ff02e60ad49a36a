//! What is claimed of a level is so, and a question that is not settled is said to be.

use babalint_model::text::apply;

use crate::tests::fixture::*;
use crate::{Goal, ReplayOutcome, SearchOutcome};

/// A level that takes more than a few boards to settle.
const FIELD: &str = "\
BABA IS YOU . . . .\n. . . . . . .\n. FLAG IS . . WIN .\n. . . . . . .\n\
baba . ROCK . PUSH . .\n. . . . . . flag\n";

#[test]
fn a_search_that_gives_up_names_the_open_question() {
    let level = examined(FIELD, 5);
    let question = "it is not settled whether the level can be won";
    assert_eq!(messages(&level)[0], format!("{question}: no win was found in the boards given"));
    assert_eq!(level.coverage().to_string(), "0 won, 1 not settled");

    let steered = check(&format!("must-use: WIN\n{FIELD}"));
    let moves = steered.solve(budget(20_000), |_| true).solution.unwrap();
    let level = examined(&format!("solution: {moves}\nmust-use: WIN\nallow: shortcut\n{FIELD}"), 5);
    assert_eq!(
        messages(&level)[0],
        "it is not settled whether every win uses WIN: without that, no win was found in the boards given"
    );
    assert!(!codes(&level).contains(&"unused-allow"));
    assert_eq!(level.coverage().to_string(), "1 won, 0 not settled");
}

#[test]
fn a_settled_question_gets_no_finding() {
    let level = examined("must-use: baba\nBABA IS YOU\nFLAG IS WIN\nbaba . flag\n", 1000);
    assert_eq!((codes(&level), level.coverage().won), (vec![], 1));
    let map = examined("kind: map\nbaba\n", 1000);
    assert_eq!((codes(&map), map.coverage()), (vec![], Default::default()));
}

#[test]
fn a_budget_is_not_told_as_the_boards_that_a_win_took() {
    let moves = check(FIELD).solve(budget(20_000), |_| true).solution.unwrap();
    let review = check(&format!("solution: {moves}\n{FIELD}")).review(budget(5), |_| true);
    assert_eq!(review.difficulty.unwrap().states, None);
    assert!(
        review.summary.starts_with("The idea holds so far") || review.summary.contains("walking")
    );
}

#[test]
fn another_goal_solves_a_level_only_where_no_moves_win() {
    let rules =
        "dialect: game\nBABA IS YOU .\nedge edge edge edge\nGEM IS BONUS .\nedge edge edge edge\n";
    let no_word = format!("{rules}baba gem . .\n");
    // The only way to the flag sinks the player, which only a search can tell.
    let moat = "FLAG IS WIN .\nedge edge edge edge\nBOG IS SINK .\nedge edge edge edge\nbaba gem bog flag\n";
    let (out_of_reach, in_reach) =
        (format!("{rules}{moat}"), format!("{rules}{moat}").replace("bog", "."));
    for text in [&no_word, &out_of_reach] {
        let search = check(text).solve(budget(1000), |_| true);
        assert_eq!(search.details(), " by taking a BONUS in 1 move, the shortest: R");
        assert_eq!(check(text).review(budget(1000), |_| true).outcome, SearchOutcome::Solved);
        let stored = examined(&format!("solution: R\n{text}"), 1000);
        assert_eq!((codes(&stored), stored.coverage().won), (vec![], 1));
        let insisting = examined(&format!("goal: win\n{text}"), 1000);
        assert!(messages(&insisting)[0].ends_with("`goal: bonus` can be reached"));
    }
    assert_eq!(check(&in_reach).solve(budget(1000), |_| true).goal, Some(Goal::Win));
    assert_eq!(check(&in_reach).replay(&"R".parse().unwrap()).outcome, ReplayOutcome::NotWon);

    // A BONUS does not end the level, so the moves after it are played too.
    let replay = check(&no_word).replay(&"RRL".parse().unwrap());
    assert_eq!((replay.outcome, replay.moves), (ReplayOutcome::Won, 3));

    let level = check("dialect: game\nBABA IS YOU . .\n. . . . .\nLEVEL IS . KEY baba\n");
    assert_eq!(level.solve(budget(1000), |_| true).goal, Some(Goal::Transform));
}

#[test]
fn words_that_the_player_can_complete_or_change_are_no_slip() {
    let open_end =
        "dialect: game\nBOX IS BOX NEAR . IS WIN\n. . . . KEY . .\nBABA IS YOU . baba box key\n";
    assert_eq!(codes(&check(open_end)), [""; 0]);
    let closed_end = open_end.replace("NEAR .", "NEAR edge");
    assert!(codes(&check(&closed_end)).contains(&"broken-sentence"));

    let lifted = "dialect: game\nKEY IS WIN edge BABA IS YOU\nkey edge edge edge edge edge edge\n\
                  baba NOT . KEY IS NOT WIN\n";
    assert_eq!(check(lifted).findings()[0].severity, crate::Severity::Info);
    assert_eq!(codes(&check(&format!("solution: RLU\n{lifted}"))), [""; 0]);
}

#[test]
fn a_destroyed_level_is_blamed_on_the_rule_that_destroys_it() {
    let level =
        check("dialect: game\nBABA IS YOU\n. . .\nLEVEL IS SINK\nedge edge edge\nbaba . WIN\n");
    assert_eq!(messages(&level), ["the level is lost at once: LEVEL IS SINK destroys it"]);
}

#[test]
fn the_help_of_a_finding_accepts_that_finding_alone() {
    let text = "kind: map\nKEY IS OPEN AND HOT\nKEY IS NOT OPEN .\n. . . . .\nKEY IS NOT HOT .\n";
    let level = check(text);
    assert_eq!(codes(&level), ["cancelled-rule"; 2]);
    for (finding, other) in level.findings().iter().zip(level.findings().iter().rev()) {
        let line = finding.help.as_ref().unwrap().split('`').nth(1).unwrap();
        let allowed = apply(text, &[crate::text::Edit::insert(0, format!("{line}\n"))]);
        assert_eq!(messages(&check(&allowed)), [&other.message]);
    }
}
