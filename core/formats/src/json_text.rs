//! JSON as people save it, with places kept, so that a fault can point inside a string.

use std::borrow::Cow;

use babalint_model::text::Span;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// The text with its byte order mark, comments and trailing commas blanked; nothing moves.
pub(super) fn strict(text: &str) -> String {
    let mut json =
        text.strip_prefix('\u{feff}').map_or_else(|| text.into(), |it| format!("   {it}"));
    // Where this gives up, the parser stops too, and names the place.
    _ = json_strip_comments::strip(&mut json);
    json
}

/// Parses `part`, a slice of `json`. A fault comes with its place in the whole.
pub(super) fn parse<'a, T: Deserialize<'a>>(
    json: &str,
    part: &'a str,
) -> Result<T, (String, Span)> {
    serde_json::from_str(part).map_err(|error| {
        let lines = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let at = Span::within(json, part).start() + part.floor_char_boundary(offset);
        // A blank may be the middle of a character in a comment, so the place is never on one.
        let at =
            if json[at..].starts_with(' ') { json[..at].trim_end_matches(' ').len() } else { at };
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause);
        (cause.replace("EOF", "the text ends"), Span::at(at))
    })
}

/// Keeps a `null` as a value, since its place is needed to replace it.
pub(super) fn even_null<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(json).map(Some)
}

/// A string's content, nothing for `null`, and any other value as it is written.
pub(super) fn plain(value: &str) -> Cow<'_, str> {
    match value {
        "null" => "".into(),
        // Spreadsheets and pandas write the id 12 as 12.0.
        raw if raw.ends_with(".0") => raw[..raw.len() - 2].into(),
        raw if raw.starts_with('"') && !raw.contains('\\') => raw[1..raw.len() - 1].into(),
        raw => serde_json::from_str::<String>(raw).map_or(raw.into(), Cow::from),
    }
}

/// The characters of a well-formed string, each with the text that spells it.
pub(super) fn characters(json: &str, string: Span) -> impl Iterator<Item = (char, Span)> + '_ {
    let (mut at, end) = (string.start() + 1, string.end() - 1);
    std::iter::from_fn(move || {
        let (character, length) = match &json.as_bytes()[at..end] {
            [] => return None,
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', kind, ..] => {
                let lengths: &[usize] = if *kind == b'u' { &[6, 12] } else { &[2] };
                let unescape = |length: &usize| {
                    let escape = json.get(at..at + length)?;
                    Some((serde_json::from_str(&format!("\"{escape}\"")).ok()?, *length))
                };
                lengths
                    .iter()
                    .find_map(unescape)
                    .unwrap_or((char::REPLACEMENT_CHARACTER, lengths[0]))
            }
            [byte @ ..0x80, ..] => (*byte as char, 1),
            _ => json[at..].chars().next().map(|character| (character, character.len_utf8()))?,
        };
        at += length;
        Some((character, Span::new(at - length, at)))
    })
}
