//! Writing a level of the game's editor never replaces, cuts off or garbles what is there.

use serde_json::{Value, json};

use crate::client::Client;
use crate::folder::Folder;
use crate::protocol::uri;

const YARD: &str = "dialect: game\ntitle: Yard\nBABA IS YOU .\nFLAG IS WIN .\nbaba . flag .\n";

fn with_pair() -> Folder {
    let folder = Folder::with(&[("yard.baba", YARD)]);
    assert_eq!(folder.run("convert yard.baba --to game -o a.l").code, 0);
    folder
}

fn painted(client: &mut Client, folder: &Folder, tile: &str, files: &Value) -> Value {
    let change = json!({"kind": "paint", "cells": [[3, 0]], "tile": tile});
    let params =
        json!({"textDocument": {"uri": uri(folder, "a.l")}, "files": files, "change": change});
    client.request("babalint/change", params)["files"].take()
}

fn save(client: &mut Client, folder: &Folder, files: &Value, base: &Value) -> Result<(), String> {
    let params = json!({"textDocument": {"uri": uri(folder, "a.l")}, "files": files, "base": base});
    let id = client.ask("babalint/save", params);
    client.reply(id)["error"]["message"].as_str().map_or(Ok(()), |cause| Err(cause.into()))
}

fn corner(folder: &Folder) -> Value {
    folder.json("inspect a.l --at 3,0")["objects"][0]["name"].take()
}

#[test]
fn a_save_replaces_only_the_files_that_the_client_has_seen() {
    let (folder, mut client, none) = (with_pair(), Client::start(), Value::Null);
    let with_key = painted(&mut client, &folder, "key", &none);
    assert_eq!(save(&mut client, &folder, &with_key, &none), Ok(()));
    assert_eq!(corner(&folder), "key");

    let with_box = painted(&mut client, &folder, "box", &with_key);
    folder.write("a.babalint", "solution: RR\n");
    let with_rock = painted(&mut client, &folder, "rock", &with_box);
    for base in [&none, &with_key] {
        let refusal = save(&mut client, &folder, &with_rock, base).unwrap_err();
        assert!(refusal.contains("a.l has been saved since"), "{refusal}");
    }
    assert_eq!(
        (corner(&folder), folder.read("a.babalint")),
        (json!("key"), "solution: RR\n".into())
    );

    let now = painted(&mut client, &folder, "key", &none);
    assert_eq!(save(&mut client, &folder, &with_rock, &now), Ok(()));
    assert_eq!(corner(&folder), "rock");
}

#[test]
fn files_that_are_no_level_are_not_saved() {
    let (folder, mut client) = (with_pair(), Client::start());
    let files = painted(&mut client, &folder, "key", &Value::Null);
    for emptied in ["board", "description"] {
        let mut files = files.clone();
        files[emptied] = json!("");
        let refusal = save(&mut client, &folder, &files, &Value::Null).unwrap_err();
        assert!(refusal.contains("is no level"), "{refusal}");
    }
    assert_eq!(folder.run("check a.l").code, 0);
}

#[test]
fn a_sidecar_that_cannot_be_read_is_not_replaced() {
    let folder = with_pair();
    folder.write("yard.baba", format!("solution: RR\n{YARD}"));
    for name in ["a", "stray"] {
        let (sidecar, bytes) = (format!("{name}.babalint"), b"// se\xF1or\nmust-use: baba\n");
        folder.write(&sidecar, bytes);
        let run = folder.run(&format!("convert yard.baba --to game -o {name}.l --force"));
        assert!(run.code != 0 && run.err.contains(&sidecar) && run.err.contains("0xF1"), "{run:?}");
        assert_eq!(std::fs::read(folder.path(&sidecar)).unwrap(), bytes);
    }
}

#[test]
fn a_title_in_an_old_encoding_is_copied_or_refused_and_never_garbled() {
    let folder = with_pair();
    assert_eq!(folder.run("convert yard.baba --to game -o other.l").code, 0);
    let description = folder.read("a.ld");
    let (before, after) = description.split_once("Yard").unwrap();
    let description = [before.as_bytes(), b"Se\xF1or", after.as_bytes()].concat();
    folder.write("a.ld", &description);
    for target in ["baba", "json", "game -o other.l --force"] {
        let run = folder.run(&format!("convert a.l --to {target}"));
        assert!(run.code != 0 && run.err.contains("line 2 has the byte 0xF1"), "{run:?}");
    }
    assert_eq!(folder.run("convert a.l --to game -o copy.l").code, 0);
    assert_eq!(std::fs::read(folder.path("copy.ld")).unwrap(), description);
}

#[test]
fn a_description_in_utf_16_is_an_error_and_is_not_written_onto() {
    let folder = with_pair();
    let description = folder.read("a.ld");
    for mark in ["\u{feff}", ""] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let text = format!("{mark}{description}");
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            folder.write("a.ld", &bytes);
            let run = folder.run("check a.l");
            assert!(run.code == 1 && run.out.contains("UTF-16"), "{run:?}");
            let run = folder.run("convert yard.baba --to game -o a.l --force");
            assert!(run.code != 0 && run.err.contains("UTF-16"), "{run:?}");
            assert_eq!(std::fs::read(folder.path("a.ld")).unwrap(), bytes);
        }
    }
}

#[test]
fn findings_follow_the_unsaved_files_of_a_level() {
    let (folder, mut client) = (with_pair(), Client::start());
    let level = json!({"uri": uri(&folder, "a.l")});
    let change = json!({"kind": "paint", "cells": [[2, 2]], "tile": "."});
    let files = client.request("babalint/change", json!({"textDocument": level, "change": change}))
        ["files"]
        .take();
    let mut codes_with = |files: &Value| {
        client.request("babalint/unsaved", json!({"textDocument": level, "files": files}));
        let findings = client.diagnostics(&uri(&folder, "a.l"), Value::Null);
        findings.iter().map(|it| it["code"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(codes_with(&files), ["no-win"]);
    assert!(codes_with(&Value::Null).is_empty());
}
