//! Numbers the rules that a search meets by their text, so that sets of them compare cheaply.

use std::hash::BuildHasher;
use std::sync::Arc;

use babalint_engine::{TableId, World};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::query::Formed;

pub(crate) type RuleNumber = u32;

/// The rules that are spelled and not cancelled.
pub(crate) struct RuleSet {
    /// Sorted, each once.
    pub rules: Vec<RuleNumber>,
    /// These, and what they come to for each noun, as ALL and GROUP do. Sorted.
    in_force: Vec<RuleNumber>,
    /// The same for tables that differ only in the order of their rules.
    pub hash: u64,
}

impl RuleSet {
    pub fn has(&self, rule: RuleNumber) -> bool {
        self.rules.binary_search(&rule).is_ok()
    }

    pub fn is_in_force(&self, rule: RuleNumber) -> bool {
        self.in_force.binary_search(&rule).is_ok()
    }

    pub fn in_force(&self) -> &[RuleNumber] {
        &self.in_force
    }

    /// Whether a rule is in force here, and was not under `old`.
    pub fn gains(&self, rule: RuleNumber, old: &Self) -> bool {
        self.is_in_force(rule) && !old.is_in_force(rule)
    }

    /// The rules that `other` lacks.
    pub fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = RuleNumber> + 'a {
        self.rules.iter().copied().filter(|rule| !other.has(*rule))
    }
}

#[derive(Default)]
pub(crate) struct RuleSets {
    texts: Vec<String>,
    numbers: FxHashMap<String, RuleNumber>,
    of_table: Vec<Option<Arc<RuleSet>>>,
}

impl RuleSets {
    pub fn number(&mut self, text: String) -> RuleNumber {
        *self.numbers.entry(text).or_insert_with_key(|text| {
            self.texts.push(text.clone());
            self.texts.len() as RuleNumber - 1
        })
    }

    pub fn text(&self, rule: RuleNumber) -> &str {
        &self.texts[rule as usize]
    }

    /// The rules that are spelled under one table, and not in force under another.
    pub fn gained(&mut self, world: &World, from: TableId, to: TableId) -> Vec<String> {
        let (from, to) = (self.of(world, from), self.of(world, to));
        let gained = to.rules.iter().filter(|rule| !from.is_in_force(**rule));
        gained.map(|rule| self.texts[*rule as usize].clone()).collect()
    }

    /// The same, with what those rules come to for each noun.
    pub fn come_into_force(&mut self, world: &World, from: TableId, to: TableId) -> Vec<String> {
        let (from, to) = (self.of(world, from), self.of(world, to));
        let gained = to.in_force.iter().filter(|rule| !from.is_in_force(**rule));
        gained.map(|rule| self.texts[*rule as usize].clone()).collect()
    }

    /// The rules of every set so far that are not in force in this one.
    pub fn met_beside(&self, first: &RuleSet) -> Formed {
        let (mut spelled, mut in_force) = (FxHashSet::default(), FxHashSet::default());
        for set in self.of_table.iter().flatten() {
            spelled.extend(&set.rules);
            in_force.extend(&set.in_force);
        }
        let texts = |rules: FxHashSet<RuleNumber>| {
            let new = rules.into_iter().filter(|rule| !first.is_in_force(*rule));
            new.map(|rule| self.text(rule).to_owned()).collect()
        };
        Formed { spelled: texts(spelled), in_force: texts(in_force) }
    }

    pub fn of(&mut self, world: &World, table: TableId) -> Arc<RuleSet> {
        if let Some(Some(known)) = self.of_table.get(table as usize) {
            return known.clone();
        }
        let book = &world.table_with_id(table).book;
        let standing = (0..book.rules.len()).filter(|rule| !book.is_cancelled(*rule));
        let mut rules: Vec<_> =
            standing.map(|rule| self.number(book.show_rule(rule, world.lexicon()))).collect();
        rules.sort_unstable();
        let hash = FxBuildHasher.hash_one(&rules);
        rules.dedup();
        let effects =
            book.standing().filter(|(_, it)| it.statement != book.rules[it.rule()].statement);
        let mut in_force: Vec<_> =
            effects.map(|(_, it)| self.number(book.show_effect(it, world.lexicon()))).collect();
        in_force.extend(&rules);
        in_force.sort_unstable();
        self.of_table.resize(self.of_table.len().max(table as usize + 1), None);
        self.of_table[table as usize].insert(Arc::new(RuleSet { rules, in_force, hash })).clone()
    }
}
