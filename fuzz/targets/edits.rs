//! The server's buffer follows any edits as a plain string does, in each position encoding.
#![no_main]

#[allow(dead_code)]
#[path = "../../server/src/lsp/positions.rs"]
mod positions;

use positions::{Buffer, Unit};
use tower_lsp::lsp_types::{Position, Range, TextDocumentContentChangeEvent};

/// The offset of a position, clamped as the protocol asks.
fn offset(text: &str, position: Position, unit: Unit) -> usize {
    let mut at = 0;
    for _ in 0..position.line {
        let Some(end) = text[at..].find(['\r', '\n']) else { return text.len() };
        at += end + if text[at + end..].starts_with("\r\n") { 2 } else { 1 };
    }
    let mut left = position.character as usize;
    for character in text[at..].chars().take_while(|it| !matches!(it, '\r' | '\n')) {
        let width = [character.len_utf8(), character.len_utf16(), 1][unit as usize];
        let Some(rest) = left.checked_sub(width) else { break };
        (at, left) = (at + character.len_utf8(), rest);
    }
    at
}

/// Two positions, how often to repeat the new text, and that text.
type Change<'a> = ([u8; 4], u8, &'a str);

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Change>)| {
    let unit = [Unit::Utf8, Unit::Utf16, Unit::Utf32][usize::from(input.0 % 3)];
    let (mut buffer, mut plain) = (Buffer::new("", unit), String::new());
    for (numbers, times, text) in input.1.into_iter().take(20) {
        let [a, b, c, d] = numbers.map(|it| if it == u8::MAX { u32::MAX } else { it.into() });
        // Long texts reach the seams between the rope's chunks.
        let (range, text) = (
            Range::new(Position::new(a, b), Position::new(c, d)),
            text.repeat(usize::from(times % 32)),
        );
        let (one, other) = (offset(&plain, range.start, unit), offset(&plain, range.end, unit));
        assert_eq!(buffer.offset(buffer.position(one)), one);
        plain.replace_range(one.min(other)..one.max(other), &text);
        buffer.apply(&TextDocumentContentChangeEvent {
            range: Some(range),
            range_length: None,
            text,
        });
        assert_eq!(buffer.text(), plain);
    }
});
