//! Both searches against a plain one that shares none of their states, on seeded random boards.

use std::collections::{HashSet, VecDeque};

use babalint_engine::{Engine, Play};
use babalint_formats::{FileKind, Input, ReadOptions};
use babalint_model::Dialect;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

/// Three rules that cannot move, and a small yard in which one more can be made.
fn boards() -> impl Strategy<Value = String> {
    let one_of = |words: &'static str| select(words.split(' ').collect::<Vec<_>>());
    let rule = (
        one_of("ROCK KEKE FLAG BABA"),
        one_of("PUSH STOP MOVE SINK HOT MELT YOU WIN WIN DEFEAT OPEN SHUT FLOAT KEKE ROCK"),
    );
    let cell = one_of(". . . . . . . . edge rock rock keke:up flag flag FLAG ROCK IS WIN");
    (select(Dialect::ALL), vec(rule, 3), vec(cell, 11)).prop_map(|(dialect, rules, mut cells)| {
        cells.insert(4, "baba");
        let rules: String =
            rules.iter().map(|(noun, what)| format!("{noun} IS {what} edge\n")).collect();
        let yard: Vec<_> = cells.chunks(4).map(|row| row.join(" ")).collect();
        let text = format!("dialect: {dialect}\nBABA IS YOU edge\n{rules}{}", yard.join("\n"));
        match dialect {
            Dialect::Keke => text
                .replace("DEFEAT", "KILL")
                .replace("OPEN", "HOT")
                .replace("SHUT", "MELT")
                .replace("FLOAT", "WIN"),
            _ => text,
        }
    })
}

fn analyse(text: &str) -> Analysis {
    let (settings, mut levels) = (ReadOptions::default(), Vec::new());
    Input::from_text(text, FileKind::Baba).read(&settings, &mut |it| levels.push(it.level));
    Analysis::new(levels.remove(0), settings.convention)
}

/// The length of a shortest win, if any. Nothing if the board is too big, or leaves the model.
fn plain_search(analysis: &Analysis) -> Option<Option<usize>> {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([Vec::new()]));
    while let Some(earlier) = queue.pop_front().filter(|_| seen.len() < 1500) {
        for key in Move::ALL {
            let moves = [&earlier[..], &[key]].concat();
            let mut play = Play::new(analysis).ok()?;
            if moves.iter().try_fold(false, |_, key| play.step(*key)).ok()? {
                return Some(Some(moves.len()));
            }
            if play.take_double_destruction() {
                return None;
            }
            let mut bodies: Vec<_> =
                play.world().living().map(|it| (it.spot, it.kind, it.way.0, it.rank)).collect();
            bodies.sort();
            if seen.insert(bodies) {
                queue.push_back(moves);
            }
        }
    }
    (seen.len() < 1500).then_some(None)
}

fn guided_alone(analysis: &Analysis) -> Option<Vec<Move>> {
    let mut explorer = Explorer::new(babalint_engine::for_search(analysis).unwrap());
    let mut guided = Guided::new(&mut explorer);
    loop {
        let until = explorer.work + 40;
        match guided.advance(&mut explorer, until) {
            Status::Going => {}
            Status::Solved(moves) => return Some(moves),
            Status::Exhausted => return None,
        }
    }
}

#[test]
fn the_search_agrees_with_a_plain_one_on_winnability_and_length() {
    let (mut runner, boards) = (TestRunner::deterministic(), boards());
    let (mut winnable, mut unwinnable) = (0, 0);
    for _ in 0..600 {
        let text = boards.new_tree(&mut runner).unwrap().current();
        let analysis = analyse(&text);
        let Some(shortest) = plain_search(&analysis) else { continue };
        match Search::run(&analysis, Budget { bytes: 1 << 30, go_on: &mut |_| true }).verdict {
            Verdict::Solved { moves, is_shortest } => {
                assert_eq!((Some(moves.len()), is_shortest), (shortest, true), "{text}")
            }
            verdict => assert_eq!((verdict, shortest), (Verdict::Unwinnable, None), "{text}"),
        }
        let guided = guided_alone(&analysis).map(|moves| Replay::of(&analysis, &moves).outcome);
        assert_eq!(guided, shortest.map(|_| Outcome::Won), "{text}");
        *if shortest.is_some() { &mut winnable } else { &mut unwinnable } += 1;
    }
    assert!(winnable > 100 && unwinnable > 100, "{winnable} and {unwinnable}");
}

#[test]
fn a_search_that_is_cut_short_or_leaves_the_model_gives_no_verdict() {
    let verdict = |text: &str, bytes, boards| {
        Search::run(&analyse(text), Budget { bytes, go_on: &mut |it| it.states < boards }).verdict
    };
    let vast = format!(
        "BABA IS YOU ROCK IS PUSH WIN edge\nbaba . . . . . . .\n{}",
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
    Search::run(&analyse(&crowded), Budget { bytes: 1 << 30, go_on });

    let shift = "BABA IS YOU WIN edge\nBABA IS . SHIFT baba";
    assert!(matches!(
        verdict(shift, 1 << 30, 1000),
        Verdict::Unknown(UnknownReason::Model(Unknown::Word(_)))
    ));
    let detour = format!("{shift}\nFLAG IS WIN edge .\nedge edge edge edge flag");
    let moves = vec![Move::Down; 2];
    assert_eq!(verdict(&detour, 1 << 30, 1000), Verdict::Solved { moves, is_shortest: false });
}
