//! Path patterns in `babalint.toml`, which read as they do in `.gitignore`.

use std::path::Path;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a glob, or a list of globs")]
enum Patterns {
    One(String),
    Many(Vec<String>),
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(try_from = "Patterns")]
pub struct Globs(#[schemars(with = "Patterns")] GlobSet);

impl TryFrom<Patterns> for Globs {
    type Error = globset::Error;

    fn try_from(patterns: Patterns) -> Result<Self, Self::Error> {
        let patterns = match patterns {
            Patterns::One(one) => vec![one],
            Patterns::Many(many) => many,
        };
        let mut set = GlobSetBuilder::new();
        for pattern in &patterns {
            let pattern = pattern.trim_end_matches('/');
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            // A pattern that matches a folder matches everything in it.
            for below in ["", "/**"] {
                let glob = format!("{anywhere}{pattern}{below}");
                set.add(GlobBuilder::new(&glob).literal_separator(true).build()?);
            }
        }
        set.build().map(Self)
    }
}

impl Globs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `path` is relative to the configuration's folder.
    pub fn matches(&self, path: &Path) -> bool {
        self.0.is_match(path)
    }
}
