//! Findings for files that are not open, and changes to the configuration.

use serde_json::{Value, json};

use crate::cli::{CANCELLED, CLEAN};
use crate::client::Client;
use crate::folder::Folder;
use crate::protocol::{codes, uri};

fn start(folder: &Folder) -> Client {
    let capabilities = json!({"window": {"workDoneProgress": true}, "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
    let mut client =
        Client::start_with(json!({"capabilities": capabilities, "rootUri": uri(folder, "")}));
    client.wait_for(|it| it["method"] == "client/registerCapability");
    client.wait_for(|it| it["method"] == "$/progress" && it["params"]["value"]["kind"] == "end");
    client
}

/// `kind` is 1 for created, 2 for changed and 3 for deleted.
fn tell(client: &mut Client, uri: &str, kind: u8) {
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": uri, "type": kind}]}),
    );
}

#[test]
fn unopened_files_are_followed_as_they_come_change_and_go() {
    let folder = Folder::with(&[("a.baba", CANCELLED)]);
    let (a, b) = (uri(&folder, "a.baba"), uri(&folder, "new/b.baba"));
    let mut client = start(&folder);
    assert_eq!(codes(&client.diagnostics(&a, Value::Null)), ["cancelled-rule"]);

    assert!(client.open(&a, CLEAN).is_empty());
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": a}}));
    assert!(client.diagnostics(&a, Value::Null).is_empty());
    assert_eq!(
        codes(&client.diagnostics(&a, Value::Null)),
        ["cancelled-rule"],
        "the saved text speaks again"
    );

    folder.write("a.baba", CLEAN);
    tell(&mut client, &a, 2);
    assert!(client.diagnostics(&a, Value::Null).is_empty());

    folder.write("new/b.baba", "YUO");
    tell(&mut client, &b, 1);
    assert_eq!(codes(&client.diagnostics(&b, Value::Null)), ["unknown-word"]);
    std::fs::remove_dir_all(folder.path("new")).unwrap();
    tell(&mut client, &uri(&folder, "new"), 3);
    assert!(client.diagnostics(&b, Value::Null).is_empty());
}

#[test]
fn a_configuration_that_changes_breaks_or_vanishes_applies_at_once() {
    let folder = Folder::with(&[("a.baba", CANCELLED)]);
    let (a, config) = (uri(&folder, "a.baba"), uri(&folder, "babalint.toml"));
    let mut client = start(&folder);
    assert_eq!(client.open(&a, CANCELLED)[0]["severity"], 2);

    folder.write("babalint.toml", "[lints]\ncancelled-rule = 'error'");
    tell(&mut client, &config, 1);
    assert_eq!(client.diagnostics(&a, 0)[0]["severity"], 1);

    folder.write("babalint.toml", "[lintz]");
    tell(&mut client, &config, 2);
    let shown = client.wait_for(|it| it["method"] == "window/showMessage");
    assert!(
        shown["params"]["message"]
            .as_str()
            .unwrap()
            .contains("babalint.toml:1:2: unknown field `lintz`")
    );
    assert_eq!(
        (client.diagnostics(&config, Value::Null).len(), client.diagnostics(&a, 0).len()),
        (1, 1)
    );

    std::fs::remove_file(folder.path("babalint.toml")).unwrap();
    tell(&mut client, &config, 3);
    assert!(client.diagnostics(&config, Value::Null).is_empty());
    assert_eq!(client.diagnostics(&a, 0)[0]["severity"], 2);
}

#[test]
fn a_configuration_above_the_workspace_is_followed_without_watching_all_that_is_under_it() {
    let folder = Folder::with(&[("levels/a.baba", CANCELLED)]);
    let capabilities = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true, "relativePatternSupport": true}}});
    let mut client = Client::start_with(
        json!({"capabilities": capabilities, "rootUri": uri(&folder, "levels")}),
    );
    let asked = client.wait_for(|it| it["method"] == "client/registerCapability");
    assert!(!asked.to_string().contains("baseUri"));
    let level = uri(&folder, "levels/a.baba");
    assert_eq!(codes(&client.diagnostics(&level, Value::Null)), ["cancelled-rule"]);
    folder.write("babalint.toml", "[lints]\ncancelled-rule = \"error\"\n");
    assert_eq!(client.diagnostics(&level, Value::Null)[0]["severity"], 1);
}
