//! The words of one level: the vocabulary of its dialect, and whatever it declares.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::vocabulary::{Entry, Vocabulary};
use super::{Class, Definition, Name, VOCABULARY};
use crate::Dialect;
use crate::rules::Speller;

#[derive(Clone)]
pub struct Lexicon {
    dialect: Dialect,
    vocabulary: &'static Vocabulary,
    /// The spellings, as a thing and as a word, of the names after the vocabulary's.
    own: Vec<(String, String)>,
    own_names: FxHashMap<String, Name>,
    declared: FxHashMap<Name, Definition>,
    spelling_limit: Option<Arc<FxHashSet<Name>>>,
    /// Made when letters are first read.
    speller: OnceLock<Arc<Speller>>,
}

impl Lexicon {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            vocabulary: &VOCABULARY,
            own: Vec::new(),
            own_names: FxHashMap::default(),
            declared: FxHashMap::default(),
            spelling_limit: None,
            speller: OnceLock::new(),
        }
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn negates_subjects(&self) -> bool {
        self.dialect.negates_subjects()
    }

    /// The name with this spelling, in any case.
    pub fn find(&self, spelling: &str) -> Option<Name> {
        let exact = |key: &str| {
            let built_in = self.vocabulary.spellings.get(key).map(|(name, _)| *name);
            built_in.or_else(|| self.own_names.get(key).copied())
        };
        exact(spelling).or_else(|| exact(&spelling.to_lowercase()))
    }

    /// The common case of reading a tile: a built-in name, and whether it is written as a word.
    #[inline]
    pub fn find_plain(&self, spelling: &str) -> Option<(Name, bool)> {
        let found = self.vocabulary.spellings.get(spelling).copied()?;
        (self.declared.is_empty() || !self.declared.contains_key(&found.0)).then_some(found)
    }

    pub fn intern(&mut self, spelling: &str) -> Name {
        self.find(spelling).unwrap_or_else(|| {
            let thing = spelling.to_lowercase();
            let name = Name::own(self.vocabulary.entries.len() + self.own.len(), &thing);
            self.own_names.insert(thing.clone(), name);
            self.own.push((thing, spelling.to_uppercase()));
            name
        })
    }

    /// Gives a word a definition, which beats the vocabulary's.
    pub fn declare(&mut self, spelling: &str, definition: Definition) -> Name {
        let name = self.intern(spelling);
        self.speller.take();
        let built_in = self.entry(name).filter(|entry| entry.dialects.contains(&self.dialect));
        if built_in.is_some_and(|entry| entry.definition == definition) {
            self.declared.remove(&name);
        } else {
            self.declared.insert(name, definition);
        }
        name
    }

    /// The definitions that differ from the dialect's, sorted by spelling.
    pub fn declarations(&self) -> Vec<(Name, &Definition)> {
        let mut all: Vec<_> = self.declared.iter().map(|(name, is)| (*name, is)).collect();
        all.sort_by_key(|(name, _)| self.thing(*name));
        all
    }

    pub fn has_declarations(&self) -> bool {
        !self.declared.is_empty()
    }

    /// Whether it is a verb, a property or a condition that no dialect has.
    pub fn has_unknown_effect(&self, name: Name) -> bool {
        let class = self.class(name);
        matches!(class, Class::Verb | Class::Property | Class::Prefix | Class::Infix)
            && self.entry(name).is_none_or(|entry| entry.definition.class != class)
            && self.power_ending(name).is_none()
    }

    /// The game pairs the condition POWERED with the property POWER by any ending that they share.
    /// For such a word, its ending.
    pub fn power_ending(&self, name: Name) -> Option<&str> {
        match self.class(name) {
            Class::Prefix => self.thing(name).strip_prefix("powered"),
            Class::Property => self.thing(name).strip_prefix("power"),
            _ => None,
        }
    }

    pub fn is_declared(&self, name: Name) -> bool {
        self.declared.contains_key(&name)
    }

    /// The word's definition in whichever dialect has it.
    pub fn definition(&self, name: Name) -> Option<&Definition> {
        let built_in = || self.entry(name).filter(|entry| !entry.dialects.is_empty());
        self.declared.get(&name).or_else(|| built_in().map(|entry| &entry.definition))
    }

    /// The class in this level's dialect.
    #[inline]
    pub fn class(&self, name: Name) -> Class {
        if !self.declared.is_empty()
            && let Some(definition) = self.declared.get(&name)
        {
            return definition.class;
        }
        self.entry(name).map_or(Class::Unknown, |entry| entry.classes[self.dialect as usize])
    }

    /// Whether a verb or an infix condition accepts this argument.
    pub fn takes(&self, governor: Name, argument: Name, class: Class) -> bool {
        self.definition(governor).is_some_and(|Definition { takes, .. }| {
            takes.classes.contains(&class) || takes.words.iter().any(|w| w == self.thing(argument))
        })
    }

    /// Whether the name in lower case means a thing. `is` does not: it can only be a word.
    pub fn has_thing(&self, name: Name) -> bool {
        matches!(name, Name::EDGE | Name::LEVEL)
            || (!name.is_special() || name.is_own_group())
                && self.definition(name).is_none_or(|d| d.class == Class::Noun)
    }

    /// The dialects whose vocabulary has the word.
    pub fn dialects_with(&self, name: Name) -> &'static [Dialect] {
        self.entry(name).map_or(&[], |entry| entry.dialects)
    }

    /// `baba`.
    pub fn thing(&self, name: Name) -> &str {
        self.entry(name).map_or_else(|| &self.own_entry(name).0, |entry| &entry.thing)
    }

    /// `BABA`.
    pub fn word(&self, name: Name) -> &str {
        self.entry(name).map_or_else(|| &self.own_entry(name).1, |entry| &entry.word)
    }

    /// Every word that this level may use.
    pub fn words(&self) -> impl Iterator<Item = Name> + '_ {
        let built_in = self.vocabulary.entries.len();
        let own = (built_in..).zip(&self.own).map(|(index, (thing, _))| Name::own(index, thing));
        (0..built_in as u32).map(Name).chain(own).filter(|name| self.class(*name) != Class::Unknown)
    }

    /// Lets letters spell only these words, as a level's palette does; or any, if none are given.
    pub fn limit_spelling(&mut self, words: Option<FxHashSet<Name>>) {
        self.speller.take();
        self.spelling_limit = words.map(Arc::new);
    }

    pub fn has_spelling_limit(&self) -> bool {
        self.spelling_limit.is_some()
    }

    /// The words that letters may spell.
    pub fn spellable_words(&self) -> impl Iterator<Item = Name> + '_ {
        self.words().filter(|name| {
            self.class(*name) != Class::Letter
                && self.spelling_limit.as_ref().is_none_or(|words| words.contains(name))
        })
    }

    /// The word of this level that `spelling` is most likely a slip for.
    pub fn nearest(&self, spelling: &str, wanted: impl Fn(Name) -> bool) -> Option<Name> {
        const CANDIDATES: usize = 1000;
        let words = self.words().take(CANDIDATES).filter(|name| wanted(*name));
        let words = words.filter(|name| self.class(*name) != Class::Letter);
        crate::text::nearest(&spelling.to_lowercase(), words.map(|name| (name, self.thing(name))))
    }

    pub(crate) fn speller(&self) -> &Speller {
        self.speller.get_or_init(|| Speller::new(self).into())
    }

    pub(crate) fn note(&self, spelling: &str) -> Option<Name> {
        self.vocabulary.notes.get(spelling).copied()
    }

    #[inline]
    fn entry(&self, name: Name) -> Option<&'static Entry> {
        self.vocabulary.entries.get(name.index())
    }

    fn own_entry(&self, name: Name) -> &(String, String) {
        &self.own[name.index() - self.vocabulary.entries.len()]
    }
}
