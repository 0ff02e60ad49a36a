//! Reads the rules off a board in motion, with the model's own sentence reader.
//!
//! Only the runs of words around verbs can spell anything, so those runs are the key to a cache.

use std::sync::Arc;

use babalint_model::Dialect;
use babalint_model::cell::Axis;
use babalint_model::limits::Limit;
use babalint_model::rules::{Condition, Rulebook, SentenceReader, Spelled, Statement};
use babalint_model::words::{Class, Lexicon, Name};
use rustc_hash::FxHashMap;

use crate::overrides::Overriding;
use crate::table::Failure;
use crate::{Board, CellIndex, Id, Kind, Kinds, Noun, Table, TableId, Unknown};

/// In a key, a word is its kind, with this bit on the last word of each cell.
const END_OF_CELL: u32 = 1 << 31;
/// After each run; one less after a run that reads down.
const END_OF_RUN: u32 = u32::MAX;
/// The cache of keys starts afresh at this size.
const CACHE_BYTES: usize = 8 << 20;

/// Names one of the lists of nouns that ALL has meant. Only letters make it grow.
pub(crate) type NounsId = u32;

/// The rules that were spelled, in their order: all that a table depends on.
type Signature = (NounsId, Vec<(Statement, bool, Vec<Condition>)>);

pub(crate) struct Reader {
    /// Each run as its first object, the step along it, and its first cell.
    runs: Vec<(Id, u32, CellIndex)>,
    key: Vec<u32>,
    cache: FxHashMap<Box<[u32]>, (TableId, NounsId)>,
    cache_bytes: usize,
    overriding: Overriding,
    pub tables: Vec<Arc<Table>>,
    table_ids: FxHashMap<Signature, TableId>,
    table_bytes: usize,
    pub nouns: Vec<Vec<Name>>,
    /// What an engine has come to keep besides the rules.
    pub other_bytes: usize,
    /// Words looked at since this was last taken, a miss counting for more.
    pub effort: usize,
}

impl Reader {
    pub fn new(nouns: Vec<Name>) -> Self {
        Self {
            runs: Vec::with_capacity(16),
            key: Vec::with_capacity(64),
            cache: FxHashMap::default(),
            cache_bytes: 0,
            overriding: Overriding::default(),
            tables: Vec::new(),
            table_ids: FxHashMap::default(),
            table_bytes: 0,
            nouns: vec![nouns],
            other_bytes: 0,
            effort: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.cache_bytes + self.table_bytes + self.other_bytes
    }

    pub fn override_with(&mut self, overriding: Overriding) {
        self.overriding = overriding;
        self.cache.clear();
        self.cache_bytes = 0;
    }

    /// Makes the key of the board's runs. `word_things` are the things that are WORD, sorted.
    pub fn find_runs(&mut self, board: &Board, kinds: &Kinds, word_things: &[Id]) {
        let is_word =
            |id: &Id| board.object(*id).kind.is_word() || word_things.binary_search(id).is_ok();
        let has_word = |at: CellIndex| {
            board.has_word(at)
                || !word_things.is_empty()
                    && !board.is_border(at)
                    && board.at(at).any(|id| is_word(&id))
        };
        self.runs.clear();
        for verb in board.members(Noun::TEXT).iter().map(|id| board.object(*id)) {
            if !matches!(kinds.class(verb.kind), Class::Verb | Class::Letter | Class::Unknown) {
                continue;
            }
            for step in [1, board.stride()] {
                if has_word(verb.at - step) && has_word(verb.at + step) {
                    let mut start = verb.at - step;
                    while has_word(start - step) {
                        start -= step;
                        self.effort += 1;
                    }
                    if let Some(first) = board.at(start).find(is_word) {
                        self.runs.push((first, step, start));
                    }
                }
            }
        }
        self.runs.sort_unstable();
        self.runs.dedup();

        self.key.clear();
        for &(_, step, mut at) in &self.runs {
            while has_word(at) {
                self.key.extend(
                    board.at(at).filter(is_word).map(|id| u32::from(board.object(id).kind.0)),
                );
                if let Some(last) = self.key.last_mut() {
                    *last |= END_OF_CELL;
                }
                at += step;
            }
            self.key.push(END_OF_RUN - u32::from(step != 1));
        }
        self.effort += self.key.len() + board.members(Noun::TEXT).len() / 4;
    }

    /// Makes the key of some sentences of three words each, which are in the order that they act.
    pub fn take_triples(&mut self, board: &Board, triples: impl Iterator<Item = [Id; 3]>) {
        self.key.clear();
        for triple in triples {
            self.key.extend(triple.map(|id| u32::from(board.object(id).kind.0) | END_OF_CELL));
            self.key.push(END_OF_RUN);
        }
        self.effort += self.key.len();
    }

    /// The rules of the last key, and the nouns that the level has ever had after them.
    pub fn read(&mut self, nouns: NounsId, kinds: &Kinds, lexicon: &Lexicon) -> (TableId, NounsId) {
        self.key.push(nouns);
        if let Some(known) = self.cache.get(&self.key[..]) {
            return *known;
        }
        self.effort += 16 * self.key.len();
        let found = match self.spell(kinds, lexicon) {
            Ok(spelled) => self.table_of(spelled, nouns, kinds, lexicon),
            Err(failure) => (self.failed(failure, kinds), nouns),
        };
        if self.cache_bytes > CACHE_BYTES {
            self.cache.clear();
            self.cache_bytes = 0;
        }
        self.cache_bytes += 4 * self.key.len() + 64;
        self.cache.insert(self.key[..].into(), found);
        found
    }

    fn spell(&self, kinds: &Kinds, lexicon: &Lexicon) -> Result<Spelled, Failure> {
        let (mut reader, mut cell) = (SentenceReader::new(lexicon), 0);
        for (place, &word) in self.key[..self.key.len() - 1].iter().enumerate() {
            if word >= END_OF_RUN - 1 {
                let axis = if word == END_OF_RUN { Axis::Across } else { Axis::Down };
                reader.end_run(axis).map_err(failure)?;
                cell = 0;
                continue;
            }
            let kind = Kind((word & !END_OF_CELL) as u16);
            if kinds.class(kind) == Class::Unknown {
                return Err(Failure::Unknown(Unknown::Word(kinds.name(kind.named()))));
            }
            reader.push(cell, place, kinds.tile(kind));
            cell += usize::from(word & END_OF_CELL != 0);
        }
        let mut spelled = reader.finish();
        spelled.sort();
        self.overriding.apply(&mut spelled, lexicon);
        Ok(spelled)
    }

    fn table_of(
        &mut self,
        spelled: Spelled,
        nouns: NounsId,
        kinds: &Kinds,
        lexicon: &Lexicon,
    ) -> (TableId, NounsId) {
        let nouns = self.with_spelled_nouns(nouns, &spelled, lexicon);
        let rules = spelled.rules.iter().filter_map(|rule| {
            let conditions = spelled.sentences[rule.sentence?].conditions.clone();
            Some((rule.statement, rule.is_about_its_own_tile, conditions))
        });
        let mut signature: Signature = (nouns, rules.collect());
        let spelled = if lexicon.dialect() == Dialect::Keke {
            distinct(spelled, &mut signature)
        } else {
            spelled
        };
        if let Some(known) = self.table_ids.get(&signature) {
            return (*known, nouns);
        }
        let id = match Rulebook::resolve(spelled, lexicon, || self.nouns[nouns as usize].clone()) {
            Ok(book) => self.add(Table::compile(book, kinds, lexicon)),
            Err(limit) => self.failed(failure(limit), kinds),
        };
        self.table_ids.insert(signature, id);
        (id, nouns)
    }

    fn with_spelled_nouns(&mut self, id: NounsId, spelled: &Spelled, lexicon: &Lexicon) -> NounsId {
        let in_letters = spelled.sentences.iter().filter(|it| it.tiles.len() > it.words.len());
        let mut nouns: Vec<Name> = in_letters.flat_map(|it| it.words.iter().copied()).collect();
        nouns.retain(|name| lexicon.class(*name) == Class::Noun && !name.is_special());
        if nouns.is_empty() {
            return id;
        }
        nouns.extend(&self.nouns[id as usize]);
        nouns.sort();
        nouns.dedup();
        self.nouns.iter().position(|known| *known == nouns).unwrap_or_else(|| {
            self.nouns.push(nouns);
            self.nouns.len() - 1
        }) as NounsId
    }

    fn failed(&mut self, failure: Failure, kinds: &Kinds) -> TableId {
        let known = self.tables.iter().position(|table| table.failure == Some(failure));
        known.map_or_else(|| self.add(Table::failed(kinds, failure)), |id| id as TableId)
    }

    fn add(&mut self, table: Table) -> TableId {
        self.effort += table.bytes() / 8;
        self.table_bytes += table.bytes();
        self.tables.push(table.into());
        self.tables.len() as TableId - 1
    }
}

/// The Keke engine counts each rule once. Each of its sentences is one rule.
fn distinct(mut spelled: Spelled, (_, signature): &mut Signature) -> Spelled {
    let mut seen = rustc_hash::FxHashSet::default();
    spelled.rules.retain(|rule| seen.insert(rule.statement));
    seen.clear();
    signature.retain(|(statement, ..)| seen.insert(*statement));
    spelled
}

/// The game has two limits of its own. The others are babalint's.
fn failure(limit: Limit) -> Failure {
    match limit {
        Limit::Readings | Limit::MimickedRules => Failure::TooComplex,
        _ => Failure::Unknown(Unknown::TooMuch("more sentences than can be read")),
    }
}
