//! A sentence in a header line, in which `*` stands for any one word.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::RulePattern;
use super::grammar::{self, State, Word};
use super::written::{self, LONGEST};
use crate::words::{Class, Lexicon, Name};

pub const WILDCARD: &str = "*";

/// Reads the words of a line. Nothing stands for a `*`.
pub fn read<'a>(
    words: impl Iterator<Item = Option<Cow<'a, str>>>,
    lexicon: &Lexicon,
) -> Result<Vec<Option<Name>>, String> {
    let name = |spelling: Cow<str>| {
        written::word(&spelling, lexicon).map_err(|cause| {
            if spelling.contains(WILDCARD) {
                "`*` stands for one whole word, so write it by itself: FLAG IS *".to_owned()
            } else {
                cause
            }
        })
    };
    words.take(LONGEST + 1).map(|word| word.map(name).transpose()).collect()
}

/// A pattern for each rule of the sentence. It is an error if no rule could fit.
pub fn patterns(words: &[Option<Name>], lexicon: &Lexicon) -> Result<Vec<RulePattern>, String> {
    if words.len() > LONGEST {
        return Err(format!("expect one whole sentence of at most {LONGEST} words"));
    }
    let words = without_double_nots(words);
    let mut search = Search {
        words: &words,
        lexicon,
        stand_ins: stand_ins(&words, lexicon),
        row: Vec::new(),
        visited: FxHashSet::default(),
    };
    search.finish(State::Start, Name::IS).ok_or_else(|| {
        format!(
            "no rule of the `{}` dialect fits this; write one whole sentence, with `*` for any \
             one word: FLAG IS *",
            lexicon.dialect()
        )
    })
}

/// A normal form has no NOT NOT.
fn without_double_nots(words: &[Option<Name>]) -> Vec<Option<Name>> {
    let mut kept = Vec::new();
    for word in words {
        if *word == Some(Name::NOT) && kept.last() == Some(word) {
            kept.pop();
        } else {
            kept.push(*word);
        }
    }
    kept
}

/// One word of each kind that the grammar tells apart, in the order in which they are tried.
fn stand_ins(words: &[Option<Name>], lexicon: &Lexicon) -> Vec<Word> {
    const MOST: usize = 64;
    let mut kinds = Vec::new();
    let mut names = Vec::new();
    for name in lexicon.words() {
        let takes = lexicon.definition(name).map(|it| &it.takes);
        let kind = (lexicon.class(name), takes);
        if kinds.len() < MOST && !kinds.contains(&kind) {
            kinds.push(kind);
            names.push(name);
        }
    }
    // A verb or a condition may take only the words that it lists.
    for definition in words.iter().flatten().filter_map(|name| lexicon.definition(*name)) {
        names.extend(definition.takes.words.iter().find_map(|word| lexicon.find(word)));
    }
    let mut stand_ins: Vec<Word> = names.into_iter().map(|name| Word::new(lexicon, name)).collect();
    stand_ins.sort_by_key(|word| word.class as u8);
    stand_ins
}

/// A depth-first search for words to put in place of each `*`, so that they make a sentence.
struct Search<'a> {
    words: &'a [Option<Name>],
    lexicon: &'a Lexicon,
    stand_ins: Vec<Word>,
    /// The sentence so far.
    row: Vec<Word>,
    /// Each length of the row, with its state, its last verb or condition, and whether a NOT ends it.
    visited: FxHashSet<(usize, u8, Name, bool)>,
}

impl Search<'_> {
    /// `governor` is the verb or the condition that the next argument would belong to.
    fn finish(&mut self, state: State, governor: Name) -> Option<Vec<RulePattern>> {
        let Some(&wanted) = self.words.get(self.row.len()) else { return self.split() };
        let follows_not = self.row.last().is_some_and(|word| word.class == Class::Not);
        if !self.visited.insert((self.row.len(), state as u8, governor, follows_not)) {
            return None;
        }
        let choices = match wanted {
            Some(name) => vec![Word::new(self.lexicon, name)],
            None => self.stand_ins.clone(),
        };
        for word in choices {
            let Some(next) = state.after(word.class) else { continue };
            let fits = match (word.class, next) {
                (Class::Not, _) => !follows_not,
                // A normal form has AND only in its conditions.
                (Class::And, State::SubjectAnd | State::ArgumentAnd) => wanted.is_some(),
                (_, State::Subject) => !follows_not || self.lexicon.negates_subjects(),
                (_, State::Argument | State::InfixArgument) => {
                    self.lexicon.takes(governor, word.name, word.class)
                }
                _ => true,
            };
            if !fits {
                continue;
            }
            let governs = matches!(word.class, Class::Verb | Class::Infix);
            self.row.push(word);
            let found = self.finish(next, if governs { word.name } else { governor });
            self.row.pop();
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// A pattern for each subject with each predicate, if the row is one whole sentence.
    fn split(&self) -> Option<Vec<RulePattern>> {
        let mut whole = None;
        grammar::parse_row(&self.row, self.lexicon, &mut |parse| {
            if parse.words == (0..self.row.len()) {
                whole = Some(parse);
            }
        });
        let (parse, words) = (whole?, self.words);
        let prefixes = &words[..parse.subjects.first()?.words.start];
        let infixes = &words[parse.subjects.last()?.words.end..parse.predicates.first()?.0];
        // The game takes BABA AND NOT ON ROCK for BABA NOT ON ROCK.
        let infixes = infixes.strip_prefix(&[Some(Name::AND)]).unwrap_or(infixes);
        let mut patterns = Vec::new();
        for subject in &parse.subjects {
            for (verb, object) in &parse.predicates {
                let (subject, object) =
                    (&words[subject.words.clone()], &words[object.words.clone()]);
                let parts = [prefixes, subject, infixes, &words[*verb..=*verb], object];
                let pattern = RulePattern(parts.concat());
                if !patterns.contains(&pattern) {
                    patterns.push(pattern);
                }
            }
        }
        Some(patterns)
    }
}
