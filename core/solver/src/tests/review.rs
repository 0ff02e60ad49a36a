//! Shortcuts and reviews against a plain list of every move from every board.

use std::collections::{BTreeSet, HashMap};

use babalint_engine::{Engine, Event, TableId};
use babalint_model::level::Object;

use babalint_model::rules::RulePattern;

use super::*;
use crate::budget::Meter;
use crate::query::{Conclusion, Target};

/// A yard with a few words to push, under rules that cannot move.
fn yards() -> impl Strategy<Value = String> {
    let list = |words: &str| select(words.split(',').map(String::from).collect::<Vec<_>>());
    let rule = list(
        "ROCK IS PUSH,ROCK IS PUSH,KEKE IS SINK,KEKE IS MOVE,ROCK IS PULL,KEKE IS STOP,FLAG IS WIN,FLAG IS WIN",
    );
    let cell = list(".,.,.,.,.,edge,rock,rock,keke,flag,flag,WIN,ROCK");
    let sentence = list("FLAG IS . .,. IS WIN .,KEKE IS STOP .,FLAG IS WIN .,ROCK IS . WIN");
    let parts = (vec(rule, 2), sentence, vec(cell, 7), 0..8_usize);
    parts.prop_map(|(rules, sentence, mut cells, at)| {
        cells.insert(at, "baba".into());
        let fixed = format!("BABA IS YOU edge\n{} edge", rules.join(" edge\n"));
        let [top, bottom] = [cells[..4].join(" "), cells[4..].join(" ")];
        format!("dialect: game\n{fixed}\nedge edge edge edge\n{top}\n{sentence}\n{bottom}\n")
    })
}

/// For each board, what each move from it does, and the board that it leads to; nothing for a win.
struct Graph(Vec<Vec<(BTreeSet<Step>, Option<usize>)>>);

fn rules(engine: &dyn Engine, table: TableId) -> BTreeSet<String> {
    let (book, lexicon) = (&engine.world().table_with_id(table).book, engine.world().lexicon());
    (0..book.rules.len())
        .filter(|it| !book.is_cancelled(*it))
        .map(|it| book.show_rule(it, lexicon))
        .collect()
}

impl Graph {
    /// Nothing if the level has too many boards.
    fn of(analysis: &Analysis) -> Option<Self> {
        let mut engine = babalint_engine::start(analysis, 0).ok()?;
        let start = engine.world().checkpoint();
        let (mut paths, mut numbers, mut boards) = (vec![Vec::new()], HashMap::new(), Vec::new());
        while let Some(path) = paths.get(boards.len()).cloned().filter(|_| paths.len() < 500) {
            engine.undo(start);
            path.iter().for_each(|key| _ = engine.step(*key, None));
            let (here, mut edges) = (engine.world().checkpoint(), Vec::new());
            for key in Move::FIRST {
                let (mut table, mut events, mut steps) =
                    (engine.world().table_id(), Vec::new(), BTreeSet::new());
                let step = engine.step(key, Some(&mut |event| events.push(event))).ok()?;
                for event in events {
                    match event {
                        Event::Used { kind, .. } => {
                            let tile = engine.world().kinds.tile(kind);
                            steps.insert(Step::Use {
                                name: tile.name,
                                is_word: tile.is_word,
                                at: None,
                            });
                        }
                        Event::Read(next) => {
                            let (old, new) = (
                                rules(&*engine, std::mem::replace(&mut table, next)),
                                rules(&*engine, next),
                            );
                            steps.extend(new.difference(&old).cloned().map(Step::Form));
                            steps.extend(old.difference(&new).cloned().map(Step::Break));
                        }
                    }
                }
                let to = step.ending.is_none().then(|| {
                    *numbers.entry(engine.world().in_full()).or_insert_with(|| {
                        paths.push([&path[..], &[key]].concat());
                        paths.len() - 1
                    })
                });
                edges.push((steps, to));
                engine.undo(here);
            }
            boards.push(edges);
        }
        (boards.len() == paths.len()).then_some(Self(boards))
    }

    fn can_win_without(&self, step: Option<&Step>) -> bool {
        let (mut seen, mut stack) = (HashSet::from([0]), vec![0]);
        while let Some(board) = stack.pop() {
            for (_, to) in
                self.0[board].iter().filter(|it| step.is_none_or(|step| !it.0.contains(step)))
            {
                let Some(to) = *to else { return true };
                stack.extend(seen.insert(to).then_some(to));
            }
        }
        false
    }

    fn steps(&self) -> BTreeSet<Step> {
        self.0.iter().flatten().flat_map(|it| it.0.clone()).collect()
    }
}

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
        for id in &review.spare {
            let mut level = analysis.level.clone();
            let kept: Vec<Object> = [&level.objects()[..*id], &level.objects()[id + 1..]].concat();
            level.set_board(level.width(), level.height(), kept).unwrap();
            let without = Analysis::new(level, analysis.convention.clone());
            assert!(
                review
                    .approaches
                    .iter()
                    .all(|it| Replay::of(&without, &it.moves).outcome == Outcome::Won),
                "{text}"
            );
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
