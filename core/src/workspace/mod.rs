//! Files with their configuration: where every front starts.

mod allows;
mod config;
mod configs;
mod files;
mod globs;
mod known;
mod pack;
mod text_pack;
mod to_pack;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use babalint_formats::{FileKind, Format, Input, ReadOptions, game};
use babalint_model::{Dialect, text};

pub use self::config::config_schema;
use self::configs::Configs;
pub use self::configs::{CONFIG_NAME, ConfigError};
pub use self::files::Files;
use self::known::Known;
pub(crate) use self::known::KnownMoves;
pub use self::pack::PACK_NAME;
use self::text_pack::Summaries;
pub use self::to_pack::PackFiles;
use crate::document::File;
use crate::lints::pack::Neighbours;
use crate::render::Sprites;
use crate::settings::Settings;
use crate::{CheckedLevel, Document, Error, Finding, GameFiles, Moves};

/// Opens files as [`Document`]s, each under the `babalint.toml` nearest above it.
///
/// Each configuration is read once. After one has changed, use [`Self::reloaded`].
pub struct Workspace {
    configs: Configs,
    sprites: Arc<Sprites>,
    /// The folder of the game, if the front names one.
    game: Option<PathBuf>,
    known: Arc<Known>,
    summaries: Summaries,
}

impl Workspace {
    /// `dialect`, if given, beats the headers and the configuration.
    pub fn new(files: impl Files + 'static, dialect: Option<Dialect>) -> Self {
        Self::of(
            Arc::new(files),
            ReadOptions { forced_dialect: dialect, ..Default::default() },
            None,
        )
    }

    fn of(files: Arc<dyn Files>, forced: ReadOptions, game: Option<PathBuf>) -> Self {
        Self {
            sprites: Sprites::new(files.clone()).into(),
            configs: Configs::new(files, forced),
            game,
            known: Arc::default(),
            summaries: Summaries::default(),
        }
    }

    /// Draws with the sprites of the copy of the game in this folder, whatever the configuration says.
    pub fn with_game(self, folder: &Path) -> Result<Self, Error> {
        let refusal = || {
            Error::new(format!(
                "{} is not the game's folder: it has no Data/Sprites",
                folder.display()
            ))
        };
        self.sprites.data_folder(folder).ok_or_else(refusal)?;
        Ok(Self { game: Some(folder.into()), ..self })
    }

    /// Keeps so many findings of each lint in each level, in place of [`crate::limits::FINDINGS`].
    pub fn with_most_findings(mut self, most: usize) -> Self {
        self.configs.forced.most_findings = Some(most);
        self.reloaded()
    }

    /// False once a configuration that it has read, or has looked for in vain, has changed.
    pub fn is_current(&self) -> bool {
        self.configs.is_current()
    }

    /// A workspace of the same files that has read nothing yet.
    pub fn reloaded(&self) -> Self {
        let (files, forced) = (self.configs.files.clone(), self.configs.forced.clone());
        Self { known: self.known.clone(), ..Self::of(files, forced, self.game.clone()) }
    }

    /// Keeps some moves that a search of a level has found. In every version of the level that is opened
    /// from now on, those that skip a `must-…` line or break a `never-form` line are findings.
    pub fn remember(&self, level: &CheckedLevel, moves: Vec<Moves>) {
        self.known.add(level.path(), level.id(), moves);
    }

    /// The file to open for a path: the `.l` for its `.ld` or `.babalint`, and any other itself.
    pub fn level_file(path: &Path) -> PathBuf {
        match path.extension() {
            Some(extension) if extension == "ld" || extension == game::SIDECAR => {
                path.with_extension("l")
            }
            _ => path.to_owned(),
        }
    }

    /// The file that holds a level's text: the `.babalint` for a `.l`, and any other itself.
    pub fn text_file(path: &Path) -> PathBuf {
        if FileKind::of(path) == FileKind::Game {
            path.with_extension(game::SIDECAR)
        } else {
            path.to_owned()
        }
    }

    /// Fails if the configuration that applies to this file is broken.
    pub fn check_config(&self, file: &Path) -> Result<(), ConfigError> {
        self.configs.check(file)
    }

    /// Whether the configuration leaves this file or folder out of a folder walk.
    pub fn excludes(&self, path: &Path) -> bool {
        self.configs.excludes(path)
    }

    /// A file that cannot be read gives a document too, with a finding that says why.
    pub fn open(&self, path: &Path) -> Document {
        self.open_bytes(path, self.configs.files.read(path))
    }

    /// The same for bytes that came another way, such as on standard input.
    pub fn open_bytes(&self, path: &Path, bytes: io::Result<Vec<u8>>) -> Document {
        self.document(Some(path), self.input(path, bytes))
    }

    fn input(&self, path: &Path, bytes: io::Result<Vec<u8>>) -> Input<'static> {
        match (bytes, FileKind::of(path)) {
            (Ok(bytes), FileKind::Game) => {
                self.pair(path, &bytes).with_sidecar(self.sidecar_of(path))
            }
            (Ok(bytes), kind) => Input::from_bytes(&bytes, kind).into_owned(),
            (Err(error), FileKind::Game) => Input::unreadable(format!("cannot be read: {error}"))
                .with_sidecar(self.sidecar_of(path)),
            (Err(error), _) => Input::unreadable(format!("cannot be read: {error}")),
        }
    }

    /// An editor's buffer. One that has never been saved has no path. A `.babalint` file's gives the
    /// level beside it.
    pub fn open_text(&self, path: Option<&Path>, kind: FileKind, text: String) -> Document {
        let Some(level) = path
            .filter(|it| it.extension().is_some_and(|it| it == game::SIDECAR))
            .map(Self::level_file)
        else {
            return self.document(path, Input::from_text(text, kind));
        };
        let input = match self.configs.files.read(&level) {
            Ok(bytes) => self.pair(&level, &bytes),
            Err(error) => Input::unreadable(format!("its .l file cannot be read: {error}")),
        };
        self.document(Some(&level), input.with_sidecar(Input::from_text(text, FileKind::Baba)))
    }

    /// A level of the game's editor as an editor has it, whatever is on disk.
    pub fn open_game(&self, path: &Path, files: &GameFiles) -> Document {
        self.document(Some(path), files.input())
    }

    fn pair(&self, path: &Path, bytes: &[u8]) -> Input<'static> {
        Input::from_game(bytes, self.description_of(path).as_deref().map_err(String::clone))
    }

    fn sidecar_of(&self, level: &Path) -> Input<'static> {
        let (files, path) = (&self.configs.files, Self::text_file(level));
        match files.is_file(&path).then(|| files.read(&path)) {
            None => Input::from_text("", FileKind::Baba),
            Some(Ok(bytes)) => Input::from_bytes(&bytes, FileKind::Baba).into_owned(),
            Some(Err(error)) => {
                Input::unreadable(format!("its .babalint file cannot be read: {error}"))
            }
        }
    }

    pub(crate) fn settings(&self, file: &Path) -> Result<Arc<Settings>, ConfigError> {
        self.configs.settings(file)
    }

    fn document(&self, path: Option<&Path>, input: Input<'static>) -> Document {
        let map = path.filter(|it| *it != Path::new("-") && text_pack::may_have_icons(&input));
        let mut document = self.document_alone(path, input);
        if let Some((map, folder)) = map.zip(map.and_then(Path::parent)) {
            let neighbours =
                Neighbours { stem: text_pack::stem_of(map), ..self.neighbours(folder) };
            Arc::make_mut(&mut document.file).neighbours = Some(neighbours.into());
        }
        document
    }

    /// A map is read without the levels beside it.
    fn document_alone(&self, path: Option<&Path>, input: Input<'static>) -> Document {
        let (mut settings, config_error) = match path.map(|path| self.settings(path)).transpose() {
            Ok(Some(settings)) => (settings, None),
            other => (self.configs.defaults(), other.err()),
        };
        if self.game.is_some() {
            Arc::make_mut(&mut settings).game.clone_from(&self.game);
        }
        if input.format == Format::Game {
            let has_mod = settings.mod_changes_rules.or_else(|| self.pack_loads_mod(path?));
            Arc::make_mut(&mut settings).reading.has_mod = has_mod;
        }
        let path = path.map(Path::to_owned).unwrap_or_default();
        Document::new(File {
            known: self.known.of(&path),
            path,
            input,
            settings,
            config_error,
            findings: Vec::new(),
            sprites: Some(self.sprites.clone()),
            neighbours: None,
        })
    }

    /// A file that is no level, with some findings in it.
    fn annotated(
        &self,
        path: &Path,
        text: String,
        settings: Arc<Settings>,
        findings: Vec<Finding>,
    ) -> Document {
        Document::new(File {
            path: path.into(),
            input: Input::no_level(text),
            settings,
            config_error: None,
            findings,
            sprites: None,
            known: Vec::new(),
            neighbours: None,
        })
    }

    /// Nothing for a level that is in no pack.
    fn pack_loads_mod(&self, level: &Path) -> Option<bool> {
        let (files, path) = (&self.configs.files, level.with_file_name(PACK_NAME));
        let bytes = files.is_file(&path).then(|| files.read(&path))?.ok()?;
        Some(game::loads_mod(&text::decode(&bytes).text))
    }

    fn description_of(&self, level: &Path) -> Result<Vec<u8>, String> {
        let (files, path) = (&self.configs.files, level.with_extension("ld"));
        let bytes = if files.is_file(&path) {
            files.read(&path).map_err(|error| format!("cannot be read: {error}"))
        } else {
            Err("is missing".into())
        };
        let name = path.file_name().unwrap_or_default().display();
        bytes.map_err(|cause| format!("{name}, which names the level's tiles, {cause}"))
    }
}
