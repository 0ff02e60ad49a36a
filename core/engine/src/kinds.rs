//! Numbers the names that a level can ever hold, so that tables can be arrays.

use babalint_model::level::{Level, Tile};
use babalint_model::words::{Behaviour, Class, Lexicon, Name, Traits};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Unknown;

/// What rules know an object by: a thing's name, or TEXT for any word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Noun(u16);

impl Noun {
    pub const TEXT: Self = Self(0);
    pub const EMPTY: Self = Self(1);
    pub const LEVEL: Self = Self(2);

    #[inline]
    pub fn thing(self) -> Kind {
        Kind(self.0 * 2)
    }

    #[inline]
    pub fn word(self) -> Kind {
        Kind(self.0 * 2 + 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A thing or a word, whichever way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) u16);

impl Kind {
    /// A snapshot has eleven bits for a kind.
    pub(crate) const BITS: u32 = 11;

    #[inline]
    pub fn is_word(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn noun(self) -> Noun {
        if self.is_word() { Noun::TEXT } else { self.named() }
    }

    /// For a word, the noun that it names; for a thing, its own.
    #[inline]
    pub fn named(self) -> Noun {
        Noun(self.0 / 2)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone)]
pub struct Kinds {
    names: Vec<(Name, Class)>,
    numbers: FxHashMap<Name, Noun>,
    /// Whether the level has TEXT, EMPTY and LEVEL, which are numbered even if it has not.
    is_met: [bool; 3],
    /// All that the level's words could ever make an object do.
    pub spellable: Behaviour,
    /// It is known that no mod gives the level's own properties a meaning.
    pub(crate) has_no_mod: bool,
    pub(crate) thingless_nouns: Vec<Name>,
    pub(crate) wordless_nouns: Vec<Name>,
    /// The words that the level's letters could spell.
    pub(crate) spelled_in_letters: Vec<Name>,
}

impl Kinds {
    pub(crate) fn of(level: &Level) -> Result<Self, Unknown> {
        let lexicon = &level.lexicon;
        let numbers = FxHashMap::with_capacity_and_hasher(48, FxBuildHasher);
        let mut kinds = Self {
            names: Vec::with_capacity(48),
            numbers,
            is_met: [false; 3],
            spellable: Behaviour::empty(),
            has_no_mod: level.has_mod == Some(false),
            thingless_nouns: level.thingless_nouns.clone(),
            wordless_nouns: level.wordless_nouns.clone(),
            spelled_in_letters: Vec::new(),
        };
        let tiles = level.objects().iter().map(|it| it.tile).filter(|tile| !tile.is_edge());
        [Name::TEXT, Name::EMPTY, Name::LEVEL]
            .into_iter()
            .for_each(|name| kinds.add(name, lexicon));
        kinds.is_met = [false; 3];
        tiles.for_each(|tile| kinds.add(tile.name, lexicon));

        // Letters can spell a word that has no tile, and a rule can then make it or its thing.
        if kinds.names.iter().any(|(_, class)| *class == Class::Letter) {
            let words = level.spellable_words();
            words.iter().for_each(|name| kinds.add(*name, lexicon));
            kinds.spelled_in_letters = words;
        }
        if kinds.names.len() * 2 > 1 << Kind::BITS {
            return Err(Unknown::TooMuch("more than 1,000 different names"));
        }
        Ok(kinds)
    }

    fn add(&mut self, name: Name, lexicon: &Lexicon) {
        let noun = *self.numbers.entry(name).or_insert_with(|| {
            self.names.push((name, lexicon.class(name)));
            self.spellable |= name.behaviour();
            Noun((self.names.len() - 1) as u16)
        });
        if let Some(is_met) = self.is_met.get_mut(noun.index()) {
            *is_met = true;
        }
    }

    pub fn noun_count(&self) -> usize {
        self.names.len()
    }

    pub fn nouns(&self) -> impl Iterator<Item = Noun> + Clone + use<> {
        (0..self.names.len() as u16).map(Noun)
    }

    pub fn noun(&self, name: Name) -> Option<Noun> {
        self.numbers.get(&name).copied()
    }

    /// Whether the level has any of these words, or could spell one.
    pub fn has_any(&self, names: &[Name]) -> bool {
        let is_met = |noun: Noun| self.is_met.get(noun.index()) != Some(&false);
        names.iter().any(|name| self.noun(*name).is_some_and(is_met))
    }

    /// Those of each word that the level has, or could spell.
    pub(crate) fn traits(&self) -> impl Iterator<Item = Traits> + '_ {
        self.names.iter().filter_map(|(name, _)| name.traits())
    }

    #[inline]
    pub fn name(&self, noun: Noun) -> Name {
        self.names[noun.index()].0
    }

    /// The class of a word; a thing can only ever read as a noun.
    #[inline]
    pub fn class(&self, kind: Kind) -> Class {
        if kind.is_word() { self.names[kind.named().index()].1 } else { Class::Noun }
    }

    pub fn kind(&self, tile: Tile) -> Option<Kind> {
        self.noun(tile.name).map(|noun| if tile.is_word { noun.word() } else { noun.thing() })
    }

    pub fn tile(&self, kind: Kind) -> Tile {
        Tile { is_word: kind.is_word(), ..Tile::thing(self.name(kind.named())) }
    }
}
