//! Path patterns in `babalint.toml`, which read as they do in `.gitignore`.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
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
#[schemars(with = "Patterns")]
pub struct Globs {
    matcher: Option<Gitignore>,
    is_one_file: bool,
}

impl TryFrom<Patterns> for Globs {
    type Error = ignore::Error;

    fn try_from(patterns: Patterns) -> Result<Self, Self::Error> {
        let patterns = match patterns {
            Patterns::One(one) => vec![one],
            Patterns::Many(many) => many,
        };
        let mut globs = GitignoreBuilder::new("");
        globs.allow_unclosed_class(false);
        for pattern in &patterns {
            // Neither `./drafts` nor `#1.baba` would match anything in a `.gitignore`.
            let line = match pattern.strip_prefix("./") {
                Some(anchored) => format!("/{anchored}"),
                None if pattern.starts_with('#') => format!("\\{pattern}"),
                None => pattern.clone(),
            };
            globs.add_line(None, &line)?;
        }
        let is_one_file = matches!(&patterns[..], [only] if !only.contains(['*', '?', '[', '{', '!']) && only.trim_end_matches('/').contains('/') && Path::new(only).extension().is_some());
        Ok(Self { matcher: Some(globs.build()?), is_one_file })
    }
}

impl Globs {
    pub fn is_empty(&self) -> bool {
        self.matcher.as_ref().is_none_or(Gitignore::is_empty)
    }

    pub fn is_one_file(&self) -> bool {
        self.is_one_file
    }

    /// `path` is relative to the configuration's folder.
    pub fn matches(&self, path: &Path) -> bool {
        self.matcher
            .as_ref()
            .is_some_and(|it| it.matched_path_or_any_parents(path, true).is_ignore())
    }
}
