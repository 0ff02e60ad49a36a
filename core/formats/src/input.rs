//! A file's bytes, decoded and told apart by name and content.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use babalint_model::limits::{self, Limit};
use babalint_model::text::{self, Decoded, Encoding, Span};

use super::{Loaded, Style, auto, baba, game, json, keke};
use crate::game::Pair;
use crate::{Fault, FaultKind, Mark, ReadOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Baba,
    KekeJson,
    KekeBoard,
    Json,
    /// CSV or TSV.
    Sheet,
    Auto,
    Game,
    /// Some other file that findings point into.
    NoLevel,
}

/// What a file's name says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    Baba,
    Json,
    Text,
    Sheet,
    Game,
    /// Standard input, or an extension that means nothing here: the content decides.
    Other,
}

impl FileKind {
    pub const ALL: &[Self] =
        &[Self::Baba, Self::Json, Self::Text, Self::Sheet, Self::Game, Self::Other];

    pub fn of(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default();
        let kinds = [
            ("baba", Self::Baba),
            ("json", Self::Json),
            ("txt", Self::Text),
            ("csv", Self::Sheet),
            ("tsv", Self::Sheet),
            ("l", Self::Game),
        ];
        let found = kinds.into_iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
        found.map_or(Self::Other, |(_, kind)| kind)
    }

    /// Whether these bytes start as a level of the game's editor does.
    pub fn has_game_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(game::MAGIC)
    }

    /// Whether a folder walk looks inside such a file.
    pub fn is_walked(self) -> bool {
        !matches!(self, Self::Other | Self::Sheet)
    }

    /// The format that the content shows, if it shows one.
    fn recognise(self, text: &str) -> Option<Format> {
        let is_json = || starts_as_json(text);
        match self {
            Self::Baba => Some(Format::Baba),
            Self::Sheet if auto::is_map(text) => Some(Format::Auto),
            Self::Sheet => Some(Format::Sheet),
            Self::Game => None,
            _ if (self == Self::Json || is_json()) && json::is_level(text) => Some(Format::Json),
            _ if self == Self::Json || is_json() => {
                keke::is_level_set(text).then_some(Format::KekeJson)
            }
            _ if auto::is_map(text) => Some(Format::Auto),
            _ => keke::is_board(text).then_some(Format::KekeBoard),
        }
    }

    /// The format to try on a file that was named outright, so that it is refused with a reason.
    fn assume(self, text: &str) -> Format {
        match self {
            Self::Json => Format::KekeJson,
            _ if text.trim_start().starts_with('{')
                || starts_as_json(text) && text.contains("\":") =>
            {
                Format::KekeJson
            }
            _ if auto::could_be_map(text) => Format::Auto,
            _ if keke::could_be_board(text) => Format::KekeBoard,
            _ => Format::Baba,
        }
    }
}

/// Comments may come first.
fn starts_as_json(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(4096)];
    crate::json_text::strict(start).trim_start().starts_with(['{', '['])
}

#[derive(Clone)]
pub struct Input<'a> {
    pub format: Format,
    /// Spans count bytes of this.
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// Whether the name or the content shows a level. A folder walk passes over other files.
    pub is_level: bool,
    failure: Option<Fault>,
    sidecar_fault: Option<String>,
    /// A level of the game's editor. `text` is then its sidecar.
    pub pair: Option<Arc<Pair>>,
}

impl<'a> Input<'a> {
    pub fn from_text(text: impl Into<Cow<'a, str>>, kind: FileKind) -> Self {
        let text = text.into();
        let recognised = kind.recognise(&text);
        let is_too_big = text.len() > limits::FILE_BYTES;
        Self {
            format: recognised.unwrap_or_else(|| kind.assume(&text)),
            failure: is_too_big.then(|| Fault::past(Limit::FileBytes, Mark::default())),
            text,
            encoding: Encoding::Utf8,
            sidecar_fault: None,
            is_level: recognised.is_some(),
            pair: None,
        }
    }

    /// `bytes` may stop one byte past the limit on a file's size.
    pub fn from_bytes(bytes: &'a [u8], kind: FileKind) -> Self {
        if kind == FileKind::Game || kind == FileKind::Other && bytes.starts_with(game::MAGIC) {
            return Self::from_game(
                bytes,
                Err(
                    "a level of the game's editor is read from its .l file, with its .ld beside it"
                        .into(),
                ),
            );
        }
        if bytes.len() > limits::FILE_BYTES {
            let is_level = Self::from_text(text::decode(&bytes[..4096]).text, kind).is_level;
            let failure = Some(Fault::past(Limit::FileBytes, Mark::default()));
            return Self { is_level, failure, ..Self::from_text("", kind) };
        }
        let Decoded { text, encoding, fault } = text::decode(bytes);
        let mut input = Self::from_text(text, kind);
        match fault {
            None => input.encoding = encoding,
            Some((at, cause)) => {
                input.text.to_mut().truncate(at);
                input.failure = Some(Fault::unreadable(cause, Mark::text(Some(Span::at(at)))));
            }
        }
        input
    }

    /// A `.l` file with the bytes of its `.ld`, or the reason that there are none.
    pub fn from_game(level: &[u8], description: Result<&[u8], String>) -> Self {
        let is_too_big =
            level.len().max(description.as_ref().map_or(0, |it| it.len())) > limits::FILE_BYTES;
        let has_magic = level.starts_with(game::MAGIC);
        let failure = match &description {
            _ if is_too_big => Some(Fault::past(Limit::FileBytes, Mark::default())),
            Err(reason) if has_magic => Some(Fault::unreadable(reason, Mark::default())),
            _ => None,
        };
        let pair =
            Pair { board: level.into(), description: description.unwrap_or_default().into() };
        let is_level = has_magic || game::is_description(&pair.text());
        Self {
            format: Format::Game,
            text: "".into(),
            encoding: Encoding::Utf8,
            is_level,
            failure,
            sidecar_fault: None,
            pair: Some(pair.into()),
        }
    }

    /// A level of the game's editor, with the text of its `.babalint` file.
    pub fn with_sidecar(self, sidecar: Self) -> Self {
        let Self { text, encoding, failure, .. } = sidecar;
        let sidecar_fault = failure.as_ref().map(|fault| match &fault.kind {
            FaultKind::Unreadable(cause) => cause.clone(),
            _ => Limit::FileBytes.to_string(),
        });
        Self { text, encoding, sidecar_fault, failure: self.failure.or(failure), ..self }
    }

    pub fn no_level(text: String) -> Self {
        Self { format: Format::NoLevel, ..Self::from_text(text, FileKind::Baba) }
    }

    /// A file whose bytes could not be had.
    pub fn unreadable(reason: String) -> Self {
        let failure = Some(Fault::unreadable(reason, Mark::default()));
        Self { failure, ..Self::from_text("", FileKind::Baba) }
    }

    /// Why its `.babalint` file is there and could not be read whole.
    pub fn sidecar_fault(&self) -> Option<&str> {
        self.sidecar_fault.as_deref()
    }

    /// Whether `text` is the whole file, so that it can be edited and written back.
    pub fn is_whole_text(&self) -> bool {
        self.failure.is_none()
    }

    pub fn into_owned(self) -> Input<'static> {
        let Self { format, text, encoding, is_level, failure, sidecar_fault, pair } = self;
        let text = text.into_owned().into();
        Input { format, text, encoding, is_level, failure, sidecar_fault, pair }
    }

    /// Reads the levels one at a time. There is always at least one, if only for its faults.
    pub fn read(&self, options: &ReadOptions, each: &mut dyn FnMut(Loaded)) {
        if let Some(failure) = &self.failure {
            return each(
                Loaded::new(options, Default::default(), Style::Fixed).fail(failure.clone()),
            );
        }
        match self.format {
            Format::Baba => each(baba::read(&self.text, false, options)),
            Format::Sheet => each(baba::read(&self.text, true, options)),
            Format::Auto => each(auto::read(&self.text, options)),
            Format::Game => each(game::read(
                self.pair.as_deref().unwrap_or(&Pair::default()),
                &self.text,
                options,
            )),
            Format::Json => each(json::read(&self.text, options)),
            Format::NoLevel => each(Loaded::new(options, Default::default(), Style::Fixed)),
            Format::KekeJson => keke::read_level_set(&self.text, self.encoding, options, each),
            Format::KekeBoard => each(keke::read_board(&self.text, options)),
        }
    }
}
