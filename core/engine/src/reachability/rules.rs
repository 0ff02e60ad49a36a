//! Resolves the sentences that may be spelled into what each noun may do, and is sure to.
//!
//! A rule that only may be spelled is given a condition that no board decides. The one rulebook then
//! treats it rightly: it may hold, it may cancel, and nothing certain rests on it.

use babalint_model::cell::Axis;
use babalint_model::limits::Limit;
use babalint_model::rules::{
    Condition, Effect, EffectId, Rule, RuleId, Rulebook, Sentence, SentenceId, Spelled, Statement,
    Term,
};
use babalint_model::words::{Class, Lexicon, Name};
use rustc_hash::FxHashMap;

use super::sentences::{Candidate, Sentences};
use super::{Assumptions, Reachability, WORK_PER_EFFECT};
use crate::Table;
use crate::table::Entry;

/// The rules of every board that can be reached, all at once.
pub(super) struct Rules {
    pub table: Table,
    /// Sorted, each statement once.
    candidates: Vec<Candidate>,
    /// The lasting rules come first in the book, and then one for each candidate.
    lasting: usize,
    /// Whether YOU may be given, or taken away, under a condition.
    pub is_control_conditional: bool,
    /// Whether the loss of a word can bring a rule into force.
    pub can_gain_by_loss: bool,
}

fn sort_key(statement: Statement) -> impl Ord {
    let Statement { subject, verb, object } = statement;
    (subject.name, subject.negated, verb, object.name, object.negated)
}

/// Whether it hands rules on from one noun to another. The rulebook lets only a certain negation
/// stop that.
fn is_link(statement: Statement) -> bool {
    statement.verb == Name::MIMIC || statement.verb == Name::IS && statement.object.name.is_group()
}

/// Whether it is about one noun, and so has just one effect of its own.
fn is_about_one_noun(Statement { subject, .. }: Statement) -> bool {
    !subject.negated && subject.name != Name::ALL && !subject.name.is_group()
}

impl Rules {
    /// Before the board has been read.
    pub fn none(table: Table) -> Self {
        Self {
            table,
            candidates: Vec::new(),
            lasting: 0,
            is_control_conditional: false,
            can_gain_by_loss: false,
        }
    }

    fn book(&self) -> &Rulebook {
        &self.table.book
    }

    fn candidate(&self, rule: RuleId) -> Option<Candidate> {
        self.candidates.get(rule.checked_sub(self.lasting)?).copied()
    }

    fn may_be_plain(&self, rule: RuleId) -> bool {
        self.candidate(rule)
            .map_or_else(|| self.book().conditions_of(rule).is_empty(), |it| it.may_be_plain)
    }

    fn may_be_conditional(&self, rule: RuleId) -> bool {
        self.candidate(rule)
            .map_or_else(|| !self.book().conditions_of(rule).is_empty(), |it| it.may_be_conditional)
    }

    fn has_conditions(&self, rule: RuleId) -> bool {
        rule < self.lasting && !self.book().conditions_of(rule).is_empty()
    }

    /// Whether any rule that lasts has a condition.
    pub fn has_known_conditions(&self) -> bool {
        (0..self.lasting).any(|rule| self.has_conditions(rule))
    }

    /// Whether such a rule brings this effect about, or makes an exception to it.
    pub fn is_local(&self, id: EffectId, lexicon: &Lexicon) -> bool {
        let mut effects = std::iter::once(id).chain(self.book().exceptions(id, lexicon));
        effects
            .any(|id| self.book().effects[id].rules.iter().any(|rule| self.has_conditions(*rule)))
    }

    /// Whether an entry rests on a rule that only may be spelled.
    pub fn is_doubtful(&self, entry: Entry) -> bool {
        let rules = entry.condition.map_or(&[][..], |id| &self.book().effects[id].rules);
        rules.iter().any(|rule| *rule >= self.lasting)
    }

    /// The spelled rules that no move can put out of force.
    pub fn fixed(&self, lexicon: &Lexicon) -> Vec<RuleId> {
        let book = self.book();
        let may_be_plain =
            |effect: &Effect| effect.rules.iter().all(|rule| self.may_be_plain(*rule));
        let mut is_fixed: Vec<bool> =
            (0..self.lasting).map(|rule| book.rules[rule].sentence.is_some()).collect();
        for (id, effect) in book.effects.iter().enumerate() {
            let rule = effect.rule();
            if rule >= self.lasting
                || effect.rules.len() > 1 && is_about_one_noun(book.rules[rule].statement)
            {
                continue;
            }
            let mut exceptions = book.exceptions(id, lexicon);
            if effect.cancelled_by.is_some()
                || exceptions.any(|other| may_be_plain(&book.effects[other]))
            {
                is_fixed[rule] = false;
            }
        }
        (0..self.lasting).filter(|rule| is_fixed[*rule]).collect()
    }

    /// The base rules that may be in force.
    pub fn base(&self) -> impl Iterator<Item = Candidate> + '_ {
        let rules = self.book().rules.iter().enumerate();
        let standing =
            rules.filter(|(id, rule)| rule.sentence.is_none() && !self.book().is_cancelled(*id));
        standing.map(|(_, rule)| Candidate {
            statement: rule.statement,
            may_be_plain: true,
            may_be_conditional: false,
        })
    }

    /// Each statement that may come into force, as it is spelled or for one of its nouns. Base rules
    /// are left out, and a statement may come several times.
    pub fn possible(&self) -> impl Iterator<Item = Candidate> + '_ {
        let book = self.book();
        let spelled = book.rules.iter().enumerate().filter(|(id, rule)| {
            rule.sentence.is_some()
                && !(is_about_one_noun(rule.statement) && book.is_cancelled(*id))
        });
        let spelled = spelled.map(|(id, rule)| Candidate {
            statement: rule.statement,
            may_be_plain: self.may_be_plain(id),
            may_be_conditional: self.may_be_conditional(id),
        });
        let effects = book.standing().map(|(_, effect)| effect);
        let derived =
            effects.filter(|it| it.statement != book.rules[it.rule()].statement).map(|it| {
                Candidate {
                    statement: it.statement,
                    may_be_plain: it.rules.iter().all(|rule| self.may_be_plain(*rule)),
                    may_be_conditional: it.rules.iter().any(|rule| self.may_be_conditional(*rule)),
                }
            });
        spelled.chain(derived)
    }
}

impl Reachability {
    /// Takes on what may now be spelled. Says whether that is new.
    pub(super) fn resolve(
        &mut self,
        sentences: Sentences,
        assumed: &Assumptions,
    ) -> Result<bool, Limit> {
        let Sentences { lasting: mut spelled, mut candidates } = sentences;
        for candidate in &mut candidates {
            candidate.may_be_plain &= !assumed.never_formed.contains(&candidate.statement);
        }
        candidates.retain(|it| it.may_be_plain || it.may_be_conditional);
        if candidates.iter().any(|it| is_link(it.statement) && it.statement.object.negated) {
            demote_links(&mut spelled, &mut candidates);
        }
        let candidates = merged(candidates);
        let lasting = spelled.rules.len();
        if lasting == self.rules.lasting && candidates == self.rules.candidates {
            return Ok(false);
        }

        let sentence = add_doubtful_sentence(&mut spelled, &candidates);
        spelled.rules.extend(candidates.iter().map(|candidate| Rule {
            statement: candidate.statement,
            sentence: Some(sentence),
            is_about_its_own_tile: false,
            parts: [0..0, 0..0, 0..0],
        }));
        let book = Rulebook::resolve(spelled, &self.lexicon, || self.nouns.clone())?;
        self.work.add(WORK_PER_EFFECT * book.effects.len().saturating_sub(candidates.len()));
        let table = Table::compile(book, &self.kinds, &self.lexicon);
        let only_adds = [Class::Noun, Class::Verb, Class::Property];
        let can_gain_by_loss =
            self.words.iter().any(|it| !only_adds.contains(&self.kinds.class(it.name.word())));
        self.rules =
            Rules { table, candidates, lasting, is_control_conditional: false, can_gain_by_loss };
        let gives_control =
            |it: Statement| is_link(it) || matches!(it.object.name, Name::YOU | Name::YOU2);
        let is_conditional =
            self.rules.possible().any(|it| it.may_be_conditional && gives_control(it.statement));
        self.rules.is_control_conditional = is_conditional;
        self.list_extents();
        Ok(true)
    }
}

/// Makes the lasting memberships and MIMIC rules mere candidates, since one may be taken back.
fn demote_links(spelled: &mut Spelled, candidates: &mut Vec<Candidate>) {
    for rule in
        spelled.rules.extract_if(.., |it| is_link(it.statement) && !it.statement.object.negated)
    {
        let is_plain = rule.sentence.is_none_or(|id| spelled.sentences[id].conditions.is_empty());
        candidates.push(Candidate {
            statement: rule.statement,
            may_be_plain: is_plain,
            may_be_conditional: !is_plain,
        });
    }
}

/// Sorted, with each statement once.
fn merged(candidates: Vec<Candidate>) -> Vec<Candidate> {
    let mut by_statement = FxHashMap::<Statement, Candidate>::default();
    for candidate in candidates {
        let known = by_statement.entry(candidate.statement).or_insert(candidate);
        known.may_be_plain |= candidate.may_be_plain;
        known.may_be_conditional |= candidate.may_be_conditional;
    }
    let mut merged: Vec<Candidate> = by_statement.into_values().collect();
    merged.sort_unstable_by_key(|candidate| sort_key(candidate.statement));
    merged
}

fn add_doubtful_sentence(spelled: &mut Spelled, candidates: &[Candidate]) -> SentenceId {
    let statements = candidates.iter().map(|it| it.statement);
    let mut words: Vec<Name> =
        statements.flat_map(|it| [it.subject.name, it.object.name]).collect();
    words.sort_unstable();
    words.dedup();
    spelled.sentences.push(Sentence {
        axis: Axis::Across,
        restarts: 0,
        tiles: Default::default(),
        words: words.into(),
        conditions: vec![Condition { term: Term::plain(Name::OFTEN), arguments: Vec::new() }],
        rules: 0..0,
        leading_not: None,
    });
    spelled.sentences.len() - 1
}
