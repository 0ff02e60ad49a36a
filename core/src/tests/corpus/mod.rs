//! Public levels and expected values, from the folder that `BABALINT_CORPUS` names.

mod floor;
mod game;
mod maps;
mod quiet;
mod recordings;
mod writing;

use std::path::PathBuf;

use babalint_engine::Outcome;
use babalint_formats::{FileKind, Input};
use babalint_solver::Verdict;

use crate::settings::Settings;
use crate::tests::fixture::*;
use crate::{CheckedLevel, Dialect, Severity};

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("BABALINT_CORPUS").expect("BABALINT_CORPUS is set")).join(name)
}

/// A level of the game's editor.
pub fn open(name: &str) -> crate::Document {
    let files = ["", "d"].map(|end| {
        (format!("a.l{end}").into(), std::fs::read(path(&format!("{name}{end}"))).unwrap())
    });
    let mut files = std::collections::BTreeMap::from(files);
    let pack = std::fs::read(path(name).with_file_name("world_data.txt"));
    files.extend(pack.map(|bytes| ("world_data.txt".into(), bytes)));
    crate::Workspace::new(files, None).open("a.l".as_ref())
}

/// The name of every level of the game's editor.
pub fn game_levels() -> Vec<String> {
    let list = |folder: &str| {
        std::fs::read_dir(path(folder))
            .into_iter()
            .flatten()
            .map(|it| format!("{folder}/{}", it.unwrap().file_name().display()))
            .collect::<Vec<_>>()
    };
    let packs = ["corpus/packs", "corpus/more-packs"].into_iter().flat_map(list);
    let mut names: Vec<_> =
        packs.flat_map(|pack| list(&pack)).filter(|it| it.ends_with(".l")).collect();
    names.sort();
    assert_eq!(names.len(), 457);
    names
}

pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path(name)).unwrap();
    text.lines().map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// Each Keke level with its line of `expected.tsv`.
pub fn keke_levels() -> Vec<(CheckedLevel, Vec<String>)> {
    let levels = table("corpus/keke/expected.tsv").into_iter().skip(1).map(|row| {
        let bytes = std::fs::read(path("corpus/keke").join(&row[0])).unwrap();
        let levels = check_all(&Input::from_bytes(&bytes, FileKind::Json), &Settings::default());
        (levels.into_iter().find(|level| level.source.id.as_ref() == Some(&row[1])).unwrap(), row)
    });
    levels.collect()
}

pub fn assert_rows(name: &str, dialect: Dialect, count: usize) {
    let rows = table(name);
    assert_eq!(rows.len(), count);
    let mut wrong = Vec::new();
    for (row, down) in rows.iter().flat_map(|row| [(row, false), (row, true)]) {
        let level = board(dialect, &row[0].replace('+', "&"), down);
        assert!(level.misread.is_none(), "{}", row[0]);
        let is_loop = level.analysis.book.endless.is_some() && row[1] == "!INFINITY";
        if !is_loop && spelled(&level).join(" | ") != row[1] {
            wrong.push(format!("{} gives {:?}, not {}", row[0], spelled(&level), row[1]));
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
}

pub fn has(level: &CheckedLevel, severity: Severity) -> bool {
    level.findings.list.iter().any(|finding| finding.severity == severity)
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn course_rows_hold_across_and_down() {
    assert_rows("rules/rows-course.tsv", Dialect::Course, 400);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn game_rows_hold_across_and_down() {
    assert_rows("rules/rows-game.tsv", Dialect::Game, 2114);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn stacked_rows_hold_across_and_down() {
    assert_rows("rules/rows-stacked.tsv", Dialect::Game, 36);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn keke_levels_give_their_rules_and_few_warnings() {
    let levels = keke_levels();
    assert_eq!(levels.len(), 96);
    for (level, row) in &levels {
        let mut rules = spelled(level);
        rules.dedup();
        assert_eq!(rules.join(" | "), row[2], "{row:?}");
        assert!(!has(level, Severity::Error), "{row:?}");
    }
    let warned = levels.iter().filter(|(level, _)| has(level, Severity::Warning)).count();
    assert!(warned * 10 <= levels.len(), "{warned} levels have warnings");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn every_template_is_in_the_manual() {
    let path = path("spec/grid-and-direction.json");
    let pack: serde_json::Value =
        serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(pack["templates"].as_array().unwrap().len() >= 22);
    for id in pack["templates"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()) {
        assert!(
            include_str!("../../../../docs/grid.md").contains(&format!("`{id}`")),
            "{id} is not in the manual"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn keke_solutions_replay_as_in_that_engine() {
    let mut unknown = 0;
    for (level, row) in keke_levels() {
        let replay = level.play_through(level.analysis.level.header.solution.as_ref().unwrap());
        match replay.outcome {
            Outcome::Won => assert_eq!(replay.moves.to_string(), row[3], "{row:?}"),
            Outcome::NotWon(_) => assert_eq!("no", row[3], "{row:?}"),
            Outcome::Unknown(_) => unknown += 1,
        }
        assert_eq!(codes(&level).contains(&"solution-fails"), row[3] == "no", "{row:?}");
    }
    assert!(unknown <= 1, "{unknown} replays have no verdict");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs BABALINT_CORPUS")]
fn keke_levels_are_solved_in_few_boards_and_never_called_unwinnable() {
    let mut solved = 0;
    for (level, row) in keke_levels() {
        match search(&level.analysis, 100_000).verdict {
            Verdict::Solved { moves, is_shortest } => {
                assert_eq!(level.play_through(&moves).outcome, Outcome::Won, "{row:?}");
                let stored = row[3].parse().unwrap_or(usize::MAX);
                assert!(!is_shortest || moves.len() <= stored, "{row:?}");
                solved += 1;
            }
            Verdict::Unwinnable(_) => assert_eq!(row[3], "no", "{row:?}"),
            Verdict::Unknown(_) => {}
        }
    }
    assert!(solved >= 87, "{solved} solved");
}
