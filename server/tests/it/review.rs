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

#[test]
fn the_proved_steps_are_written_once_and_quiet_gives_only_the_verdict() {
    let folder = Folder::with(&[("a.baba", &YARD.replace(".    .   .    .", "#    #   #    #"))]);
    let first = folder.run("review a.baba --quiet --write");
    assert_eq!(first.out, "a.baba: The idea holds: every win has to use lava. That is proved.\n");
    assert_eq!(first.err, "Stored 2 `must-…` lines.\n");
    assert!(folder.read("a.baba").contains("edge\nmust-use: box\nmust-use: lava\nBABA"));
    assert_eq!(folder.run("review a.baba --write").err, "Stored 0 `must-…` lines.\n");
}

#[test]
fn key_moves_are_the_start_the_end_and_those_that_destroy_or_change_a_rule() {
    let folder = Folder::with(&[("a.baba", &format!("solution: DURRR\n{YARD}"))]);
    let drawn = folder.run("render a.baba --moves DURRR").out;
    let captions: Vec<_> = drawn.lines().filter(|it| it.starts_with(['S', 'M', 'x'])).collect();
    assert_eq!(captions, ["Start", "Move 3: right", "x box", "x lava", "Move 5: right"]);
    assert!(drawn.contains("^^^^"));
    assert_eq!(folder.run("replay a.baba --key-moves").out, drawn + "a.baba: won after 5 moves\n");
    assert_eq!(folder.run("replay a.baba --key-moves -o a.svg").code, 0);
    assert_eq!(folder.read("a.svg").matches("<svg ").count(), 4);
}

#[test]
fn a_played_mark_lasts_until_a_tile_changes_in_any_format() {
    let folder =
        Folder::with(&[("a.baba", YARD), ("babalint.toml", "lints.missing-solution = 'warning'")]);
    assert_eq!(folder.findings(""), ["a.baba missing-solution warning"]);
    assert_eq!(folder.run("played a.baba").err, "Marked 1 level as played.\n");
    assert_eq!(folder.findings(""), [""; 0]);
    assert_eq!(folder.json("check")["coverage"]["played"], 1);
    folder.run("convert a.baba --to json -o b.json");
    assert_eq!(folder.json("check b.json")["coverage"]["played"], 1);

    folder.write("a.baba", folder.read("a.baba").replace("KEKE keke", "KEKE ."));
    assert_eq!(folder.findings("a.baba"), ["a.baba changed-since-played warning"]);
    folder.write("c.baba", "BABA IS YOU\nFLAG IS WIN\nbaba . flag\n");
    folder.run("convert c.baba --to game -o c.l");
    folder.run("played c.baba c.l");
    // Authors store marks, so this one can never change.
    assert!(
        folder.read("c.babalint").contains("played: d53af3f2c59243ae\n"),
        "{}",
        folder.read("c.babalint")
    );
    assert!(folder.read("c.baba").starts_with("played: d53af3f2c59243ae\n"));
}
