//! Where each word may stand along one axis: as a tile, as a thing that is WORD, or in letters.

use babalint_model::cell::Facing;
use babalint_model::words::{Behaviour, Class, Name};

use super::Reachability;
use super::cells::CellSet;
use super::objects::Word;
use crate::Noun;

/// The longest note is a letter, SHARP or FLAT, and an octave.
const LONGEST_NOTE: usize = 7;

/// A word that may be read from some cells on.
pub(super) struct Token {
    /// Nothing for a note, of which there are too many to list.
    pub name: Option<Name>,
    pub class: Class,
    /// Where its first tile may be, and how many tiles it has.
    pub starts: CellSet,
    pub length: usize,
    /// Whether the word may stand twice in one sentence.
    pub is_plentiful: bool,
}

impl Token {
    /// The cells just after it, where it starts in one of these.
    pub fn after(&self, starts: &CellSet, forward: Facing) -> CellSet {
        let mut cells = starts & &self.starts;
        for _ in 0..self.length {
            cells = cells.ahead(forward);
        }
        cells
    }

    /// Where it starts, if one of these cells is just after it.
    pub fn before(&self, ends: &CellSet, forward: Facing) -> CellSet {
        let mut cells = ends.behind(forward);
        for _ in 1..self.length {
            cells = cells.behind(forward);
        }
        cells & &self.starts
    }
}

impl Reachability {
    /// The tokens that these words make in the cells of `open`.
    pub(super) fn tokens(&self, words: &[Word], open: &CellSet, forward: Facing) -> Vec<Token> {
        let mut tokens = Vec::with_capacity(words.len());
        let mut letters = Vec::new();
        for word in words {
            let (class, starts) = (self.kinds.class(word.name.word()), &word.cells & open);
            if starts.is_empty() {
                continue;
            }
            if class == Class::Letter {
                letters.push(Word { cells: starts, ..*word });
            } else {
                let name = Some(self.kinds.name(word.name));
                tokens.push(Token { name, class, starts, length: 1, is_plentiful: word.count > 1 });
            }
        }
        for things in self.objects.iter().filter(|it| self.reads_as_word(it.noun)) {
            let (name, starts) = (Some(self.kinds.name(things.noun)), &things.cells & open);
            tokens.push(Token { name, class: Class::Noun, starts, length: 1, is_plentiful: true });
        }
        if !letters.is_empty() {
            self.add_spelled(&letters, forward, &mut tokens);
        }
        tokens
    }

    pub(super) fn reads_as_word(&self, noun: Noun) -> bool {
        noun != Noun::TEXT && noun != Noun::EMPTY && self.may(noun).contains(Behaviour::WORD)
    }

    fn add_spelled(&self, letters: &[Word], forward: Facing, tokens: &mut Vec<Token>) {
        for &name in &self.kinds.spelled_in_letters {
            let mut spellings = Vec::new();
            self.spell(self.lexicon.thing(name), letters, &mut Vec::new(), &mut spellings);
            for spelling in spellings.iter().filter(|tiles| tiles.len() > 1) {
                let starts = starts_of(spelling.iter().map(|at| &letters[*at].cells), forward);
                if !starts.is_empty() {
                    let (class, length) = (self.lexicon.class(name), spelling.len());
                    tokens.push(Token {
                        name: Some(name),
                        class,
                        starts,
                        length,
                        is_plentiful: true,
                    });
                }
            }
        }
        let takes_notes = |name: Name| self.lexicon.takes(name, Name::UNREAD, Class::Note);
        if tokens.iter().filter_map(|token| token.name).any(takes_notes) {
            let any = letters.iter().fold(self.none(), |all, letter| all | &letter.cells);
            for length in 1..=LONGEST_NOTE {
                let starts = starts_of(std::iter::repeat_n(&any, length), forward);
                tokens.push(Token {
                    name: None,
                    class: Class::Note,
                    starts,
                    length,
                    is_plentiful: true,
                });
            }
        }
    }

    /// Adds each way of spelling `rest` after `so_far`, as places in `letters`.
    fn spell(
        &self,
        rest: &str,
        letters: &[Word],
        so_far: &mut Vec<usize>,
        all: &mut Vec<Vec<usize>>,
    ) {
        if rest.is_empty() {
            all.push(so_far.clone());
            return;
        }
        for (at, letter) in letters.iter().enumerate() {
            let spelling = self.lexicon.thing(self.kinds.name(letter.name));
            let is_used_up = so_far.iter().filter(|it| **it == at).count() >= letter.count;
            self.work.add(1);
            if let Some(rest) = rest.strip_prefix(spelling)
                && !is_used_up
                && !self.work.is_used_up()
            {
                so_far.push(at);
                self.spell(rest, letters, so_far, all);
                so_far.pop();
            }
        }
    }
}

/// The cells from which one of each of these sets follows the other. There is at least one set.
fn starts_of<'a>(tiles: impl DoubleEndedIterator<Item = &'a CellSet>, forward: Facing) -> CellSet {
    let starts = tiles.rev().cloned().reduce(|later, tile| later.behind(forward) & &tile);
    starts.expect("a spelling has a tile")
}
