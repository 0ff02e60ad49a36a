//! Finds the `babalint.toml` nearest above each file, and reads each one once.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use babalint_formats::ReadOptions;
use babalint_model::text::{self, Decoded, LineIndex, Place};
use rustc_hash::FxHashMap;

use super::Files;
use super::config::Config;
use crate::settings::Settings;

/// The name of the configuration's file.
pub const CONFIG_NAME: &str = "babalint.toml";

/// What is wrong with a `babalint.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConfigError {
    /// The file.
    pub path: PathBuf,
    /// Where in it.
    pub place: Place,
    /// May quote the file.
    pub cause: String,
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}: {}",
            self.path.display(),
            self.place.line,
            self.place.column,
            self.cause
        )
    }
}

impl std::error::Error for ConfigError {}

/// The configuration as one folder sees it.
#[derive(Clone)]
struct Scope {
    config: Arc<Config>,
    settings: Arc<Settings>,
    /// The folder, relative to the configuration's.
    folder: Arc<Path>,
    /// The file, and its text. Nothing for the defaults.
    file: Option<Arc<(PathBuf, String)>>,
}

pub struct Configs {
    pub files: Arc<dyn Files>,
    /// What the front says of every file, whatever its configuration.
    pub forced: ReadOptions,
    /// By the folder's path as it was asked for.
    scopes: Mutex<FxHashMap<std::ffi::OsString, Result<Scope, ConfigError>>>,
}

impl Configs {
    pub fn new(files: Arc<dyn Files>, forced: ReadOptions) -> Self {
        Self { files, forced, scopes: Mutex::default() }
    }

    /// The settings of a level that no configuration reaches.
    pub fn defaults(&self) -> Arc<Settings> {
        Config::default().settings(&self.forced).into()
    }

    pub fn settings(&self, file: &Path) -> Result<Arc<Settings>, ConfigError> {
        let (scope, name) = self.scope_of(file)?;
        if !scope.config.depends_on_path() {
            return Ok(scope.settings);
        }
        let mut settings = Settings::clone(&scope.settings);
        scope.config.refine(&mut settings, &scope.folder.join(name));
        Ok(settings.into())
    }

    pub fn check(&self, file: &Path) -> Result<(), ConfigError> {
        self.scope_of(file).map(drop)
    }

    /// Whether a folder walk leaves this file or folder out.
    pub fn excludes(&self, path: &Path) -> bool {
        self.scope_of(path).is_ok_and(|(Scope { config, folder, .. }, name)| {
            !config.exclude.is_empty() && config.exclude.matches(&folder.join(name))
        })
    }

    /// The configuration's file, and a file's path from its folder.
    pub fn file_of(&self, path: &Path) -> Option<(PathBuf, PathBuf)> {
        let (scope, name) = self.scope_of(path).ok()?;
        Some((scope.file?.0.clone(), scope.folder.join(name)))
    }

    /// Each configuration that has been read, with its path and text.
    pub fn all(&self) -> BTreeMap<PathBuf, (String, Arc<Config>)> {
        let scopes = self.scopes.lock().unwrap_or_else(PoisonError::into_inner);
        let own = scopes.values().flatten().filter(|it| it.folder.as_os_str().is_empty());
        own.filter_map(|it| {
            it.file.as_ref().map(|file| (file.0.clone(), (file.1.clone(), it.config.clone())))
        })
        .collect()
    }

    /// Whether every configuration that has been looked for is still as it was found.
    pub fn is_current(&self) -> bool {
        let (fresh, known) = (
            Self::new(self.files.clone(), self.forced.clone()),
            self.scopes.lock().unwrap_or_else(PoisonError::into_inner).clone(),
        );
        known.into_iter().all(|(folder, scope)| {
            scope.map(|it| it.file) == fresh.scope(folder.as_ref()).map(|it| it.file)
        })
    }

    fn scope_of<'a>(&self, path: &'a Path) -> Result<(Scope, &'a Path), ConfigError> {
        let folder = path.parent();
        Ok((
            self.scope(folder.unwrap_or("".as_ref()))?,
            path.file_name().unwrap_or_default().as_ref(),
        ))
    }

    fn scope(&self, folder: &Path) -> Result<Scope, ConfigError> {
        let scopes = || self.scopes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = scopes().get(folder.as_os_str()) {
            return known.clone();
        }
        // However a folder is spelled, and whichever thread is first, its configuration exists once.
        let whole = self.files.resolve(folder);
        let scope = if whole.as_os_str() == folder.as_os_str() {
            self.find(folder)
        } else {
            self.scope(&whole)
        };
        scopes().entry(folder.into()).or_insert(scope).clone()
    }

    fn find(&self, folder: &Path) -> Result<Scope, ConfigError> {
        let path = folder.join(CONFIG_NAME);
        let (config, text) = match (self.files.is_file(&path), folder.parent(), folder.file_name())
        {
            (true, ..) => read(&*self.files, &path)?,
            (false, Some(parent), Some(name)) => {
                let above = self.scope(parent)?;
                return Ok(Scope { folder: above.folder.join(name).into(), ..above });
            }
            _ => (Config::default(), None),
        };
        let settings = Settings {
            game: config.game.as_ref().map(|it| folder.join(it)),
            ..config.settings(&self.forced)
        };
        Ok(Scope {
            config: config.into(),
            settings: settings.into(),
            folder: Path::new("").into(),
            file: text.map(|text| (path, text).into()),
        })
    }
}

fn read(files: &dyn Files, path: &Path) -> Result<(Config, Option<String>), ConfigError> {
    let fail = |before: &str, cause: String| ConfigError {
        path: path.to_owned(),
        place: LineIndex::new(before).place(before.len()),
        cause,
    };
    let bytes = files.read(path).map_err(|error| fail("", error.to_string()))?;
    let Decoded { text, fault, .. } = text::decode(&bytes);
    if let Some((at, cause)) = fault {
        return Err(fail(&text[..at], cause));
    }
    let config: Config = toml::from_str(&text).map_err(|error| {
        let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        // A fault in a value does not name its key, so the line is quoted.
        let index = LineIndex::new(&text);
        let line = text::excerpt(index.line(index.place(start).line).of(&text).trim());
        fail(
            &text[..start],
            format!("{}, in `{line}`", error.message().trim_end().replace('\n', "; ")),
        )
    })?;
    config.validate().map(|()| (config, Some(text.into_owned()))).map_err(|cause| fail("", cause))
}
