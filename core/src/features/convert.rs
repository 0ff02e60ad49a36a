//! Writes a level in another format.

use std::path::Path;

use babalint_formats::convert::{self, Options, Target};

use crate::settings::Settings;
use crate::{CheckedLevel, ConfigError, Error, Workspace};

/// How to write levels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The format.
    pub target: Target,
    /// Leave out the header lines that the format has no place for.
    pub drops_header: bool,
    settings: std::sync::Arc<Settings>,
}

impl Workspace {
    /// Prepares to write levels that will be read under the configuration of `destination`.
    pub fn conversion(
        &self,
        target: Target,
        destination: &Path,
    ) -> Result<Conversion, ConfigError> {
        Ok(Conversion { target, drops_header: false, settings: self.settings(destination)? })
    }
}

impl CheckedLevel {
    /// The level's text in another format. `name` is the id of a Keke level that has none.
    ///
    /// The error names what the format cannot hold.
    pub fn convert(&self, conversion: &Conversion, name: &str) -> Result<String, Error> {
        let Conversion { target, drops_header, ref settings } = *conversion;
        let options = Options { target, reading: &settings.reading, drops_header, name };
        convert::write(&self.analysis, &options).map_err(Error::new)
    }

    /// Whether its file has comments, which no conversion carries over.
    pub fn has_comments(&self) -> bool {
        self.source.has_comments
    }

    /// The level for `git diff`: its header, its rules and its rows.
    pub fn for_diff(&self) -> Result<String, Error> {
        match self.misread().filter(|_| !self.has_board()) {
            Some(fault) => Err(Error::new(&fault.message)),
            None => convert::for_diff(&self.analysis).map_err(Error::new),
        }
    }
}
