//! What other programs expect: the Keke engine, CI runners, code scanning and editors.

use serde_json::{Value, json};

use crate::client::{Client, range};
use crate::features::ask;
use crate::folder::{Folder, run};
use crate::protocol::URI;

const SLIP: &str = "YOU IS KEKE\nkeke . WIN\n";

#[test]
fn keke_sets_are_written_and_checked_as_that_engine_needs() {
    let folder = Folder::with(&[("a.baba", "KEKE IS YOU\nkeke . WIN\n")]);
    folder.write("babalint.toml", "lints = { no-win = 'off' }");
    assert!(folder.run("convert a.baba --to keke").out.contains(r#""_____\n_K12_\n_k.3_\n_____""#));
    let entry = r#"{"id": 1, "ascii": "_____\n_K12_\n_k.3_\n_____"}"#;
    let set = |entries: &str| format!(r#"{{"levels": [{entries}]}}"#);
    for text in [
        set(r#"{"ascii": "K12\nk.3\n..."}"#),
        set(&entry.replace(r#"_"}"#, r#"_\n"}"#)),
        set(&entry.replace(r"\n", r"\r\n")),
        set(&format!("{entry},")),
        set(&format!("{entry},{entry}")),
        format!("\u{feff}{}", set(entry)),
    ] {
        folder.write("b.json", &text);
        assert_eq!(folder.findings("b.json"), ["b.json unloadable-set warning"], "{text}");
    }
    folder.write("b.json", set(&entry.replace("k.3", "k3")));
    folder.run("check b.json --fix");
    assert_eq!(folder.read("b.json"), set(&entry.replace("k.3", "k3.")));
}

#[test]
fn github_gets_the_place_in_the_message_a_summary_and_whole_sarif() {
    let folder = Folder::with(&[("a_b.baba", SLIP)]);
    let out = run(
        folder
            .command("check --format github --summary")
            .env("GITHUB_STEP_SUMMARY", folder.path("job.md")),
        "",
    )
    .out;
    assert!(out.contains("::a_b.baba:1:1: broken-sentence: YOU IS KEKE is broken"), "{out}");
    assert!(folder.read("job.md").contains("| warning | broken-sentence | YOU IS KEKE"));

    folder.run("convert a_b.baba --to game -o c.l");
    let sarif = |args: &str| {
        serde_json::from_str::<Value>(&folder.run(&format!("check {args} --format sarif")).out)
            .unwrap()["runs"][0]
            .take()
    };
    assert_eq!(
        sarif("c.l")["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"],
        1
    );
    assert!(sarif("c.l")["tool"]["driver"]["rules"][0]["fullDescription"]["text"].is_string());
    let before = sarif("a_b.baba")["results"][0]["partialFingerprints"].take();
    folder.write("a_b.baba", format!("// moved down\n{SLIP}"));
    assert!(before.is_object() && sarif("a_b.baba")["results"][0]["partialFingerprints"] == before);
}

#[test]
#[cfg(unix)]
fn no_name_or_title_becomes_a_runners_command() {
    let folder = Folder::with(&[(
        "::error::a.baba",
        &format!("title: ::warning::##[error]x\nsolution: R\n{SLIP}"),
    )]);
    for command in [
        "check --format concise",
        "check",
        "rules",
        "replay",
        "solve",
        "review",
        "render",
        "fmt --check",
    ] {
        let run = folder.run(&format!("{command} ::error::a.baba"));
        let said = run.out + &run.err;
        assert!(
            !said.is_empty()
                && !said.contains("##[")
                && !said.lines().any(|it| it.trim_start().starts_with("::")),
            "{said}"
        );
    }
    assert_eq!(folder.json("rules .")["levels"][0]["title"], "::warning::##[error]x");
}

#[test]
fn the_server_takes_what_it_does_not_know() {
    let hover = json!({"contentFormat": ["asciidoc", "plaintext"]});
    let mut client = Client::start_with(
        json!({"trace": "loud", "capabilities": {"textDocument": {"hover": hover}}}),
    );
    let id = client.ask("$/novelty", json!({}));
    assert_eq!(client.reply(id)["error"]["code"], -32601);
    client.open(URI, SLIP);
    assert_eq!(client.at("hover", URI, 0, 0)["contents"]["kind"], "plaintext");
    assert!(Folder::with(&[]).run("server --stdio --clientProcessId=12").err.is_empty());
}

#[test]
fn answers_follow_the_clients_capabilities() {
    let actions =
        json!({"range": range(0, 0, 1), "context": {"diagnostics": [], "only": ["quickfix"]}});
    let mut plain = Client::start_with(json!({"capabilities": {}}));
    plain.open(URI, &format!("{SLIP}KEKE IS YOU\n"));
    assert_eq!(plain.capabilities["renameProvider"], true);
    assert_eq!(ask(&mut plain, "textDocument/codeAction", actions.clone()), json!([]));
    assert_eq!(
        ask(&mut plain, "textDocument/documentSymbol", json!({}))[0]["location"]["uri"],
        URI
    );

    let workspace = json!({"applyEdit": true, "workspaceEdit": {"documentChanges": true}});
    let mut client = Client::start_with(json!({"capabilities": {"workspace": workspace}}));
    client.open(URI, SLIP);
    client.edit(URI, 7, range(1, 0, 0), " ");
    let command = ask(&mut client, "textDocument/codeAction", actions)[0].take();
    assert_eq!(command["arguments"][0]["documentChanges"][0]["textDocument"]["version"], 7);
    client.answer_to_edits = json!({"applied": false, "failureReason": "locked"});
    client.request("workspace/executeCommand", command);
    assert_eq!(
        client.wait_for(|it| it["method"] == "window/showMessage")["params"]["message"],
        "The editor did not apply the edit: locked."
    );
}

#[test]
fn a_configuration_is_followed_when_it_is_saved_or_its_folder_goes() {
    let folder = Folder::with(&[
        ("top/set/a.baba", SLIP),
        ("top/bad/babalint.toml", "nonsense"),
        ("top/bad/b.baba", ""),
    ]);
    let uri = |name: &str| {
        tower_lsp::lsp_types::Url::from_file_path(folder.path(name)).unwrap().to_string()
    };
    let mut client = Client::start_with(json!({"rootUri": uri("top"), "capabilities": {}}));
    let count = |client: &mut Client, name: &str| {
        client.wait_for(|it| it["params"]["uri"] == uri(name))["params"]["diagnostics"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        [count(&mut client, "top/set/a.baba"), count(&mut client, "top/bad/babalint.toml")],
        [1, 1]
    );

    std::fs::remove_dir_all(folder.path("top/bad")).unwrap();
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": uri("top/bad"), "type": 3}]}),
    );
    assert_eq!(count(&mut client, "top/bad/babalint.toml"), 0);

    folder.write("babalint.toml", "lints = { broken-sentence = 'off', no-you = 'off' }");
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": uri("babalint.toml")}}));
    assert_eq!(count(&mut client, "top/set/a.baba"), 0);
}

#[test]
fn requests_that_edits_have_overtaken_on_a_large_board_are_dropped() {
    let mut client = Client::start();
    client.open(URI, &format!("{}\n", "ROCK IS . NOT ".repeat(32)).repeat(128));
    let ids: Vec<_> = (1..=20)
        .map(|version| {
            client.edit(URI, version, range(0, 0, 0), " ");
            client.ask("textDocument/semanticTokens/full", json!({"textDocument": {"uri": URI}}))
        })
        .collect();
    let is_dropped: Vec<_> =
        ids.into_iter().map(|id| client.reply(id)["error"]["code"] == -32801).collect();
    assert!(is_dropped.contains(&true) && !is_dropped[19], "{is_dropped:?}");
}
