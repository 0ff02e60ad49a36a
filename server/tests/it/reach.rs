//! What may become of a word, through `inspect`, hover and the board's requests.

use serde_json::json;

use crate::client::Client;
use crate::folder::Folder;
use crate::protocol::{hover, uri};

/// ROCK can only be pushed along its row, up to the wall.
const LANE: &str = "\
BABA IS YOU WALL IS STOP
baba . ROCK . wall .
wall wall wall wall wall .
";

#[test]
fn inspect_gives_a_words_reach() {
    let folder = Folder::with(&[("a.baba", LANE)]);
    let reach = &folder.json("inspect a.baba --at 2,1")["objects"][0]["reach"];
    assert_eq!(reach["extent"], "bounded");
    let cells = reach["cells"].as_array().unwrap();
    assert!(cells.contains(&json!([3, 1])) && !cells.contains(&json!([5, 1])), "{cells:?}");
    assert!(folder.json("inspect a.baba --at 0,1")["objects"][0].get("reach").is_none());
    let text = folder.run("inspect a.baba --at 0,0").out;
    assert!(text.contains("fixed: BABA IS YOU can never be broken"), "{text}");
}

#[test]
fn hover_and_the_board_follow_an_edit() {
    let (mut client, uri) = (Client::start(), "untitled:lane.baba");
    client.open(uri, LANE);
    let target = json!({"textDocument": {"uri": uri}});
    assert!(hover(&mut client, uri, 0, 1).contains("**fixed**: BABA IS YOU can never be broken"));
    assert!(hover(&mut client, uri, 1, 8).contains("**may reach**: at most"));
    let fixed = client.request("babalint/fixedRules", target.clone());
    assert_eq!(fixed, json!(["BABA IS YOU", "WALL IS STOP"]));

    let mut tile = target.clone();
    tile["cell"] = json!([2, 1]);
    let shaded = client.request("babalint/tile", tile.clone())["shaded"].take();
    assert!(shaded.as_array().unwrap().contains(&json!([3, 1])));
    tile["moves"] = json!("");
    assert_eq!(client.request("babalint/tile", tile)["shaded"], json!([]));

    client.edit(uri, 1, crate::client::range(0, 20, 24), "HOT");
    assert_eq!(
        client.request("babalint/fixedRules", target),
        json!(["BABA IS YOU", "WALL IS HOT"])
    );
}

#[test]
fn each_version_of_a_game_level_gets_its_own_answer() {
    let folder = Folder::with(&[("a.baba", LANE)]);
    assert_eq!(folder.run("convert a.baba --to game -o a.l").code, 0);
    let mut client = Client::start();
    let mut target = json!({"textDocument": {"uri": uri(&folder, "a.l")}});
    for word in ["HOT", "SHUT"] {
        let mut change = target.clone();
        change["change"] = json!({"kind": "paint", "cells": [[5, 0]], "tile": word});
        target["files"] = client.request("babalint/change", change)["files"].take();
        for _ in 0..2 {
            let fixed = client.request("babalint/fixedRules", target.clone());
            assert_eq!(fixed, json!(["BABA IS YOU", format!("WALL IS {word}")]));
        }
    }
}
