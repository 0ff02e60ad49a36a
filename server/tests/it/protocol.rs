//! The life of a document and of the server, over the wire.

use serde_json::{Value, json};

use crate::cli::{CANCELLED, CLEAN, KEKE};
use crate::client::{Client, range};
use crate::folder::Folder;

pub const URI: &str = "untitled:Untitled-1";

pub fn uri(folder: &Folder, name: &str) -> String {
    tower_lsp::lsp_types::Url::from_file_path(folder.path(name)).unwrap().into()
}

pub fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|it| it["code"].as_str().unwrap()).collect()
}

pub fn hover(client: &mut Client, uri: &str, line: usize, character: usize) -> String {
    client.at("hover", uri, line, character)["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .to_owned()
}

#[test]
fn open_edit_hover_and_close() {
    let mut client = Client::start();
    for uri in [URI, "file:///c%3A/my%20levels/a.baba"] {
        let found = client.open(uri, CANCELLED);
        assert_eq!((codes(&found), &found[0]["range"]), (vec!["cancelled-rule"], &range(0, 0, 11)));
        assert_eq!(
            found[0]["relatedInformation"][0]["location"],
            json!({"uri": uri, "range": range(2, 0, 15)})
        );
        assert!(hover(&mut client, uri, 1, 2).contains("not YOU: taken away by BABA IS NOT YOU"));

        client.edit(uri, 1, range(2, 0, 7), "ROCK IS");
        assert_eq!(codes(&client.diagnostics(uri, 1)), ["no-win"]);
        assert!(
            hover(&mut client, uri, 1, 2).contains("**YOU**: from BABA IS YOU, across at (0,0)")
        );

        client.edit(uri, 2, range(2, 0, 4), "ROKC");
        assert_eq!(codes(&client.diagnostics(uri, 2)), ["unknown-word"]);
        assert!(
            hover(&mut client, uri, 1, 2).contains("**YOU**"),
            "hover works in a half-typed file"
        );
        client.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
        assert!(client.diagnostics(uri, Value::Null).is_empty());
        assert_eq!(client.at("hover", uri, 1, 2), Value::Null);
    }
}

#[test]
fn a_burst_of_edits_ends_with_the_last_version() {
    let mut client = Client::start();
    client.open(URI, &format!("title: \n{CLEAN}"));
    (1..500).for_each(|version| client.edit(URI, version, range(0, 6 + version, 6 + version), "x"));
    client.edit(URI, 500, range(0, 506, 506), "\nYUO . .");
    assert_eq!(client.diagnostics(URI, 500)[0]["range"], range(1, 0, 3));
    assert!(client.unread.iter().map(|it| it["params"]["version"].as_u64()).is_sorted());
}

#[test]
fn columns_follow_the_negotiated_encoding() {
    for (offer, before) in [("utf-8", 5), ("utf-16", 3), ("utf-32", 2)] {
        let mut client = Client::start_with(
            json!({"capabilities": {"general": {"positionEncodings": [offer]}}}),
        );
        assert_eq!(client.capabilities["positionEncoding"], offer);
        let found = client.open(
            URI,
            "\u{feff}legend: 🐑 = baba // \u{2028}\u{c}\r\n🐑 BABA IS YUO\r\n. . . WIN\r\n",
        );
        assert_eq!(found[0]["range"], range(1, before + 8, before + 11));
        client.edit(URI, 1, found[0]["range"].clone(), "YOU");
        assert_eq!(codes(&client.diagnostics(URI, 1)), ["no-win"]);
        assert_eq!(client.at("hover", URI, 1, before)["range"], range(1, before, before + 4));
    }
}

#[test]
fn hover_in_a_stack_puts_the_pointed_object_first() {
    let mut client = Client::start();
    client.open(URI, "TILE IS WIN flag&tile");
    let text = hover(&mut client, URI, 0, 19);
    assert!(text.starts_with("**tile** at (3,0)") && text.contains("**flag** at (3,0)"), "{text}");
}

#[test]
fn keke_json_is_linted_and_other_json_is_not() {
    let mut client = Client::start();
    assert_eq!(codes(&client.open("file:///set.json", KEKE)), ["broken-sentence"]);
    assert!(
        hover(&mut client, "file:///set.json", 0, KEKE.rfind("b..").unwrap()).contains("**YOU**")
    );
    assert!(client.open("file:///package.json", "{\"name\": ").is_empty());
}

#[test]
fn the_configuration_is_found_through_an_escaped_uri() {
    let folder = Folder::with(&[("babalint.toml", "[lints]\ncancelled-rule = 'error'")]);
    assert_eq!(Client::start().open(&uri(&folder, "unsaved.baba"), CANCELLED)[0]["severity"], 1);
}

#[test]
fn the_server_outlives_bad_messages_and_positions() {
    let mut client = Client::start();
    client.open(URI, CLEAN);
    for (body, code) in
        [("{oops", -32700), ("[1]", -32600), (r#"{"jsonrpc":"2.0","method":7}"#, -32600)]
    {
        client.send_raw(body);
        assert_eq!(client.wait_for(|it| it.get("error").is_some())["error"]["code"], code);
    }
    let id = client.ask("textDocument/hover", json!({"position": "here"}));
    assert_eq!(client.reply(id)["error"]["code"], -32602);
    assert_eq!(client.at("hover", URI, 4_000_000_000, 4_000_000_000), Value::Null);
    client.edit(URI, 1, range(99, 7, 3), "// ");
    let change = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"range": range(3, 99, 99), "text": "HALF"}]});
    let change = json!({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": change});
    client.send_raw(&change.to_string().replace("HALF", "\\ud83d"));
    assert_eq!(client.wait_for(|it| it.get("error").is_some())["error"]["code"], -32700);
    client.edit(URI, 3, range(3, 99, 99), "whole");
    assert!(client.diagnostics(URI, 3).is_empty());
}

#[test]
fn exit_ends_the_process_while_its_input_is_open() {
    for (shuts_down, code) in [(true, 0), (false, 1)] {
        let mut client = Client::start();
        if shuts_down {
            client.request("shutdown", Value::Null);
        }
        client.notify("exit", Value::Null);
        assert_eq!(client.process.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn the_server_ends_when_the_editor_is_gone() {
    assert_eq!(Folder::with(&[]).run("server").code, 1);
}
