//! Letter tiles, which act as any word that they spell together.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::grammar::Word;
use super::reader::Token;
use crate::level::ObjectId;
use crate::limits::{self, Limit};
use crate::words::{Class, Lexicon};

pub(crate) struct Speller {
    /// Every beginning of a word, and the word where the beginning is all of it.
    beginnings: FxHashMap<String, Option<Word>>,
}

impl Speller {
    pub fn new(lexicon: &Lexicon) -> Self {
        const LONGEST_WORD: usize = 64;
        let mut beginnings = FxHashMap::default();
        for word in lexicon.spellable_words().map(|name| Word::new(lexicon, name)) {
            let spelling = lexicon.thing(word.name);
            if spelling.len() > LONGEST_WORD {
                continue;
            }
            for (cut, _) in spelling.char_indices().skip(1) {
                beginnings.entry(spelling[..cut].to_owned()).or_insert(None);
            }
            beginnings.insert(spelling.to_owned(), Some(word));
        }
        Self { beginnings }
    }

    /// Replaces the letters of a run with the words that they spell. `work` counts the tries.
    pub(super) fn spell(
        &self,
        tokens: &mut Vec<Token>,
        lexicon: &Lexicon,
        work: &mut usize,
    ) -> Result<(), Limit> {
        let letters: Vec<Token> =
            tokens.extract_if(.., |t| t.word.class == Class::Letter).collect();
        let letters_at = |cell: usize| {
            let from = letters.partition_point(|letter| letter.start < cell);
            letters[from..].iter().take_while(move |letter| letter.start == cell)
        };
        let takes_notes = |word: Word| {
            lexicon.definition(word.name).is_some_and(|d| d.takes.classes.contains(&Class::Note))
        };
        // A single letter is a note, so notes are only looked for after a verb that wants them.
        let verbs = tokens.iter().filter(|token| takes_notes(token.word));
        let mut notes_from = verbs.map(|verb| verb.start + 1).min().unwrap_or(usize::MAX);

        for first in &letters {
            let spelling = lexicon.thing(first.word.name).to_owned();
            let mut pending: Vec<(String, SmallVec<[ObjectId; 2]>)> =
                vec![(spelling, first.tiles.clone())];
            while let Some((spelling, tiles)) = pending.pop() {
                *work += 4;
                if *work > limits::STACKED_WORDS {
                    return Err(Limit::StackedWords);
                }
                let end = first.start + tiles.len();
                let beginning = self.beginnings.get(&spelling);
                let note = lexicon.note(&spelling).filter(|_| first.start >= notes_from);
                if beginning.is_some() || note.is_some() {
                    pending.extend(letters_at(end).map(|next| {
                        let longer = [&spelling, lexicon.thing(next.word.name)].concat();
                        (longer, tiles.iter().chain(&next.tiles).copied().collect())
                    }));
                }
                let word = beginning.copied().flatten().filter(|_| tiles.len() > 1);
                if word.is_some_and(takes_notes) {
                    notes_from = notes_from.min(end);
                }
                // C SHARP is one note, not also a C.
                let goes_on = |next: &Token| {
                    lexicon.note(&[&spelling, lexicon.thing(next.word.name)].concat()).is_some()
                };
                let note = note.filter(|_| !letters_at(end).any(goes_on));
                let words =
                    word.into_iter().chain(note.map(|name| Word { name, class: Class::Note }));
                tokens.extend(words.map(|word| Token {
                    word,
                    start: first.start,
                    tiles: tiles.clone(),
                    is_thing: false,
                }));
            }
        }
        tokens.sort_by_key(|token| token.start);
        Ok(())
    }
}
