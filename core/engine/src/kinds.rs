//! Numbers the things and words that a level can ever hold, so that tables can be arrays.

use babalint_model::level::{Level, Tile};
use babalint_model::words::{Class, Name};
use rustc_hash::FxHashMap;

use super::Unknown;

/// A thing or a word, whichever way it faces. The two of one name are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub u16);

impl Kind {
    /// A snapshot has nine bits for a kind.
    pub const COUNT: usize = 512;

    pub fn is_word(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn word(self) -> Self {
        Self(self.0 | 1)
    }

    pub fn thing(self) -> Self {
        Self(self.0 & !1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub struct Kinds {
    names: Vec<(Name, Class)>,
    numbers: FxHashMap<Name, u16>,
}

impl Kinds {
    pub fn of(level: &Level) -> Result<Self, Unknown> {
        let lexicon = &level.lexicon;
        let mut kinds = Self { names: Vec::new(), numbers: FxHashMap::default() };
        let mut add = |name: Name| {
            kinds.numbers.entry(name).or_insert_with(|| {
                kinds.names.push((name, lexicon.class(name)));
                (kinds.names.len() - 1) as u16
            });
        };
        let tiles = level.objects().iter().map(|it| it.tile).filter(|tile| !tile.is_edge());
        tiles.for_each(|tile| add(tile.name));

        // Letters can spell a noun that has no tile, and a rule can then make its thing.
        let letters = level.letters();
        if !letters.is_empty() {
            let is_spellable = |name| lexicon.thing(name).chars().all(|it| letters.contains(&it));
            let nouns = lexicon.words().filter(|name| lexicon.class(*name) == Class::Noun);
            nouns.filter(|name| is_spellable(*name)).for_each(add);
        }
        if kinds.len() > Kind::COUNT {
            return Err(Unknown::TooMuch("more than 256 different names"));
        }
        Ok(kinds)
    }

    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.names.len() * 2
    }

    pub fn all(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.len() as u16).map(Kind)
    }

    pub fn thing(&self, name: Name) -> Option<Kind> {
        self.numbers.get(&name).map(|number| Kind(number * 2))
    }

    pub fn word(&self, name: Name) -> Option<Kind> {
        self.thing(name).map(Kind::word)
    }

    /// The kinds that a rule's subject means: for TEXT, every word.
    pub fn named(&self, noun: Name) -> impl Iterator<Item = Kind> + use<> {
        let words = self.all().filter(move |kind| noun == Name::TEXT && kind.is_word());
        words.chain(self.thing(noun).filter(|_| noun != Name::TEXT))
    }

    pub fn name(&self, kind: Kind) -> Name {
        self.names[kind.index() / 2].0
    }

    /// The class of the kind's word.
    pub fn class(&self, kind: Kind) -> Class {
        self.names[kind.index() / 2].1
    }

    pub fn tile(&self, kind: Kind) -> Tile {
        Tile { is_word: kind.is_word(), ..Tile::thing(self.name(kind)) }
    }
}
