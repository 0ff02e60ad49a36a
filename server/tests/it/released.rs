//! What release 0.1.0 answered about the levels in `tests/released`. Programs rely on it, so the
//! records there are added to and never rewritten.

use std::path::PathBuf;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::client::Client;
use crate::folder::{command, repository, run};

/// Fields that are for people to read, or that measure effort. Only their type is promised.
const FREE: [&str; 10] = [
    "message",
    "help",
    "reason",
    "summary",
    "explanation",
    "example",
    "svg",
    "css",
    "states",
    "note",
];

fn folder() -> PathBuf {
    repository().join("tests/released")
}

fn records(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(folder().join(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// An object may gain fields, and the palette brushes. Nothing may go or change.
#[track_caller]
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let (place, new) = (format!("{place}.{key}"), new.get(key));
                let new = new.unwrap_or_else(|| panic!("{place} is gone"));
                if FREE.contains(&key.as_str()) {
                    let is_same_type = std::mem::discriminant(old) == std::mem::discriminant(new);
                    assert!(is_same_type || old.is_null(), "{place} is now {new}");
                } else {
                    assert_kept(old, new, &place);
                }
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            let has_grown = place.ends_with(".palette") && old.len() < new.len();
            assert!(old.len() == new.len() || has_grown, "{place} is now {new:?}");
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, place));
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn commands_keep_their_exit_codes_and_json() {
    for record in records("commands.jsonl") {
        let args = format!("{} --format json", record["command"].as_str().unwrap());
        let run = run(&mut command(&folder().join("levels"), &args), "");
        assert_eq!(run.code, record["exit"], "{args}: {run:?}");
        let mut json: Value = serde_json::from_str(&run.out).unwrap_or_default();
        // The release said nothing of its configuration, whose unused table is now worth knowing of.
        if let Some(Value::Array(diagnostics)) = json.get_mut("diagnostics") {
            diagnostics.retain(|it| it["path"] != "babalint.toml");
        }
        assert_kept(&record["json"], &json, &args);
    }
}

/// The changelog's upgrade step for a request that is gone.
fn change_that_replaces(method: &str) -> Option<&str> {
    match method {
        "babalint/paint" => Some("paint"),
        "babalint/setSolution" => Some("solution"),
        "babalint/require" => Some("require"),
        _ => None,
    }
}

#[test]
fn the_servers_own_requests_keep_their_answers() {
    let mut client = Client::start();
    for record in records("requests.jsonl") {
        let [file, method] = ["file", "method"].map(|key| record[key].as_str().unwrap());
        let path = folder().join("levels").join(file);
        let uri = Url::from_file_path(&path).unwrap();
        if !file.ends_with(".l") {
            client.open(uri.as_str(), &std::fs::read_to_string(path).unwrap());
        }
        let mut params = record["params"].clone();
        params["textDocument"] = json!({"uri": uri});
        if let Some(kind) = change_that_replaces(method) {
            // The release had no answer for a `.l` level here.
            if !record["result"].is_null() {
                let mut change = record["params"].clone();
                change["kind"] = json!(kind);
                params["change"] = change;
                let edits = &client.request("babalint/change", params)["edits"];
                assert_kept(&record["result"], edits, &format!("{method} of {file}"));
            }
            continue;
        }
        let id = match method.starts_with("babalint/") {
            true => client.ask(method, params),
            false => client
                .ask("workspace/executeCommand", json!({"command": method, "arguments": [params]})),
        };
        assert_kept(&record["result"], &client.reply(id)["result"], &format!("{method} of {file}"));
    }
}
