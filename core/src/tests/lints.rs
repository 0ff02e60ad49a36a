//! Each case is a small grid and what is said of it.

use babalint_formats::{FileKind, Input};
use babalint_model::text::apply;

use crate::settings::Settings;
use crate::tests::fixture::*;
use crate::{CheckedLevel, Dialect, Lint, Severity};

/// The findings about sentences, as `lint: message`. They must be the same across and down.
#[track_caller]
pub fn said(dialect: Dialect, rows: &str) -> Vec<String> {
    let [across, down] = [false, true].map(|down| {
        let findings = board(dialect, rows, down).findings.list.into_iter();
        let findings = findings.filter(|it| !it.lint.starts_with("no-"));
        findings.map(|it| format!("{}: {}", it.lint, it.message)).collect::<Vec<_>>()
    });
    let lints = |found: &[String]| {
        let mut lints: Vec<_> =
            found.iter().map(|it| it.split(':').next().unwrap().to_owned()).collect();
        lints.sort();
        lints
    };
    assert_eq!(lints(&across), lints(&down), "{rows}");
    across
}

#[track_caller]
pub fn says(dialect: Dialect, rows: &str, expected: &str) {
    assert_eq!(said(dialect, rows), expected.lines().collect::<Vec<_>>(), "{rows}");
}

fn check_and_search(text: &str, kind: FileKind) -> CheckedLevel {
    let mut level = check_all(&Input::from_text(text, kind), &Settings::default()).remove(0);
    level.add_search(&level.examine(crate::Budget::new(1 << 30), |it| it.states < 1_000_000));
    level
}

/// The text after the quick fix with this title.
#[track_caller]
pub fn fixed(text: &str, title: &str) -> String {
    let findings = check(text).findings.list;
    let fixes: Vec<_> = findings.iter().flat_map(|it| &it.fixes).collect();
    let fix = fixes.iter().find(|fix| fix.title == title).unwrap_or_else(|| panic!("{fixes:?}"));
    apply(text, &fix.edits)
}

/// Each `.l` of the example is a board with one baba on it.
fn codes_in_pack(example: &str) -> Vec<&'static str> {
    let board =
        check("baba").to_game(&crate::Document::from_text("", FileKind::Baba)).unwrap().board;
    let files = example.split("# ").skip(1).map(|file| {
        let (name, text) = file.split_once('\n').unwrap();
        (name.into(), if name.ends_with(".l") { board.clone() } else { text.into() })
    });
    let documents = crate::Workspace::new(std::collections::BTreeMap::from_iter(files), None)
        .check_pack("".as_ref());
    documents.iter().flat_map(|it| codes(&it.levels()[0])).collect()
}

#[test]
fn each_example_gets_its_finding_and_no_other() {
    for lint in Lint::all() {
        if matches!(lint.runs, crate::lints::Runs::OnPacks) {
            assert_eq!(codes_in_pack(lint.example), [lint.name]);
            continue;
        }
        let severities = vec![(lint.name, Some(lint.severity))];
        let settings = Settings { severities, ..Settings::default() };
        let plain = check_all(&Input::from_text(lint.example, FileKind::Other), &settings);
        let found = match codes(&plain[0]) {
            found
                if found.is_empty() || matches!(lint.runs, crate::lints::Runs::AfterSearch(_)) =>
            {
                codes(&check_and_search(lint.example, FileKind::Other))
            }
            found => found,
        };
        assert_eq!(found, [lint.name]);
    }
}

#[test]
fn a_broken_sentence_says_which_word_is_wrong() {
    for (row, cause) in [
        ("YOU IS BABA", "YOU is a property, and only a noun fits before IS"),
        ("BABA IS AND YOU", "AND cannot follow IS; a noun or a property fits there"),
        ("BABA IS IS YOU", "IS cannot follow IS; a noun or a property fits there"),
        ("BABA NOT IS YOU", "NOT cannot stand before IS; it goes after it"),
    ] {
        says(Dialect::Course, row, &format!("broken-sentence: {row} is broken: {cause}"));
    }
}

#[test]
fn a_beginning_or_an_end_is_only_unfinished() {
    for row in [
        "FLAG IS",
        "IS WIN",
        "BABA IS NOT",
        "BABA IS YOU AND",
        "AND BABA IS YOU",
        "BABA AND IS YOU",
    ] {
        let found = said(Dialect::Course, row);
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("unfinished-sentence: {row} is")),
            "{found:?}"
        );
    }
    assert!(said(Dialect::Course, "flag IS WIN")[0].ends_with("did you mean the word FLAG?"));
}

#[test]
fn words_that_only_touch_are_never_reported() {
    for rows in [
        "BABA IS YOU / FLAG IS WIN / ROCK IS PUSH",
        "IS . AND . NOT",
        "YOU IS",
        "BABA AND ROCK",
        "PUSH BABA IS YOU WIN",
    ] {
        says(Dialect::Course, rows, "");
    }
    let between = "BABA IS YOU / FLAG IS . / ROCK IS PUSH";
    says(
        Dialect::Course,
        between,
        "unfinished-sentence: FLAG IS is unfinished: it needs a noun or a property after it",
    );
}

#[test]
fn cancellations_name_the_canceller() {
    let course = Dialect::Course;
    says(
        course,
        "BABA IS ROCK / . / BABA IS BABA",
        "cancelled-rule: BABA IS ROCK is cancelled by BABA IS BABA",
    );
    says(
        course,
        "BABA IS YOU AND WIN AND NOT WIN",
        "cancelled-rule: BABA IS WIN is cancelled by BABA IS NOT WIN",
    );
    let base = &board(course, "TEXT IS NOT PUSH", false).findings.list;
    let base = base.iter().find(|it| it.lint == "cancelled-rule").unwrap();
    assert_eq!((base.severity, base.mark.cells.len()), (Severity::Info, 4));
}

#[test]
fn one_slip_gives_one_finding() {
    for (text, code) in [
        ("BABA IS YUO baba WIN", "unknown-word"),
        ("NOT BABA IS YOU baba WIN", "leading-not"),
        ("expect: BABA IS YOU\nBAAB IS YOU baba WIN", "unknown-word"),
        ("legend: b = baab\nBABA IS YOU b b WIN", "unknown-word"),
        ("BABA IS YOU b WIN\nlegend: b = baba", "bad-header"),
    ] {
        assert_eq!(codes(&check(text)), [code], "{text}");
    }
}

#[test]
fn allow_accepts_findings_everywhere_or_at_a_cell() {
    let found =
        |header: &str| codes(&check(&format!("kind: map\n{header}\nROCK IS PUSH AND NOT PUSH .")));
    assert_eq!(found(""), ["cancelled-rule"]);
    assert!(found("allow: cancelled-rule").is_empty());
    assert!(found("allow: cancelled-rule at 2,0").is_empty());
    assert_eq!(found("allow: cancelled-rule at 6,0"), ["unused-allow", "cancelled-rule"]);
    assert_eq!(found("allow: cancelled-rule at 99,0"), ["unused-allow", "cancelled-rule"]);
    assert_eq!(found("allow: canceled-rule"), ["bad-header", "cancelled-rule"]);
}

#[test]
fn expectations_are_about_active_rules() {
    let fails = |line: &str| {
        let level = check(&format!("kind: map\n{line}\nROCK IS PUSH AND STOP AND NOT STOP"));
        codes(&level).contains(&"failed-expectation")
    };
    assert!(!fails("expect: rock is push and not stop") && !fails("expect-not: ROCK IS STOP"));
    assert!(
        fails("expect: ROCK IS STOP")
            && fails("expect-not: TEXT IS PUSH")
            && fails("expect: BABA IS YOU")
    );
    assert_eq!(codes(&check("expect: BABA IS\n.")), ["bad-header"]);
}

#[test]
fn a_level_needs_no_you_if_one_comes_by_itself() {
    assert_eq!(
        codes(&check("KEKE IS MOVE . WIN\n. . . . .\nkeke KEKE . IS YOU")),
        ["no-win", "unfinished-sentence"]
    );
    assert_eq!(codes(&check("KEKE IS MOVE keke . WIN")), ["no-you"]);
    assert_eq!(codes(&check(".")), ["no-you", "no-win"]);
    assert!(codes(&check("kind: map\n.")).is_empty());
}

#[test]
fn a_level_that_the_game_destroys_is_told_why() {
    let lost = "instant-loss: the level is lost at once: the game destroys it as";
    let five = " / rock rock rock rock rock";
    let rows = |count| format!("BABA IS YOU / baba WIN{}", five.repeat(count));
    says(Dialect::Game, &rows(398), "");
    says(Dialect::Game, &rows(399), &format!("{lost} too complex"));
    let crowded = "the level has far more objects than the 1,999 that the game can play";
    says(Dialect::Game, &rows(800), &format!("instant-loss: {crowded}"));
    says(Dialect::Keke, &rows(800), "");
}

#[test]
fn the_turn_decides_what_happens_before_the_player_acts() {
    for (dialect, rows, expected) in [
        // The flag walks into baba.
        ("course", "BABA IS YOU / FLAG IS WIN / FLAG IS MOVE / flag baba", &["instant-win"][..]),
        // Baba is destroyed before the win is checked, unless it steps away.
        ("course", "BABA IS YOU / FLAG IS WIN AND DEFEAT / baba&flag", &[]),
        ("course", "BABA IS YOU / BABA IS ROCK / baba . WIN", &["instant-loss"]),
        ("keke", "BABA IS YOU / BABA IS ROCK / baba . WIN", &["instant-loss"]),
        ("course", "BABA IS YOU / BABA IS ROCK / ROCK IS BABA / baba . flag / FLAG IS WIN", &[]),
        ("course", "BABA IS YOU / ROCK IS BABA / rock . flag / FLAG IS WIN", &[]),
        ("course", "KEKE IS MOVE / . / edge keke edge WIN", &["no-you"]),
        // What is YOU is converted, and comes back as something else that is.
        (
            "game",
            "BABA IS YOU / BABA IS ROCK / ROCK IS KEKE / KEKE IS YOU / baba . flag / FLAG IS WIN",
            &[],
        ),
        ("course", "BABA IS YOU AND WIN AND SHIFT / baba", &["instant-win"]),
    ] {
        assert_eq!(codes(&board(dialect.parse().unwrap(), rows, false)), expected, "{rows}");
    }
}

#[test]
fn a_failing_solution_says_where_it_went_wrong() {
    let level = "BABA IS YOU .\n. . . .\nbaba . . flag\nFLAG IS WIN .\n. . . .";
    for (moves, why) in [
        ("RR", "after its 2 moves, nothing that is YOU has reached WIN"),
        ("RLLR", "move 3 (L) is the first that is blocked"),
        ("RDURR", "from move 2 (D) on, nothing is WIN"),
    ] {
        let found = check(&format!("solution: {moves}\n{level}")).findings.list;
        assert_eq!(found[0].message, format!("the solution does not win: {why}"));
    }
    let found = check("solution: SUR\n. . .\nBABA IS YOU\nbaba . WIN").findings.list;
    assert!(found[0].message.ends_with("from move 2 (U) on, nothing is YOU"));
    assert!(codes(&check(&format!("solution: RRRUUU\n{level}"))).is_empty());
    let steered = check(&format!("dialect: game\nsolution: R\n{level}\nBABA IS 3D ."));
    assert_eq!(codes(&steered), ["unverified-solution"]);
}

#[test]
fn an_allow_for_a_search_is_unused_only_after_a_search() {
    let text = "allow: unwinnable\nBABA IS YOU\nFLAG IS WIN\nbaba . flag";
    assert!(codes(&check(text)).is_empty());
    assert_eq!(codes(&check_and_search(text, FileKind::Baba)), ["unused-allow"]);
}

#[test]
fn quick_fixes_change_only_what_they_name() {
    for (text, title, after) in [
        ("BABA IS text:YUO:up", "Change to `YOU`", "BABA IS text:YOU:up"),
        ("tile&Baba", "Change to the thing `baba`", "tile&baba"),
        ("baba:lfet", "Change to `left`", "baba:left"),
        ("YOU  IS BABA // c", "Swap YOU and BABA", "BABA  IS YOU // c"),
        ("flag&tile IS WIN", "Change flag to FLAG", "FLAG&tile IS WIN"),
        ("NOT BABA IS YOU", "Remove the NOT", ". BABA IS YOU"),
        ("BABA IS NOT NOT YOU", "Remove both NOTs", "BABA IS YOU . ."),
        (
            "title: A\r\nBABA HAS KEY",
            "Switch to the `game` dialect",
            "title: A\r\ndialect: game\r\nBABA HAS KEY",
        ),
        ("LAVA IS KILL", "Change to DEFEAT", "LAVA IS DEFEAT"),
        ("My level\n. . .", "Make it the title", "title: My level\n. . ."),
        ("title:Mine\n.", "Correct the spacing", "title: Mine\n."),
        (".\ntitle: Late\n.", "Move it above the grid", "title: Late\n.\n."),
        (". . .\n. // c\n. . .", "Pad the row with empty cells", ". . .\n. . . // c\n. . ."),
        (".,.\n.,.,.\n.,.", "Pad the other rows with empty cells", ".,.,.\n.,.,.\n.,.,."),
    ] {
        assert_eq!(fixed(text, title), after);
    }
}

#[test]
fn expectations_are_looked_up_and_not_searched_for() {
    let count = 4000;
    let header: String =
        (0..count).map(|it| format!("word: W{it} = noun\nexpect: W{it} IS PUSH\n")).collect();
    let rules: Vec<_> = (1..=count)
        .map(|it| format!("W{} IS {} .", it - 1, if it == count { "STOP" } else { "PUSH" }))
        .collect();
    let rows: String =
        rules.chunks(50).map(|row| format!("{}\n{}\n", row.join(" "), ". ".repeat(200))).collect();
    assert_eq!(codes(&check(&format!("kind: map\n{header}{rows}"))), ["failed-expectation"]);
}
