//! One `key: value` line, and where its parts are in the file.

use std::borrow::Cow;

use babalint_model::cell::Facing;
use babalint_model::text::Span;

use super::{Key, line};
use crate::{Fault, FaultKind, json_text};

#[derive(Clone, Debug)]
pub struct HeaderLine {
    /// Nothing for a line that is shaped like a header line, but is none.
    pub key: Option<Key>,
    /// The whole line, without its ending.
    pub line: Span,
    pub name: Span,
    pub value: Span,
    pub(super) escapes: Escapes,
}

/// What stands between a value and its spelling in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Escapes {
    None,
    /// It is inside a spreadsheet's quotes, so its own quotes are doubled.
    Sheet,
    Json,
}

impl HeaderLine {
    pub(crate) fn read(text: &str, whole: Span, content: &str, is_sheet: bool) -> Option<Self> {
        let content = content.trim_start();
        let first_field =
            || [',', ';', '\t'].map(|s| line::split(content, s).next()).into_iter().min()?;
        let is_quoted = is_sheet && content.starts_with('"');
        let content =
            if is_quoted { first_field()?.strip_prefix('"')?.strip_suffix('"')? } else { content };
        let length =
            content.bytes().take_while(|b| b.is_ascii_alphanumeric() || b"-_".contains(b)).count();
        let (name, rest) = content.split_at(length);
        let key = || Key::named(name);
        let is_facing = |value: &str| {
            let word = value.split(|c: char| !c.is_alphabetic()).next().unwrap_or(value);
            // `gate` and `cursor` are things too, and a grid may have its own words for facings.
            let is_thing = key().is_some_and(Key::is_of_map) && !word.is_empty();
            Facing::named(word).is_some()
                || is_thing
                || key() == Some(Key::Word) && !value.contains('=')
        };
        let (key, value) = match rest.strip_prefix(':') {
            _ if !name.starts_with(|first: char| first.is_ascii_alphabetic()) => return None,
            Some(value) if value.is_empty() || value.starts_with(char::is_whitespace) => {
                (key(), value)
            }
            // A spreadsheet may have the key in one cell and the value in the next.
            Some(value) if value.starts_with([',', ';']) => (Some(key()?), &value[1..]),
            // `title:First` and `title : First` are no cells, but `word:left` is one.
            Some(value) if !is_facing(value) => (key().and(Some(None))?, value),
            None if rest.trim_start().starts_with(':') => (key().and(Some(None))?, rest),
            _ => return None,
        };
        let (name, value) = (Span::within(text, name), Span::within(text, value.trim()));
        let escapes = if is_quoted { Escapes::Sheet } else { Escapes::None };
        Some(Self { key, line: whole, name, value, escapes })
    }

    pub(crate) fn in_json(key: Option<Key>, name: Span, value: Span) -> Self {
        Self { key, line: value, name, value, escapes: Escapes::Json }
    }

    /// Why a line without a key is none.
    pub(crate) fn fault(&self, text: &str) -> Fault {
        match Key::named(self.name.of(text)) {
            None => Fault::at(FaultKind::UnknownKey(self.name), self.name),
            Some(_) => Fault::at(FaultKind::KeySpacing(self.clone()), self.name),
        }
    }

    pub(super) fn trim_padding(&mut self, text: &str, separator: char) {
        let value = self.value.of(text);
        self.value = Span::within(
            text,
            value.trim_end_matches(|it: char| it == separator || it.is_whitespace()),
        );
    }

    pub(super) fn value<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let value = self.value.of(text);
        match self.escapes {
            Escapes::Sheet if value.contains('"') => value.replace("\"\"", "\"").into(),
            Escapes::Json => json_text::plain(value),
            _ => value.into(),
        }
    }
}
