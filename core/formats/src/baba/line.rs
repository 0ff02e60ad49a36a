//! Cuts one line into its comment and its cells, leaving quoted names whole.

use std::borrow::Cow;

/// The characters outside closed pairs of double quotes, with their offsets.
pub(super) fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> + '_ {
    let mut characters = text.char_indices();
    std::iter::from_fn(move || {
        loop {
            let (at, character) = characters.next()?;
            if character != '"' || !characters.as_str().contains('"') {
                return Some((at, character));
            }
            characters.find(|(_, character)| *character == '"');
        }
    })
}

/// The line up to its `//`, and without the one blank that sets the comment off.
pub fn without_comment(line: &str, is_sheet: bool) -> &str {
    if memchr::memchr(b'/', line.as_bytes()).is_none() {
        return line;
    }
    if is_sheet && line.starts_with("\"//") {
        return &line[..0];
    }
    for (at, _) in unquoted(line).filter(|(at, _)| line[*at..].starts_with("//")) {
        let before = &line[..at];
        if let Some(content) =
            before.strip_suffix(char::is_whitespace).or((at == 0).then_some(before))
        {
            return if content.trim().is_empty() { &line[..0] } else { content };
        }
    }
    line
}

/// The parts between separators, empty ones included.
pub(super) fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = unquoted(text).filter(move |(_, character)| *character == separator);
    ends.map(|(at, _)| at).chain([text.len()]).map(move |end| {
        let part = &text[start..end];
        start = end + 1;
        part
    })
}

/// The parts between white space.
#[inline]
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        while bytes.get(at) == Some(&b' ') {
            at += 1;
        }
        let start = at;
        while bytes.get(at).is_some_and(|byte| (b'#'..0x80).contains(byte)) {
            at += 1;
        }
        // Plain ASCII between plain spaces is nearly every cell, and the reader's hottest loop.
        if bytes.get(at).is_none_or(|byte| *byte == b' ') {
            return (at > start).then(|| &text[start..at]);
        }
        let word = first_word(&text[start..]);
        at = babalint_model::text::Span::within(text, word).end();
        (!word.is_empty()).then_some(word)
    })
}

#[cold]
fn first_word(text: &str) -> &str {
    let text = text.trim_start();
    let end = unquoted(text).find(|(_, character)| character.is_whitespace());
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// The text inside double quotes, in which a doubled quote is one; nothing if it is not quoted.
pub(crate) fn unquote(text: &str) -> Option<Cow<'_, str>> {
    let inside = text.strip_prefix('"')?.strip_suffix('"')?;
    if !inside.contains('"') {
        return Some(inside.into());
    }
    (!inside.replace("\"\"", "").contains('"')).then(|| inside.replace("\"\"", "\"").into())
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
