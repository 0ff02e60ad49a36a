//! Turns runs of words into sentences and rules, wherever the runs come from.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::grammar::{self, Parse, Word};
use super::{Rule, Sentence, Statement, Term};
use crate::cell::Axis;
use crate::level::{ObjectId, Tile};
use crate::limits::{self, Limit};
use crate::words::{Class, Lexicon};

/// A word that a run can be read with: one tile, or a row of letter tiles.
pub(super) struct Token {
    pub word: Word,
    /// The first of its cells, counted along the run.
    pub start: usize,
    pub tiles: SmallVec<[ObjectId; 2]>,
    /// It is a thing that is WORD.
    pub is_thing: bool,
}

impl Token {
    fn end(&self) -> usize {
        self.start + self.tiles.len()
    }
}

/// What a board spells, before any rule is expanded or cancelled.
pub struct Spelled {
    pub sentences: Vec<Sentence>,
    /// The base rules, and then those of each sentence.
    pub rules: Vec<Rule>,
}

impl Spelled {
    /// Puts the sentences in the order that the game finds them, given the runs in that order: each
    /// time that it starts afresh within a run, the rest of the run goes to the back of the queue.
    pub fn sort(&mut self) {
        let order = |sentence: &Sentence| sentence.restarts;
        if self.sentences.is_sorted_by_key(order) {
            return;
        }
        self.sentences.sort_by_key(order);
        let old = self.rules.clone();
        self.rules.retain(|rule| rule.sentence.is_none());
        for (id, sentence) in self.sentences.iter_mut().enumerate() {
            let (start, own) = (self.rules.len(), &old[sentence.rules.clone()]);
            self.rules.extend(own.iter().map(|rule| Rule { sentence: Some(id), ..rule.clone() }));
            sentence.rules = start..self.rules.len();
        }
    }
}

pub struct SentenceReader<'a> {
    lexicon: &'a Lexicon,
    axis: Axis,
    tokens: Vec<Token>,
    sentences: Vec<Sentence>,
    rules: Vec<Rule>,
    stacked_words: usize,
    past_limit: Option<Limit>,
}

impl<'a> SentenceReader<'a> {
    pub fn new(lexicon: &'a Lexicon) -> Self {
        let mut rules = Vec::with_capacity(12);
        rules.extend(lexicon.dialect().base_rules().iter().map(|(noun, property)| Rule {
            statement: Statement::is(*noun, Term::plain(*property)),
            sentence: None,
            is_about_its_own_tile: false,
            parts: [0..0, 0..0, 0..0],
        }));
        let (tokens, sentences) = (Vec::new(), Vec::with_capacity(8));
        Self {
            lexicon,
            axis: Axis::Across,
            tokens,
            sentences,
            rules,
            stacked_words: 0,
            past_limit: None,
        }
    }

    /// Adds a word, or a thing that is WORD, to the run. `cell` counts along the run, from 0.
    #[inline]
    pub fn push(&mut self, cell: usize, id: ObjectId, tile: Tile) {
        let class = if tile.is_word { self.lexicon.class(tile.name) } else { Class::Noun };
        let word = Word { name: tile.name, class };
        self.tokens.push(Token {
            word,
            start: cell,
            tiles: smallvec![id],
            is_thing: !tile.is_word,
        });
    }

    /// Reads what has been pushed since the last run ended.
    pub fn end_run(&mut self, axis: Axis) -> Result<(), Limit> {
        let mut tokens = std::mem::take(&mut self.tokens);
        self.axis = axis;
        self.read_run(&mut tokens)?;
        tokens.clear();
        self.tokens = tokens;
        self.past_limit.map_or(Ok(()), Err)
    }

    pub fn finish(self) -> Spelled {
        Spelled { sentences: self.sentences, rules: self.rules }
    }

    fn read_run(&mut self, tokens: &mut Vec<Token>) -> Result<(), Limit> {
        let length = tokens.last().map_or(0, Token::end);
        let has_letters = tokens.iter().any(|token| token.word.class == Class::Letter);
        if has_letters {
            self.lexicon.speller().spell(tokens, self.lexicon, &mut self.stacked_words)?;
        }
        if !tokens.iter().any(|token| token.word.class == Class::Verb) {
            return Ok(());
        }
        if has_letters || tokens.len() > length {
            self.read_alternatives(tokens, length);
        } else {
            let row: SmallVec<[Word; 16]> = tokens.iter().map(|token| token.word).collect();
            grammar::parse_row(&row, self.lexicon, &mut |parse| {
                self.record(parse, |at| &tokens[at])
            });
        }
        Ok(())
    }

    /// Reads each way through a run whose cells hold several words. `tokens` is sorted by start.
    fn read_alternatives(&mut self, tokens: &[Token], length: usize) {
        let links = Links::new(tokens, length);
        let mut seen = FxHashSet::default();
        let pieces =
            links.readings().into_iter().enumerate().filter(|(start, _)| !links.joins[*start]);
        for (earlier, (start, (readings, has_verb))) in pieces.enumerate() {
            if !has_verb {
                continue;
            }
            if readings >= limits::READINGS {
                self.past_limit = Some(Limit::Readings);
                return;
            }
            links.walk(start, &mut Vec::new(), &mut |path| {
                self.stacked_words += path.len();
                if self.stacked_words > limits::STACKED_WORDS {
                    self.past_limit = Some(Limit::StackedWords);
                }
                let row: Vec<Word> = path.iter().map(|token| token.word).collect();
                grammar::parse_piece(&row, 0, self.lexicon, &mut |parse| {
                    // Sentences made of the very same tiles count once.
                    let words = path[parse.words.clone()].iter();
                    let key: Vec<_> = words.map(|t| tokens.element_offset(t)).collect();
                    if seen.insert(key) {
                        self.record(Parse { restarts: earlier + parse.restarts, ..parse }, |at| {
                            path[at]
                        });
                    }
                });
                self.past_limit.is_none()
            });
        }
    }

    fn record<'t>(&mut self, parse: Parse, token: impl Fn(usize) -> &'t Token) {
        let spelled = self.rules.len() - self.lexicon.dialect().base_rules().len();
        if spelled + parse.subjects.len() * parse.predicates.len() > limits::RULES {
            self.past_limit = Some(Limit::Rules);
            return;
        }
        let leading_not =
            parse.leading_not().filter(|_| !self.lexicon.dialect().negates_subjects());
        let origin = token(parse.words.start).start;
        let tiles = |words: &std::ops::Range<usize>| {
            (token(words.start).start - origin) as u16..(token(words.end - 1).end() - origin) as u16
        };
        let first_rule = self.rules.len();
        for subject in parse.subjects.iter().filter(|_| leading_not.is_none()) {
            self.rules.extend(parse.predicates.iter().map(|(verb, object)| Rule {
                statement: Statement {
                    subject: subject.term,
                    verb: token(*verb).word.name,
                    object: object.term,
                },
                sentence: Some(self.sentences.len()),
                is_about_its_own_tile: token(subject.words.end - 1).is_thing
                    && !subject.term.negated,
                parts: [tiles(&subject.words), tiles(&(*verb..verb + 1)), tiles(&object.words)],
            }));
        }
        self.sentences.push(Sentence {
            axis: self.axis,
            restarts: parse.restarts,
            tiles: parse.words.clone().flat_map(|at| token(at).tiles.iter().copied()).collect(),
            words: parse.words.map(|at| token(at).word.name).collect(),
            conditions: parse.conditions,
            rules: first_rule..self.rules.len(),
            leading_not: leading_not.map(|at| token(at).tiles[0]),
        });
    }
}

/// Which tokens of a run can follow which.
struct Links<'a> {
    /// The tokens that start at each cell, and none at the run's end.
    starting: Vec<Vec<&'a Token>>,
    /// Whether a reading goes on across the boundary before each cell.
    joins: Vec<bool>,
}

impl<'a> Links<'a> {
    fn new(tokens: &'a [Token], length: usize) -> Self {
        let mut starting = vec![Vec::new(); length + 1];
        let mut ending = starting.clone();
        for token in tokens {
            starting[token.start].push(token);
            ending[token.end()].push(token);
        }
        // The game splits a run only where each of the two cells holds a single class.
        let single_class = |tokens: &[&Token]| {
            let class = tokens[0].word.class;
            tokens.iter().all(|token| token.word.class == class).then_some(class)
        };
        let joins = ending.iter().zip(&starting).map(|(left, right)| {
            !left.is_empty()
                && !right.is_empty()
                && single_class(left)
                    .zip(single_class(right))
                    .is_none_or(|(l, r)| !grammar::splits(l, r))
        });
        Self { joins: joins.collect(), starting }
    }

    /// For each cell: how many readings start there, and whether any of them has a verb.
    fn readings(&self) -> Vec<(usize, bool)> {
        let mut readings = vec![(0_usize, false); self.starting.len()];
        for token in self.starting.iter().rev().flatten() {
            let rest = if self.joins[token.end()] { readings[token.end()] } else { (1, false) };
            let here = &mut readings[token.start];
            here.0 = here.0.saturating_add(rest.0);
            here.1 |= rest.1 || token.word.class == Class::Verb;
        }
        readings
    }

    /// Visits each reading from `start`, until `visit` answers false.
    fn walk(
        &self,
        start: usize,
        path: &mut Vec<&'a Token>,
        visit: &mut dyn FnMut(&[&'a Token]) -> bool,
    ) -> bool {
        self.starting[start].iter().all(|token| {
            path.push(token);
            let go_on = if self.joins[token.end()] {
                self.walk(token.end(), path, visit)
            } else {
                visit(path)
            };
            path.pop();
            go_on
        })
    }
}
