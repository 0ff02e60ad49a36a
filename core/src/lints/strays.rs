//! Verbs, ANDs, conditions and the game's NOTs that serve no sentence, and whether more words would mend that.
//!
//! The parser itself is asked: words are added to a run, and it says what then reads.

use std::ops::Range;

use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::cell::{Axis, Cell};
use babalint_model::level::ObjectId;
use babalint_model::rules::grammar::{self, Word};
use babalint_model::words::{Class, Lexicon, Name};
use rustc_hash::FxHashSet;

/// An unbroken line of single word tiles.
pub(crate) struct Run {
    pub axis: Axis,
    pub ids: Vec<ObjectId>,
    pub words: Vec<Word>,
    /// The positions of the words that serve no sentence, though they should.
    pub strays: Vec<usize>,
    /// The parts that are a sentence but for words at the run's ends.
    pub fragments: Vec<Fragment>,
}

pub(crate) struct Fragment {
    pub words: Range<usize>,
    /// How many words are missing before it.
    pub lacks_before: usize,
    pub lacks_after: bool,
}

#[derive(Default)]
pub(crate) struct Strays {
    pub runs: Vec<Run>,
    /// The words that a finding has already been made of.
    pub reported: FxHashSet<ObjectId>,
}

impl Strays {
    pub fn find(analysis: &Analysis) -> Self {
        let level = &analysis.level;
        let mut runs = Vec::new();
        let mut seen = FxHashSet::default();
        let mut unclear = FxHashSet::default();
        for (id, object) in level.objects().iter().enumerate() {
            if !is_stray(analysis, id) {
                continue;
            }
            for axis in Axis::BOTH {
                if seen.contains(&(id, axis)) {
                    continue;
                }
                let (ids, is_clear) = run_through(analysis, object.cell, axis);
                let strays = ids.iter().copied().filter(|id| is_stray(analysis, *id));
                seen.extend(strays.clone().map(|id| (id, axis)));
                if !is_clear {
                    unclear.extend(strays);
                } else if ids.len() > 1 {
                    runs.push((axis, ids));
                }
            }
        }
        let runs = runs.into_iter().map(|(axis, ids)| {
            let is_stray =
                |at: &usize| is_stray(analysis, ids[*at]) && !unclear.contains(&ids[*at]);
            let strays: Vec<usize> = (0..ids.len()).filter(is_stray).collect();
            let words: Vec<Word> = ids
                .iter()
                .map(|id| level.objects()[*id].tile)
                .map(|tile| Word {
                    name: tile.name,
                    class: level.class(tile).unwrap_or(Class::Noun),
                })
                .collect();
            Run { axis, fragments: fragments(&words, &strays, &level.lexicon), ids, words, strays }
        });
        Self { runs: runs.collect(), reported: FxHashSet::default() }
    }
}

#[inline]
fn is_stray(analysis: &Analysis, id: ObjectId) -> bool {
    let tile = analysis.level.objects()[id].tile;
    tile.is_word
        && !analysis.serves(id)
        && matches!(
            analysis.lexicon().class(tile.name),
            Class::Verb | Class::And | Class::Infix | Class::Prefix | Class::Not
        )
        && (analysis.lexicon().class(tile.name) != Class::Not
            || analysis.level.dialect() == Dialect::Game)
}

/// The run's words, and whether it is clear how they read: no stack, letter, unknown word or mod's word.
fn run_through(analysis: &Analysis, cell: Cell, axis: Axis) -> (Vec<ObjectId>, bool) {
    let level = &analysis.level;
    let words_at = |cell: Cell| {
        level.ids_at(cell).filter(|id| {
            level.objects()[*id].tile.is_word || analysis.book.word_things.binary_search(id).is_ok()
        })
    };
    let walk = |from: Cell, facing| {
        let next = move |cell: &Cell| {
            level.step(*cell, facing).filter(|it| words_at(*it).next().is_some())
        };
        std::iter::successors(Some(from), next)
    };
    let first = walk(cell, axis.forward().opposite()).last().unwrap_or(cell);
    let ids: Vec<ObjectId> = walk(first, axis.forward()).flat_map(words_at).collect();
    let objects = || ids.iter().map(|id| level.objects()[*id]);
    let is_clear = objects().is_sorted_by(|one, next| one.cell != next.cell)
        && !objects().any(|it| {
            matches!(level.class(it.tile), Some(Class::Unknown | Class::Letter))
                || level.is_mod_word(it.tile)
        });
    (ids, is_clear)
}

/// The sentences that the fewest added words would make, each with a stray that no other has.
fn fragments(words: &[Word], strays: &[usize], lexicon: &Lexicon) -> Vec<Fragment> {
    let noun = Word { name: Name::BABA, class: Class::Noun };
    let opening = [noun, Word { name: Name::IS, class: Class::Verb }, noun];
    let endings =
        [Class::Noun, Class::Property, Class::Note].map(|class| Some(Word { class, ..noun }));
    let mut left: Vec<usize> = strays.to_vec();
    let mut fragments = Vec::new();
    for before in 0..=opening.len() {
        for ending in [None].into_iter().chain(endings) {
            if left.is_empty() {
                return fragments;
            }
            let row: Vec<Word> =
                opening[..before].iter().chain(words).copied().chain(ending).collect();
            grammar::parse_row(&row, lexicon, &mut |parse| {
                let Range { start, end } = parse.words;
                let inside =
                    start.saturating_sub(before)..end.saturating_sub(before).min(words.len());
                let has_verb = words[inside.clone()].iter().any(|word| word.class == Class::Verb);
                if has_verb && left.extract_if(.., |at| inside.contains(at)).count() > 0 {
                    let (lacks_before, lacks_after) =
                        (before.saturating_sub(start), end > before + words.len());
                    fragments.push(Fragment { words: inside, lacks_before, lacks_after });
                }
            });
        }
    }
    fragments
}

impl Run {
    pub fn show(&self, words: Range<usize>, lexicon: &Lexicon) -> String {
        self.words[words].iter().map(|word| lexicon.word(word.name)).collect::<Vec<_>>().join(" ")
    }
}
