//! One version of an open document, and what is known about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use babalint_core::text::{Edit, Span};
use babalint_core::{CheckedLevel, ConfigError, Document, FileKind, Workspace};
use tower_lsp::lsp_types::*;

use super::positions::{Buffer, Unit};
use crate::disk::{LevelFile, Origin};

/// What every document is read under.
#[derive(Clone)]
pub struct Setting {
    pub workspace: Arc<Workspace>,
    pub capabilities: Arc<ClientCapabilities>,
    pub unit: Unit,
    /// Whose configuration applies to a buffer that has no place yet.
    pub first_root: Option<Arc<Path>>,
}

/// Never changes: an edit makes a new one, so a request can work on it without a lock.
pub struct Version {
    /// As the client spelled it. It is never rebuilt from the path.
    pub uri: Url,
    /// Nothing for an unsaved buffer.
    pub path: Option<PathBuf>,
    pub version: i32,
    pub buffer: Buffer,
    kind: FileKind,
    setting: Setting,
    view: OnceLock<View>,
}

/// A document with the client's names for it and its places. Every feature is a function of this.
pub struct View {
    /// That of the text: for a level of the game's editor, its `.babalint` file.
    pub uri: Url,
    /// Nothing for a file that is not open.
    pub version: Option<i32>,
    pub capabilities: Arc<ClientCapabilities>,
    pub buffer: Buffer,
    pub document: Document,
    /// False for a file that is no level, such as other JSON.
    is_level: bool,
}

impl Version {
    pub fn new(uri: Url, language: &str, version: i32, buffer: Buffer, setting: Setting) -> Self {
        let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
        let kind = match (FileKind::of(uri.path().as_ref()), language) {
            (FileKind::Other, "json" | "jsonc") => FileKind::Json,
            (FileKind::Other, "baba") => FileKind::Baba,
            (FileKind::Text, "baba") => FileKind::Other,
            (kind, _) => kind,
        };
        Self { uri, path, version, buffer, kind, setting, view: OnceLock::new() }
    }

    pub fn revised(&self, version: i32, buffer: Buffer, setting: Setting) -> Self {
        let (uri, path) = (self.uri.clone(), self.path.clone());
        Self { uri, path, version, buffer, kind: self.kind, setting, view: OnceLock::new() }
    }

    /// Does the work on first use, so call it off the event loop.
    pub fn view(&self) -> &View {
        self.view.get_or_init(|| {
            let meant = Url::parse(&format!("file://{}", self.uri.path()))
                .ok()
                .filter(|_| self.uri.path().starts_with('/'));
            let unsaved = meant
                .and_then(|it| it.to_file_path().ok())
                .or_else(|| Some(self.setting.first_root.as_ref()?.join("untitled")));
            let path = self.path.clone().or(unsaved.filter(|_| self.uri.scheme() == "untitled"));
            let document =
                self.setting.workspace.open_text(path.as_deref(), self.kind, self.buffer.text());
            let is_level = document.is_level() || self.kind == FileKind::Other;
            View {
                uri: self.uri.clone(),
                version: Some(self.version),
                capabilities: self.setting.capabilities.clone(),
                buffer: self.buffer.clone(),
                document,
                is_level,
            }
        })
    }
}

impl View {
    /// A file that is not open. Nothing for a walked file that is no level.
    pub fn from_disk(path: &Path, origin: Origin, setting: &Setting) -> Option<Self> {
        Self::of(LevelFile { path: path.to_owned(), origin }.open(&setting.workspace)?, setting)
    }

    pub fn of(document: Document, setting: &Setting) -> Option<Self> {
        let (uri, buffer) = (
            Url::from_file_path(document.text_path()).ok()?,
            Buffer::new(document.text(), setting.unit),
        );
        Some(Self {
            uri,
            version: None,
            capabilities: setting.capabilities.clone(),
            buffer,
            document,
            is_level: true,
        })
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
        let (uri, edits) = (self.uri.clone(), self.text_edits(edits));
        let can = self
            .capabilities
            .workspace
            .as_ref()
            .and_then(|it| it.workspace_edit.clone())
            .unwrap_or_default();
        if can.document_changes != Some(true) {
            return WorkspaceEdit::new([(uri, edits)].into());
        }
        let text_document =
            OptionalVersionedTextDocumentIdentifier { uri: uri.clone(), version: self.version };
        let edit =
            TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
        let is_new = self.version.is_none() && !self.document.text_path().exists();
        let changes = if is_new
            && can.resource_operations.is_some_and(|it| it.contains(&ResourceOperationKind::Create))
        {
            let create = ResourceOp::Create(CreateFile { uri, options: None, annotation_id: None });
            DocumentChanges::Operations(vec![
                DocumentChangeOperation::Op(create),
                DocumentChangeOperation::Edit(edit),
            ])
        } else {
            DocumentChanges::Edits(vec![edit])
        };
        WorkspaceEdit { document_changes: Some(changes), ..Default::default() }
    }

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.buffer.range(span))
    }
}
