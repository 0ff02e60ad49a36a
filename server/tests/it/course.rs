//! The lessons show only what is true, and the course's levels are as they claim.

use std::path::{Path, PathBuf};

use crate::folder::{Run, command, repository, run};
use crate::manual::assert_generated;

fn babalint(folder: &Path, args: &str) -> Run {
    run(&mut command(folder, args), "")
}

pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = ignore::Walk::new(folder).map(|entry| entry.unwrap().into_path());
    let mut files: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    files.sort();
    assert!(!files.is_empty(), "{folder:?}");
    files
}

/// The page with each `baba FILE` or `toml FILE` block read from that file, and each `console`
/// block run again.
fn refreshed(page: &Path) -> String {
    let (folder, text) = (page.parent().unwrap(), std::fs::read_to_string(page).unwrap());
    let blocks = text.split("```").enumerate().map(|(index, block)| {
        let (info, body) = block.split_once('\n').filter(|_| index % 2 == 1)?;
        let body = match info.split_once(' ') {
            Some((_, file)) => std::fs::read_to_string(folder.join(file)).unwrap(),
            None if info == "console" => {
                let commands = body.lines().filter_map(|line| line.strip_prefix("$ babalint "));
                commands
                    .map(|args| (args, babalint(folder, args)))
                    .map(|(args, it)| format!("$ babalint {args}\n{}{}", it.err, it.out))
                    .collect()
            }
            None => {
                assert!(
                    !page.starts_with(repository().join("course")) || info == "sh",
                    "{page:?} has an unchecked block"
                );
                return None;
            }
        };
        Some(format!("{info}\n{body}"))
    });
    blocks
        .zip(text.split("```"))
        .map(|(new, old)| new.unwrap_or(old.into()))
        .collect::<Vec<_>>()
        .join("```")
}

#[test]
fn every_level_and_output_on_a_page_is_current() {
    for page in files(repository(), "md") {
        assert_generated(page.to_str().unwrap(), &refreshed(&page));
    }
}

#[test]
fn each_exercise_fails_as_its_lesson_shows_and_its_answer_is_quiet() {
    for exercise in files(&repository().join("course"), "baba")
        .iter()
        .filter(|it| it.parent().unwrap().ends_with("exercises"))
    {
        let (lesson, name) =
            (exercise.ancestors().nth(2).unwrap(), exercise.file_name().unwrap().to_str().unwrap());
        let search = if lesson.ends_with("4-shortcuts") { " --solve --states 100000" } else { "" };
        let args = format!("check exercises/{name} --format concise{search}");
        let failure = babalint(lesson, &args);
        assert_eq!(failure.code, 1, "{name}");
        assert!(
            std::fs::read_to_string(lesson.join("README.md"))
                .unwrap()
                .contains(&format!("{args}\n{}", failure.out)),
            "{name}"
        );
        let answer = babalint(lesson, &format!("check answers/{name}{search}"));
        assert_eq!(answer.out.lines().next(), Some("Checked 1 level: no findings."));
    }
}

#[test]
fn the_other_levels_are_formatted_and_meet_their_expectations() {
    for level in files(&repository().join("course"), "baba")
        .iter()
        .filter(|it| !it.iter().any(|folder| folder == "exercises"))
    {
        let (folder, name) =
            (level.parent().unwrap(), level.file_name().unwrap().to_str().unwrap());
        let fail_on = if folder.ends_with("levels") { "warning" } else { "error" };
        for args in [format!("check {name} --fail-on {fail_on}"), format!("fmt --check {name}")] {
            let run = babalint(folder, &args);
            assert_eq!(run.code, 0, "{level:?}: {run:?}");
        }
    }
}

#[test]
fn every_playable_level_stores_a_solution_that_wins() {
    for level in files(&repository().join("course"), "baba") {
        let is_broken =
            level.parent().unwrap().ends_with("exercises") || level.ends_with("three-slips.baba");
        if !is_broken && !std::fs::read_to_string(&level).unwrap().contains("kind: map") {
            let run = babalint(
                level.parent().unwrap(),
                &format!("replay -q {}", level.file_name().unwrap().display()),
            );
            assert!(run.out.contains(": won after"), "{level:?}: {run:?}");
        }
    }
}
