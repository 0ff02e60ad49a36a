//! Finds the unbroken runs of words on a board, and has the grammar read each of them.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::grammar::{self, Parse, Word};
use super::{Rule, Sentence, Statement, Term, letters};
use crate::cell::{Axis, Cell};
use crate::level::{Level, ObjectId};
use crate::limits::{self, Limit};
use crate::words::Class;

/// A word that a run can be read with: one tile, or a row of letter tiles.
pub(super) struct Token {
    pub word: Word,
    /// The first of its cells, counted along the run.
    pub start: usize,
    pub tiles: SmallVec<[ObjectId; 2]>,
}

impl Token {
    fn end(&self) -> usize {
        self.start + self.tiles.len()
    }
}

pub(super) struct Reader<'a> {
    level: &'a Level,
    /// The things that are WORD, sorted.
    word_things: &'a [ObjectId],
    axis: Axis,
    sentences: Vec<Sentence>,
    rules: Vec<Rule>,
    stacked_words: usize,
    past_limit: Option<Limit>,
    speller: Option<letters::Speller>,
}

/// Every sentence on the board, and the rules they spell after the dialect's base rules.
pub(super) fn read(
    level: &Level,
    word_things: &[ObjectId],
) -> Result<(Vec<Sentence>, Vec<Rule>), Limit> {
    let mut reader = Reader {
        level,
        word_things,
        axis: Axis::Across,
        sentences: Vec::with_capacity(8),
        rules: Vec::with_capacity(12),
        stacked_words: 0,
        past_limit: None,
        speller: None,
    };
    reader.rules.extend(level.dialect().base_rules().iter().map(|(noun, property)| Rule {
        statement: Statement::is(*noun, Term::plain(*property)),
        sentence: None,
        parts: [0..0, 0..0, 0..0],
    }));
    let mut tokens = Vec::new();
    let mut previous = None;
    for (id, object) in level.objects().iter().enumerate() {
        if !reader.is_word(id) || previous.replace(object.cell) == Some(object.cell) {
            continue;
        }
        for axis in Axis::BOTH {
            reader.axis = axis;
            if reader.starts_run(object.cell) {
                reader.read_run(object.cell, &mut tokens);
            }
        }
        if let Some(limit) = reader.past_limit {
            return Err(limit);
        }
    }
    Ok((reader.sentences, reader.rules))
}

impl Reader<'_> {
    #[inline]
    fn is_word(&self, id: ObjectId) -> bool {
        self.level.objects()[id].tile.is_word
            || !self.word_things.is_empty() && self.word_things.binary_search(&id).is_ok()
    }

    #[inline]
    fn with_word(&self, cell: Option<Cell>) -> Option<Cell> {
        cell.filter(|cell| self.level.ids_at(*cell).any(|id| self.is_word(id)))
    }

    /// Whether a run long enough for a sentence starts here.
    fn starts_run(&self, cell: Cell) -> bool {
        let forward = self.axis.forward();
        let next = |cell| self.with_word(self.level.step(cell, forward));
        next(cell).and_then(next).is_some()
            && self.with_word(self.level.step(cell, forward.opposite())).is_none()
    }

    fn read_run(&mut self, first: Cell, tokens: &mut Vec<Token>) {
        let level = self.level;
        tokens.clear();
        let (mut cell, mut length) = (Some(first), 0);
        while let Some(here) = self.with_word(cell) {
            for id in level.ids_at(here).filter(|id| self.is_word(*id)) {
                let tile = level.objects()[id].tile;
                let word =
                    Word { name: tile.name, class: level.class(tile).unwrap_or(Class::Noun) };
                tokens.push(Token { word, start: length, tiles: smallvec![id] });
            }
            (cell, length) = (level.step(here, self.axis.forward()), length + 1);
        }
        let has_letters = tokens.iter().any(|token| token.word.class == Class::Letter);
        if has_letters {
            let speller = self.speller.get_or_insert_with(|| letters::Speller::new(&level.lexicon));
            if let Err(limit) = speller.spell(tokens, &level.lexicon, &mut self.stacked_words) {
                self.past_limit = Some(limit);
                return;
            }
        }
        if !tokens.iter().any(|token| token.word.class == Class::Verb) {
            return;
        }
        if has_letters || tokens.len() > length {
            self.read_alternatives(tokens, length);
        } else {
            let row: SmallVec<[Word; 16]> = tokens.iter().map(|token| token.word).collect();
            grammar::parse_row(&row, &level.lexicon, &mut |parse| {
                self.record(parse, |at| &tokens[at]);
            });
        }
    }

    /// Reads each way through a run whose cells hold several words. `tokens` is sorted by start.
    fn read_alternatives(&mut self, tokens: &[Token], length: usize) {
        let links = Links::new(tokens, length);
        let mut seen = FxHashSet::default();
        for (start, (readings, has_verb)) in links.readings().into_iter().enumerate() {
            if links.joins[start] || !has_verb {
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
                grammar::parse_piece(&row, 0, &self.level.lexicon, &mut |parse| {
                    // Sentences made of the very same tiles count once.
                    let words = path[parse.words.clone()].iter();
                    let key: Vec<_> = words.map(|t| tokens.element_offset(t)).collect();
                    if seen.insert(key) {
                        self.record(parse, |at| path[at]);
                    }
                });
                self.past_limit.is_none()
            });
        }
    }

    fn record<'t>(&mut self, parse: Parse, token: impl Fn(usize) -> &'t Token) {
        let spelled = self.rules.len() - self.level.dialect().base_rules().len();
        if spelled + parse.subjects.len() * parse.predicates.len() > limits::RULES {
            self.past_limit = Some(Limit::Rules);
            return;
        }
        let leading_not = parse.leading_not().filter(|_| !self.level.dialect().negates_subjects());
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
                parts: [tiles(&subject.words), tiles(&(*verb..verb + 1)), tiles(&object.words)],
            }));
        }
        self.sentences.push(Sentence {
            axis: self.axis,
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
