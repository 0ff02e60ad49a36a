//! No command takes away an author's solution unasked, or the checks that it gives.

use serde_json::{Value, json};

use crate::client::Client;
use crate::features::column;
use crate::folder::Folder;
use crate::protocol::URI;

/// `DD` wins. The author means `RDLD`, which pushes the box on the way.
const SHED: &str = "\
BABA IS  YOU
FLAG IS  WIN
BOX  IS  PUSH
baba box .
.    .   .
flag .   .
";

fn shed(header: &str) -> String {
    format!("{header}\n{SHED}")
}

#[test]
fn write_alone_keeps_every_stored_solution_and_says_so() {
    for header in ["solution: RDLD", "solution: RDL // unfinished"] {
        let folder = Folder::with(&[("a.baba", &shed(header))]);
        let run = folder.run("solve a.baba --write");
        assert_eq!(folder.read("a.baba"), shed(header));
        assert!(run.out.contains("DD is not stored: the level has a solution"), "{run:?}");
        assert_eq!((run.code, run.err.as_str()), (0, "Stored 0 solutions.\n"));
    }
}

#[test]
fn a_replacement_prints_the_old_moves() {
    let folder = Folder::with(&[("a.baba", &shed("solution: RDLD"))]);
    let run = folder.run("solve a.baba --improve --write");
    assert!(run.out.ends_with("a.baba: DD replaces the old solution, RDLD\n"), "{run:?}");
    assert_eq!(folder.read("a.baba"), shed("solution: DD"));

    folder.write("a.baba", shed("solution: RDLD"));
    let run = folder.run("solve a.baba --improve --write --format json");
    assert!(serde_json::from_str::<Value>(&run.out).is_ok() && run.err.contains("RDLD"), "{run:?}");
}

#[test]
fn a_solution_that_cannot_be_judged_is_not_taken_to_fail() {
    let text = "dialect: game\nsolution: L\nSELDOM KEY IS WIN\nBABA IS YOU .\nFLAG IS WIN .\n\
                edge edge edge edge\nkey baba . flag\n";
    let folder = Folder::with(&[("a.baba", text)]);
    let run = folder.run("solve a.baba --improve --write --states 5000");
    assert!(run.out.contains("not stored: the stored solution could not be judged"), "{run:?}");
    assert_eq!(folder.read("a.baba"), text);
}

#[test]
fn a_win_that_skips_a_line_is_named_and_never_stored() {
    let text = shed("must-use: box\nmust-use: baba\nmust-break: BOX IS PUSH");
    let folder = Folder::with(&[("a.baba", &text), ("b.baba", SHED)]);
    assert_eq!(
        column(&folder.json("solve .")["levels"], "skips"),
        [json!(["must-break: BOX IS PUSH", "must-use: box"]), json!([])]
    );
    for flags in ["--write", "--improve --write", "--improve --moves DD --write"] {
        let run = folder.run(&format!("solve a.baba {flags}"));
        assert!(
            run.out.contains("DD is not stored: it skips `must-break: BOX IS PUSH` and"),
            "{run:?}"
        );
        assert_eq!(folder.read("a.baba"), text);
    }
}

#[test]
fn a_mended_solution_keeps_to_the_lines() {
    let folder = Folder::with(&[("a.baba", &shed("must-use: box\nsolution: RDL"))]);
    folder.run("solve a.baba --improve --write");
    assert_eq!(folder.read("a.baba"), shed("must-use: box\nsolution: RDLD"));

    // The least change to these moves goes past the box.
    folder.write("a.baba", shed("must-use: box\nsolution: D"));
    let found = folder.json("check --solve")["diagnostics"].take();
    assert_eq!(column(&found, "code"), ["shortcut", "solution-fails"]);
    assert_eq!(column(&found, "solution"), [json!("DD"), Value::Null]);
}

/// What an editor that has buttons shows after a search.
fn message_after_search(text: &str) -> Value {
    let capabilities = json!({"window": {"showMessage": {}}, "workspace": {"applyEdit": true}});
    let mut client = Client::start_with(json!({"capabilities": capabilities}));
    client.open(URI, text);
    let solve = json!({"command": "babalint.solve", "arguments": [{"textDocument": {"uri": URI}}]});
    client.request("workspace/executeCommand", solve);
    let is_message = |method: &str| method.starts_with("window/showMessage");
    client.wait_for(|it| it["method"].as_str().is_some_and(is_message))["params"].take()
}

#[test]
fn the_editor_says_what_it_would_replace_and_offers_no_shortcut() {
    for (header, ending, button) in [
        ("", "the shortest: DD", Some("Store as solution")),
        (
            "solution: RDLD",
            "replace the solution RDLD.",
            Some("Store as solution, replacing the old one"),
        ),
        ("must-use: box", "It keeps to the `must-…` lines", Some("Store as solution")),
        ("must-use: flag", "it skips `must-use: flag`.", None),
        ("must-use: flag\nsolution: D", "it skips `must-use: flag`.", None),
    ] {
        let shown = message_after_search(&shed(header));
        assert!(shown["message"].as_str().unwrap().ends_with(ending), "{shown}");
        assert_eq!(shown["actions"][0]["title"].as_str(), button);
    }
}

#[test]
fn add_allows_ends_no_check_of_how_a_level_plays() {
    let set =
        r#"{"levels": [{"id": 1, "solution": "L", "ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____"}]}"#;
    let files = [
        ("a.baba", &*shed("solution: R")),
        ("b.baba", &shed("must-use: box\nsolution: DD")),
        ("c.baba", &shed("solution: RDLD")),
        ("d.baba", &shed("expect: BOX IS WIN")),
        ("e.baba", "BABA IS YOU\nFLAG IS WIN\nWATER IS SINK\nbaba water flag\n"),
        ("f.baba", "dialect: game\nsolution: R\nBABA IS YOU AND 3D\nbaba . flag . WIN\n"),
        ("set.json", set),
    ];
    let folder = Folder::with(&files);
    let before = folder.findings("--solve");
    for lint in [
        "solution-fails",
        "shortcut",
        "shorter-solution",
        "failed-expectation",
        "unwinnable",
        "unverified-solution",
    ] {
        assert!(before.iter().any(|it| it.contains(lint)), "{lint} is not in {before:?}");
    }
    let run = folder.run("check --solve --add-allows");
    assert!(run.code == 1 && run.err.contains("Not accepted: failed-expectation, "), "{run:?}");
    assert_eq!(folder.findings("--solve"), before);
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
    assert!(!folder.path("babalint.toml").exists());
}

#[test]
fn a_win_is_not_cut_short_where_luck_alone_ends_it() {
    let text = "dialect: game\nsolution: L\nOFTEN KEY IS WIN\nBABA IS YOU .\nFLAG IS WIN .\n\
                edge edge edge edge\nedge edge key baba\nflag . . .\n";
    let folder = Folder::with(&[("a.baba", text)]);
    assert_eq!(folder.json("replay a.baba")["levels"][0]["outcome"], "unknown");
    assert_ne!(folder.json("solve a.baba --improve --states 5000")["levels"][0]["solution"], "L");
}
