//! What is said of a file that cannot be read, and where.

use babalint_formats::{FileKind, Input};

use crate::settings::Settings;
use crate::tests::fixture::*;
use crate::{Board, CheckedLevel};

pub fn read(bytes: &[u8], kind: FileKind) -> Vec<CheckedLevel> {
    check_all(&Input::from_bytes(bytes, kind), &Settings::default())
}

#[test]
fn bad_input_is_named_and_placed() {
    for (text, code, place) in [
        ("", "empty-level", ""),
        ("dialect: lua\n.", "bad-header", "lua"),
        ("title: a\ntitle: b\n.", "bad-header", "b"),
        ("solution: RRX\n.", "bad-header", "RRX"),
        ("word: GOBLIN = monster\n.", "bad-header", "GOBLIN = monster"),
        ("Baba goes home\nBABA IS YOU", "bad-header", "Baba goes home"),
        ("cells: chars\n. .", "unknown-word", " "),
        ("baba& .", "unknown-word", "baba&"),
        ("\"baba .", "unknown-word", "\"baba"),
        ("ROKC\nIS\nPUSH", "unknown-word", "ROKC"),
        (".,.\n.,.\n.", "ragged-row", "."),
    ] {
        let level = check(text);
        assert_eq!(codes(&level), [code], "{text}");
        assert_eq!(level.findings.list[0].span().unwrap().of(text), place, "{text}");
    }
    for bytes in [&b"title: a\ntitle: caf\xe9"[..], b".\n\0", b"\xff\xfe.\0\n\0."] {
        let finding = &read(bytes, FileKind::Baba)[0].findings.list[0];
        assert!(
            finding.lint == "unreadable-level" && finding.message.starts_with("line 2 "),
            "{finding:?}"
        );
    }
}

#[test]
fn keke_findings_lie_inside_the_json_string() {
    let json = r#"{"levels": [ // a comment
        {"id": 7, "name": null, "ascii": "_____\n_\u00321B_\n_____", "solution": "rR"},
        {"id": "b", "ascii": []},
        {"id": "c", "ascii": "B12\r\nb 3\r\n"},
    ]}"#;
    let levels = read(json.as_bytes(), FileKind::Json);
    let broken = levels[0].findings.list.iter().find(|it| it.lint == "broken-sentence").unwrap();
    assert_eq!(broken.span().unwrap().of(json), "\\u00321B");
    assert_eq!(levels[0].source.id.as_deref(), Some("7"));
    assert_eq!(codes(&levels[1]), ["unreadable-level"]);
    assert_eq!(picture(&levels[2]), "BABA IS YOU / baba . WIN");
}

#[test]
fn the_public_api_parses_and_refuses_with_a_place() {
    let board = Board::parse("BABA IS YOU\n. . .\nbaba . WIN\n").unwrap().remove(0);
    assert!(board.read().unwrap().has_property(board.objects_at(0, 2)[0], "YOU"));
    assert!(Board::parse(".\nYUO").err().unwrap().to_string().starts_with("line 2: `YUO`"));
    assert!(
        board.clone().place("baba", 3, 0).is_err()
            && board.clone().place("baba&rock", 0, 0).is_err()
    );
}
