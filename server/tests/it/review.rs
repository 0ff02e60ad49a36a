//! `must-…` lines, `review`, `solve --improve` and `--states`.

use serde_json::json;

use crate::features::{ask, column, opened};
use crate::folder::{Folder, run};

/// The box is meant to go into the lava, but there is a way round below.
const YARD: &str = "\
dialect: game
legend: # = edge
BABA IS  YOU  # FLAG IS WIN
BOX  IS  PUSH # LAVA IS SINK
#    #   #    # #    #  #
baba box lava flag # KEKE keke
.    #   #    . #    #  #
.    .   .    . #    #  #
";
const ROUND: &str = "DDRRRUU";

#[test]
fn a_win_that_skips_a_line_is_a_shortcut_and_comes_with_its_moves() {
    let level = |line: &str, moves: &str| format!("{line}\nsolution: {moves}\n{YARD}");
    let folder = Folder::with(&[
        ("a.baba", &level("must-use: box", "RRR")),
        ("b.baba", &level("must-use: lava at 2,3", ROUND)),
        ("c.baba", &level("must-use: baba", "RRR")),
        ("d.baba", &level("must-use: box at 0,0", "RRR")),
        ("e.baba", &level("must-form: BOX IS PUSH", "RRR")),
    ]);
    assert_eq!(
        folder.findings(""),
        ["b.baba shortcut warning", "d.baba bad-header error", "e.baba shortcut warning"]
    );
    let found = folder.json("check a.baba c.baba --solve")["diagnostics"].take();
    assert_eq!(column(&found, "solution"), [ROUND]);
    assert_eq!(found[0]["message"], format!("{ROUND} wins without using box"));

    for line in ["must-use: box rock", "must-use: box&rock", "must-form: BOX IS", "must-break:"] {
        folder.write("f.baba", level(line, "RRR"));
        assert_eq!(folder.findings("f.baba"), ["f.baba bad-header error"], "{line}");
    }
    folder.run("convert b.baba --to json -o b.json");
    assert!(folder.run("convert b.json --to baba").out.contains("must-use: lava at 2,3\n"));
}

#[test]
fn a_shorter_win_does_not_replace_one_that_keeps_to_the_lines() {
    let text =
        format!("must-use: box\nsolution: RRDRU\n{}", "BABA IS YOU\nFLAG IS WIN\nBOX IS PUSH\n")
            .replace("RRDRU", "RDLD")
            + "baba box .\n. . .\nflag . .\n";
    let folder = Folder::with(&[("a.baba", &text)]);
    assert_eq!(folder.run("solve a.baba --write").err, "Stored 0 solutions.\n");
    assert_eq!(folder.findings("--solve --states 20000"), ["a.baba shortcut warning"]);
}

#[test]
fn a_review_tells_the_approaches_apart_and_a_folder_ends_with_a_table() {
    let closed = YARD.replace(".    .   .    .", "#    #   #    #");
    let folder =
        Folder::with(&[("a.baba", &format!("solution: RRR\n{YARD}")), ("b.baba", &closed)]);
    let levels = folder.json("review .")["levels"].take();
    assert_eq!(column(&levels[0]["approaches"], "solution"), ["RRR", ROUND]);
    assert_eq!(column(&levels[0]["approaches"], "used"), [json!(["box", "lava"]), json!([])]);
    assert_eq!((&levels[0]["needed"], &levels[0]["complete"]), (&json!([]), &json!(true)));
    assert_eq!(levels[0]["spare"], json!([{"name": "text_keke", "tile": "KEKE", "cell": [5, 3]}]));
    assert_eq!(column(&levels[1]["needed"], "step"), ["must-use: box", "must-use: lava"]);
    assert_eq!(column(&levels[1]["needed"], "proved"), [true, true]);
    assert_eq!(levels[1]["difficulty"]["moves"], 3);
    let text = folder.run("review .").out;
    assert!(text.contains("Level, easiest first") && text.ends_with("0 unknown.\n"), "{text}");
}

#[test]
fn improve_shortens_moves_that_win_and_mends_those_that_do_not() {
    let folder = Folder::with(&[("a.baba", &format!("solution: DURRR\n{YARD}"))]);
    assert!(
        folder.run("solve a.baba --improve").out.ends_with("the shortest: RRR (down from 5)\n")
    );
    assert!(folder.run("solve a.baba --improve --moves DDRRUU").out.ends_with("(mended)\n"));
    assert_eq!(folder.run("solve a.baba --moves R").code, 2);

    // The fix keeps the author's way round, though there is a shorter one.
    let broken = format!("solution: DDRRRU\n{YARD}");
    folder.write("a.baba", &broken);
    assert_eq!(column(&folder.json("check --solve")["diagnostics"], "solution"), [ROUND]);
    let at = json!({"line": 0, "character": 11});
    let params = json!({"range": {"start": at, "end": at}, "context": {"diagnostics": [], "only": ["quickfix"]}});
    let fixes = ask(&mut opened(&broken), "textDocument/codeAction", params);
    assert_eq!(fixes[0]["title"], "Store the mended solution");
    assert!(fixes[0]["edit"].to_string().contains(ROUND));
}

#[test]
fn a_budget_in_boards_gives_the_same_answer_on_any_number_of_cores() {
    let open = format!(
        "dialect: game\nBABA IS YOU ROCK IS PUSH WIN .\nbaba . . . . . . .\n{}",
        ". rock . . ROCK . . .\n".repeat(6)
    );
    let endless = open.replace("WIN .\n", "edge edge\nROCK ON KEKE IS WIN edge edge edge\n");
    let folder = Folder::with(&[("a.baba", &open), ("b.baba", &endless)]);
    for command in ["solve", "review", "check --solve"] {
        let [one, two] = ["1", "3"].map(|threads| {
            let args = format!("{command} . --states 3000 --format json");
            run(folder.command(&args).env("RAYON_NUM_THREADS", threads), "").out
        });
        assert_eq!(one, two);
    }
    let level = folder.json("solve b.baba --states 50")["levels"][0].take();
    assert_eq!(
        (&level["states"], &level["reason"]),
        (&json!(50), &json!("no win was found in the boards given"))
    );
}

#[test]
fn the_editor_reviews_a_level_and_adds_a_needed_step() {
    let mut client = opened(&YARD.replace(".    .   .    .", "#    #   #    #"));
    let lens = ask(&mut client, "textDocument/codeLens", json!({}))[1]["command"].take();
    let step = client.request("workspace/executeCommand", lens)["needed"][0]["step"].take();
    let edits = ask(
        &mut client,
        "babalint/change",
        json!({"change": {"kind": "require", "step": step}}),
    )["edits"]
        .take();
    assert_eq!(edits[0]["newText"], "\nmust-use: box");
}
