//! `[grid]` across the whole product, and its errors.

use serde_json::json;

use crate::cli::CANCELLED;
use crate::client::{Client, range};
use crate::folder::Folder;
use crate::protocol::{hover, uri};

#[test]
fn one_tile_has_one_address_everywhere() {
    let grid = "[grid]\norigin-and-axes = 'bottom-left'\ncoordinate-order = 'row-first'\ncounting-starts-at = 'one'";
    let folder = Folder::with(&[("babalint.toml", grid), ("a.baba", CANCELLED)]);
    let finding = &folder.json("check")["diagnostics"][0];
    assert_eq!(finding["cells"], json!([[3, 1], [3, 2], [3, 3]]));
    assert!(finding["help"].as_str().unwrap().ends_with("`allow: cancelled-rule at 3,1`"));
    assert!(folder.run("inspect a.baba --at 3,1").out.starts_with("BABA at (3,1)"));

    let (mut client, uri) = (Client::start(), uri(&folder, "a.baba"));
    assert_eq!(client.open(&uri, CANCELLED)[0]["range"], range(0, 0, 11));
    assert!(hover(&mut client, &uri, 0, 0).starts_with("**BABA** at (3,1)"));
    assert_eq!(
        client.request("babalint/tile", json!({"textDocument": {"uri": uri}, "cell": [0, 0]}))["name"],
        "(3,1)"
    );

    // A row below the sentence raises its number; one above would not.
    let allowed = format!("allow: cancelled-rule at 3,1\nkind: map\n{CANCELLED}");
    assert!(client.open(&uri, &allowed).is_empty());
    let context = json!({"diagnostics": [], "only": ["refactor.rewrite.babalint.insertRowBelow"]});
    let actions = client.request(
        "textDocument/codeAction",
        json!({"textDocument": {"uri": uri}, "range": range(4, 0, 0), "context": context}),
    );
    assert!(
        crate::features::applied(&allowed, &actions[0]["edit"]["changes"][&uri])
            .starts_with("allow: cancelled-rule at 4,1")
    );
}

#[test]
fn an_answer_that_cannot_stand_or_is_missing_names_its_key() {
    let two = "directions = [{id = 'n', points = 'up', order = 1}, {id = 's', points = 'down', order = 1}]";
    for (grid, args, key) in [
        ("enumeration-order = 'block-tiled'", "check", "`block-size`"),
        ("block-size = 2", "check", "`block-size`"),
        (two, "check", "`order`"),
        ("directions = [{id = 'n'}]", "check", "`points`"),
        (
            "origin-and-axes = 'unbounded-right-and-up'\ncounting-starts-at = 'one'",
            "check",
            "`counting-starts-at",
        ),
        ("origin-and-axes = 'not-applicable'", "check", "origin-and-axes"),
        ("tie-break-between-cells = 'named-priority-list'", "check", "`priority`"),
        ("tie-break-between-cells = 'random-from-a-declared-seed'", "check", "`seed`"),
        ("cell-size = 0", "inspect a.baba --point 1,1", "`cell-size`"),
        ("cell-ownership = 'not-applicable'", "inspect a.baba --point 1,1", "`cell-ownership`"),
        ("coordinate-order = 'not-applicable'", "inspect a.baba --at 0,0", "`coordinate-order`"),
        (
            "distance-metric = 'not-applicable'",
            "inspect a.baba --at 0,0 --nearest baba",
            "`distance-metric`",
        ),
        (
            "turn-direction = 'not-applicable'",
            "inspect a.baba --at 0,0 --turn 1",
            "`turn-direction`",
        ),
        ("enumeration-order = 'not-applicable'", "convert a.baba --to json", "`enumeration-order`"),
    ] {
        let run =
            Folder::with(&[("babalint.toml", &format!("[grid]\n{grid}")), ("a.baba", CANCELLED)])
                .run(args);
        assert!(run.code != 0 && run.err.contains(key), "{grid}: {run:?}");
    }
}

#[test]
fn the_json_form_keeps_the_whole_header() {
    let level = "title: \"\"\"A\"\" // b\"\nauthor: Me\ndialect: game\norigin: 1,0\nsolution: RS\nword: \"jiji?\" = verb noun UP\n\
                 allow: no-you at 1,0\nexpect-not: BABA IS YOU\nx-mood: calm\n\ntext:\"jiji?\":up flag&\"odd one\"\n";
    let folder = Folder::with(&[("a.baba", level)]);
    folder.run("convert a.baba --to json -o a.json");
    assert_eq!(folder.run("convert a.json --to baba").out, level);
    folder.write("a.json", folder.read("a.json").replace("\"version\": 1", "\"version\": 2"));
    assert_eq!(folder.findings("a.json"), ["a.json unreadable-level error"]);
}
