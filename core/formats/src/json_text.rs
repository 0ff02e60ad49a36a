//! JSON as people save it, with places kept, so that a fault can point inside a string.

use std::borrow::Cow;

use babalint_model::text::Span;
use serde::de::{MapAccess, Visitor};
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
    serde_json::from_str(part).map_err(|error| locate(json, part, &error))
}

/// One or more values, one after the other.
pub(super) fn sequence(json: &str) -> Result<Vec<&RawValue>, (String, Span)> {
    let values: Result<Vec<_>, _> = serde_json::Deserializer::from_str(json).into_iter().collect();
    match values.map_err(|error| locate(json, json, &error))? {
        none if none.is_empty() => parse(json, json),
        values => Ok(values),
    }
}

fn locate(json: &str, part: &str, error: &serde_json::Error) -> (String, Span) {
    let lines = part.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let at = Span::within(json, part).start() + part.floor_char_boundary(offset);
    // A blank may be the middle of a character in a comment, so the place is never on one.
    let at = if json[at..].starts_with(' ') { json[..at].trim_end_matches(' ').len() } else { at };
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause);
    (cause.replace("EOF", "the text ends"), Span::at(at))
}

/// The first trailing comma that [`strict`] has blanked.
pub(super) fn trailing_comma(text: &str, json: &str) -> Option<Span> {
    let is_blanked = |at: &usize| json.as_bytes().get(*at) == Some(&b' ');
    // One in a comment has that comment's blanked start before it.
    let follows_value =
        |at: &usize| text[..*at].trim_end().len() == json.as_bytes()[..*at].trim_ascii_end().len();
    let at = memchr::memchr_iter(b',', text.as_bytes())
        .filter(is_blanked)
        .take(1000)
        .find(follows_value)?;
    Some(Span::new(at, at + 1))
}

/// An object's fields, whose keys count in any letter case.
pub(super) struct Fields<'a>(Vec<(Key<'a>, &'a RawValue)>);

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<&'a RawValue> {
        let found = self.0.iter().filter(|it| it.0.0.eq_ignore_ascii_case(key));
        found.max_by_key(|it| it.0.0 == key).map(|it| it.1)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|it| &*it.0.0)
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::with_capacity(6)))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a level, with `ascii`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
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
