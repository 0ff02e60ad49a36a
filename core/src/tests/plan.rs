//! How a `plan` line is read, completed and renamed, and how the searches of several lanes are joined.

use babalint_model::text::apply;

use crate::tests::fixture::*;
use crate::{Budget, Keeping, Progress, SearchOutcome};

/// `DD` wins, and so does `RDLD`, which pushes the box.
const SHED: &str = "\
BABA IS  YOU
FLAG IS  WIN
BOX  IS  PUSH
baba box .
.    .   .
flag .   .
";

fn fault(header: &str) -> Option<String> {
    let level = check(&format!("{header}\n{SHED}"));
    let found = level.findings.list.iter().find(|it| it.lint == "bad-header")?;
    Some(found.message.clone())
}

#[test]
fn a_line_that_cannot_be_meant_is_refused() {
    for (value, cause) in [
        ("", "needs a value"),
        ("form", "one step a line"),
        ("push box", "one step a line"),
        ("form BOX IS WINN", "did you mean WIN?"),
        ("use box flag", "`plan: use rock`"),
        ("use box at 0,0", "no such object starts in that cell"),
        ("use rock", "the level has no such object"),
        ("reach flag", "is no cell"),
        ("reach 3,0", "3,0 is outside the board"),
    ] {
        let message = fault(&format!("plan: {value}")).unwrap();
        assert!(message.contains(cause), "{value}: {message}");
    }
    for value in
        ["Form box is win", "break BOX IS PUSH", "use BOX", "use box at 1,3", "reach (2, 5)"]
    {
        assert_eq!(fault(&format!("plan: {value}")), None);
    }
}

#[test]
fn a_plan_has_at_most_a_hundred_lines() {
    assert_eq!(fault(&"plan: use box\n".repeat(100)), None);
    assert!(fault(&"plan: use box\n".repeat(101)).unwrap().contains("at most 100 `plan` lines"));
}

#[test]
fn a_rename_reaches_each_step() {
    let text = format!("plan: break BOX IS PUSH\nplan: use box at 1,3\nplan: use BOX\n{SHED}");
    let level = check(&text);
    let old = level.analysis.lexicon().find("box").unwrap();
    let renamed = apply(&text, &level.editor().rename(old, "key").unwrap());
    assert_eq!(renamed, text.replace("box", "key").replace("BOX", "KEY"));
}

#[test]
fn completion_offers_a_verb_and_then_what_it_takes() {
    for (lead, offered, left_out) in [
        ("plan: ", "reach", "BOX"),
        ("plan: form BOX ", "IS", "box"),
        ("plan: use ", "box", "reach"),
    ] {
        let (_, offers) = check(&format!("{lead}\n{SHED}")).complete(lead.len()).unwrap();
        let has = |text| offers.iter().any(|it| it.text == text);
        assert!(has(offered) && !has(left_out), "{lead}");
    }
}

fn lane(lane: usize) -> Budget {
    Budget { lane, states: Some(5000), ..Budget::new(64 << 20) }
}

fn at_once(_: Progress) -> bool {
    false
}

#[test]
fn another_lane_settles_the_lines_that_it_has_moves_against() {
    let room = "never-form: KEY IS WIN\nmust-use: flag\n\
                BABA IS YOU .\nFLAG IS WIN .\nbaba . . flag\n. KEY . .\n. . IS WIN\n";
    let mut level = check(room);
    let whole = level.examine(lane(0), at_once);
    assert_eq!((whole.outcome, whole.found.unsettled.len()), (SearchOutcome::Unknown, 1));
    let joined = level.join_searches(whole, vec![level.examine(lane(1), |_| true)]);
    assert_eq!((joined.outcome, joined.shortest), (SearchOutcome::Solved, false));
    level.add_search(&joined);
    let has = |lint| level.findings.list.iter().any(|it| it.lint == lint);
    assert!(has("shortcut") && has("forbidden-rule") && !has("inconclusive"));
}

#[test]
fn a_joined_search_prefers_the_win_that_keeps_to_the_lines() {
    let level = check(&format!("plan: use box\n{SHED}"));
    let kept = level.solve(lane(1), |_| true);
    let skipping = level.examine(lane(0), |_| true);
    assert_eq!(skipping.skips, ["plan: use box"]);
    for (whole, other) in [(&kept, &skipping), (&skipping, &kept)] {
        let joined = level.join_searches(whole.clone(), vec![other.clone()]);
        assert_eq!((&joined.solution, joined.keeping), (&kept.solution, Some(Keeping::Kept)));
    }
}

#[test]
fn a_joined_review_draws_its_conclusions_from_every_approach() {
    let level = check(&format!("must-use: box\nsolution: RDLD\n{SHED}"));
    let whole = level.review(lane(0), at_once);
    assert_eq!((whole.needed.len(), whole.shortcuts.len()), (1, 0));
    let joined = level.join_reviews(whole, vec![level.review(lane(1), |_| true)]);
    assert!(joined.approaches[0].stored && joined.approaches[1].used.is_empty());
    assert_eq!((joined.needed.len(), joined.shortcuts.len(), joined.complete), (0, 1, false));
}
