//! The words that every level knows, and the dialects that have each.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Class, Definition, Takes};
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

/// The game's nouns, with those of the Keke and baba-is-auto formats.
const NOUNS: &str = "\
    algae anni arm arrow baba badbad banana bat bed bee belt bird blob boat boba bog bolt bomb \
    book bottle box brick bubble bucket bug bunny burger cake car cart cash cat chair cheese \
    circle cliff clock cloud cog crab crystal cup cursor dog donut door dot drink drum dust ear \
    egg eye fence fire fish flag floor flower fofo foliage foot fort frog fruit fungi fungus \
    gate gem ghost goop grass guitar hand hedge hihat house husk husks ice image it jelly jiji \
    keke key knight ladder lamp lava leaf lever lift lily line lizard lock love me mirror \
    monitor monster moon nose orb pants paper pawn piano pillar pipe pixel pizza plane planet \
    plank potato pumpkin reed ring road robot rock rocket rose rubble sax scissors seed shell \
    shirt shovel sign skull snail spike sprout square star statue stick stump sun sword table \
    teeth tile tower track train tree trees triangle trumpet turnip turtle ufo vase vine violet \
    wall water what wind worm";
/// The properties that `course` and `game` share.
const PROPERTIES: &str = "\
    3d auto back best black blue bonus boom broken brown chill cyan defeat deturn done down end \
    fall fallleft fallright fallup float green grey hide hold left lime lockeddown lockedleft \
    lockedright lockedup more nudgedown nudgeleft nudgeright nudgeup open orange party pet \
    phantom pink power power2 power3 pull purple red reverse revert right rosy sad safe select \
    shift shut silver sleep still swap tele turn up weak white wonder yellow you2";
const LETTERS: &str = "\
    0 1 2 3 4 5 6 7 8 9 a b c d e f flat g h i j k l m n o p q r s sharp t u v w x y z";
const INFIXES: &str = "\
    above below besideleft besideright facedby near nextto on seeing without";

const EVERY: &[Dialect] = Dialect::ALL;
const SHARED: &[Dialect] = &[Dialect::Course, Dialect::Game];
const GAME: &[Dialect] = &[Dialect::Game];

/// Words, their definition as a `word:` line would give it, and their dialects.
const WORDS: &[(&str, &str, &[Dialect])] = &[
    (NOUNS, "noun", EVERY),
    ("text", "noun", SHARED),
    ("all empty level group group2 group3", "noun", GAME),
    ("you win push stop move hot melt sink", "property", EVERY),
    (PROPERTIES, "property", SHARED),
    ("kill", "property", &[Dialect::Keke]),
    ("word", "property", GAME),
    ("is", "verb noun property", EVERY),
    ("eat fear follow has make mimic", "verb noun", GAME),
    ("write", "verb noun property", GAME),
    ("play", "verb note", GAME),
    ("and", "and", SHARED),
    ("not", "not", SHARED),
    ("idle lonely often seldom powered powered2 powered3", "prefix", GAME),
    (INFIXES, "infix noun", GAME),
    ("facing", "infix noun RIGHT UP LEFT DOWN", GAME),
    ("feeling", "infix property", GAME),
    (LETTERS, "letter", GAME),
];

pub struct Entry {
    pub thing: String,
    pub word: String,
    pub definition: Definition,
    pub dialects: &'static [Dialect],
    /// The class in each dialect, for the parser's inner loop.
    pub classes: [Class; 3],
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
    for (words, definition, dialects) in WORDS {
        let definition = definition.parse().expect("the built-in definitions are well formed");
        for word in words.split(' ') {
            vocabulary.define(word, &definition, dialects);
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
        Self { thing, word, definition: definition.clone(), dialects, classes }
    }
}

impl Vocabulary {
    fn define(&mut self, thing: &str, definition: &Definition, dialects: &'static [Dialect]) {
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
