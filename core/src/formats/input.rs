//! A file's bytes, decoded and told apart by name and content.

use std::borrow::Cow;

use super::{Loaded, Style, baba, json, keke};
use crate::finding::{Finding, Mark};
use crate::limits::{self, Limit};
use crate::lints::{too_complex, unreadable_level};
use crate::settings::Settings;
use crate::text::{self, Encoding, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Baba,
    KekeJson,
    KekeBoard,
    Json,
}

/// What a file's name says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Baba,
    Json,
    Text,
    /// Standard input, or an extension that means nothing here: the content decides.
    Other,
}

impl Kind {
    pub const ALL: &[Self] = &[Self::Baba, Self::Json, Self::Text, Self::Other];

    pub fn of_extension(extension: &str) -> Self {
        let kinds = [("baba", Self::Baba), ("json", Self::Json), ("txt", Self::Text)];
        let found = kinds.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(extension));
        found.map_or(Self::Other, |(_, kind)| kind)
    }

    /// Whether a folder walk looks inside such a file.
    pub fn is_walked(self) -> bool {
        self != Self::Other
    }

    /// The format that the content shows, if it shows one.
    fn recognise(self, text: &str) -> Option<Format> {
        let is_json = || text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '[']);
        match self {
            Self::Baba => Some(Format::Baba),
            _ if (self == Self::Json || is_json()) && json::is_level(text) => Some(Format::Json),
            _ if self == Self::Json || is_json() => {
                keke::is_level_set(text).then_some(Format::KekeJson)
            }
            _ => keke::is_board(text).then_some(Format::KekeBoard),
        }
    }

    /// The format to try on a file that was named outright, so that it is refused with a reason.
    fn assume(self, text: &str) -> Format {
        match self {
            Self::Json => Format::KekeJson,
            _ if text.trim_start().starts_with('{') => Format::KekeJson,
            _ if keke::could_be_board(text) => Format::KekeBoard,
            _ => Format::Baba,
        }
    }
}

#[derive(Clone)]
pub struct Input<'a> {
    pub format: Format,
    /// Spans count bytes of this.
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// Whether the name or the content shows a level. A folder walk passes over other files.
    pub is_level: bool,
    failure: Option<Finding>,
}

impl<'a> Input<'a> {
    pub fn from_text(text: impl Into<Cow<'a, str>>, kind: Kind) -> Self {
        let text = text.into();
        let recognised = kind.recognise(&text);
        let is_too_big = text.len() > limits::FILE_BYTES;
        Self {
            format: recognised.unwrap_or_else(|| kind.assume(&text)),
            failure: is_too_big.then(|| too_complex::finding(Limit::FileBytes, Mark::default())),
            text,
            encoding: Encoding::Utf8,
            is_level: recognised.is_some(),
        }
    }

    /// `bytes` may stop one byte past the limit on a file's size.
    pub fn from_bytes(bytes: &'a [u8], kind: Kind) -> Self {
        if bytes.len() > limits::FILE_BYTES {
            let is_level = Self::from_text(String::from_utf8_lossy(&bytes[..4096]), kind).is_level;
            let failure = Some(too_complex::finding(Limit::FileBytes, Mark::default()));
            return Self { is_level, failure, ..Self::from_text("", kind) };
        }
        match text::decode(bytes) {
            Ok((text, encoding)) => Self { encoding, ..Self::from_text(text, kind) },
            Err(fault) => {
                let is_level = Self::from_text(String::from_utf8_lossy(bytes), kind).is_level;
                let mark = Mark::text(Some(Span::at(fault.before.len())));
                let failure = Some(unreadable_level::finding(fault.reason, mark));
                Self { is_level, failure, ..Self::from_text(fault.before, kind) }
            }
        }
    }

    /// A file whose bytes could not be had.
    pub fn unreadable(reason: String) -> Self {
        let failure = Some(unreadable_level::finding(reason, Mark::default()));
        Self { failure, ..Self::from_text("", Kind::Baba) }
    }

    /// Whether `text` is the whole file, so that it can be edited and written back.
    pub fn is_whole_text(&self) -> bool {
        self.failure.is_none()
    }

    pub fn into_owned(self) -> Input<'static> {
        let Self { format, text, encoding, is_level, failure } = self;
        Input { format, text: text.into_owned().into(), encoding, is_level, failure }
    }

    /// Reads the levels one at a time. There is always at least one, if only for its findings.
    pub fn read(&self, settings: &Settings, each: &mut dyn FnMut(Loaded)) {
        if let Some(failure) = &self.failure {
            let lexicon = settings.lexicon(Default::default());
            return each(Loaded::new(lexicon, Style::Fixed).fail(failure.clone()));
        }
        match self.format {
            Format::Baba => each(baba::read(&self.text, false, settings)),
            Format::Json => each(json::read(&self.text, settings)),
            Format::KekeJson => keke::read_level_set(&self.text, settings, each),
            Format::KekeBoard => each(keke::read_board(&self.text, settings)),
        }
    }
}
