//! `babalint.toml`.

use crate::cli::{CANCELLED, KEKE};
use crate::folder::Folder;

#[test]
fn the_nearest_configuration_applies() {
    let config = r#"
        exclude = ["drafts"]
        lints = { cancelled-rule = "error" }
        words = { GOBLIN = "noun" }
        [[overrides]]
        path = "quiet/*.baba"
        lints = { cancelled-rule = "off", no-you = "info" }
        [[allow]]
        path = "set.json"
        lint = "broken-sentence"
        level = 2
        at = "2,3"
    "#;
    let folder = Folder::with(&[
        ("babalint.toml", config),
        ("a.baba", CANCELLED),
        ("goblin.baba", "GOBLIN IS YOU goblin\nFLAG IS WIN flag"),
        ("deep/drafts/a.baba", CANCELLED),
        ("own/babalint.toml", ""),
        ("own/a.baba", CANCELLED),
        ("quiet/a.baba", CANCELLED),
        ("set.json", KEKE),
    ]);
    assert_eq!(
        folder.findings(""),
        [
            "a.baba cancelled-rule error",
            "own/a.baba cancelled-rule warning",
            "quiet/a.baba no-you info",
            "set.json no-win warning"
        ]
    );
    assert_eq!(
        folder.findings("own/../deep/drafts/a.baba"),
        ["own/../deep/drafts/a.baba cancelled-rule error"]
    );
}

#[test]
fn the_flag_beats_the_header_which_beats_the_configuration() {
    let files = [
        ("babalint.toml", "dialect = 'game'"),
        ("a.baba", "."),
        ("b.baba", "dialect: keke\n."),
        ("c.json", KEKE),
    ];
    let folder = Folder::with(&files);
    let dialect =
        |args: &str| folder.json(&format!("rules {args}"))["levels"][0]["dialect"].clone();
    assert_eq!(
        ["a.baba", "b.baba", "b.baba --dialect course", "c.json"].map(dialect),
        ["game", "keke", "course", "keke"]
    );
}

#[test]
fn a_bad_configuration_is_named_with_its_place() {
    for (config, expected) in [
        ("\ndialekt = 'game'", "babalint.toml:2:1: unknown field `dialekt`"),
        ("[lints]\nno-yuo = 'off'", "did you mean `no-you`?"),
        ("[lints]\nno-you = 'loud'", "babalint.toml:2:10: unknown variant `loud`"),
        ("[words]\nX = 'thing'", "`thing` is no word class"),
        ("exclude = ['[']", "unclosed character class"),
        ("[[allow]]\npath = 'a'", "missing field `lint`"),
    ] {
        let run = Folder::with(&[("babalint.toml", config), ("a.baba", ".")]).run("check");
        assert!(run.code == 2 && run.err.contains(expected), "{run:?}");
    }
}
