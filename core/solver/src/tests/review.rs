//! Shortcuts and reviews against a plain list of every move from every board.

use std::collections::BTreeSet;

use babalint_model::level::Object;
use babalint_model::rules::RulePattern;

use super::graph::{Graph, yards};
use super::*;
use crate::budget::Meter;
use crate::query::{Conclusion, Target};

fn header_line(step: &Step, analysis: &Analysis) -> String {
    match step {
        Step::Reach(_) => unreachable!("no win is said to reach a cell"),
        Step::Form(rule) => format!("must-form: {rule}\n"),
        Step::Break(rule) => format!("must-break: {rule}\n"),
        Step::Use { name, is_word: true, .. } => {
            format!("must-use: {}\n", analysis.lexicon().word(*name))
        }
        Step::Use { name, .. } => format!("must-use: {}\n", analysis.lexicon().thing(*name)),
    }
}

fn formation(analysis: &Analysis, rule: &str) -> Formation {
    let words = rule.split(' ').map(|word| analysis.lexicon().find(word).unwrap());
    let pattern = RulePattern::exactly(words.collect());
    let query = Query { target: Target::Rule(&pattern), ..Query::ANY_WIN };
    let mut go_on = |_| true;
    let answer =
        portfolio::answer(analysis, query, &mut Meter::new(Budget::new(1 << 30, &mut go_on)));
    match answer.conclusion {
        Conclusion::Found { moves, .. } => Formation::by(analysis, &pattern, &moves).unwrap(),
        Conclusion::Exhausted(_) => Formation::Never,
        Conclusion::Open(why) => Formation::Unsettled(why),
    }
}

#[test]
fn what_is_called_a_shortcut_needed_formable_or_spare_is_so() {
    let (mut runner, yards) = (TestRunner::deterministic(), yards());
    let [mut shortcuts, mut needed, mut formable, mut spare] = [0; 4];
    for _ in 0..std::env::var("PROPTEST_CASES").map_or(150, |it| it.parse().unwrap()) {
        let text = yards.new_tree(&mut runner).unwrap().current();
        let analysis = analyse(&text);
        let Some(graph) = Graph::of(&analysis) else { continue };
        let (steps, review) =
            (graph.steps(), Review::run(&analysis, Budget::new(1 << 30, &mut |_| true)));
        assert!(review.is_complete, "{text}");
        assert_eq!(!review.search.verdict.is_unwinnable(), graph.can_win_without(None), "{text}");
        let formed = steps.iter().filter(|it| matches!(it, Step::Form(_))).cloned();
        assert!(review.formable.iter().cloned().map(Step::Form).eq(formed), "{text}");
        assert!(review.unsettled.is_empty(), "{text}");
        // Some of each, since each is a search of its own.
        for rule in review.ruled_out.iter().step_by(3).chain(&review.formable) {
            let is_formable = steps.contains(&Step::Form(rule.clone()));
            match formation(&analysis, rule) {
                Formation::Shown { .. } => assert!(is_formable, "{rule} in {text}"),
                // A rule of the start is exempt, even if it can be broken and formed again.
                Formation::Never if steps.contains(&Step::Break(rule.clone())) => {}
                other => assert!(other == Formation::Never && !is_formable, "{rule} in {text}"),
            }
        }
        for (step, is_proved) in &review.needed {
            assert_eq!(*is_proved, !graph.can_win_without(Some(step)), "{step:?} in {text}");
        }
        if !review.spare.is_empty() {
            let mut level = analysis.level.clone();
            let is_spare =
                |it: &Object| review.spare.iter().any(|s| (s.cell, s.tile) == (it.cell, it.tile));
            let kept: Vec<Object> =
                level.objects().iter().copied().filter(|it| !is_spare(it)).collect();
            level.set_board(level.width(), level.height(), kept).unwrap();
            let without = Analysis::new(level, analysis.convention.clone());
            assert!(
                review
                    .approaches
                    .iter()
                    .all(|it| Replay::of(&without, &it.moves).outcome == Outcome::Won),
                "{text}"
            );
            let opened = Graph::of(&without);
            for (step, _) in review.needed.iter().filter(|(_, is_proved)| *is_proved) {
                assert!(
                    opened.iter().all(|it| !it.can_win_without(Some(step))),
                    "{step:?} in {text}"
                );
            }
        }

        let guarded = analyse(
            &(steps.iter().map(|it| header_line(it, &analysis)).collect::<String>() + &text),
        );
        let search = Search::examine(&guarded, Budget::new(1 << 30, &mut |_| true));
        let skipped: BTreeSet<_> = search.shortcuts.iter().map(|it| &it.0).collect();
        assert_eq!(
            skipped,
            steps.iter().filter(|it| graph.can_win_without(Some(it))).collect(),
            "{text}"
        );
        shortcuts += skipped.len();
        (needed, formable, spare) = (
            needed + review.needed.len(),
            formable + review.formable.len(),
            spare + review.spare.len(),
        );
    }
    let counts = [shortcuts, needed, formable, spare];
    assert!(counts.iter().all(|it| *it >= 10), "{counts:?}");
}
