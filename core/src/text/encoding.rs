//! The encodings that text levels are saved in.

use std::borrow::Cow;

use super::LineIndex;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The bytes that [`decode`] reads back as `text` in this encoding.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || std::iter::once(0xFEFF).chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.as_bytes().to_vec(),
            Self::Utf8Bom => [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Bytes that are not text.
#[derive(Debug)]
pub struct Undecodable {
    /// The text before the first bad byte.
    pub before: String,
    pub reason: String,
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The mark is not part of the text.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Encoding), Undecodable> {
    let (text, encoding) = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => (utf8(rest)?.into(), Encoding::Utf8Bom),
        [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes)?.into(), Encoding::Utf16Le),
        [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes)?.into(), Encoding::Utf16Be),
        _ => (Cow::from(utf8(bytes)?), Encoding::Utf8),
    };
    match memchr::memchr(0, text.as_bytes()) {
        None => Ok((text, encoding)),
        Some(at) => Err(fault(
            &text[..at],
            "has a NUL byte: the file is binary, or UTF-16 without a byte order mark",
        )),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, Undecodable> {
    std::str::from_utf8(bytes).map_err(|error| {
        let (before, after) = bytes.split_at(error.valid_up_to());
        let cause = format!("has the byte 0x{:02X}, which is not UTF-8", after[0]);
        fault(&String::from_utf8_lossy(before), &cause)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().map(|pair| unit(*pair))) {
        text.push(character.map_err(|_| fault(&text, "has half of a UTF-16 surrogate pair"))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(fault(&text, "ends inside a UTF-16 character")) }
}

fn fault(before: &str, cause: &str) -> Undecodable {
    let line = LineIndex::new(before).place(before.len()).line;
    let reason = format!("line {line} {cause}; save the level as UTF-8");
    Undecodable { before: before.to_owned(), reason }
}
