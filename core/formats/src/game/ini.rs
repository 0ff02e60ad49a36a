//! The `.ld` file: INI, in any order, where the last of two equal keys counts.
//!
//! INI crates treat `;`, `#`, quotes and backslashes as syntax, and the game writes them in titles.

use babalint_model::text;
use rustc_hash::FxHashMap;

pub(super) struct Ini<'a>(FxHashMap<&'a str, FxHashMap<&'a str, &'a str>>);

impl<'a> Ini<'a> {
    pub fn read(text: &'a str) -> Self {
        let (mut sections, mut current) = (FxHashMap::<_, FxHashMap<_, _>>::default(), "");
        for line in text::lines(text).map(|line| line.of(text).trim()) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                current = name;
                sections.entry(name).or_default();
            } else if let Some((key, value)) = line.split_once('=') {
                sections.entry(current).or_default().insert(key.trim(), value.trim());
            }
        }
        Self(sections)
    }

    pub fn has(&self, section: &str) -> bool {
        self.0.contains_key(section)
    }

    pub fn get(&self, section: &str, key: &str) -> Option<&'a str> {
        self.0.get(section)?.get(key).copied()
    }

    pub fn values(&self, section: &str) -> impl Iterator<Item = &'a str> {
        self.0.get(section).into_iter().flat_map(|keys| keys.values().copied())
    }
}
