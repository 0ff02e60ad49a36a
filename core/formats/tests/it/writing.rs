//! What is written reads back as the same board, and what a format cannot hold is refused.

use babalint_formats::convert::{self, Options, Target};
use babalint_formats::{FileKind, Input, ReadOptions};
use babalint_model::Dialect;
use proptest::prelude::*;

use crate::boards::{analyse, board_text, load, load_all, picture, rows, seeded};

fn write(text: &str, target: Target) -> Result<String, String> {
    let reading = ReadOptions::default();
    let options = Options { target, reading: &reading, drops_header: false, name: "one" };
    convert::write(&analyse(text), &options)
}

fn read_back(written: &str, target: Target) -> String {
    let kind = FileKind::of(format!("one.{}", target.extension()).as_ref());
    let loaded = load_all(&Input::from_text(written, kind)).remove(0);
    assert!(loaded.faults.list.is_empty(), "{written}");
    picture(&loaded.level)
}

#[test]
fn another_engine_gets_only_what_it_has() {
    let text = "dialect: game\nBABA IS YOU\nbaba . flag";
    let written = write(text, Target::Auto).unwrap();
    assert_eq!(read_back(&written, Target::Auto), "BABA IS YOU / baba . flag");
    let refusal = write("dialect: keke\nBABA IS YOU\nbaba . violet", Target::Keke).unwrap_err();
    assert!(refusal.contains("violet"), "{refusal}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_written_board_reads_back(rows in rows()) {
        let text = board_text(Dialect::Game, &rows, false);
        for target in [Target::Baba, Target::Csv, Target::Json] {
            let written = write(&text, target).unwrap();
            prop_assert_eq!(read_back(&written, target), picture(&load(&text).level));
        }
    }
}
