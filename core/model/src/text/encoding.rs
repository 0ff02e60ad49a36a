//! The encodings that text levels are saved in.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16LE};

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

/// What some bytes say. The byte order mark is not part of the text.
pub struct Decoded<'a> {
    /// With U+FFFD for whatever is not text.
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// The offset in `text` at which the bytes first are not text, and why.
    pub fault: Option<(usize, String)>,
}

/// Reads UTF-8, or UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, found, is_malformed) = UTF_8.decode(bytes);
    let encoding = match encoding_rs::Encoding::for_bom(bytes) {
        None => Encoding::Utf8,
        Some(_) if found == UTF_8 => Encoding::Utf8Bom,
        Some(_) if found == UTF_16LE => Encoding::Utf16Le,
        Some(_) => Encoding::Utf16Be,
    };
    let fault = match is_malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        Some(at) if found == UTF_8 => {
            let byte = bytes[encoding.encode(&text[..at]).len()];
            Some((at, format!("has the byte 0x{byte:02X}, which is not UTF-8")))
        }
        Some(at) => Some((at, "has half of a UTF-16 character".to_owned())),
        None => memchr::memchr(0, text.as_bytes()).map(|at| {
            (at, "has a NUL byte: the file is binary, or UTF-16 without a byte order mark".into())
        }),
    };
    let fault = fault.map(|(at, cause)| {
        let line = LineIndex::new(&text).place(at).line;
        (at, format!("line {line} {cause}; save the level as UTF-8"))
    });
    Decoded { text, encoding, fault }
}
