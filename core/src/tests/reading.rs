//! The text formats, in every form that people save them, and past their limits.

use babalint_formats::{FileKind, Input};
use babalint_model::text::Encoding;

use crate::settings::Settings;
use crate::tests::fixture::*;
use crate::{Board, CheckedLevel};

pub fn read(bytes: &[u8], kind: FileKind) -> Vec<CheckedLevel> {
    check_all(&Input::from_bytes(bytes, kind), &Settings::default())
}

const PLAIN: &str = "title: One\nBABA IS YOU\n. . .\nbaba . WIN\n";

#[test]
fn every_saved_form_gives_the_same_level() {
    let texts = [
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "  \t\n\n"),
        PLAIN.replace(' ', "\u{a0}"),
        PLAIN.replace("title", "Title").replace("IS YOU", "is You").replace('.', "-"),
        PLAIN
            .replace("BABA", "text:BABA")
            .replace("IS", "text_is")
            .replace("baba", "\"baba\":right"),
        format!("// a, b; c\n{} // the end", PLAIN.trim_end()),
        format!("\u{feff}{PLAIN}"),
        "title: One,,\nBABA,IS,YOU\n,,\nbaba, ,WIN".into(),
        "title: One, , \nBABA, IS, YOU\n, , \nbaba, , WIN".into(),
        "title: One\nBABA;IS;YOU\n;;\nbaba;;WIN".into(),
        "title: One\t\t\nBABA\tIS\tYOU\n\t\t\nbaba\t\tWIN\n".into(),
        "title:\tOne\nBABA\tIS\tYOU\n.\t\t.\t.\nbaba . WIN\n".into(),
        "title: One\ncells: chars\nlegend: 🐑 = BABA\nlegend: = = IS\nlegend: e\u{301} = YOU\n\
         legend: b = baba\nlegend: W = WIN\n🐑=e\u{301}\n...\nb.W"
            .into(),
    ];
    let encodings =
        [Encoding::Utf8Bom, Encoding::Utf16Le, Encoding::Utf16Be].map(|it| it.encode(PLAIN));
    for bytes in texts.into_iter().map(String::into_bytes).chain(encodings) {
        let (level, shown) =
            (read(&bytes, FileKind::Baba).remove(0), String::from_utf8_lossy(&bytes));
        assert_eq!(codes(&level), ["no-win"], "{shown}");
        assert_eq!(picture(&level), "BABA IS YOU / . . . / baba . WIN", "{shown}");
        assert_eq!(level.analysis.level.header.title.as_deref(), Some("One"), "{shown}");
    }
}

#[test]
fn cells_stack_face_and_quote() {
    let level = check(
        "kind: map\nx-note: kept\nword: \"jiji?\" = noun\nword: GOBLIN = noun\nlegend: , = grass&tile\n\
         keke:left ,&baba:up edge text:\"jiji?\" \"fofo (blue) // &\" goblin GOBLIN:down",
    );
    assert_eq!(codes(&level), [""; 0]);
    let expected =
        "keke:left grass&tile&baba:up edge text:\"jiji?\" \"fofo (blue) // &\" goblin GOBLIN:down";
    assert_eq!(picture(&level), expected);
    assert_eq!(level.analysis.level.header.extras, [("x-note".into(), "kept".into())]);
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
fn only_content_that_shows_a_level_is_taken_for_one() {
    let is_level = |text: &str, kind| Input::from_text(text, kind).is_level;
    assert!(
        is_level("_____\r\n_B12_  \r\n_____\r\n\r\n", FileKind::Text)
            && is_level("B12\nb.f", FileKind::Text)
    );
    assert!(
        !is_level("____\nnotes\n____", FileKind::Text) && !is_level("also\nwolf", FileKind::Text)
    );
    assert!(!is_level(r#"{"levels": ["debug", "info"]}"#, FileKind::Json));
    assert_eq!(
        picture(&read(b"___  \n_b_ \n___", FileKind::Text)[0]),
        "edge edge edge / edge baba edge / edge edge edge"
    );
}

#[test]
fn the_public_api_parses_and_refuses_with_a_place() {
    let board = Board::parse(PLAIN).unwrap().remove(0);
    assert!(board.read().unwrap().has_property(board.objects_at(0, 2)[0], "YOU"));
    assert!(Board::parse(".\nYUO").err().unwrap().to_string().starts_with("line 2: `YUO`"));
    assert!(
        board.clone().place("baba", 3, 0).is_err()
            && board.clone().place("baba&rock", 0, 0).is_err()
    );
}
