//! Small pieces of English for messages.

use std::borrow::Cow;
use std::fmt::Display;

/// "a, b or c".
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// "1 cell", "2 cells".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The start of a user's text, short enough to quote.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

/// Characters that would steer a terminal, break a line or reorder the text around them.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, with each unprintable character spelled out as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

/// The candidate that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a, T>(
    typed: &str,
    candidates: impl IntoIterator<Item = (T, &'a str)>,
) -> Option<T> {
    let tolerance = (typed.len() / 3).clamp(1, 3);
    let close =
        candidates.into_iter().filter(|(_, is)| is.len().abs_diff(typed.len()) <= tolerance);
    close
        .map(|(item, spelling)| (strsim::osa_distance(typed, spelling), item))
        .filter(|(distance, _)| *distance <= tolerance && *distance < typed.chars().count())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, item)| item)
}
