//! The questions that lints, editors and searches ask of the analysis.

use babalint_model::cell::Cell;
use babalint_model::level::Tile;
use babalint_model::rules::{RulePattern, Statement, Term};
use babalint_model::words::{Behaviour, Class, Name};

use super::Reachability;
use super::cells::CellSet;
use super::objects::Word;
use super::sentences::Candidate;
use super::work::Work;
use crate::{CellIndex, Noun};

impl Reachability {
    /// The word that has no model here, if one may act. Then anything may be anywhere.
    pub fn widened_by(&self) -> Option<Name> {
        self.widened_by
    }

    /// Whether no word can ever be destroyed or converted.
    pub fn keeps_every_word(&self) -> bool {
        self.find(Noun::TEXT).is_none_or(|words| words.lost.is_empty())
    }

    /// The spelled rules that no move can put out of force, sorted.
    pub fn fixed_rules(&self) -> Vec<String> {
        let book = &self.rules.table.book;
        let fixed = self.rules.fixed(&self.lexicon).into_iter();
        sorted(fixed.map(|rule| book.show_rule(rule, &self.lexicon)).collect())
    }

    /// Each rule of the form NOUN IS WORD that is not ruled out, sorted. Base rules are left out.
    pub fn possible_rules(&self) -> Vec<String> {
        let is_simple = |it: &Candidate| {
            let Statement { subject, verb, object } = it.statement;
            it.may_be_plain && verb == Name::IS && !subject.negated && !object.negated
        };
        self.show(self.rules.possible().filter(is_simple))
    }

    /// The cells in which something that stops every mover, or cannot be pushed, stays for ever.
    pub fn blocked_cells(&self) -> Vec<CellIndex> {
        let mut cells = self.none();
        for objects in
            self.objects.iter().filter(|it| self.sure(it.noun).intersects(Behaviour::SOLID))
        {
            cells |= &objects.fixed;
        }
        cells.iter().collect()
    }

    /// Whether a rule that fits the pattern may come into force, other than one of `exempt`.
    pub fn may_form(&self, pattern: &RulePattern, exempt: &[Statement]) -> bool {
        // MIMIC can bring a base rule, whose own words need not be on the board.
        let has_words = |it: Statement| {
            let is_given = |name| name == Name::AND || name == it.verb || name == it.object.name;
            pattern.names().all(|name| is_given(name) || self.kinds.noun(name).is_some())
        };
        let base_rules = self.rules.base();
        self.rules.possible().chain(base_rules).any(|it| {
            it.may_be_plain && pattern.fits(it.statement, []) && !exempt.contains(&it.statement)
                || it.may_be_conditional
                    && has_words(it.statement)
                    && pattern.fits_with_conditions(it.statement)
        })
    }

    /// Whether such a tile may ever be in the cell.
    pub fn may_hold(&self, tile: Tile, cell: Cell) -> bool {
        let (Some(kind), at) = (self.kinds.kind(tile), self.index(cell)) else { return false };
        if kind.is_word() {
            self.words.iter().any(|word| word.name == kind.named() && word.cells.contains(at))
        } else {
            self.find(kind.noun()).is_some_and(|things| things.cells.contains(at))
        }
    }

    /// Whether something that may have one of these behaviours may ever be in the cell.
    pub fn may_act_in(&self, behaviours: Behaviour, cell: Cell) -> bool {
        let mut actors = self.objects.iter().filter(|it| self.may(it.noun).intersects(behaviours));
        actors.any(|it| it.cells.contains(self.index(cell)))
    }

    /// Whether a word may come to the cell, or a thing that reads as one be there.
    pub fn may_gain_word(&self, cell: Cell) -> bool {
        self.cells_open_to_words().contains(self.index(cell))
    }

    /// Whether the tile that is now in the cell stays there for ever.
    pub fn is_fixed(&self, tile: Tile, cell: Cell) -> bool {
        let objects = self.kinds.kind(tile).and_then(|kind| self.find(kind.noun()));
        objects.is_some_and(|objects| objects.fixed.contains(self.index(cell)))
    }

    /// The cells that the tile which is now in this cell may reach, its own among them.
    pub fn cells_in_reach(&self, tile: Tile, cell: Cell) -> Vec<Cell> {
        self.reach(tile, cell).iter().filter_map(|at| self.geometry.cell(at)).collect()
    }

    /// The rules without conditions whose subject, verb or argument the word in this cell may come to
    /// be, sorted. A run of words that never changes is left out.
    pub fn rules_in_reach(&self, word: Tile, cell: Cell) -> Vec<String> {
        let Some(name) = self.kinds.noun(word.name) else { return Vec::new() };
        let own = self.reach(word, cell);
        let mentions = |it: &Candidate| {
            let Statement { subject, verb, object } = it.statement;
            [subject.name, verb, object.name].contains(&word.name)
                || word.name == Name::NOT && (subject.negated || object.negated)
        };
        let words: Vec<Word> = self
            .words
            .iter()
            .map(|it| Word {
                cells: if it.name == name { own.clone() } else { it.cells.clone() },
                ..*it
            })
            .collect();
        let mut candidates = self.candidates_with(&words);
        // X IS X needs a second tile, which may be anywhere that such a word may.
        if self.lexicon.class(word.name) == Class::Noun {
            let identity = Statement::is(word.name, Term::plain(word.name));
            let is_identity = |it: &Candidate| it.statement == identity;
            if !candidates.is_empty() || own.iter().nth(1).is_some() {
                candidates
                    .extend(self.candidates_with(&self.words).into_iter().filter(is_identity));
            }
        }
        let is_note = |it: &Candidate| it.statement.object.name == Name::UNREAD;
        self.show(
            candidates.into_iter().filter(|it| it.may_be_plain && mentions(it) && !is_note(it)),
        )
    }

    pub(super) fn reach(&self, tile: Tile, cell: Cell) -> CellSet {
        let mut cells = self.none();
        cells.insert(self.index(cell));
        let noun: Option<Noun> = self.kinds.kind(tile).map(|kind| kind.noun());
        if let Some(objects) = noun.and_then(|noun| self.find(noun)) {
            let work = Work::default();
            objects.ways.spread(&mut cells, &work);
            if work.is_used_up() {
                return objects.cells.clone();
            }
        }
        cells
    }

    fn index(&self, cell: Cell) -> CellIndex {
        self.geometry.index(cell.into())
    }

    fn show(&self, candidates: impl Iterator<Item = Candidate>) -> Vec<String> {
        sorted(candidates.map(|it| it.statement.show([], &self.lexicon)).collect())
    }
}

fn sorted(mut rules: Vec<String>) -> Vec<String> {
    rules.sort();
    rules.dedup();
    rules
}
