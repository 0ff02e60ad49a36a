//! The formatter, and edits of rows, columns and names.

use babalint_formats::edit;
use babalint_model::text::apply;
use proptest::prelude::*;

use crate::tests::fixture::*;
use crate::tests::laws::{rows, scraps, seeded};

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
    let level = check(text);
    let rock = level.analysis.lexicon().find("rock").unwrap();
    let rename = |to| level.editor().rename(rock, to).map(|edits| apply(text, &edits));
    assert_eq!(rename("Box").unwrap(), text.replace("rock", "box").replace("ROCK", "BOX"));
    for name in ["goblin", "big one?"] {
        let renamed = check(&format!("kind: map\n{}", rename(name).unwrap()));
        assert_eq!(
            (codes(&renamed), spelled(&renamed)),
            (vec![], vec![format!("{} IS PUSH", name.to_uppercase())])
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
        let (before, after) = (check(&text), check(&once));
        prop_assert_eq!((picture(&before), spelled(&before)), (picture(&after), spelled(&after)));
        prop_assert_eq!(text.matches("//").count(), once.matches("//").count());
    }

    #[test]
    fn completion_works_at_every_place(text in scraps()) {
        let level = check(&text);
        for offset in (0..=text.len()).filter(|at| text.is_char_boundary(*at)).step_by(7) {
            if let Some((span, _)) = level.complete(offset) {
                prop_assert!(span.touches(offset) && text.get(span.range()).is_some());
            }
        }
    }
}
