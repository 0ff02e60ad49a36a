//! Completion, on text that is nearly a level.

use proptest::prelude::*;

use crate::tests::boards::{scraps, seeded};
use crate::tests::fixture::*;

proptest! {
    #![proptest_config(seeded(3000))]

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
