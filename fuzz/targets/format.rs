//! Formatting is stable, and keeps the level and its comments.
#![no_main]

use babalint_formats::FileKind;
use babalint_formats::edit;
use babalint_fuzz::meaning_of;
use babalint_model::text;

libfuzzer_sys::fuzz_target!(|before: &str| {
    let format = |it: &str| text::apply(it, &edit::format(it, &Default::default()));
    let after = format(before);
    assert_eq!(format(&after), after);
    assert_eq!(meaning_of(before, FileKind::Baba), meaning_of(&after, FileKind::Baba));
    assert_eq!(before.matches("//").count(), after.matches("//").count());
});
