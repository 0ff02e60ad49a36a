#![no_main]

use babalint_formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| babalint_fuzz::read_as(Format::Baba, bytes));
