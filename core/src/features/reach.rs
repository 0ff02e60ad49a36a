//! What may ever become of a word, and which rules can never be broken.

use babalint_engine::Reachability;
use babalint_model::cell::Cell;
use babalint_model::grid::Address;
use babalint_model::level::{Object, ObjectId};
use babalint_model::text::{count, list};
use serde::Serialize;

use crate::{CheckedLevel, Fact};

/// How many of the rules that a word may join are named in its line.
const RULES_SHOWN: usize = 6;

/// How far a word may get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Extent {
    /// It can never leave its cell.
    Fixed,
    /// It can never leave some cells.
    Bounded,
    /// No cell is ruled out.
    Anywhere,
    /// The analysis says nothing of this level.
    Unknown,
}

/// What may ever become of a word. It is a bound: what is left out can never happen, but what is
/// listed may be impossible too.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reach {
    /// How far it may get.
    pub extent: Extent,
    /// The cells that it may reach, its own among them. Empty unless it is bounded.
    #[serde(rename = "cells")]
    #[cfg_attr(test, ts(type = "[number, number][]"))]
    pub addresses: Vec<Address>,
    /// The same cells, as the file shows them.
    #[serde(skip)]
    pub(crate) cells: Vec<Cell>,
    /// The other rules without a condition whose subject, verb or argument it may come to be.
    pub joins: Vec<String>,
    /// The rules that it is part of and that can never be broken.
    pub fixed: Vec<String>,
    /// All this in words.
    pub facts: Vec<Fact>,
}

impl Reach {
    fn new(extent: Extent, claim: &str, reason: String) -> Self {
        Self {
            extent,
            addresses: Vec::new(),
            cells: Vec::new(),
            joins: Vec::new(),
            fixed: Vec::new(),
            facts: vec![Fact::new(claim, reason)],
        }
    }
}

impl CheckedLevel {
    /// The spelled rules that no move can put out of force, sorted.
    pub(crate) fn unbreakable_rules(&self) -> Vec<String> {
        self.reachability().map(Reachability::fixed_rules).unwrap_or_default()
    }

    /// Nothing for a thing, so that asking about one runs no analysis.
    pub(crate) fn reach(&self, id: ObjectId) -> Option<Reach> {
        let word = &self.analysis.level.objects()[id];
        if !word.tile.is_word {
            return None;
        }
        let Some(reachability) = self.reachability() else {
            let reason = self.possibilities().reason.unwrap_or_default();
            return Some(Reach::new(Extent::Unknown, "reach unknown", reason));
        };
        let mut reach = self.how_far(reachability, word);

        let own = self.rules_through(id);
        reach.joins = reachability.rules_in_reach(word.tile, word.cell);
        reach.joins.retain(|rule| !own.contains(rule));
        if !reach.joins.is_empty() {
            reach.facts.push(Fact::new("may join", short_list(&reach.joins)));
        }
        reach.fixed = reachability.fixed_rules();
        reach.fixed.retain(|rule| own.contains(rule));
        if !reach.fixed.is_empty() {
            let reason = format!("{} can never be broken", short_list(&reach.fixed));
            reach.facts.insert(0, Fact::new("fixed", reason));
        }
        Some(reach)
    }

    fn how_far(&self, reachability: &Reachability, word: &Object) -> Reach {
        let level = &self.analysis.level;
        if let Some(cause) = reachability.widened_by() {
            let cause = level.lexicon.word(cause);
            let reason = format!("{cause} may act, and the analysis has no model of it");
            return Reach::new(Extent::Anywhere, "may go anywhere", reason);
        }
        let cells = reachability.cells_in_reach(word.tile, word.cell);
        let barrier = reachability.what_holds(word.tile, word.cell);
        if cells.len() <= 1 {
            let mut reason = barrier.unwrap_or_else(|| "nothing can shift it".to_owned());
            if !reachability.is_fixed(word.tile, word.cell) {
                reason += "; it may still be destroyed or transformed";
            }
            return Reach::new(Extent::Fixed, "can never move", reason);
        }
        let is_open = |cell: &Cell| !level.tiles_at(*cell).any(|tile| tile.is_edge());
        if cells.iter().copied().filter(is_open).count() == level.cells().filter(is_open).count() {
            let reason = "no cell is ruled out".to_owned();
            return Reach::new(Extent::Anywhere, "may go anywhere", reason);
        }

        let (mut first, mut last) = (word.cell, word.cell);
        for cell in &cells {
            first.column = first.column.min(cell.column);
            first.row = first.row.min(cell.row);
            last.column = last.column.max(cell.column);
            last.row = last.row.max(cell.row);
        }
        let mut reason = format!(
            "at most {}, between {} and {}",
            count(cells.len(), "cell"),
            self.cell_name(first),
            self.cell_name(last)
        );
        if let Some(barrier) = barrier {
            reason += &format!("; {barrier}");
        }
        let addresses = cells.iter().map(|cell| self.address(*cell)).collect();
        Reach { addresses, cells, ..Reach::new(Extent::Bounded, "may reach", reason) }
    }

    /// The rules that a word helps to spell now. An AND serves all those of its sentence.
    fn rules_through(&self, id: ObjectId) -> Vec<String> {
        let analysis = &self.analysis;
        let mut shown = Vec::new();
        for sentence in analysis.sentences_through(id) {
            let spells = |rule: &usize| analysis.book.tiles_of(*rule).contains(&id);
            let mut rules: Vec<_> = sentence.rules.clone().filter(spells).collect();
            if rules.is_empty() {
                rules.extend(sentence.rules.clone());
            }
            shown.extend(rules.into_iter().map(|rule| analysis.show_rule(rule)));
        }
        shown
    }
}

/// "A, B and C", or "A, B and 7 more".
fn short_list(rules: &[String]) -> String {
    if rules.len() <= RULES_SHOWN {
        return list(rules, "and");
    }
    format!("{} and {} more", rules[..RULES_SHOWN].join(", "), rules.len() - RULES_SHOWN)
}
