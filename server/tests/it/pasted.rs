//! Files as people paste and save them give the clean result, or one message that names the cause.

use crate::folder::{Folder, run};

const BOARD: &str = r"_____\n_K12_\n_R13_\n_k.r_\n_____";

/// The messages for a file, which must be the same on standard input.
#[track_caller]
fn said(name: &str, text: &str) -> Vec<String> {
    let folder = Folder::with(&[(name, text)]);
    let [named, piped] = [name, "-"].map(|path| {
        let out = run(
            &mut folder.command(&format!("check {path} --format json")),
            if path == "-" { text } else { "" },
        )
        .out;
        let report: serde_json::Value = serde_json::from_str(&out).unwrap();
        report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["message"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    });
    assert_eq!(named, piped, "{text}");
    named
}

#[test]
fn what_cannot_be_read_as_meant_gets_one_message_with_its_cause() {
    for (name, text, cause) in [
        ("a.baba", "KEKE\tIS\t\tYOU\nROCK\tIS\tWIN\nkeke\tbox\trock", "different numbers of tabs"),
        ("a.baba", "KEKE\tIS\tYOU\t\n\t\tkeke\trock\nROCK\tIS\tWIN", "different numbers of tabs"),
        (
            "a.csv",
            "title: T;;\n;;\nKEKE;IS;YOU\nROCK;IS;WIN\nkeke;.;rock",
            "blank row under the header",
        ),
        ("a.csv", "KEKE,IS,YOU\nROCK,IS,WIN\nkeke,,rock\n,,", "blank row at the end"),
        ("a.baba", "KEKE;IS;YOU;\nROCK;IS;WIN;\nkeke;;rock;", "a separator ends every row"),
        ("a.baba", "|KEKE|IS|YOU|\n|:-:|--|--|\n|keke||WIN|", "Markdown table"),
        ("a.baba", "\"KEKE\";\"IS\";\"YOU\"\n\"keke\";\".\";\"WIN\"", "every cell is in quotes"),
        (
            "a.baba",
            "KEKE IS\u{200b} YOU\nkeke \u{200b} . WIN",
            "a zero-width space (U+200B), and 1 more",
        ),
        ("a.baba", "title: A – B\nKEKE IS YOU\nkeke – WIN", "a typographic dash (U+2013), as"),
        ("a.baba", "KEKE IS YOU\nkeke “old box” WIN", "a typographic quote"),
    ] {
        let messages = said(name, text);
        assert!(matches!(&messages[..], [only] if only.contains(cause)), "{text}: {messages:?}");
        let folder = Folder::with(&[(name, text)]);
        folder.run(&format!("check --fix {name}"));
        if cause.contains("tabs") || cause.contains("separator") {
            folder.run("fmt");
        }
        assert_eq!(folder.read(name), text);
    }
}

#[test]
fn ordinary_variants_are_clean() {
    let entry = |id: usize| format!(r#"{{"ID": {id}, "Ascii": "{BOARD}"}}"#);
    for (name, text) in [
        ("a.baba", "KEKE\tIS\t\tYOU\nROCK\tIS\t\tWIN\nkeke\tflag\trock".to_owned()),
        ("a.txt", "My map\n\n3, 3\n4,67,77\n25,67,86\n114,132,135\n".into()),
        ("a.json", format!("[{}]", entry(1))),
        ("a.jsonl", format!("{}\n{}\n", entry(1), entry(2))),
        ("a.json", format!("/* mine, */ {{\"Levels\": [{}]}}", entry(1))),
    ] {
        assert_eq!(said(name, &text), [""; 0], "{text}");
    }
    let shouted = format!(r#"{{"levels": [{{"ascii": "{BOARD}", "SOLUTION": "U"}}]}}"#);
    assert!(said("a.json", &shouted)[0].starts_with("the solution does not win"));
}

#[test]
fn a_walk_takes_damaged_levels_and_leaves_other_files() {
    let folder = Folder::with(&[
        ("cut.txt", "4 2\n4 67 77 132\n114 13"),
        ("log.json", r#"{"levels": [{"name": "debug", "ascii": true}], "encoding": "ascii"}"#),
        ("numbers.txt", "4 2\n10 20 30 40\n50 60"),
        ("babalint.toml", "exclude = ['old/*', '!old/kept.baba']"),
        ("old/kept.baba", "ROKC"),
        ("old/gone.baba", "ROKC"),
    ]);
    assert_eq!(
        folder.findings(""),
        ["cut.txt unreadable-level error", "old/kept.baba unknown-word error"]
    );
}

#[test]
fn findings_are_capped_by_level() {
    let entries = vec![r#"{"ascii": "_____\n_K12_\n_k.._\n_____"}"#; 1001].join(",");
    let folder = Folder::with(&[
        ("a.json", &format!(r#"{{"levels": [{entries}]}}"#)),
        ("b.baba", &format!("{}\n", ". ROKC ".repeat(401)).repeat(3)),
    ]);
    let counts = ["a.json", "b.baba", "b.baba --max-findings 2", "b.baba --max-findings 0"]
        .map(|args| folder.findings(args).len());
    assert_eq!(counts, [1001, 1000, 2, 1203]);
}

#[test]
fn a_conversion_never_replaces_its_source_or_the_games_files() {
    let set = format!(r#"{{"levels": [{{"ascii": "{BOARD}", "stars": 3}}]}}"#);
    let folder = Folder::with(&[("a.json", &set), ("b.l", "mine")]);
    for out in ["keke -o a.json", "keke -o ./a.json", "baba -o b.l", "baba -o b.ld"] {
        assert_eq!(folder.run(&format!("convert a.json --force --to {out}")).code, 2, "{out}");
    }
    assert_eq!([folder.read("a.json"), folder.read("b.l")], [set, "mine".into()]);
    assert!(
        folder
            .run("convert a.json --to keke")
            .err
            .contains("the fields `stars` are not carried over")
    );
}

#[test]
fn a_fix_keeps_the_comment_on_an_unused_allow() {
    let folder = Folder::with(&[("a.baba", "allow: no-you // ask first\nKEKE IS YOU keke WIN\n")]);
    folder.run("check --fix");
    assert_eq!(folder.read("a.baba"), "// ask first\nKEKE IS YOU keke WIN\n");
}
