//! Formatting is stable, and keeps the level and its comments.
#![no_main]

use babalint_core::formats::Kind;
use babalint_core::settings::Settings;
use babalint_core::{edit, text};
use babalint_fuzz::meaning_of;

libfuzzer_sys::fuzz_target!(|before: &str| {
    let format = |it: &str| text::apply(it, &edit::format(it, &Settings::default()));
    let after = format(before);
    assert_eq!(format(&after), after);
    assert_eq!(meaning_of(before, Kind::Baba), meaning_of(&after, Kind::Baba));
    assert_eq!(before.matches("//").count(), after.matches("//").count());
});
