//! Each word and each phase of a turn, as pictures.
//!
//! A case is some rules, a yard, some moves, and the yard after them. Rows end at a slash, and a
//! stack is written in the order of arrival. `!` is a win, and any other ending is named.

#[path = "../../../fixtures/boards.rs"]
mod boards;
mod conditions;
mod effects;
mod endings;
mod keke;
mod movement;
mod order;
mod phases;
mod snapshots;
mod walks;

use babalint_engine::{Ending, Outcome, Replay};
use babalint_formats::baba::spell_cell;
use babalint_model::Dialect::{self, Course, Game, Keke};
use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;

use crate::boards::with_yard;

const EVERY: &[Dialect] = &[Course, Game, Keke];
const SHARED: &[Dialect] = &[Course, Game];

fn after(dialect: Dialect, rules: &str, yard: &str, moves: &str) -> String {
    let mut engine = babalint_engine::start(&with_yard(dialect, rules, yard), 0).unwrap();
    let ending = Move::parse_all(moves)
        .unwrap()
        .into_iter()
        .find_map(|key| engine.step(key, None).unwrap().ending);
    let (level, height) = (engine.level().unwrap(), yard.split('/').count());
    let width = yard.split('/').next().unwrap().split_whitespace().count();
    let cells: Vec<_> =
        level.cells().map(|it| spell_cell(level.tiles_at(it), &level.lexicon)).collect();
    let rows: Vec<_> = cells
        .chunks(level.width())
        .skip(level.height() - height)
        .map(|row| row[..width].join(" "))
        .collect();
    match ending {
        None => rows.join(" / "),
        Some(Ending::Won) => rows.join(" / ") + " !",
        Some(ending) => format!("{} ({ending:?})", rows.join(" / ")),
    }
}

#[track_caller]
fn plays(dialects: &[Dialect], cases: &[[&str; 4]]) {
    let all = cases.iter().flat_map(|case| dialects.iter().map(move |dialect| (case, *dialect)));
    let wrong = all.filter_map(|([rules, yard, moves, expected], dialect)| {
        let found = after(dialect, rules, yard, moves);
        (found != *expected)
            .then(|| format!("{dialect}: {rules} | {yard} | {moves} gives {found}, not {expected}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// What a replay comes to, and after how many moves.
fn outcome(dialect: Dialect, rules: &str, yard: &str, moves: &str) -> String {
    let analysis = with_yard(dialect, rules, yard);
    let Replay { outcome, moves, .. } = Replay::of(&analysis, &Move::parse_all(moves).unwrap());
    match outcome {
        Outcome::Won => format!("{moves}: won"),
        Outcome::NotWon(_) => format!("{moves}: not won"),
        Outcome::Unknown(why) => format!("{moves}: {}", why.show(analysis.lexicon())),
    }
}
