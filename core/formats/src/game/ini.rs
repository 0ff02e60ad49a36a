//! The `.ld` file and `world_data.txt`: INI, in any order, where the last of two equal keys counts.
//!
//! INI crates treat `;`, `#`, quotes and backslashes as syntax, and the game writes them in titles.

use std::collections::BTreeMap;

use babalint_model::text;
use rustc_hash::FxHashMap;

/// Its values are slices of the text, so they tell their places.
pub struct Ini<'a>(FxHashMap<&'a str, FxHashMap<&'a str, &'a str>>);

fn heading(line: &str) -> Option<&str> {
    line.trim().strip_prefix('[')?.strip_suffix(']')
}

impl<'a> Ini<'a> {
    pub fn read(text: &'a str) -> Self {
        let (mut sections, mut current) = (FxHashMap::<_, FxHashMap<_, _>>::default(), "");
        for line in text::lines(text).map(|line| line.of(text).trim()) {
            if let Some(name) = heading(line) {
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

    /// Some editors write `selectorX` and its like in lower case.
    pub fn get(&self, section: &str, key: &str) -> Option<&'a str> {
        let keys = self.0.get(section)?;
        let in_lower_case =
            || key.contains(char::is_uppercase).then(|| keys.get(&*key.to_lowercase()))?;
        keys.get(key).or_else(in_lower_case).copied()
    }

    /// Nothing for an empty value, either.
    pub fn general(&self, key: &str) -> Option<&'a str> {
        self.get("general", key).filter(|value| !value.is_empty())
    }

    pub fn number(&self, section: &str, key: &str) -> Option<i64> {
        self.get(section, key)?.parse().ok()
    }

    pub fn entries(&self, section: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.get(section).into_iter().flatten().map(|(key, value)| (*key, *value))
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }
}

/// New values for some keys. Every other byte of the file stays, even one that is no UTF-8.
#[derive(Default)]
pub(super) struct Changes(BTreeMap<String, BTreeMap<String, String>>);

impl Changes {
    pub fn set(&mut self, section: &str, key: impl Into<String>, value: impl ToString) {
        self.0.entry(section.into()).or_default().insert(key.into(), value.to_string());
    }

    /// Sets a user's text in `[general]`, if there is one and `old` has another. The file has no
    /// escapes, so an error names the control character in what is `whose`.
    pub fn set_text(
        &mut self,
        old: &Ini,
        key: &str,
        text: Option<&str>,
        whose: &str,
    ) -> Result<(), String> {
        let Some(text) = text.filter(|it| Some(*it) != old.general(key)) else { return Ok(()) };
        if text.contains(char::is_control) {
            return Err(format!("the control character in {whose} {key}"));
        }
        self.set("general", key, text);
        Ok(())
    }

    pub fn apply(mut self, file: &[u8]) -> Vec<u8> {
        let ending: &[u8] =
            if memchr::memmem::find(file, b"\r\n").is_some() { b"\r\n" } else { b"\n" };
        let (mut out, mut section, mut done) = (Vec::<Vec<u8>>::new(), String::new(), Vec::new());
        // For each section, the line after which its new keys go.
        let mut ends = BTreeMap::new();
        for line in file.split_inclusive(|byte| *byte == b'\n') {
            let text = String::from_utf8_lossy(line);
            let name = heading(text.trim_start_matches('\u{feff}'));
            section = name.map_or(section, String::from);
            let key = text.split_once('=').filter(|_| name.is_none()).map(|it| it.0);
            let mut changes = self.0.get(&section).into_iter().flatten();
            out.push(
                match key.and_then(|key| {
                    Some((key, changes.find(|it| it.0.eq_ignore_ascii_case(key.trim()))?))
                }) {
                    Some((spelling, (key, value))) => {
                        done.push((section.clone(), key.clone()));
                        [spelling.as_bytes(), b"=", value.as_bytes(), ending].concat()
                    }
                    None => line.to_vec(),
                },
            );
            if name.is_some() || key.is_some() {
                ends.insert(section.clone(), out.len() - 1);
            }
        }
        done.iter()
            .for_each(|(section, key)| _ = self.0.get_mut(section).map(|keys| keys.remove(key)));
        for (section, keys) in self.0.into_iter().filter(|it| !it.1.is_empty()) {
            let end = ends.get(&section).copied().unwrap_or_else(|| {
                out.push(
                    [if out.is_empty() { b"" } else { ending }, format!("[{section}]").as_bytes()]
                        .concat(),
                );
                out.len() - 1
            });
            if !out[end].ends_with(b"\n") {
                out[end].extend(ending);
            }
            keys.iter().for_each(|(key, value)| {
                out[end].extend([key.as_bytes(), b"=", value.as_bytes(), ending].concat())
            });
        }
        out.concat()
    }
}
