//! The rules of one board, with where each is spelled and why it stands or not.

use super::resolve::Cancellers;
use super::{Cause, Condition, Effect, EffectId, Judge, Rule, RuleId, Sentence, Truth, runs};
use crate::grid::Convention;
use crate::level::{Level, ObjectId};
use crate::limits::Limit;
use crate::words::{Lexicon, Name};

/// Rules that never settle, which makes the game destroy the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loop {
    /// GROUP IS NOT GROUP.
    Group(RuleId),
    /// X FEELING P IS NOT P, while X IS P.
    Feeling(RuleId),
    /// Things that stop being WORD by being WORD.
    Word(RuleId),
}

/// How a spelled rule fares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleStatus {
    Active,
    /// It holds only for the objects that meet, or escape, some condition.
    Conditional,
    /// None of its effects stands; this is what cancels the first.
    Cancelled(Cause, RuleId),
}

#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    pub sentences: Vec<Sentence>,
    /// The base rules, then each rule once for each time that it is spelled.
    pub rules: Vec<Rule>,
    pub effects: Vec<Effect>,
    /// The things that read as their noun, because they are WORD.
    pub word_things: Vec<ObjectId>,
    pub endless: Option<Loop>,
    /// What ALL means. Left empty when no rule needs it.
    pub nouns: Vec<Name>,
    pub(super) cancellers: Cancellers,
    statuses: Vec<RuleStatus>,
}

impl Rulebook {
    pub fn read(level: &Level, convention: &Convention) -> Result<Self, Limit> {
        /// The game's own limit on reading the board again for WORD.
        const READINGS: usize = 200;
        let mut earlier: Vec<Vec<ObjectId>> = Vec::new();
        let mut word_things = Vec::new();
        loop {
            let mut book = Self::read_with(level, word_things)?;
            word_things = book.things_that_are_words(level, convention);
            if word_things == book.word_things {
                return Ok(book);
            }
            if earlier.contains(&word_things) || earlier.len() == READINGS {
                let about_word = |rule: &Rule| rule.statement.object.name == Name::WORD;
                book.endless = book.rules.iter().rposition(about_word).map(Loop::Word);
                return Ok(book);
            }
            earlier.push(book.word_things);
        }
    }

    fn read_with(level: &Level, word_things: Vec<ObjectId>) -> Result<Self, Limit> {
        let (sentences, rules) = runs::read(level, &word_things)?;
        let mut book = Self { sentences, rules, word_things, ..Self::default() };
        book.expand(level)?;
        book.cancel(&level.lexicon);
        book.endless = book.endless.or_else(|| book.feeling_loop(&level.lexicon));
        book.statuses = book.sum_up(&level.lexicon);
        Ok(book)
    }

    fn things_that_are_words(&self, level: &Level, convention: &Convention) -> Vec<ObjectId> {
        if !self.effects.iter().any(|effect| effect.statement.object.name == Name::WORD) {
            return Vec::new();
        }
        let judge = Judge::new(level, self, convention);
        let things = (0..level.objects().len()).filter(|id| !level.objects()[*id].tile.is_word);
        things.filter(|id| judge.has(judge.subject(*id), Name::WORD) == Truth::Yes).collect()
    }

    fn feeling_loop(&self, lexicon: &Lexicon) -> Option<Loop> {
        self.rules.iter().find(|rule| rule.statement.object.negated)?;
        self.sentences.iter().find(|sentence| sentence.words.contains(&Name::FEELING))?;
        let mut seen = rustc_hash::FxHashSet::default();
        self.standing().filter(|(_, e)| !e.is_conditional && seen.insert(e.statement)).find_map(
            |(id, effect)| {
                let mut against = self.exceptions(id, lexicon).map(|other| &self.effects[other]);
                let undoing = against.find(|other| {
                    self.conditions(other).count() == 1
                        && self.feels(other, effect.statement.object.name, false)
                })?;
                Some(Loop::Feeling(undoing.rule()))
            },
        )
    }

    /// A rule is as active as its most active effect.
    fn sum_up(&self, lexicon: &Lexicon) -> Vec<RuleStatus> {
        let mut statuses = vec![None; self.rules.len()];
        for (id, effect) in self.effects.iter().enumerate() {
            let status = match effect.cancelled_by {
                Some((cause, by)) => RuleStatus::Cancelled(cause, self.effects[by].rule()),
                None if self.is_unconditional(id, lexicon) => RuleStatus::Active,
                None => RuleStatus::Conditional,
            };
            let so_far = &mut statuses[effect.rule()];
            match (*so_far, status) {
                (Some(RuleStatus::Active), _) | (Some(_), RuleStatus::Cancelled(..)) => {}
                _ => *so_far = Some(status),
            }
        }
        statuses.into_iter().map(|status| status.unwrap_or(RuleStatus::Active)).collect()
    }

    pub fn status(&self, rule: RuleId) -> RuleStatus {
        self.statuses[rule]
    }

    pub fn is_cancelled(&self, rule: RuleId) -> bool {
        matches!(self.status(rule), RuleStatus::Cancelled(..))
    }

    /// The effects that are not cancelled outright.
    pub fn standing(&self) -> impl Iterator<Item = (EffectId, &Effect)> {
        self.effects.iter().enumerate().filter(|(_, effect)| effect.cancelled_by.is_none())
    }

    /// Whether a standing effect holds for every object of its noun.
    pub fn is_unconditional(&self, id: EffectId, lexicon: &Lexicon) -> bool {
        !self.effects[id].is_conditional && self.exceptions(id, lexicon).next().is_none()
    }

    pub fn sentence_of(&self, rule: RuleId) -> Option<&Sentence> {
        self.rules[rule].sentence.map(|id| &self.sentences[id])
    }

    pub fn conditions_of(&self, rule: RuleId) -> &[Condition] {
        self.sentence_of(rule).map_or(&[], |sentence| &sentence.conditions)
    }

    pub fn conditions<'a>(&'a self, effect: &'a Effect) -> impl Iterator<Item = &'a Condition> {
        effect.rules.iter().flat_map(|rule| self.conditions_of(*rule))
    }

    /// The tiles that spell this rule, without the sentence's other subjects and arguments.
    pub fn tiles_of(&self, rule: RuleId) -> Vec<ObjectId> {
        let Some(sentence) = self.sentence_of(rule) else { return Vec::new() };
        let [subject, verb, object] = &self.rules[rule].parts;
        let head = if sentence.conditions.is_empty() {
            subject.clone()
        } else {
            0..self.rules[sentence.rules.start].parts[1].start
        };
        head.chain(verb.clone())
            .chain(object.clone())
            .map(|at| sentence.tiles[at as usize])
            .collect()
    }

    pub fn show_rule(&self, rule: RuleId, lexicon: &Lexicon) -> String {
        self.rules[rule].statement.show(self.conditions_of(rule), lexicon)
    }

    pub fn show_effect(&self, effect: &Effect, lexicon: &Lexicon) -> String {
        effect.statement.show(self.conditions(effect), lexicon)
    }

    /// Every rule, once for each spelling, base rules included, sorted bytewise.
    pub fn spelled(&self, lexicon: &Lexicon) -> Vec<String> {
        let mut rules: Vec<_> =
            (0..self.rules.len()).map(|id| self.show_rule(id, lexicon)).collect();
        rules.sort();
        rules
    }

    /// The distinct rules that hold without condition, sorted bytewise.
    pub fn active(&self, lexicon: &Lexicon) -> Vec<String> {
        let mut rules: Vec<_> = self
            .standing()
            .filter(|(id, effect)| !effect.is_unlisted && self.is_unconditional(*id, lexicon))
            .map(|(_, effect)| self.show_effect(effect, lexicon))
            .collect();
        rules.sort();
        rules.dedup();
        rules
    }
}
