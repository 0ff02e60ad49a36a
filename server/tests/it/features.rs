//! Each LSP feature, over the wire.

use std::cell::RefCell;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::cli::{CANCELLED, CLEAN};
use crate::client::{Client, position, range};
use crate::folder::{Folder, run};
use crate::protocol::{URI, hover};

pub fn opened(text: &str) -> Client {
    let mut client = Client::start();
    client.open(URI, text);
    client
}

pub fn ask(client: &mut Client, method: &str, mut params: Value) -> Value {
    params["textDocument"] = json!({"uri": URI});
    client.request(method, params)
}

pub fn column(items: &Value, field: &str) -> Vec<Value> {
    items.as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

/// The position of an offset in UTF-16, worked out without the server's help.
fn position_of(text: &str, offset: usize) -> Value {
    let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    position(
        before.matches('\n').count(),
        before.rsplit('\n').next().unwrap().encode_utf16().count(),
    )
}

/// The places where an editor's cursor can be.
fn offsets(text: &str) -> Vec<usize> {
    let is_place = |at: &usize| {
        text.is_char_boundary(*at)
            && !(text[..*at].ends_with('\r') && text[*at..].starts_with('\n'))
    };
    (0..=text.len()).filter(is_place).collect()
}

pub fn applied(text: &str, edits: &Value) -> String {
    let offset = |at: &Value| {
        offsets(text).into_iter().find(|offset| position_of(text, *offset) == *at).unwrap()
    };
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        result.replace_range(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            edit["newText"].as_str().unwrap(),
        );
    }
    result
}

fn suggested(text: &str) -> Vec<String> {
    let at = position_of(text, text.find('|').unwrap());
    let list = ask(
        &mut opened(&text.replace('|', "")),
        "textDocument/completion",
        json!({"position": at}),
    );
    let mut items = list["items"].as_array().cloned().unwrap_or_default();
    items.sort_by_key(|it| it["sortText"].to_string());
    items.iter().map(|it| it["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn completion_knows_the_grammar_across_and_down_and_the_header() {
    let has = |text, label: &str| suggested(text).iter().any(|it| it == label);
    assert!(has("BABA IS |", "YOU") && has("BABA IS |", "rock") && !has("BABA IS |", "AND"));
    assert!(has("BABA .\nIS .\nW| .", "WIN") && !has("BABA .\nIS .\n|. .", "IS"));
    assert!(has("|. IS WIN", "FLAG") && !has("|. IS WIN", "YOU"));
    assert_eq!(suggested("BABA |")[..2], ["AND", "IS"]);
    assert_eq!(suggested("baba:|"), ["down", "left", "right", "up"]);
    assert_eq!(suggested("dialect: |\n."), ["course", "game", "keke"]);
    assert_eq!(suggested("allow: no|\nTEXT IS NOT PUSH")[0], "cancelled-rule");
    assert!(
        has("tit|\n. .", "title")
            && has("expect: BABA IS |\n.", "YOU")
            && suggested(". // |").is_empty()
    );
}

#[test]
fn code_actions_fix_allow_and_reshape() {
    let after = |text: &str, at: Value, title: &str| {
        let actions = ask(
            &mut opened(text),
            "textDocument/codeAction",
            json!({"range": at, "context": {"diagnostics": []}}),
        );
        let action = actions
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["title"] == title)
            .unwrap_or_else(|| panic!("{actions}"));
        applied(text, &action["edit"]["changes"][URI])
    };
    assert_eq!(after("BABA IS YUO\n", range(0, 9, 9), "Change to `YOU`"), "BABA IS YOU\n");
    assert_eq!(
        after(CANCELLED, range(0, 1, 1), "Allow cancelled-rule here"),
        format!("allow: cancelled-rule at 0,0\n{CANCELLED}")
    );
    assert_eq!(
        after(". .\n.\n. .\n.\n", range(0, 0, 0), "Apply all safe fixes"),
        ". .\n".repeat(4)
    );
    assert_eq!(
        after(
            "allow: no-you at 1,0\r\nbaba .\r\n.    rock\r\n",
            range(1, 0, 0),
            "Insert a column to the right"
        ),
        "allow: no-you at 2,0\r\nbaba . .\r\n.    . rock\r\n"
    );
}

#[test]
fn formatting_is_the_same_in_the_editor_and_on_the_command_line() {
    let text = "BABA IS YOU\nFLAG   IS WIN\nbaba . flag";
    let edits = ask(
        &mut opened(text),
        "textDocument/formatting",
        json!({"options": {"tabSize": 4, "insertSpaces": true}}),
    );
    assert_eq!(applied(text, &edits), CLEAN);
    let folder = Folder::with(&[("a.baba", text), ("set.json", crate::cli::KEKE)]);
    assert_eq!(run(&mut folder.command("fmt -"), text).out, CLEAN);
    assert_eq!(
        ["fmt --check", "fmt", "fmt --check", "fmt set.json"].map(|args| folder.run(args).code),
        [1, 0, 0, 2]
    );
    assert_eq!(folder.read("a.baba"), CLEAN);
}

#[test]
fn semantic_tokens_tell_active_cancelled_and_loose_apart() {
    let mut client = opened("ROCK IS WIN AND NOT WIN rock YOU");
    let legend = client.capabilities["semanticTokensProvider"]["legend"].clone();
    let data: Vec<usize> = serde_json::from_value(
        ask(&mut client, "textDocument/semanticTokens/full", json!({}))["data"].take(),
    )
    .unwrap();
    let name = |token: &[usize]| {
        json!([
            legend["tokenTypes"][token[3]],
            legend["tokenModifiers"][token[4].trailing_zeros() as usize]
        ])
    };
    let tokens: Vec<_> = data.chunks(5).map(name).collect();
    assert_eq!(
        json!([tokens[0], tokens[2], tokens[4], tokens[6], tokens[7]]),
        json!([
            ["class", "active"],
            ["enumMember", "cancelled"],
            ["keyword", "active"],
            ["variable", null],
            ["enumMember", "loose"]
        ])
    );
    assert_eq!(data[5..8], [0, 5, 2]);
}

const CROSSING: &str = "BABA IS YOU\nIS   .  baba\nROCK .  .\n.    .  .\nBABA IS BABA\n";

#[test]
fn navigation_follows_sentences_and_cancellations() {
    let mut client = opened(CROSSING);
    let ranges = |it: Value| column(&it, "range");
    let lit = [range(0, 0, 4), range(0, 5, 7), range(0, 8, 11), range(1, 0, 2), range(2, 0, 4)];
    assert_eq!(ranges(client.at("documentHighlight", URI, 0, 1)), lit);
    assert_eq!(ranges(client.at("definition", URI, 2, 1)), [range(4, 0, 12)]);
    assert_eq!(
        ranges(client.at("definition", URI, 1, 9)),
        [range(0, 0, 4), range(0, 0, 11), range(4, 0, 12)]
    );
    let params = json!({"position": position(1, 9), "context": {"includeDeclaration": true}});
    assert_eq!(
        ranges(ask(&mut client, "textDocument/references", params)),
        [range(0, 0, 4), range(1, 8, 12), range(4, 0, 4), range(4, 8, 12)]
    );
}

#[test]
fn the_outline_and_the_hints_spell_out_rules() {
    let mut client = opened(&format!("{CROSSING}.    .  IS\n.    .  WIN\n"));
    let outline = ask(&mut client, "textDocument/documentSymbol", json!({}));
    assert_eq!(
        column(&outline, "name"),
        ["BABA IS YOU", "BABA IS ROCK", "BABA IS BABA", "BABA IS WIN"]
    );
    let hints = ask(
        &mut client,
        "textDocument/inlayHint",
        json!({"range": {"start": position(0, 0), "end": position(9, 0)}}),
    );
    assert_eq!(column(&hints, "label"), ["↓ BABA IS ROCK ✗ by BABA IS BABA", "↓ BABA IS WIN"]);
    assert_eq!(hints[0]["position"], position(0, 11));
}

#[test]
fn rename_changes_word_and_thing_and_keeps_columns() {
    let mut client = opened(CLEAN);
    assert_eq!(client.at("prepareRename", URI, 2, 1)["placeholder"], "baba");
    assert_eq!(client.at("prepareRename", URI, 0, 6), Value::Null);
    let edit = ask(
        &mut client,
        "textDocument/rename",
        json!({"position": position(2, 1), "newName": "robot"}),
    );
    assert_eq!(
        applied(CLEAN, &edit["changes"][URI]),
        "ROBOT IS YOU\nFLAG  IS WIN\nrobot .  flag\n"
    );
}

#[test]
fn the_preview_locates_describes_and_paints() {
    let mut client = opened(CLEAN);
    assert_eq!(
        column(&ask(&mut client, "babalint/preview", json!({}))["rules"], "text"),
        ["TEXT IS PUSH", "BABA IS YOU", "FLAG IS WIN"]
    );
    assert_eq!(
        ask(&mut client, "babalint/locate", json!({"position": position(2, 9)}))["cell"],
        json!([2, 2])
    );
    let tile = ask(&mut client, "babalint/tile", json!({"cell": [2, 2]}));
    assert_eq!(
        (&tile["objects"][0]["properties"], &tile["range"]),
        (&json!(["WIN"]), &range(2, 8, 12))
    );
    let edits = ask(
        &mut client,
        "babalint/change",
        json!({"change": {"kind": "paint", "cells": [[1, 2], [0, 2], [9, 9]], "tile": "tile", "stack": true}}),
    )["edits"].take();
    assert_eq!(
        applied(CLEAN, &edits),
        "BABA      IS   YOU\nFLAG      IS   WIN\nbaba&tile tile flag\n"
    );

    let chars = "cells: chars\nlegend: r = rose\nr.\n";
    let edits = ask(
        &mut opened(chars),
        "babalint/change",
        json!({"change": {"kind": "paint", "cells": [[1, 0]], "tile": "rock"}}),
    )["edits"]
        .take();
    assert_eq!(applied(chars, &edits), "cells: chars\nlegend: r = rose\nlegend: o = rock\nro\n");
}

#[test]
fn markup_in_a_level_stays_text() {
    let (html, link) = ("<img src=x onerror=alert(1)>", "[a](command:evil)");
    let text = format!(
        "title: {html}\nword: \"{link}\" = noun\nlegend: x = \"{html}\"\ntext:\"{link}\" IS YOU \"{link}\"&x\n"
    );
    let shown = hover(&mut opened(&text), URI, 3, 35);
    assert!(
        shown.contains(r"\[a\](command\:evil)")
            && shown.contains(r"\<img src=x onerror=alert(1)\>"),
        "{shown}"
    );
    let folder = Folder::with(&[("a.baba", &text)]);
    assert_eq!(folder.run("render a.baba -o a.svg").code, 0);
    let svg = folder.read("a.svg");
    assert!(
        svg.contains("<title>&lt;img src=x onerror=alert(1)&gt;</title>") && !svg.contains("<img")
    );
    assert!(folder.run("render a.baba").out.contains("[A](COMMAND:EVIL) IS YOU"));
}

#[test]
fn random_edits_leave_the_servers_text_equal_to_the_clients() {
    let scraps = prop::sample::select(vec![
        "",
        "é",
        "😀",
        "a b",
        "\n",
        "\r\n",
        "\r",
        "\u{2028}",
        "x😀\r\ny",
    ]);
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, scraps), 1..40);
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    let client = RefCell::new(Client::start());
    proptest!(ProptestConfig { rng_seed, failure_persistence: None, ..Default::default() }, |(edits in edits)| {
        let (client, mut text) = (&mut *client.borrow_mut(), "😀 .\r\n".to_owned());
        client.open(URI, &text);
        for (version, (start, length, new)) in edits.into_iter().enumerate() {
            let places = offsets(&text);
            let first = start.index(places.len());
            let (start, end) = (places[first], places[(first + length).min(places.len() - 1)]);
            client.edit(URI, version + 1, json!({"start": position_of(&text, start), "end": position_of(&text, end)}), new);
            text.replace_range(start..end, new);
        }
        prop_assert_eq!(ask(client, "babalint/text", json!({})), text);
        client.unread.clear();
    });
}
