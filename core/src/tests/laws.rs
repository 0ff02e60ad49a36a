//! Properties that hold for every board, tried on seeded random ones.

use babalint_formats::{FileKind, Input};
use babalint_model::text;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::features::facts;
use crate::settings::Settings;
use crate::tests::boards::{rows, scraps, seeded};
use crate::tests::fixture::*;

fn read_everything(bytes: &[u8]) {
    for kind in FileKind::ALL {
        let input = Input::from_bytes(bytes, *kind);
        for level in check_all(&input, &Settings::default()) {
            level.analysis.level.cells().for_each(|cell| drop(facts::at(&level.analysis, cell)));
            for finding in &level.findings.list {
                assert!(
                    finding.mark.spans.iter().all(|span| input.text.get(span.range()).is_some())
                );
                finding.fixes.iter().for_each(|fix| drop(text::apply(&input.text, &fix.edits)));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in vec(any::<u8>(), 0..64), text in scraps()) {
        read_everything(&bytes);
        read_everything(text.as_bytes());
    }

    #[test]
    fn safe_fixes_keep_every_tile_and_settle(rows in rows()) {
        let before = format!("dialect: game\nallow: double-not\n{}", rows.replace(" / ", "\n"));
        let fix = |text: &str| text::apply(text, &crate::finding::safe_edits(&check(text).findings.list));
        let after = fix(&fix(&before));
        prop_assert_eq!(picture(&check(&before)), picture(&check(&after)));
        prop_assert!(check(&after).misread.is_none());
        prop_assert_eq!(fix(&after), after);
    }
}
