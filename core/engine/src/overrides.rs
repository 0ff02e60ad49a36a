//! Plays a level as if some rules were not spelled, or were never broken. That tells which rules a
//! win depends on.

use babalint_model::rules::{Rule, Rulebook, Sentence, Spelled};
use babalint_model::words::Lexicon;

/// Each rule is in its normal form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    /// These have no effect, even where they are spelled.
    pub ignored: Vec<String>,
    /// These are in force now, and stay so whatever becomes of their words.
    pub kept: Vec<String>,
}

/// The same, in the form that a reading needs.
#[derive(Default)]
pub(crate) struct Overriding {
    ignored: Vec<String>,
    kept: Vec<(String, Rule, Sentence)>,
}

impl Overriding {
    /// `book` has the rules that are in force now.
    pub fn new(overrides: &Overrides, book: &Rulebook, lexicon: &Lexicon) -> Self {
        let mut kept = Vec::new();
        for text in &overrides.kept {
            let rule = (0..book.rules.len()).find(|id| book.show_rule(*id, lexicon) == *text);
            if let Some(id) = rule
                && let Some(sentence) = book.sentence_of(id)
            {
                kept.push((text.clone(), book.rules[id].clone(), sentence.clone()));
            }
        }
        Self { ignored: overrides.ignored.clone(), kept }
    }

    pub fn apply(&self, Spelled { sentences, rules }: &mut Spelled, lexicon: &Lexicon) {
        if self.ignored.is_empty() && self.kept.is_empty() {
            return;
        }
        let show = |rule: &Rule, sentences: &[Sentence]| {
            Some(rule.statement.show(&sentences[rule.sentence?].conditions, lexicon))
        };
        rules.retain(|rule| show(rule, sentences).is_none_or(|text| !self.ignored.contains(&text)));
        for (text, rule, sentence) in &self.kept {
            if rules.iter().all(|it| show(it, sentences).as_ref() != Some(text)) {
                rules.push(Rule { sentence: Some(sentences.len()), ..rule.clone() });
                sentences
                    .push(Sentence { rules: rules.len() - 1..rules.len(), ..sentence.clone() });
            }
        }
    }
}
