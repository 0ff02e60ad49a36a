//! Making a level in an editor: the board's changes, and typing, fixing and renaming in the text.

use serde_json::{Value, json};

use crate::client::{Client, position, range};
use crate::folder::Folder;
use crate::protocol::{codes, uri};

const URI: &str = "untitled:level.baba";

/// These texts have one UTF-16 unit to a character.
fn edited(text: &str, edits: &Value) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    let offset = |at: &Value| {
        let lines = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        lines.map(|it| it.chars().count()).sum::<usize>()
            + at["character"].as_u64().unwrap() as usize
    };
    let mut edits: Vec<_> = edits.as_array().unwrap().iter().collect();
    edits.sort_by_key(|it| offset(&it["range"]["start"]));
    for edit in edits.into_iter().rev() {
        let span = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        chars.splice(span, edit["newText"].as_str().unwrap().chars());
    }
    chars.into_iter().collect()
}

fn opened(text: &str) -> Client {
    let mut client = Client::start();
    client.open(URI, text);
    client
}

/// The rows after the change, between slashes, or why it is refused.
fn change(text: &str, change: Value) -> String {
    let mut client = opened(text);
    let id = client.ask("babalint/change", json!({"textDocument": {"uri": URI}, "change": change}));
    let reply = client.reply(id);
    reply["error"]["message"].as_str().map_or_else(
        || {
            let text = edited(text, &reply["result"]["edits"]);
            Vec::from_iter(text.lines().map(|it| Vec::from_iter(it.split_whitespace()).join(" ")))
                .join(" / ")
        },
        str::to_owned,
    )
}

fn actions(client: &mut Client, uri: &str, range: Value) -> Vec<Value> {
    let params =
        json!({"textDocument": {"uri": uri}, "range": range, "context": {"diagnostics": []}});
    client.request("textDocument/codeAction", params).as_array().unwrap().clone()
}

fn titled<'a>(actions: &'a [Value], start: &str) -> Vec<&'a Value> {
    actions.iter().filter(|it| it["title"].as_str().unwrap().starts_with(start)).collect()
}

#[test]
fn each_change_of_the_board_is_an_edit_of_the_text() {
    let resize = |width, height| json!({"kind": "resize", "width": width, "height": height});
    assert_eq!(change("", resize(2, 2)), ". . / . .");
    assert_eq!(change("title: A", resize(2, 1)), "title: A / . .");
    assert_eq!(change("baba key\nrock .\n", resize(3, 1)), "baba key .");
    assert!(change(".\n", resize(0, 500)).contains("between 1 and 128"));

    let sentence =
        |down| json!({"kind": "sentence", "cell": [1, 0], "words": "rock Is", "down": down});
    assert_eq!(change(". .\n. .\n", sentence(true)), ". ROCK / . IS");
    assert_eq!(change(". .\n. .\n", sentence(false)), "there is no room for 2 words there");

    assert_eq!(
        change("tile&belt:right .\n", json!({"kind": "turn", "cells": [[0, 0], [1, 0]]})),
        "tile&belt:down ."
    );
    let cells = json!([[[0, 0], "."], [[1, 0], "flag&baba"], [[9, 9], "."]]);
    assert_eq!(change("baba .\n", json!({"kind": "place", "cells": cells})), ". flag&baba");
    let past_the_edge = json!({"kind": "place", "cells": [[[1, 0], "key"], [[2, 0], "rock"]]});
    assert_eq!(change("baba .\n", past_the_edge), "there is no room: rock would be off the board");
    let paint = json!({"kind": "paint", "cells": [[1, 0]], "tile": "k", "stack": false});
    assert_eq!(change("legend: k = keke:up\nbaba .\n", paint), "legend: k = keke:up / baba k");
}

#[test]
fn a_row_that_cannot_go_is_refused_with_the_reason() {
    let delete = json!({"kind": "line", "cell": [0, 0], "change": "deleteRow"});
    assert!(change("baba .\n", delete).starts_with("a board has at least one row"));
}

#[test]
fn the_palette_has_every_word_and_thing_and_the_aliases() {
    let mut client = opened("dialect: game\nlegend: k = keke:up\nbaba k\n");
    let brushes = client.request("babalint/palette", json!({"textDocument": {"uri": URI}}));
    for tile in ["k", "pipe", "PIPE", "FACEDBY", "baba"] {
        assert!(brushes.as_array().unwrap().iter().any(|it| it["tile"] == tile), "{tile}");
    }
}

#[test]
fn what_is_typed_and_valid_is_the_first_suggestion() {
    let first = |text: &str| {
        let last = text.lines().count() - 1;
        let end = text.lines().last().unwrap().len();
        let items = opened(text).at("completion", URI, last, end)["items"].take();
        let typed = text.rsplit([' ', '\n']).next().unwrap().trim_start_matches('.');
        let items = items
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["label"].as_str().unwrap().starts_with(typed));
        let best = items.min_by_key(|it| it["sortText"].as_str().unwrap().to_owned());
        edited(text, &json!([best.unwrap()["textEdit"]]))
    };
    for text in [
        ". . .",
        "- - -",
        "cells: chars",
        "dialect: game\nFLAG IS WIN",
        "dialect: game\nflag is win",
    ] {
        assert_eq!(first(text), text);
    }
    assert_eq!(first("dialect: game\nBABA IS .YO"), "dialect: game\nBABA IS YOU");
    assert_eq!(first("BABA IS YOU roc"), "BABA IS YOU rock");
    let items = opened("dialect: game\nBABA IS Y").at("completion", URI, 1, 9)["items"].take();
    let order = |label| {
        items.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap()["sortText"]
            .as_str()
    };
    assert!(order("YOU") < order("YELLOW"));
}

#[test]
fn allowing_one_of_two_findings_on_a_word_leaves_the_other() {
    let text = "dialect: course\nROCK IS PUSH AND STOP\nROCK IS NOT PUSH .\nROCK IS NOT STOP .\n";
    let cancelled = |text: &str| {
        let found =
            Client::start().open(URI, text).into_iter().filter(|it| it["code"] == "cancelled-rule");
        Vec::from_iter(found.map(|it| it["message"].as_str().unwrap().to_owned()))
    };
    let offered = actions(&mut opened(text), URI, range(1, 0, 0));
    let allows = titled(&offered, "Allow cancelled-rule here");
    assert_eq!((cancelled(text).len(), allows.len()), (2, 2));
    for (allow, (chosen, left)) in allows.iter().zip([("PUSH", "STOP"), ("STOP", "PUSH")]) {
        assert!(allow["title"].as_str().unwrap().contains(&format!("ROCK IS {chosen}")));
        let after = cancelled(&edited(text, &allow["edit"]["changes"][URI]));
        assert!(after.len() == 1 && after[0].starts_with(&format!("ROCK IS {left}")), "{after:?}");
    }
    assert!(cancelled(&format!("allow: cancelled-rule at 0,0\n{text}")).is_empty());
}

#[test]
fn all_that_is_said_of_a_keke_level_names_it() {
    let level = |id| format!(r#"{{"id": {id}, "ascii": "_____\n_21B_\n_b.f_\n_F13_\n_____"}}"#);
    let (set, text) =
        ("untitled:set.json", format!(r#"{{"levels": [{}, {}]}}"#, level(7), level(8)));
    let mut client = Client::start();
    let found = client.open(set, &text);
    let second = found.iter().rfind(|it| it["code"] == "broken-sentence").unwrap();
    assert!(second["message"].as_str().unwrap().contains("(level 8)"));
    let offered = actions(&mut client, set, second["range"].clone());
    assert!(!offered.is_empty());
    for action in offered {
        assert!(action["title"].as_str().unwrap().ends_with("(level 8)"));
        assert!(edited(&text, &action["edit"]["changes"][set]).contains(&level(7)));
    }
    let hover = client.at("hover", set, 0, text.rfind("b.f").unwrap());
    assert!(hover["contents"]["value"].as_str().unwrap().contains("of level 8"));
    let lenses = client.request("textDocument/codeLens", json!({"textDocument": {"uri": set}}));
    assert_eq!(lenses[0]["command"]["title"], "Solve (level 7)");
}

#[test]
fn a_rename_keeps_a_word_a_word() {
    let text = "ROCK IS PUSH\nrock . .\n";
    let params = json!({"textDocument": {"uri": URI}, "position": position(0, 1), "newName": "岩"});
    let renamed =
        edited(text, &opened(text).request("textDocument/rename", params)["changes"][URI]);
    let scene = opened(&renamed).request("babalint/preview", json!({"textDocument": {"uri": URI}}));
    assert!(scene["rules"].as_array().unwrap().iter().any(|it| it["text"] == "岩 IS PUSH"));
}

#[test]
fn a_fix_that_would_break_a_crossing_rule_is_not_applied() {
    let alone = "dialect: course\nNOT BABA IS YOU\n";
    let crossed = "dialect: course\nROCK . . .\nIS . . .\nNOT BABA IS YOU\nPUSH . . .\n";
    let removals = |text: &str, line| {
        let offered = actions(&mut opened(text), URI, range(line, 0, 15));
        titled(&offered, "Remove the NOT").iter().filter(|it| it["edit"].is_object()).count()
    };
    assert_eq!((removals(alone, 1), removals(crossed, 3)), (1, 0));
}

#[test]
fn a_sentence_that_reads_down_is_marked_and_explained_on_each_word() {
    let mut client = Client::start();
    let found = client.open(URI, "dialect: course\nYOU .\nIS .\nBABA .\n");
    let broken = found.iter().find(|it| it["code"] == "broken-sentence").unwrap();
    assert_eq!(broken["data"]["further"], json!([range(2, 0, 2), range(3, 0, 4)]));
    let hover = client.at("hover", URI, 3, 1);
    assert!(hover["contents"]["value"].as_str().unwrap().contains("is broken"));
}

#[test]
fn a_level_that_is_not_saved_yet_has_its_folders_configuration() {
    let folder = Folder::with(&[("babalint.toml", "[lints]\nno-win = \"off\"\n")]);
    let unsaved = uri(&folder, "new.baba").replace("file://", "untitled:");
    let text = "BABA IS YOU baba\n";
    assert!(codes(&Client::start().open(URI, text)).contains(&"no-win"));
    assert!(!codes(&Client::start().open(&unsaved, text)).contains(&"no-win"));
}

#[test]
fn a_letter_is_the_start_of_a_word_unless_the_level_has_other_letters() {
    let first = |text: &str| {
        let items = opened(text).at("completion", URI, 2, 6)["items"].take();
        let items = items
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["label"].as_str().unwrap().starts_with('I'));
        items.min_by_key(|it| it["sortText"].as_str()).unwrap()["label"].clone()
    };
    assert_eq!(first("dialect: game\n. .\nBABA I"), "IS");
    assert_eq!(first("dialect: game\nW .\nBABA I"), "I");
}
