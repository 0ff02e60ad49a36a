//! What a search proves with the analysis, on boards that are far too many to try.

use crate::SearchOutcome;
use crate::tests::fixture::*;

/// A yard with loose words and rocks, and a cell beyond its wall.
fn yard(header: &str, loose: &str, beyond: &str) -> String {
    format!(
        "dialect: game\n{header}\n\
         BABA IS   YOU  edge WALL IS   STOP edge ROCK IS   PUSH edge .    .
         edge edge edge edge edge edge edge edge edge edge edge edge edge edge
         .    .    .    .    .    .    .    .    .    .    wall .    .    .
         .    FLAG .    .    rock .    .    rock .    .    wall .    {beyond} .
         .    .    .    IS   .    .    .    .    .    .    wall .    .    .
         .    baba .    .    .    {loose} . .    rock .    wall .    .    .
         .    .    KEKE .    .    .    rock .    .    .    wall .    .    .
         .    .    .    .    flag .    .    .    .    .    wall .    .    .\n"
    )
}

#[test]
fn a_win_beyond_a_wall_is_unwinnable_with_no_board_tried() {
    let search = check(&yard("", "SINK", "WIN")).solve(budget(10), |_| true);
    assert_eq!((search.outcome, search.states), (SearchOutcome::Unwinnable, 0));
    assert!(search.details().contains("WIN can never be part of a rule"), "{}", search.details());
}

#[test]
fn boards_that_are_lost_are_dropped_so_that_a_search_can_end() {
    // The only way out of the niche pushes WIN into a corner. Beyond it, the rocks can go anywhere.
    let text = "dialect: game
         BABA IS   YOU  edge ROCK IS   PUSH edge
         edge edge edge edge edge edge edge edge
         edge .    edge edge edge edge edge edge
         baba WIN  .    edge edge edge edge edge
         edge .    edge edge edge edge edge edge
         .    .    .    .    .    .    .    .
         .    rock .    rock .    rock .    .
         .    .    FLAG .    IS   .    rock .
         .    rock .    .    .    rock .    .
         .    .    .    .    .    .    .    flag\n";
    let search = check(text).solve(budget(100_000), |_| true);
    assert_eq!(search.outcome, SearchOutcome::Unwinnable);
    assert!(search.states > 0 && search.details().contains("leads to a lost board"));
}

#[test]
fn a_must_form_line_is_proved_when_no_other_rule_can_win() {
    let text = yard("must-form: FLAG IS WIN", "WIN", ".").replace("KEKE", ".");
    let level = examined(&text, 30_000);
    assert_eq!((messages(&level), level.coverage().won), (vec![], 1));

    let review = level.review(budget(30_000), |_| true);
    let needed = review.needed.iter().find(|it| it.step == "must-form: FLAG IS WIN").unwrap();
    assert!(needed.proved && !review.complete, "{review:?}");
    assert!(review.formable.contains(&"FLAG IS WIN".into()));
    assert!(review.ruled_out.contains(&"BABA IS WIN".into()));
    assert!(!review.ruled_out.contains(&"BABA IS YOU".into()));
}

#[test]
fn a_never_form_line_is_proved_refuted_or_left_open() {
    let lints = |line: &str, states| {
        let level = examined(&yard(&format!("never-form: {line}"), "WIN", "MOVE"), states);
        let is_about_the_line = |message: &&str| !message.contains("can be won");
        messages(&level).into_iter().filter(is_about_the_line).map(String::from).collect::<Vec<_>>()
    };
    assert!(lints("* IS MOVE", 1).is_empty());
    assert!(lints("BABA IS *", 1).is_empty(), "the rule of the start is exempt");
    assert_eq!(
        lints("KEKE IS FLAG", 1),
        [
            "it is not settled whether KEKE IS FLAG can be formed: no way to form it was found in the boards given"
        ]
    );

    let level = examined(&yard("never-form: KEKE IS *", "WIN", "MOVE"), 30_000);
    let finding = level.findings().iter().find(|it| it.lint == "forbidden-rule").unwrap();
    let moves = finding.solution.clone().unwrap();
    assert!(finding.message.starts_with(&format!("{moves} forms KEKE IS ")));
    let stored = check(&yard(&format!("never-form: KEKE IS *\nsolution: {moves}"), "WIN", "MOVE"));
    let message = format!("move {} of the stored solution forms KEKE IS ", moves.len());
    assert!(messages(&stored).iter().any(|it| it.starts_with(&message)));
}
