//! A rule in its normal form, in which `*` stands for any one word.

use super::{Condition, Statement, Term};
use crate::words::{Lexicon, Name};

/// Each word, or nothing for a `*`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulePattern(pub Vec<Option<Name>>);

fn push_term(words: &mut Vec<Name>, term: Term) {
    if term.negated {
        words.push(Name::NOT);
    }
    words.push(term.name);
}

fn fit(pattern: &[Option<Name>], words: &[Name]) -> bool {
    pattern.len() == words.len()
        && pattern.iter().zip(words).all(|(wanted, word)| wanted.is_none_or(|it| it == *word))
}

impl Statement {
    /// The words of the rule's normal form: `NOT IDLE BABA ON ROCK IS NOT YOU`.
    pub fn words<'a>(self, conditions: impl IntoIterator<Item = &'a Condition>) -> Vec<Name> {
        let (mut prefixes, mut infixes) = (Vec::new(), Vec::new());
        for condition in conditions {
            let words = if condition.arguments.is_empty() { &mut prefixes } else { &mut infixes };
            if !words.is_empty() {
                words.push(Name::AND);
            }
            push_term(words, condition.term);
            for (place, argument) in condition.arguments.iter().enumerate() {
                if place > 0 {
                    words.push(Name::AND);
                }
                push_term(words, *argument);
            }
        }
        let mut words = prefixes;
        push_term(&mut words, self.subject);
        words.append(&mut infixes);
        words.push(self.verb);
        push_term(&mut words, self.object);
        words
    }
}

impl RulePattern {
    pub fn exactly(words: Vec<Name>) -> Self {
        Self(words.into_iter().map(Some).collect())
    }

    /// The words that it names.
    pub fn names(&self) -> impl Iterator<Item = Name> + '_ {
        self.0.iter().flatten().copied()
    }

    pub fn fits<'a>(
        &self,
        statement: Statement,
        conditions: impl IntoIterator<Item = &'a Condition>,
    ) -> bool {
        fit(&self.0, &statement.words(conditions))
    }

    /// Whether it could fit this statement under some conditions.
    pub fn fits_with_conditions(&self, statement: Statement) -> bool {
        let (mut subject, mut predicate) = (Vec::new(), vec![statement.verb]);
        push_term(&mut subject, statement.subject);
        push_term(&mut predicate, statement.object);
        let Some(length) = self.0.len().checked_sub(predicate.len()) else { return false };
        let (head, tail) = self.0.split_at(length);
        fit(tail, &predicate)
            && head.len() > subject.len()
            && head.windows(subject.len()).any(|words| fit(words, &subject))
    }

    pub fn show(&self, lexicon: &Lexicon) -> String {
        let words = self.0.iter().map(|word| word.map_or("*", |name| lexicon.word(name)));
        words.collect::<Vec<_>>().join(" ")
    }
}
