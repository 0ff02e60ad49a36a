//! The rules of one board, with where each is spelled and why it stands or not.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::resolve::Cancellers;
use super::{
    Cause, Condition, Effect, EffectId, Judge, JudgeMemory, LevelView, Rule, RuleId, Sentence,
    Spelled, Statement, Term, Truth, ordinary_nouns, runs,
};
use crate::grid::Convention;
use crate::level::{Level, ObjectId};
use crate::limits::Limit;
use crate::words::{Lexicon, Name};

/// The game's own limit on reading the board again for WORD.
pub const MOST_READINGS: usize = 200;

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
    /// Each group that a sentence names, with its nouns, whatever the conditions of their membership.
    pub(super) group_members: Vec<(Name, Vec<Name>)>,
    /// Whatever meets the conditions of one of these makes the game destroy the level.
    pub crashes: Vec<Effect>,
    /// The standing effects by what they say. Made when it is first needed.
    index: OnceLock<FxHashMap<Statement, SmallVec<[EffectId; 2]>>>,
    pub(super) cancellers: Cancellers,
    statuses: Vec<RuleStatus>,
}

impl Rulebook {
    pub fn read(level: &Level, convention: &Convention) -> Result<Self, Limit> {
        let mut earlier: Vec<Vec<ObjectId>> = Vec::new();
        let mut word_things = Vec::new();
        loop {
            let mut book = Self::read_with(level, word_things)?;
            word_things = book.things_that_are_words(level, convention);
            if word_things == book.word_things {
                return Ok(book);
            }
            if earlier.contains(&word_things) || earlier.len() == MOST_READINGS {
                let about_word = |rule: &Rule| rule.statement.object.name == Name::WORD;
                book.endless = book.rules.iter().rposition(about_word).map(Loop::Word);
                return Ok(book);
            }
            earlier.push(book.word_things);
        }
    }

    fn read_with(level: &Level, word_things: Vec<ObjectId>) -> Result<Self, Limit> {
        let spelled = runs::read(level, &word_things)?;
        Ok(Self {
            word_things,
            ..Self::resolve(spelled, &level.lexicon, || ordinary_nouns(level))?
        })
    }

    /// Decides which rules stand. `nouns` is asked for those that ALL means, if a rule needs them.
    pub fn resolve(
        Spelled { sentences, rules }: Spelled,
        lexicon: &Lexicon,
        nouns: impl FnOnce() -> Vec<Name>,
    ) -> Result<Self, Limit> {
        let mut book = Self { sentences, rules, ..Self::default() };
        book.expand(lexicon, nouns)?;
        book.cancel(lexicon);
        book.find_feeling_loops(lexicon);
        book.statuses = book.sum_up(lexicon);
        Ok(book)
    }

    /// The effects that make things words: the first for each noun. A noun cannot do that for
    /// itself, with no word's help.
    pub fn word_effects(&self) -> Vec<EffectId> {
        let gives_word = |it: &Effect| {
            it.statement == Statement::is(it.noun(), Term::plain(Name::WORD))
                && it.noun() != Name::TEXT
        };
        let mut firsts = FxHashMap::default();
        for (id, effect) in self.standing().filter(|(_, it)| gives_word(it)) {
            let rule = &self.rules[effect.rule()];
            let is_supported =
                !rule.is_about_its_own_tile || rule.statement.subject.name != effect.noun();
            firsts.entry(effect.noun()).or_insert((id, false)).1 |= is_supported;
        }
        let mut ids: Vec<_> = firsts.into_values().filter(|it| it.1).map(|it| it.0).collect();
        ids.sort_unstable();
        ids
    }

    fn things_that_are_words(&self, level: &Level, convention: &Convention) -> Vec<ObjectId> {
        if !self.effects.iter().any(|effect| effect.statement.object.name == Name::WORD) {
            return Vec::new();
        }
        let (view, memory) = (LevelView::new(level, convention), JudgeMemory::default());
        let judge = Judge::new(&view, self, &memory);
        let by_noun = self.word_effects().into_iter().map(|id| (self.effects[id].noun(), id));
        let by_noun: FxHashMap<Name, EffectId> = by_noun.collect();
        let is_word = |id: &ObjectId| {
            let subject = view.subject(*id);
            by_noun.get(&subject.noun).is_some_and(|it| judge.applies(*it, subject) == Truth::Yes)
        };
        (0..level.objects().len()).filter(is_word).collect()
    }

    /// The standing effects that say this.
    pub fn saying(&self, statement: Statement) -> &[EffectId] {
        let index = self.index.get_or_init(|| {
            let mut index = FxHashMap::<_, SmallVec<_>>::default();
            self.standing().for_each(|(id, it)| index.entry(it.statement).or_default().push(id));
            index
        });
        index.get(&statement).map_or(&[], |ids| ids)
    }

    /// X FEELING P IS NOT P, while X IS P.
    fn find_feeling_loops(&mut self, lexicon: &Lexicon) {
        if !self.rules.iter().any(|rule| rule.statement.object.negated)
            || !self.sentences.iter().any(|sentence| sentence.words.contains(&Name::FEELING))
        {
            return;
        }
        let mut undoers = FxHashMap::default();
        for id in 0..self.effects.len() {
            let effect = &self.effects[id];
            if effect.cancelled_by.is_some() {
                continue;
            }
            let undoing = *undoers.entry(effect.statement).or_insert_with(|| {
                let against = self.exceptions(id, lexicon).map(|other| &self.effects[other]);
                let feeling =
                    against.filter(|it| self.feels(it, effect.statement.object.name, false));
                feeling.map(|it| (self.conditions(it).count(), it.rule())).min()
            });
            let Some((conditions, rule)) = undoing else { continue };
            if conditions == 1 && !effect.is_conditional {
                self.endless.get_or_insert(Loop::Feeling(rule));
            }
            self.crashes.push(effect.clone());
        }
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
