//! The rules that a board has the words for, wherever those words are.

use std::collections::{BTreeMap, BTreeSet};

use babalint_model::rules::{Statement, Term};
use babalint_model::words::{Class, Name};

use crate::{Noun, World};

impl World {
    /// Each rule of the form NOUN IS WORD that its words could spell if they could be put anywhere.
    pub fn spellable_rules(&self) -> BTreeSet<String> {
        let lexicon = self.lexicon();
        let mut counts = BTreeMap::<Name, usize>::new();
        for id in self.board.members(Noun::TEXT) {
            *counts.entry(self.kinds.tile(self.board.object(*id).kind).name).or_default() += 1;
        }
        for name in &self.kinds.spelled_in_letters {
            counts.insert(*name, usize::MAX);
        }
        let mut rules = BTreeSet::new();
        if !counts.contains_key(&Name::IS) {
            return rules;
        }
        for (&subject, &count) in counts.iter().filter(|it| lexicon.class(*it.0) == Class::Noun) {
            for &object in counts.keys() {
                let is_argument = matches!(lexicon.class(object), Class::Noun | Class::Property);
                if is_argument && (object != subject || count > 1) {
                    rules.insert(Statement::is(subject, Term::plain(object)).show([], lexicon));
                }
            }
        }
        rules
    }
}
