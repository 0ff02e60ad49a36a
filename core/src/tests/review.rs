//! A review's verdict, stories, advice and rating.

use std::collections::BTreeMap;

use crate::tests::fixture::*;
use crate::{Dialect, Review, Verdict, Workspace};

fn review(text: &str) -> Review {
    check(&format!("dialect: game\nlegend: # = edge\n{text}")).review(budget(400_000), |_| true)
}

fn story(review: &Review, approach: usize) -> Vec<String> {
    review.approaches[approach].story.iter().map(|it| format!("{} {}", it.at, it.step)).collect()
}

/// The hedge's sentence can be pushed apart by any of its words, and there is a loose rock.
const HEDGE: &str = "BABA IS YOU edge FLAG IS WIN / ROCK IS PUSH edge edge edge edge \
                     / edge edge edge edge edge edge edge / baba rock . . . hedge flag \
                     / . HEDGE IS STOP . edge edge / . . . . . edge edge";

#[test]
fn wins_that_push_another_tile_or_make_a_detour_are_one_approach() {
    let review = board(Dialect::Game, HEDGE, false).review(budget(400_000), |_| true);
    assert_eq!((review.verdict, review.approaches.len()), (Verdict::Holds, 1));
    assert_eq!(
        review.summary,
        "The idea holds: every win has to break HEDGE IS STOP. That is proved."
    );
    assert_eq!(review.words, ["IS", "STOP", "WIN", "YOU"]);
}

#[test]
fn a_level_gets_the_same_review_transposed_and_mirrored() {
    let mirrored = "BABA IS YOU edge FLAG IS WIN / ROCK IS PUSH edge edge edge edge \
                    / edge edge edge edge edge edge edge / . . . . . edge edge \
                    / . HEDGE IS STOP . edge edge / baba rock . . . hedge flag";
    let reviews = [(HEDGE, false), (HEDGE, true), (mirrored, false)].map(|(rows, transposed)| {
        let rows = rows.replace("rock", ".");
        let review = board(Dialect::Game, &rows, transposed).review(budget(2_000_000), |_| true);
        assert!(review.complete);
        (review.summary, review.approaches.len(), review.difficulty.unwrap().rating)
    });
    assert!(reviews.iter().all(|it| *it == reviews[0]), "{reviews:?}");
}

/// Keke crosses the bog afloat, and has to come down on the far side to touch the flag.
fn ferry(stick: &str) -> Review {
    review(&format!(
        "KEKE IS YOU # BOG IS DEFEAT\nFLAG IS WIN # BOX IS PUSH\n# # # # # # #\n\
         # # keke . # # #\n# # FLOAT . # # #\nKEKE IS bog bog # # #\n\
         # # {stick} . # # #\n# # . . # # #\n# # . flag # # #\n"
    ))
}

#[test]
fn a_rule_that_is_formed_and_broken_is_told_in_that_order() {
    let found = ferry("box");
    assert_eq!(story(&found, 0), ["1 form KEKE IS FLOAT", "7 use box", "7 break KEKE IS FLOAT"]);
    assert_eq!(found.difficulty.unwrap().explain(), "2 for the steps needed");
}

#[test]
fn a_level_that_cannot_be_won_has_its_nearest_miss_and_what_ends_that() {
    let found = ferry(".");
    assert_eq!(found.verdict, Verdict::Unwinnable);
    assert!(
        found.summary.ends_with("breaks KEKE IS FLOAT, and keke is destroyed on bog."),
        "{}",
        found.summary
    );
    assert!(found.nearest.is_some_and(|it| !it.solution.is_empty()));
}

#[test]
fn a_shortcut_is_told_with_where_it_leaves_the_stored_solution() {
    let rows = "BABA IS YOU # FLAG IS WIN\nBOX IS PUSH # LAVA IS SINK\n# # # # # # #\n\
                baba . box lava flag # #\n# . # # . # #\n# . . . . # #\n";
    let found = review(&format!("solution: RRRR\n{rows}"));
    assert_eq!(found.summary, "It is won by just walking, in 8 moves.");
    assert_eq!(story(&found, 0), ["2 use box", "2 use lava"]);
    let other = &found.approaches[1];
    assert_eq!(other.leaves_after, Some(1));
    assert_eq!(other.lacks, ["must-use: lava", "must-use: box"]);
}

#[test]
fn what_keeps_a_shortcut_shut_is_not_spare() {
    let rows = "BABA IS YOU #\nFLAG IS WIN #\nBOX IS PUSH #\n# # # #\n\
                baba LOVE LOVE #\n. # flag #\n. box . .\n# # # #\nME # # #\n";
    let found = review(rows);
    assert_eq!(found.spare.iter().map(|it| &it.tile[..]).collect::<Vec<_>>(), ["ME"]);

    let moat = "BABA IS YOU # FLAG IS WIN\nBOG IS SINK # # # #\n# # # # # # #\n\
                BOG IS . . bog . .\n# # PUSH . bog . flag\n. baba . . bog . .\n";
    assert!(review(moat).spare.is_empty());
}

#[test]
fn rules_that_can_never_matter_are_named_with_the_reason() {
    let found = review(
        "BABA IS YOU # FLAG IS WIN\nLAVA IS HOT # KEY IS OPEN\nPIPE IS STOP # ROCK IS STOP\n\
         # # # # # # #\nbaba key flag rock # pipe #\n",
    );
    let idle: Vec<_> =
        found.idle_rules.iter().map(|it| format!("{}: {}", it.rule, it.reason)).collect();
    let expected = [
        "LAVA IS HOT: there can never be a lava",
        "KEY IS OPEN: nothing can ever be SHUT",
        "PIPE IS STOP: nothing can ever get to a pipe",
    ];
    assert!(
        idle.len() == 3 && expected.iter().all(|it| idle.contains(&it.to_string())),
        "{idle:?}"
    );
}

#[test]
fn a_review_has_the_shortest_win_and_no_needed_step_that_it_skips() {
    let text = "dialect: game\nBABA IS YOU edge edge\nedge edge edge edge edge\n\
                . . . . .\n. ROCK IS . .\n. baba . WIN flag\n. FLAG . . rock\n. . . . .\n";
    let level = check(text);
    let shortest = level.solve(budget(200_000), |_| true);
    let found = level.review(budget(600_000), |_| true);
    assert!(shortest.shortest);
    assert_eq!(found.approaches[0].solution.len(), shortest.solution.unwrap().len());
    assert!(found.needed.is_empty() && found.verdict == Verdict::SeveralWays, "{}", found.summary);
}

#[test]
fn remembered_moves_are_findings_for_as_long_as_they_work() {
    let open = "must-use: box\nnever-form: BOX IS WIN\nBABA IS YOU\nFLAG IS WIN\nBOX IS PUSH\n\
                edge edge edge\nbaba box .\n. flag edge\n";
    let workspace = Workspace::new(BTreeMap::new(), None);
    let read = |text: &str| {
        workspace.open_text(Some("a.baba".as_ref()), crate::FileKind::Baba, text.into())
    };
    let before = read(open);
    let level = &before.levels()[0];
    assert_eq!(codes(level), [""; 0]);
    workspace.remember(level, level.review(budget(5000), |_| true).moves());
    assert_eq!(messages(&read(open).levels()[0]), ["DR wins without using box"]);
    assert_eq!(codes(&read(&open.replace(". flag", "edge flag")).levels()[0]), [""; 0]);
}
