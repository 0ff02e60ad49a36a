//! One file that may hold levels.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use babalint_core::formats::{Input, Kind};
use babalint_core::limits;
use babalint_core::settings::Settings;
use babalint_core::text::{self, Encoding};

/// How a file came to be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Named outright: it is read, or refused with the reason.
    Named,
    /// Met in a folder: it is passed over unless it shows itself to be a level.
    Walked,
    StandardInput,
    /// A part of a folder that could not be listed, and why.
    Unlisted(String),
}

#[derive(Clone)]
pub struct LevelFile {
    pub path: PathBuf,
    pub origin: Origin,
    pub settings: Arc<Settings>,
}

pub fn kind_of(path: &Path) -> Kind {
    Kind::of_extension(path.extension().and_then(|it| it.to_str()).unwrap_or_default())
}

/// The `.l` file for its `.ld`, and any other path itself.
pub fn level_of(path: &Path) -> PathBuf {
    if path.extension().is_some_and(|it| it == "ld") {
        path.with_extension("l")
    } else {
        path.to_owned()
    }
}

/// Reads at most one byte more than a level may have, so that no file can exhaust memory.
fn read_limited(source: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    bytes.clear();
    bytes.reserve(8 << 10);
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(bytes).map(drop)
}

pub fn read_into(path: &Path, bytes: &mut Vec<u8>) -> io::Result<()> {
    read_limited(File::open(path)?, bytes)
}

/// The encoding of the text in a file; UTF-8 if there is none.
pub fn encoding_of(path: &Path) -> Encoding {
    let mut bytes = Vec::new();
    let is_read = path.is_file() && read_into(path, &mut bytes).is_ok();
    is_read.then(|| text::decode(&bytes).ok()).flatten().map(|(_, it)| it).unwrap_or_default()
}

impl LevelFile {
    /// The path as reports show it, with forward slashes on every system.
    pub fn name(&self) -> Cow<'_, str> {
        let name = self.path.to_string_lossy();
        if cfg!(windows) { name.replace('\\', "/").into() } else { name }
    }

    /// `a.baba`, or `set.json, level 7`.
    pub fn name_of(&self, id: Option<&str>) -> String {
        id.map_or_else(|| self.name().into(), |id| format!("{}, level {id}", self.name()))
    }

    /// Nothing for a walked file that is no level. `buffer` can be used again for the next file.
    pub fn open<'a>(&self, buffer: &'a mut Vec<u8>) -> Option<Input<'a>> {
        let read = match &self.origin {
            Origin::Unlisted(cause) => Err(io::Error::other(cause.clone())),
            Origin::StandardInput => read_limited(io::stdin().lock(), buffer),
            Origin::Named | Origin::Walked => read_into(&self.path, buffer),
        };
        let input = match read {
            Ok(()) if kind_of(&self.path) == Kind::Game => {
                let (path, mut bytes) = (self.path.with_extension("ld"), Vec::new());
                let name = path.file_name().unwrap_or_default().display();
                let read = if path.is_file() {
                    read_into(&path, &mut bytes).map_err(|error| format!("cannot be read: {error}"))
                } else {
                    Err("is missing".into())
                };
                let read =
                    read.map_err(|cause| format!("{name}, which names the level's tiles, {cause}"));
                Input::from_game(buffer, read.map(|()| &bytes[..]))
            }
            Ok(()) => Input::from_bytes(buffer, kind_of(&self.path)),
            Err(error) => Input::unreadable(format!("cannot be read: {error}")),
        };
        (input.is_level || self.origin != Origin::Walked).then_some(input)
    }
}
