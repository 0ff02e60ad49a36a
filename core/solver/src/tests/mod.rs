//! The search against a plain one that shares none of their states, on seeded random boards.

use std::collections::{HashSet, VecDeque};

use babalint_engine::{Outcome, Replay, Unknown};
use babalint_formats::{FileKind, Input, ReadOptions};
use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;
use babalint_model::words::{Class, Lexicon};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::query::Query;
use crate::space::explorer::Explorer;
use crate::strategies::{Advance, best_first};
use crate::*;

mod graph;
mod review;
mod shortening;
mod steering;

/// Some rules that cannot move, from all the words of a dialect, and a small yard in which one more
/// can be made.
fn boards(dialect: Dialect) -> impl Strategy<Value = String> {
    let lexicon = Lexicon::new(dialect);
    let of_class = |class| {
        let words = lexicon.words().filter(|name| lexicon.class(*name) == class);
        words.map(|name| lexicon.word(name).to_string()).collect::<Vec<_>>()
    };
    let list = |words: &str| words.split(' ').map(String::from).collect::<Vec<_>>();
    let broad = if dialect == Dialect::Game { " TEXT EMPTY LEVEL ALL GROUP" } else { "" };
    let nouns = list(&format!("ROCK ROCK KEKE KEKE FLAG FLAG BABA BABA{broad}"));
    let pairs = |left: Vec<String>, right: &[String]| -> Vec<String> {
        left.iter()
            .flat_map(|left| right.iter().map(move |right| format!("{left} {right}")))
            .collect()
    };
    let properties = select(pairs(list("IS"), &of_class(Class::Property)));
    let predicate = prop_oneof![5 => properties, 1 => select(pairs(of_class(Class::Verb), &nouns))];
    let mut subjects = pairs(of_class(Class::Prefix), &nouns);
    subjects.extend(pairs(pairs(nouns.clone(), &of_class(Class::Infix)), &list("ROCK BABA")));
    subjects.extend(nouns.clone());
    let subject = prop_oneof![3 => select(nouns), 1 => select(subjects)];
    let rule =
        (subject, predicate).prop_map(|(subject, predicate)| format!("{subject} {predicate}"));
    let goal = select(list("FLAG FLAG ROCK KEKE")).prop_map(|noun| format!("{noun} IS WIN"));
    let cell = select(list(
        ". . . . . . . . edge rock rock:left keke:up keke flag flag:down FLAG ROCK IS WIN",
    ));
    (vec(rule, 3), goal, vec(cell, 11), 0..12_usize).prop_map(
        move |(rules, goal, mut cells, at)| {
            cells.insert(at, "baba".into());
            let rules = rules
                .into_iter()
                .chain([goal, "BABA IS YOU".into()])
                .flat_map(|rule| [rule, "edge".into()]);
            let rows = rules.chain(cells.chunks(4).map(|row| row.join(" ")));
            let rows =
                rows.map(|row| format!("{row}{}\n", " edge".repeat(5 - row.split(' ').count())));
            format!("dialect: {dialect}\ngoal: win\n{}", rows.collect::<String>())
        },
    )
}

pub(crate) fn analyse(text: &str) -> Analysis {
    let (settings, mut levels) = (ReadOptions::default(), Vec::new());
    Input::from_text(text, FileKind::Baba).read(&settings, &mut |it| levels.push(it.level));
    Analysis::new(levels.remove(0), settings.convention)
}

/// The length of a shortest win, if any. Nothing if the board is too big, or leaves the model.
///
/// It plays every list of moves from the start, tries every key, and tells boards apart by all that
/// their objects hold, so it rests on none of the search's snapshots or shortcuts.
fn plain_search(analysis: &Analysis) -> Option<Option<usize>> {
    const MOST: usize = 400;
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([Vec::new()]));
    let mut engine = babalint_engine::start(analysis, 0).ok()?;
    let start = engine.world().checkpoint();
    while let Some(earlier) = queue.pop_front().filter(|_| seen.len() < MOST) {
        for key in Move::ALL {
            let moves = [&earlier[..], &[key]].concat();
            engine.undo(start);
            let step =
                moves.iter().try_fold(Default::default(), |_, key| engine.step(*key, None)).ok()?;
            if step.has_drawn || step.has_looked_at_map {
                return None;
            }
            if step.reaches(Goal::Win) {
                return Some(Some(moves.len()));
            }
            if step.ending.is_none() && seen.insert(engine.world().in_full()) {
                queue.push_back(moves);
            }
        }
    }
    (seen.len() < MOST).then_some(None)
}

pub(crate) fn explore(analysis: &Analysis) -> Explorer<'static> {
    Explorer::new(analysis, &Query::ANY_WIN, Config::default()).unwrap()
}

fn best_first_alone(analysis: &Analysis) -> Option<Vec<Move>> {
    let mut explorer = explore(analysis);
    explorer.config.dead_end_percent = 100_000;
    explorer.analyse(analysis, &Query::ANY_WIN);
    let mut search = (best_first::ENTRANT.start)(&mut explorer, &[]);
    loop {
        let until = explorer.work + 40;
        match search.advance(&mut explorer, until) {
            Advance::Going => {}
            Advance::Found(moves) => return Some(moves),
            Advance::Exhausted | Advance::GaveUp => return None,
            Advance::ExhaustedOutlines => {
                explorer.needs_exact_boards = true;
                search = (best_first::ENTRANT.start)(&mut explorer, &[]);
            }
        }
    }
}

#[test]
fn the_search_agrees_with_a_plain_one_on_winnability_and_length() {
    let mut runner = TestRunner::deterministic();
    let scale = std::env::var("PROPTEST_CASES").map_or(150, |it| it.parse().unwrap());
    for (dialect, count) in
        [(Dialect::Game, 4 * scale), (Dialect::Course, scale), (Dialect::Keke, scale)]
    {
        let (boards, mut verdicts) = (boards(dialect), [0, 0]);
        for _ in 0..count {
            let text = boards.new_tree(&mut runner).unwrap().current();
            let analysis = analyse(&text);
            let Some(shortest) = plain_search(&analysis) else { continue };
            match Search::run(&analysis, &[], Budget::new(1 << 30, &mut |_| true)).verdict {
                Verdict::Solved { moves, .. } => assert_eq!(Some(moves.len()), shortest, "{text}"),
                Verdict::Unknown(UnknownReason::Model(Unknown::UndoneConversion)) => {
                    assert_eq!(shortest, None, "{text}");
                }
                verdict => {
                    assert!(verdict.is_unwinnable() && shortest.is_none(), "{verdict:?}: {text}")
                }
            }
            if shortest.is_none_or(|moves| moves < 12) {
                let found =
                    best_first_alone(&analysis).map(|moves| Replay::of(&analysis, &moves).outcome);
                assert_eq!(found.is_some(), shortest.is_some(), "{text}");
                assert!(!matches!(found, Some(Outcome::NotWon(_))), "{text}");
            }
            verdicts[usize::from(shortest.is_some())] += 1;
        }
        assert!(verdicts.iter().all(|it| *it > count / 20), "{dialect}: {verdicts:?}");
    }
}

#[test]
fn a_search_that_is_cut_short_or_leaves_the_model_gives_no_verdict() {
    let verdict = |text: &str, bytes, boards| {
        Search::run(&analyse(text), &[], Budget::new(bytes, &mut |it| it.states < boards)).verdict
    };
    let vast = format!(
        "dialect: game\nBABA IS YOU ROCK IS PUSH edge edge\nROCK ON KEKE IS WIN edge edge edge\nbaba . . . . . . .\n{}",
        ". rock . . rock . . .\n".repeat(6)
    );
    assert_eq!(verdict(&vast, 1 << 30, 1000), Verdict::Unknown(UnknownReason::Stopped));
    assert_eq!(verdict(&vast, 2 << 20, usize::MAX), Verdict::Unknown(UnknownReason::OutOfMemory));

    // One expansion of this board has thousands of pushes, and the caller is still asked often.
    let crowded = format!(
        "BABA IS YOU baba{}\n{}",
        " .".repeat(196),
        format!("{}\n{}\n", "WIN . ".repeat(100), ". ".repeat(200)).repeat(100)
    );
    let mut last = 0;
    let go_on = &mut |progress: Progress| {
        assert!(progress.states - std::mem::replace(&mut last, progress.states) < 3000);
        progress.states < 20_000
    };
    Search::run(&analyse(&crowded), &[], Budget::new(1 << 30, go_on));

    let steered = "BABA IS YOU WIN edge\nBABA IS . 3D baba";
    assert!(matches!(
        verdict(steered, 1 << 30, 1000),
        Verdict::Unknown(UnknownReason::Model(Unknown::Word(_)))
    ));
    let detour = format!("{steered}\nFLAG IS WIN edge .\nedge edge edge edge flag");
    let moves = vec![Move::Down; 2];
    assert_eq!(verdict(&detour, 1 << 30, 1000), Verdict::Solved { moves, is_shortest: false });
}
