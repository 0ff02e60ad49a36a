//! Steering a search: `plan` lines in each format, and `solve --from`.

use serde_json::{Value, json};

use crate::client::Client;
use crate::folder::Folder;
use crate::protocol::URI;

/// `DD` wins. The box can be pushed right, or down into the water.
const YARD: &str = "\
BABA IS   YOU   WATER IS SINK
FLAG IS   WIN   BOX   IS PUSH
edge edge edge  edge  edge edge
baba box  .     .     .  .
.    .    water .     KEY .
flag .    .     .     .  .
";

const PLAN: &str = "\
plan: use box at 1,3
plan: form KEY IS WIN AND PUSH
plan: reach 2,5
plan: break BOX IS PUSH
plan: use box at 1,3
";

fn solve(header: &str, rows: &str, flags: &str) -> Value {
    let folder = Folder::with(&[("a.baba", &format!("{header}\n{rows}"))]);
    folder.json(&format!("solve a.baba {flags}"))["levels"][0].take()
}

#[test]
fn each_format_keeps_the_steps_in_order() {
    let rows = YARD.replace("edge", ".");
    let folder = Folder::with(&[("a.baba", &format!("dialect: game\n{PLAN}\n{rows}"))]);
    folder.write("d.babalint", "plan: reach 2,5\nplan: use key\nplan: break BOX IS PUSH\n");
    for (format, file) in [("json", "b.json"), ("csv", "c.csv"), ("game", "d.l")] {
        let run = folder.run(&format!("convert a.baba --to {format} -o {file} --force"));
        let back = folder.run(&format!("convert {file} --to baba")).out;
        assert!(back.contains(PLAN), "{format}: {back} {run:?}");
    }
    folder.run("fmt a.baba");
    assert!(folder.read("a.baba").contains(PLAN));

    folder.write("e.baba", "plan: reach 1,1\nBABA IS YOU\nbaba . .\n");
    assert!(folder.run("convert e.baba --to keke").err.contains("`plan`"));
}

#[test]
fn each_kind_of_step_steers_the_win() {
    let rows = "BABA IS YOU .\nFLAG IS WIN .\n. . . .\nbaba ROCK . IS\nflag . . WIN\n";
    let words = "BABA IS YOU . .\nFLAG IS WIN . .\nbaba KEY . IS WIN\nflag . . . .\n";
    let standing = "BABA IS YOU .\nFLAG IS WIN .\nbaba . . .\nflag KEY IS PUSH\n. . . .\n";
    for (header, rows, moves) in [
        ("plan: use box", YARD, 4),
        ("plan: use ROCK at 1,3", rows, 3),
        ("plan: reach 2,5", YARD, 6),
        ("plan: form KEY IS WIN", words, 3),
        ("plan: break KEY IS PUSH", standing, 3),
        ("must-use: box", YARD, 4),
    ] {
        let found = solve(header, rows, "--states 20000");
        assert_eq!(found["solution"].as_str().unwrap().len(), moves, "{header}: {found}");
        assert_eq!(
            json!([found["keeping"], found["skips"], found["nearest"], found["shortest"]]),
            json!(["kept", [], null, false]),
            "{header}"
        );
    }
}

/// The tree has to become a rock, and that has to open the door.
const LOCKED: &str = "\
dialect: game
BABA IS   YOU  edge FLAG IS   WIN  edge DOOR IS   STOP AND  SHUT edge
edge edge edge edge edge edge edge edge edge edge edge edge edge edge
baba .    .    .    .    .    .    .    .    .    .    .    edge edge
.    TREE .    IS   ROCK .    .    HOT  .    LAVA .    .    edge edge
.    .    .    .    .    .    .    .    .    .    .    .    edge edge
.    ROCK .    IS   OPEN .    .    BOX  .    STOP .    .    edge edge
.    .    .    .    .    .    .    .    .    .    .    .    edge edge
.    ROCK .    IS   PUSH .    .    tree .    .    .    .    door flag
.    .    .    .    .    .    .    .    .    .    .    .    edge edge
";

#[test]
fn a_plan_leads_to_a_win_that_the_same_budget_misses_unaided() {
    let plan = "plan: form TREE IS ROCK\nplan: form ROCK IS OPEN\nplan: form ROCK IS PUSH";
    assert_eq!(solve(plan, LOCKED, "--states 8000")["keeping"], "kept");
    assert_eq!(solve("", LOCKED, "--states 8000")["outcome"], "unknown");
}

#[test]
fn an_impossible_plan_gets_its_nearest_miss() {
    let plan = "plan: use box\nplan: reach 3,3\nplan: form BOX IS WIN\nplan: reach 0,4";
    let found = solve(plan, YARD, "");
    assert_eq!(
        json!([found["solution"], found["keeping"], found["nearest"]["steps"]]),
        json!(["DD", "impossible", 2])
    );
    assert_eq!(
        found["skips"],
        json!(["plan: use box", "plan: reach 3,3", "plan: form BOX IS WIN"])
    );

    let text = format!("{plan}\n{YARD}");
    let folder = Folder::with(&[("a.baba", &text)]);
    let out = folder.run("solve a.baba --write").out;
    assert!(out.contains("No win can keep to the plan: that is proved."), "{out}");
    assert!(out.contains("reached steps 1 and 2, never 3: `plan: form BOX IS WIN`"), "{out}");
    assert!(
        out.lines().any(|row| row.split_whitespace().eq("3 . . . baba box .".split(' '))),
        "{out}"
    );
    assert_eq!(folder.read("a.baba"), text);
}

#[test]
fn a_line_with_and_is_one_step() {
    let rows =
        "BABA IS YOU . . . .\nedge edge edge edge edge edge edge\nbaba KEY . IS PUSH AND STOP\n";
    let found = solve("plan: form KEY IS PUSH AND STOP\nplan: reach 0,0", rows, "");
    assert_eq!(found["outcome"], "unwinnable");
    assert_eq!(found["nearest"], json!({"solution": "R", "steps": 1}));
}

#[test]
fn from_searches_on_after_the_moves() {
    let found = solve("", YARD, "--from R");
    assert_eq!(json!([found["from"], found["shortest"]]), json!(["R", false]));
    let moves = found["solution"].as_str().unwrap();
    assert!(moves.starts_with('R') && moves.len() == 4, "{moves}");
    assert_eq!(solve("", YARD, "--from DDR")["solution"], "DD");
    assert_eq!(solve("plan: use box", YARD, "--from R")["keeping"], "kept");

    let folder = Folder::with(&[("a.baba", YARD)]);
    let run = folder.run("solve a.baba --from DRR");
    assert!(run.out.starts_with("a.baba: unwinnable after DRR: "), "{run:?}");
    assert!(run.out.ends_with("Other first moves may still win\n") && run.code == 1, "{run:?}");
    assert_eq!(folder.run("solve a.baba --from R --improve").code, 2);
}

#[test]
fn the_server_searches_on_after_some_moves() {
    let mut client = Client::start_with(json!({"capabilities": {}}));
    client.open(URI, YARD);
    let target = json!({"textDocument": {"uri": URI}, "from": "DR", "quiet": true});
    let solve = json!({"command": "babalint.solve", "arguments": [target]});
    let found = client.request("workspace/executeCommand", solve);
    let moves = found["solution"].as_str().unwrap();
    assert!(moves.starts_with("DR") && moves.len() == 4, "{found}");
}
