//! Path patterns in `babalint.toml`, which read as they do in `.gitignore`.

use std::ffi::OsString;
use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;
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
    /// The file or folder name that each pattern ends in. Nothing if one ends in a wildcard.
    names: Option<Vec<String>>,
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
        let names = patterns.iter().map(|pattern| last_name(pattern)).collect();
        Ok(Self { matcher: Some(globs.build()?), is_one_file, names })
    }
}

fn last_name(pattern: &str) -> Option<String> {
    let name = pattern.trim_end().trim_end_matches('/').rsplit('/').next()?;
    if name.is_empty() || name.contains(['*', '?', '[', ']', '{', '}', '\\']) {
        return None;
    }
    Some(name.to_owned())
}

/// Finds which of many [`Globs`] could match a path, without trying each.
#[derive(Default)]
pub struct GlobIndex {
    by_name: FxHashMap<OsString, Vec<usize>>,
    with_wildcards: Vec<usize>,
}

impl GlobIndex {
    pub fn new<'a>(all: impl Iterator<Item = &'a Globs>) -> Self {
        let mut index = Self::default();
        for (position, globs) in all.enumerate() {
            let Some(names) = &globs.names else {
                index.with_wildcards.push(position);
                continue;
            };
            for name in names {
                index.by_name.entry(name.into()).or_default().push(position);
            }
        }
        index
    }

    /// Their positions, in order. Each has still to be tried.
    pub fn candidates(&self, path: &Path) -> Vec<usize> {
        let mut positions = self.with_wildcards.clone();
        for name in path {
            positions.extend(self.by_name.get(name).into_iter().flatten());
        }
        positions.sort_unstable();
        positions.dedup();
        positions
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

#[test]
fn the_index_finds_every_match_and_passes_over_other_names() {
    let lists: [&[&str]; 10] = [
        &["./pack/1.l"],
        &["1.l "],
        &["pack/"],
        &["**/2.l", "#3.l"],
        &["pack", "!2.l"],
        &["*.l"],
        &["{pack/1,2}.l"],
        &["\\[4\\].l"],
        &["pack/**"],
        &["./pack/9.l"],
    ];
    let all = lists.map(|list| {
        Globs::try_from(Patterns::Many(list.iter().map(|it| it.to_string()).collect())).unwrap()
    });
    let index = GlobIndex::new(all.iter());
    for path in ["pack/1.l", "pack/2.l", "old/pack/1.l", "#3.l", "[4].l", "2.l"].map(Path::new) {
        let candidates = index.candidates(path);
        for (position, globs) in all.iter().enumerate() {
            assert!(!globs.matches(path) || candidates.contains(&position), "{path:?} {position}");
        }
    }
    assert_eq!(index.candidates(Path::new("other/5.l")), [5, 6, 7, 8]);
}
