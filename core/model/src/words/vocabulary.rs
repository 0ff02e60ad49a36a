//! The words that every level knows, and the dialects that have each.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::table::{WITH_FLAGS, WITHOUT_FLAGS};
use super::{Class, Definition, Takes, Traits};
use crate::Dialect;

/// A name shared by a thing and its word: `baba` and BABA. [`super::Lexicon`] spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub(super) u32);

/// Gives a constant to each name that has a meaning of its own in the code.
macro_rules! meaningful_names {
    ($($name:ident)*) => {
        #[allow(clippy::upper_case_acronyms, non_camel_case_types)]
        enum Numbering { $($name),* }
        impl Name { $(pub const $name: Self = Self(Numbering::$name as u32);)* }
        const MEANINGFUL: &[&str] = &[$(stringify!($name)),*];
    };
}

// UNREAD stands in for a tile that the file does not spell correctly.
meaningful_names! {
    UNREAD EDGE IS AND TEXT EMPTY LEVEL ALL GROUP GROUP2 GROUP3 CURSOR BABA HAS MIMIC
    WRITE YOU WIN END DONE BONUS PUSH PULL STOP MOVE SINK HOT MELT
    DEFEAT KILL OPEN SHUT FLOAT SELECT WORD REVERT RIGHT UP LEFT DOWN LONELY
    ON NEAR NEXTTO FACING FEELING WITHOUT SEEING ABOVE BELOW BESIDELEFT
    BESIDERIGHT FACEDBY IDLE OFTEN SELDOM NOT MAKE EAT FEAR FOLLOW YOU2 THREE_D AUTO CHILL
    NUDGERIGHT NUDGEUP NUDGELEFT NUDGEDOWN LOCKEDRIGHT LOCKEDUP LOCKEDLEFT LOCKEDDOWN FALLRIGHT
    FALLUP FALLLEFT FALL WEAK SAFE SWAP TELE SHIFT STILL REVERSE SLEEP PHANTOM MORE BOOM BACK TURN
    DETURN HOLD BROKEN HIDE
}

impl Name {
    /// Marks a level's own name that starts with GROUP, which the game takes as one more group.
    const OWN_GROUP: u32 = 1 << 31;

    /// The name of a level's own with this index and spelling.
    pub(super) fn own(index: usize, thing: &str) -> Self {
        let mark = if thing.starts_with("group") { Self::OWN_GROUP } else { 0 };
        Self(index as u32 | mark)
    }

    /// Its place among the vocabulary's names and then the level's own.
    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 & !Self::OWN_GROUP) as usize
    }

    pub(super) fn is_own_group(self) -> bool {
        self.0 & Self::OWN_GROUP != 0
    }

    /// Nothing for a note or a level's own name: an engine plays no such word that could act.
    pub fn traits(self) -> Option<Traits> {
        VOCABULARY.entries.get(self.index())?.traits
    }

    /// In the order of [`crate::cell::Facing::ALL`].
    pub const DIRECTIONS: [Self; 4] = [Self::RIGHT, Self::UP, Self::LEFT, Self::DOWN];

    pub fn is_group(self) -> bool {
        matches!(self, Self::GROUP | Self::GROUP2 | Self::GROUP3) || self.is_own_group()
    }

    /// A noun that stands for something other than the things of that name.
    pub fn is_special(self) -> bool {
        matches!(self, Self::TEXT | Self::EMPTY | Self::LEVEL | Self::ALL) || self.is_group()
    }
}

pub struct Entry {
    pub thing: String,
    pub word: String,
    pub definition: Definition,
    pub dialects: &'static [Dialect],
    /// The class in each dialect, for the parser's inner loop.
    pub classes: [Class; 3],
    /// Nothing for a name that is no word of the table.
    pub traits: Option<Traits>,
}

pub struct Vocabulary {
    pub entries: Vec<Entry>,
    /// Each name in lower case and in upper case, and whether that spelling is the word's.
    pub spellings: FxHashMap<Box<str>, (Name, bool)>,
    /// Notes have no tile: only letters spell them.
    pub notes: FxHashMap<Box<str>, Name>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut vocabulary = Vocabulary {
        entries: Vec::new(),
        spellings: FxHashMap::default(),
        notes: FxHashMap::default(),
    };
    let unknown = Definition::new(Class::Unknown, Takes::default());
    for word in MEANINGFUL {
        vocabulary.define(&word.replace("THREE_", "3").to_lowercase(), &unknown, &[]);
    }
    for row in WITH_FLAGS.iter().chain(WITHOUT_FLAGS) {
        let definition = row.definition.parse().expect("the built-in definitions are well formed");
        for word in row.words.to_lowercase().split(' ') {
            let name = vocabulary.define(word, &definition, row.dialects);
            vocabulary.entries[name.index()].traits = Some(row.traits);
        }
    }
    for unspellable in ["unread", "UNREAD", "EDGE"] {
        vocabulary.spellings.remove(unspellable);
    }
    vocabulary.entries[Name::UNREAD.0 as usize] = Entry::new("?", &unknown, &[]);
    vocabulary.define_notes();
    vocabulary
});

impl Entry {
    fn new(thing: &str, definition: &Definition, dialects: &'static [Dialect]) -> Self {
        let mut classes = [Class::Unknown; 3];
        for dialect in dialects {
            classes[*dialect as usize] = definition.class;
        }
        let (thing, word) = (thing.to_owned(), thing.to_uppercase());
        Self { thing, word, definition: definition.clone(), dialects, classes, traits: None }
    }
}

impl Vocabulary {
    fn define(
        &mut self,
        thing: &str,
        definition: &Definition,
        dialects: &'static [Dialect],
    ) -> Name {
        let entry = Entry::new(thing, definition, dialects);
        let fresh = Name(self.entries.len() as u32);
        let name = self.spellings.get(thing).map_or(fresh, |(name, _)| *name);
        // `is` can only be a word; `level` is the one special noun that also has a thing.
        let has_thing = definition.class == Class::Noun && !name.is_special()
            || matches!(name, Name::EDGE | Name::LEVEL);
        self.spellings.insert(thing.into(), (name, !has_thing));
        self.spellings.insert(entry.word.as_str().into(), (name, true));
        if name == fresh {
            self.entries.push(entry);
        } else {
            self.entries[name.0 as usize] = entry;
        }
        name
    }

    fn define_notes(&mut self) {
        let note = Definition::new(Class::Note, Takes::default());
        for letter in 'a'..='g' {
            for accidental in ["", "sharp", "flat"] {
                for octave in ["", "3", "4", "5", "6"] {
                    let spelling = format!("{letter}{accidental}{octave}");
                    self.notes.insert(spelling.as_str().into(), Name(self.entries.len() as u32));
                    self.entries.push(Entry::new(&spelling, &note, &[]));
                }
            }
        }
    }
}
