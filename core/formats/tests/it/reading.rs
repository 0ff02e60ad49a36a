//! The text formats, in every form that people save them.

use babalint_formats::{FileKind, Input, Loaded};
use babalint_model::text::Encoding;

use crate::boards::{load, load_all, picture};

fn read(bytes: &[u8], kind: FileKind) -> Vec<Loaded> {
    load_all(&Input::from_bytes(bytes, kind))
}

fn is_clean(loaded: &Loaded) -> bool {
    loaded.faults.list.is_empty() && loaded.source.remarks.is_empty()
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
        let (loaded, shown) =
            (read(&bytes, FileKind::Baba).remove(0), String::from_utf8_lossy(&bytes));
        assert!(is_clean(&loaded), "{shown}");
        assert_eq!(picture(&loaded.level), "BABA IS YOU / . . . / baba . WIN", "{shown}");
        assert_eq!(loaded.level.header.title.as_deref(), Some("One"), "{shown}");
    }
}

#[test]
fn cells_stack_face_and_quote() {
    let loaded = load(
        "kind: map\nx-note: kept\nword: \"jiji?\" = noun\nword: GOBLIN = noun\nlegend: , = grass&tile\n\
         keke:left ,&baba:up edge text:\"jiji?\" \"fofo (blue) // &\" goblin GOBLIN:down",
    );
    assert!(is_clean(&loaded));
    let expected =
        "keke:left grass&tile&baba:up edge text:\"jiji?\" \"fofo (blue) // &\" goblin GOBLIN:down";
    assert_eq!(picture(&loaded.level), expected);
    assert_eq!(loaded.level.header.extras, [("x-note".into(), "kept".into())]);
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
        picture(&read(b"___  \n_b_ \n___", FileKind::Text)[0].level),
        "edge edge edge / edge baba edge / edge edge edge"
    );
}
