//! One version of an open document, and what is known about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use babalint_core::check::Checked;
use babalint_core::edit;
use babalint_core::formats::{Format, Input, Kind};
use babalint_core::level::ObjectId;
use babalint_core::settings::Settings;
use babalint_core::text::{Edit, Span};
use tower_lsp::lsp_types::{Location, Position, TextEdit, Url, WorkspaceEdit};

use super::positions::{Buffer, Unit};
use crate::workspace::{self, ConfigError, Configs, LevelFile, Origin};

/// Never changes: an edit makes a new one, so a request can work on it without a lock.
pub struct Document {
    /// As the client spelled it. It is never rebuilt from the path.
    pub uri: Url,
    /// Nothing for an unsaved buffer.
    pub path: Option<PathBuf>,
    pub version: i32,
    pub buffer: Buffer,
    kind: Kind,
    configs: Arc<Configs>,
    view: OnceLock<View>,
}

/// A document, read and checked. Every feature is a function of this.
pub struct View {
    pub uri: Url,
    pub buffer: Buffer,
    pub input: Input<'static>,
    pub settings: Arc<Settings>,
    /// None in a file that is no level, such as other JSON.
    pub levels: Vec<Checked>,
    /// The levels are then checked with the default settings.
    pub config_error: Option<ConfigError>,
}

impl Document {
    pub fn new(
        uri: Url,
        language: &str,
        version: i32,
        buffer: Buffer,
        configs: Arc<Configs>,
    ) -> Self {
        let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
        let kind = match (workspace::kind_of(uri.path().as_ref()), language) {
            (Kind::Other, "json" | "jsonc") => Kind::Json,
            (Kind::Other, "baba") => Kind::Baba,
            (Kind::Text, "baba") => Kind::Other,
            (kind, _) => kind,
        };
        Self { uri, path, version, buffer, kind, configs, view: OnceLock::new() }
    }

    pub fn revised(&self, version: i32, buffer: Buffer, configs: Arc<Configs>) -> Self {
        let (uri, path) = (self.uri.clone(), self.path.clone());
        Self { uri, path, version, buffer, kind: self.kind, configs, view: OnceLock::new() }
    }

    /// Does the work on first use, so call it off the event loop.
    pub fn view(&self) -> &View {
        self.view.get_or_init(|| {
            let mut input = Input::from_text(self.buffer.text(), self.kind);
            input.is_level |= self.kind == Kind::Other;
            View::new(
                self.uri.clone(),
                self.path.as_deref(),
                self.buffer.clone(),
                input,
                &self.configs,
            )
        })
    }
}

impl View {
    fn new(
        uri: Url,
        path: Option<&Path>,
        buffer: Buffer,
        input: Input<'static>,
        configs: &Configs,
    ) -> Self {
        let configured =
            path.filter(|_| input.is_level).map(|path| configs.settings(path)).transpose();
        let config_error = configured.as_ref().err().cloned();
        let settings = configured.ok().flatten().unwrap_or_else(|| configs.defaults());
        let mut levels = Vec::new();
        if input.is_level {
            input.read(&settings, &mut |loaded| {
                levels.push(Checked::new(loaded, &input.text, &settings))
            });
        }
        Self { uri, buffer, input, settings, levels, config_error }
    }

    /// A file that is not open. Nothing for a walked file that is no level.
    pub fn from_disk(path: &Path, origin: Origin, configs: &Configs, unit: Unit) -> Option<Self> {
        let file = LevelFile { path: path.to_owned(), origin, settings: Arc::default() };
        let mut input = file.open(&mut Vec::new())?.into_owned();
        input.is_level = true;
        let buffer = Buffer::new(&input.text, unit);
        Some(Self::new(Url::from_file_path(path).ok()?, Some(path), buffer, input, configs))
    }

    pub fn text(&self) -> &str {
        &self.input.text
    }

    pub fn text_edits(&self, mut edits: Vec<Edit>) -> Vec<TextEdit> {
        edits.sort_by_key(|edit| edit.span);
        edits
            .into_iter()
            .map(|edit| TextEdit::new(self.buffer.range(edit.span), edit.text))
            .collect()
    }

    pub fn workspace_edit(&self, edits: Vec<Edit>) -> WorkspaceEdit {
        WorkspaceEdit::new([(self.uri.clone(), self.text_edits(edits))].into())
    }

    /// The same change, with the columns aligned again if they were.
    pub fn keeping_alignment(&self, edits: Vec<Edit>) -> Vec<Edit> {
        match self.input.format {
            Format::Baba => edit::keeping_alignment(self.text(), edits, &self.settings),
            _ => edits,
        }
    }

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.buffer.range(span))
    }

    /// The level whose text this offset is in, or is nearest after.
    pub fn index_at(&self, offset: usize) -> usize {
        let has_begun = |level: &Checked| level.source.start <= offset;
        self.levels.iter().rposition(has_begun).unwrap_or(0)
    }

    pub fn level_at(&self, offset: usize) -> Option<&Checked> {
        self.levels.get(self.index_at(offset))
    }

    pub fn object_at(&self, position: Position) -> Option<(&Checked, ObjectId)> {
        let offset = self.buffer.offset(position);
        let level = self.level_at(offset)?;
        Some((level, level.source.object_at(&level.analysis.level, offset)?))
    }
}
