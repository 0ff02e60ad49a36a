//! Finds the `babalint.toml` nearest above each file, and reads each one once.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use babalint_model::Dialect;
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
}

pub struct Configs {
    pub files: Arc<dyn Files>,
    pub forced_dialect: Option<Dialect>,
    /// By the folder's path as it was asked for.
    scopes: Mutex<FxHashMap<std::ffi::OsString, Result<Scope, ConfigError>>>,
}

impl Configs {
    pub fn new(files: Arc<dyn Files>, forced_dialect: Option<Dialect>) -> Self {
        Self { files, forced_dialect, scopes: Mutex::default() }
    }

    /// The settings of a level that no configuration reaches.
    pub fn defaults(&self) -> Arc<Settings> {
        Config::default().settings(self.forced_dialect).into()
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
        let scope = self.find(folder);
        scopes().insert(folder.into(), scope.clone());
        scope
    }

    fn find(&self, folder: &Path) -> Result<Scope, ConfigError> {
        let folder = self.files.resolve(folder);
        let path = folder.join(CONFIG_NAME);
        let config = match (self.files.is_file(&path), folder.parent(), folder.file_name()) {
            (true, ..) => read(&*self.files, &path)?,
            (false, Some(parent), Some(name)) => {
                let above = self.scope(parent)?;
                return Ok(Scope { folder: above.folder.join(name).into(), ..above });
            }
            _ => Config::default(),
        };
        let settings = config.settings(self.forced_dialect).into();
        Ok(Scope { config: config.into(), settings, folder: Path::new("").into() })
    }
}

fn read(files: &dyn Files, path: &Path) -> Result<Config, ConfigError> {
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
    config.validate().map(|()| config).map_err(|cause| fail("", cause))
}
