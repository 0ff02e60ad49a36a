//! One version of an open document, and what is known about it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use babalint_core::check::Checked;
use babalint_core::formats::{Input, Kind};
use babalint_core::level::ObjectId;
use babalint_core::settings::Settings;
use babalint_core::text::Span;
use tower_lsp::lsp_types::{Location, Position, Url};

use super::positions::Buffer;
use crate::workspace::{self, ConfigError, Configs};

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
            let input = Input::from_text(self.buffer.text(), self.kind);
            let is_level = input.is_level || self.kind == Kind::Other;
            let settings =
                self.path.as_ref().filter(|_| is_level).map(|path| self.configs.settings(path));
            let (settings, config_error) = match settings.transpose() {
                Ok(settings) => (settings, None),
                Err(error) => (None, Some(error)),
            };
            let settings = settings.unwrap_or_else(|| self.configs.defaults());
            let mut view = View::new(self.uri.clone(), self.buffer.clone(), input);
            if is_level {
                view.check(&settings);
            }
            View { config_error, ..view }
        })
    }
}

impl View {
    pub fn new(uri: Url, buffer: Buffer, input: Input<'static>) -> Self {
        Self { uri, buffer, input, levels: Vec::new(), config_error: None }
    }

    pub fn check(&mut self, settings: &Settings) {
        let Self { input, levels, .. } = self;
        input
            .read(settings, &mut |loaded| levels.push(Checked::new(loaded, &input.text, settings)));
    }

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.buffer.range(span))
    }

    /// The level whose text this offset is in, or is nearest after.
    pub fn level_at(&self, offset: usize) -> Option<&Checked> {
        let has_begun =
            |level: &&Checked| level.source.anchor.is_some_and(|it| it.start() <= offset);
        self.levels.iter().rfind(has_begun).or(self.levels.first())
    }

    pub fn object_at(&self, position: Position) -> Option<(&Checked, ObjectId)> {
        let offset = self.buffer.offset(position);
        let level = self.level_at(offset)?;
        Some((level, level.source.object_at(&level.analysis.level, offset)?))
    }
}
