//! The two files of a level, byte for byte.

use std::borrow::Cow;
use std::collections::BTreeSet;

use babalint_model::text;

use super::catalogue::Appearance;
use super::ini::{Changes, Ini};
use super::layers::{self, EDGE, EMPTY};
use super::slots::{self, Slots, slot_number};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    /// The `.l` file.
    pub board: Vec<u8>,
    /// The `.ld` file.
    pub description: Vec<u8>,
}

impl Pair {
    /// The `.ld` file. A title in some old encoding is no reason to refuse the level.
    pub fn text(&self) -> Cow<'_, str> {
        text::decode(&self.description).text
    }

    /// Whether the `.ld` file is in UTF-16, with or without a byte order mark. Each `=` of such a
    /// file has a NUL byte beside it.
    pub fn is_utf16(&self) -> bool {
        [b"=\0", b"\0="].iter().any(|it| memchr::memmem::find(&self.description, *it).is_some())
    }

    /// The values that its layers hold, the ring's included.
    pub(super) fn values(&self) -> BTreeSet<u16> {
        let layers = layers::read(&self.board).unwrap_or_default();
        let values = layers
            .iter()
            .flat_map(|layer| (0..layer.width * layer.height).map(|at| layer.value(at)));
        values.filter(|value| ![EMPTY, EDGE].contains(value)).collect()
    }

    /// Each slot on the board: its number, its name, whether it is a word, and how it is drawn.
    pub fn appearances(&self) -> Vec<(usize, String, bool, Appearance)> {
        let text = self.text();
        let ini = Ini::read(&text);
        let slots = Slots::new(&ini);
        let describe = |value| {
            let (name, definition) = slots.slot(value);
            Some((
                slots::place(value)?.0,
                name.to_lowercase(),
                definition.is_some(),
                slots.appearance(value)?,
            ))
        };
        self.values().into_iter().filter_map(describe).collect()
    }

    /// For an old version of a level: takes on a later change of its `.ld` alone, wherever it still
    /// has the value that was changed. A slot that the later board lacks may have been given to
    /// something else, and is left alone.
    pub fn follow(&mut self, later: &Self, changed_description: &[u8]) {
        let (own, before, after) =
            (self.text(), later.text(), text::decode(changed_description).text);
        let [own, before, after] = [&own, &before, &after].map(|it| Ini::read(it));
        let used: BTreeSet<_> =
            later.values().into_iter().filter_map(|it| Some(slots::place(it)?.0)).collect();
        let mut changes = Changes::default();
        for section in before.sections().chain(after.sections()) {
            for (key, _) in before.entries(section).chain(after.entries(section)) {
                let (old, new) = (before.get(section, key), after.get(section, key));
                if old != new
                    && own.get(section, key) == old
                    && slot_number(key).is_none_or(|slot| used.contains(&slot))
                {
                    changes.set(section, key, new.unwrap_or_default());
                }
            }
        }
        self.description = changes.apply(&self.description);
    }
}
