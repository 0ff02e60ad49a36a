//! The formatter, and renaming.

use babalint_formats::edit::{self, Editor};
use babalint_model::text::apply;
use proptest::prelude::*;

use crate::boards::{analyse, load, picture, rows, scraps, seeded, spelled};

fn format(text: &str) -> String {
    apply(text, &edit::format(text, &Default::default()))
}

#[test]
fn columns_align_by_display_width_and_the_rest_is_kept() {
    assert_eq!(
        format(
            "legend:   🐑 = baba  // sheep\r\n\r\n  🐑 IS  YOU // one\r\n// two\r\nBABA . .  \r\n. flag&tile ."
        ),
        "legend: 🐑 = baba // sheep\r\n\r\n🐑   IS        YOU // one\r\n// two\r\nBABA .         .\r\n.    flag&tile .\r\n"
    );
    assert_eq!(format("title: A,,\nBABA,IS,YOU\n,,\n"), "title: A\nBABA IS YOU\n.    .  .\n");
    assert_eq!(
        format("cells: chars\nlegend: b = baba\nb.\n..\n"),
        "cells: chars\nlegend: b = baba\nb.\n..\n"
    );
}

#[test]
fn a_rename_reaches_the_legend_the_header_and_both_cases() {
    let text = "legend: r = rock:up\nexpect: ROCK IS PUSH\ntext:ROCK IS PUSH r tile&rock baba\n";
    let loaded = load(text);
    let editor = Editor { text, level: &loaded.level, source: &loaded.source };
    let rock = loaded.level.lexicon.find("rock").unwrap();
    let rename = |to| editor.rename(rock, to).map(|edits| apply(text, &edits));
    assert_eq!(rename("Box").unwrap(), text.replace("rock", "box").replace("ROCK", "BOX"));
    for name in ["goblin", "big one?"] {
        let renamed = rename(name).unwrap();
        assert!(load(&renamed).faults.list.is_empty(), "{renamed}");
        let rule = format!("{} IS PUSH", name.to_uppercase());
        let analysis = analyse(&renamed);
        assert_eq!(spelled(&analysis), [rule.as_str()]);
        assert!(
            renamed.contains("expect:") && !renamed.to_lowercase().contains("rock"),
            "{renamed}"
        );
    }
    assert!(["baba", "you", "text", ""].into_iter().all(|name| rename(name).is_err()));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn formatting_is_stable_and_keeps_the_rules(
        text in prop_oneof![scraps(), rows().prop_map(|rows| format!("dialect: game\n{}", rows.replace(" / ", " // c\r\n")))],
    ) {
        let once = format(&text);
        prop_assert_eq!(&format(&once), &once);
        let (before, after) = (analyse(&text), analyse(&once));
        prop_assert_eq!((picture(&before.level), spelled(&before)), (picture(&after.level), spelled(&after)));
        prop_assert_eq!(text.matches("//").count(), once.matches("//").count());
    }
}
