//! One version of an open document, and what is known about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use babalint_core::text::{Edit, Span};
use babalint_core::{CheckedLevel, ConfigError, Document, FileKind, Workspace};
use tower_lsp::lsp_types::{Location, Position, TextEdit, Url, WorkspaceEdit};

use super::positions::{Buffer, Unit};
use crate::disk::{LevelFile, Origin};

/// Never changes: an edit makes a new one, so a request can work on it without a lock.
pub struct Version {
    /// As the client spelled it. It is never rebuilt from the path.
    pub uri: Url,
    /// Nothing for an unsaved buffer.
    pub path: Option<PathBuf>,
    pub version: i32,
    pub buffer: Buffer,
    kind: FileKind,
    workspace: Arc<Workspace>,
    view: OnceLock<View>,
}

/// A document with the client's names for it and its places. Every feature is a function of this.
pub struct View {
    pub uri: Url,
    pub buffer: Buffer,
    pub document: Document,
    /// False for a file that is no level, such as other JSON.
    is_level: bool,
}

impl Version {
    pub fn new(
        uri: Url,
        language: &str,
        version: i32,
        buffer: Buffer,
        workspace: Arc<Workspace>,
    ) -> Self {
        let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
        let kind = match (FileKind::of(uri.path().as_ref()), language) {
            (FileKind::Other, "json" | "jsonc") => FileKind::Json,
            (FileKind::Other, "baba") => FileKind::Baba,
            (FileKind::Text, "baba") => FileKind::Other,
            (kind, _) => kind,
        };
        Self { uri, path, version, buffer, kind, workspace, view: OnceLock::new() }
    }

    pub fn revised(&self, version: i32, buffer: Buffer, workspace: Arc<Workspace>) -> Self {
        let (uri, path) = (self.uri.clone(), self.path.clone());
        Self { uri, path, version, buffer, kind: self.kind, workspace, view: OnceLock::new() }
    }

    /// Does the work on first use, so call it off the event loop.
    pub fn view(&self) -> &View {
        self.view.get_or_init(|| {
            let document =
                self.workspace.open_text(self.path.as_deref(), self.kind, self.buffer.text());
            let is_level = document.is_level() || self.kind == FileKind::Other;
            View { uri: self.uri.clone(), buffer: self.buffer.clone(), document, is_level }
        })
    }
}

impl View {
    /// A file that is not open. Nothing for a walked file that is no level.
    pub fn from_disk(
        path: &Path,
        origin: Origin,
        workspace: &Workspace,
        unit: Unit,
    ) -> Option<Self> {
        let document = LevelFile { path: path.to_owned(), origin }.open(workspace)?;
        let buffer = Buffer::new(document.text(), unit);
        Some(Self { uri: Url::from_file_path(path).ok()?, buffer, document, is_level: true })
    }

    pub fn levels(&self) -> &[CheckedLevel] {
        if self.is_level { self.document.levels() } else { &[] }
    }

    pub fn config_error(&self) -> Option<&ConfigError> {
        self.document.config_error().filter(|_| self.is_level)
    }

    /// The level at a position, and the position's offset.
    pub fn level_at(&self, position: Position) -> Option<(&CheckedLevel, usize)> {
        let offset = self.buffer.offset(position);
        self.levels().first()?;
        Some((&self.levels()[self.document.index_at(offset)], offset))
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

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.buffer.range(span))
    }
}
