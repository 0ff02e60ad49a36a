//! One file, and the levels in it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use babalint_formats::{FileKind, Format, Input, Loaded, edit};
use babalint_model::text::{self, Edit};

use crate::finding::safe_edits;
use crate::settings::Settings;
use crate::{CheckedLevel, ConfigError, Finding, Workspace};

/// What a document's levels share.
#[derive(Clone)]
pub(crate) struct File {
    pub path: PathBuf,
    pub input: Input<'static>,
    pub settings: Arc<Settings>,
    pub config_error: Option<ConfigError>,
    /// Those about a pack or a configuration, in a file that is no level.
    pub findings: Vec<Finding>,
    pub sprites: Option<Arc<crate::render::Sprites>>,
    pub known: crate::workspace::KnownMoves,
    /// For a map in text, the levels in its folder.
    pub neighbours: Option<Arc<crate::lints::pack::Neighbours>>,
}

impl File {
    pub fn name(&self) -> Cow<'_, str> {
        let name = self.path.to_string_lossy();
        if cfg!(windows) { name.replace('\\', "/").into() } else { name }
    }

    pub fn aligned(&self, edits: Vec<Edit>) -> Vec<Edit> {
        match self.input.format {
            Format::Baba => {
                edit::keeping_alignment(&self.input.text, edits, &self.settings.reading)
            }
            _ => edits,
        }
    }
}

/// A file as it was at one moment, under its configuration. It never changes: an edit makes a
/// new one. Offsets count bytes of [`Self::text`].
pub struct Document {
    pub(crate) file: Arc<File>,
    only: Option<String>,
    levels: OnceLock<Vec<CheckedLevel>>,
}

impl Document {
    pub(crate) fn new(file: File) -> Self {
        Self { file: file.into(), only: None, levels: OnceLock::new() }
    }

    /// A text that stands in no folder, and so has the default settings.
    pub fn from_text(text: impl Into<String>, kind: FileKind) -> Self {
        let (path, settings, config_error, findings, sprites) = Default::default();
        Self::new(File {
            path,
            input: Input::from_text(text.into(), kind),
            settings,
            config_error,
            findings,
            sprites,
            known: Vec::new(),
            neighbours: None,
        })
    }

    /// Leaves out every level but the one with this id, if one is given.
    pub fn only(self, id: Option<&str>) -> Self {
        Self { only: id.map(String::from), levels: OnceLock::new(), ..self }
    }

    /// The path that it was opened under.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// For a level of the game's editor, the text of its `.ld` file.
    pub fn description(&self) -> Option<Cow<'_, str>> {
        self.file.input.pair.as_ref().map(|pair| pair.text())
    }

    /// The file that has [`Self::text`].
    pub fn text_path(&self) -> PathBuf {
        Workspace::text_file(self.path())
    }

    /// That file's path as reports show it.
    pub fn text_name(&self) -> String {
        Workspace::text_file(self.name().as_ref().as_ref()).to_string_lossy().into()
    }

    /// The path as reports show it, with forward slashes on every system.
    pub fn name(&self) -> Cow<'_, str> {
        self.file.name()
    }

    /// For a level of the game's editor, the text of its `.babalint` file, which may not exist yet.
    pub fn text(&self) -> &str {
        &self.file.input.text
    }

    /// Whether its name or its content shows a level. A folder walk passes over other files.
    pub fn is_level(&self) -> bool {
        self.file.input.is_level
    }

    /// Whether [`Self::text`] is the whole file, so that it can be edited and written back.
    pub fn is_editable(&self) -> bool {
        self.file.input.is_whole_text()
    }

    /// For a level of the game's editor, why its `.babalint` file is there and cannot be read.
    pub fn sidecar_fault(&self) -> Option<&str> {
        self.file.input.sidecar_fault()
    }

    /// What is wrong with its `babalint.toml`. It then has the default settings.
    pub fn config_error(&self) -> Option<&ConfigError> {
        self.file.config_error.as_ref()
    }

    pub(crate) fn read(&self, each: &mut dyn FnMut(Loaded)) {
        self.file.input.read(&self.file.settings.reading, &mut |loaded| {
            // A file that cannot be read might have held the level.
            let is_lost = loaded.source.id.is_none() && !loaded.level.has_board();
            if self.only.is_none() || self.only == loaded.level.header.id || is_lost {
                each(loaded);
            }
        });
    }

    /// Checks the levels one at a time, and keeps none, so that a large set takes little memory.
    pub fn each_level(&self, mut each: impl FnMut(CheckedLevel)) {
        self.read(&mut |loaded| each(CheckedLevel::new(self.file.clone(), loaded)));
    }

    /// Every level, checked on first use. A file that cannot be read gives one, for its findings.
    pub fn levels(&self) -> &[CheckedLevel] {
        self.levels.get_or_init(|| {
            let mut levels = Vec::new();
            self.each_level(|level| levels.push(level));
            levels
        })
    }

    /// The index of the level whose text this offset is in, or is nearest after.
    pub fn index_at(&self, offset: usize) -> usize {
        self.levels().iter().rposition(|level| level.start() <= offset).unwrap_or(0)
    }

    /// The edit that takes the level with this index out of a set. Nothing if it is the only one.
    pub fn remove_level(&self, index: usize) -> Option<Edit> {
        let source = |index: usize| Some(&self.levels().get(index)?.source).filter(|it| it.end > 0);
        let own = source(index)?;
        // The comma goes too: the one after it, or else the one before.
        let span = match source(index + 1) {
            Some(next) => text::Span::new(own.start, next.start),
            None => text::Span::new(source(index.checked_sub(1)?)?.end, own.end),
        };
        Some(Edit::delete(span))
    }

    /// The same file after some edits, which must not overlap.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut file = File::clone(&self.file);
        file.input.text = text::apply(self.text(), edits).into();
        Self::new(file).only(self.only.as_deref())
    }

    /// A text as bytes, in this file's encoding.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.file.input.encoding.encode(text)
    }

    /// The edits that align the columns. Nothing for any format but `.baba`.
    pub fn format(&self) -> Option<Vec<Edit>> {
        let is_baba = self.file.input.format == Format::Baba;
        let is_ambiguous = || self.levels().iter().any(|it| it.ambiguity().is_some());
        is_baba.then(|| {
            if is_ambiguous() {
                Vec::new()
            } else {
                edit::format(self.text(), &self.file.settings.reading)
            }
        })
    }

    /// One round of the safe fixes, for an editor to apply. Aligned columns stay so.
    pub fn safe_fixes(&self) -> Vec<Edit> {
        let edits = safe_edits(self.levels().iter().flat_map(CheckedLevel::findings));
        if edits.is_empty() { edits } else { self.file.aligned(edits) }
    }

    /// Applies safe fixes until none is left, and counts them.
    pub fn fixed(&self) -> (Self, usize) {
        /// One fix can uncover another, and a round holds only as many as a report does.
        const ROUNDS: usize = 20;
        let (mut fixed, mut count) = (self.edited(&[]), 0);
        for _ in (0..ROUNDS).filter(|_| self.is_editable()) {
            let mut edits = Vec::new();
            fixed.each_level(|level| {
                count += level.findings().iter().filter(|it| it.is_fixable()).count();
                edits.extend(safe_edits(level.findings()));
            });
            if edits.is_empty() {
                break;
            }
            fixed = fixed.edited(&edits);
        }
        (fixed, count)
    }
}
