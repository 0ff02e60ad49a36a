//! Reads the rules off a board in motion.
//!
//! Only the runs of words around verbs can spell anything, so those runs are the key to a cache.
//! On a miss they are laid out on a small board, which the lints' own parser and resolver read.

use std::rc::Rc;

use babalint_model::cell::Cell;
use babalint_model::grid::Convention;
use babalint_model::level::{Level, Object};
use babalint_model::rules::Rulebook;
use babalint_model::words::Class;
use babalint_model::{Dialect, limits};
use rustc_hash::FxHashMap;

use super::Unknown;
use super::kinds::{Kind, Kinds};
use super::table::Table;
use super::world::{Spot, World};

pub type TableId = u32;

/// In a key, set on the last word of each cell.
const END_OF_CELL: u16 = 1 << 15;
const END_OF_RUN: u16 = u16::MAX;
/// The cache of keys starts afresh at this size.
const CACHE_BYTES: usize = 16 << 20;

pub(super) struct Reader {
    /// The words that a sentence cannot do without: verbs, and whatever might be one.
    anchors: Vec<Kind>,
    /// Each run as its start, or in `keke` its verb, and the step along it.
    runs: Vec<(Spot, u32)>,
    key: Vec<u16>,
    cache: FxHashMap<Box<[u16]>, TableId>,
    cache_bytes: usize,
    pub tables: Vec<Rc<Table>>,
    ids: FxHashMap<Rc<Table>, TableId>,
    table_bytes: usize,
    layout: Level,
    /// How many words have been looked at since this was last taken, a miss counting for more.
    pub effort: usize,
}

impl Reader {
    pub fn new(level: &Level, kinds: &Kinds) -> Self {
        let is_anchor = |kind: &Kind| {
            kind.is_word()
                && matches!(kinds.class(*kind), Class::Verb | Class::Letter | Class::Unknown)
        };
        Self {
            anchors: kinds.all().filter(is_anchor).collect(),
            runs: Vec::new(),
            key: Vec::new(),
            cache: FxHashMap::default(),
            cache_bytes: 0,
            tables: Vec::new(),
            ids: FxHashMap::default(),
            table_bytes: 0,
            layout: Level::new(level.lexicon.clone()),
            effort: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.cache_bytes + self.table_bytes
    }

    pub fn read(&mut self, world: &World, kinds: &Kinds) -> TableId {
        self.spell_key(world);
        if let Some(id) = self.cache.get(&self.key[..]) {
            return *id;
        }
        let table = Rc::new(self.compile(kinds).unwrap_or_else(|why| Table::unknown(kinds, why)));
        self.effort += 8 * self.key.len() + table.bytes() / 8;
        let id = *self.ids.entry(table.clone()).or_insert_with(|| {
            self.table_bytes += table.bytes();
            self.tables.push(table);
            self.tables.len() as TableId - 1
        });
        if self.cache_bytes > CACHE_BYTES {
            self.cache.clear();
            self.cache_bytes = 0;
        }
        self.cache_bytes += 2 * self.key.len() + 64;
        self.cache.insert(self.key[..].into(), id);
        id
    }

    fn spell_key(&mut self, world: &World) {
        // There a sentence is three words, and sentences act in the order of their IS.
        let is_keke = self.layout.dialect() == Dialect::Keke;
        self.runs.clear();
        for id in self.anchors.iter().flat_map(|kind| world.members(*kind)) {
            let anchor = world.body(*id).spot;
            self.effort += 1;
            for step in [1, world.stride()] {
                if world.has_word(anchor - step) && world.has_word(anchor + step) {
                    self.runs.push((anchor, step));
                }
            }
        }
        if !is_keke {
            for (start, step) in &mut self.runs {
                while world.has_word(*start - *step) {
                    *start -= *step;
                    self.effort += 1;
                }
            }
        }
        self.runs.sort_unstable();
        self.runs.dedup();

        self.key.clear();
        for &(spot, step) in &self.runs {
            let (start, length) = if is_keke { (spot - step, 3) } else { (spot, usize::MAX) };
            let spots = std::iter::successors(Some(start), |spot| Some(spot + step));
            for spot in spots.take(length).take_while(|spot| world.has_word(*spot)) {
                let first = self.key.len();
                let kinds = world.at(spot).map(|id| world.body(id).kind);
                self.key.extend(kinds.filter(|kind| kind.is_word()).map(|kind| kind.0));
                self.key[first..].sort_unstable();
                self.key.last_mut().into_iter().for_each(|last| *last |= END_OF_CELL);
            }
            self.key.push(END_OF_RUN);
        }
        self.effort += self.key.len();
    }

    fn compile(&mut self, kinds: &Kinds) -> Result<Table, Unknown> {
        let runs = || self.key.split(|it| *it == END_OF_RUN).filter(|run| !run.is_empty());
        let length = |run: &[u16]| run.iter().filter(|it| *it & END_OF_CELL != 0).count();
        let width = if runs().count() < 256 {
            runs().map(length).fold(16, usize::max)
        } else {
            limits::SIDE
        };
        let (mut objects, mut column, mut row) = (Vec::new(), 0, 0);
        for run in runs() {
            if column + length(run) > width {
                (column, row) = (0, row + 2);
            }
            for word in run {
                let kind = Kind(word & !END_OF_CELL);
                if kinds.class(kind) == Class::Unknown {
                    return Err(Unknown::Word(kinds.name(kind)));
                }
                objects.push(Object { tile: kinds.tile(kind), cell: Cell::new(column, row) });
                column += usize::from(word & END_OF_CELL != 0);
            }
            column += 1;
        }
        // One thing of each noun, for ALL and NOT to stand for.
        let is_noun =
            |kind: &Kind| kinds.class(*kind) == Class::Noun && !kinds.name(*kind).is_special();
        let things = kinds.all().filter(|kind| !kind.is_word()).filter(is_noun);
        objects.extend(things.enumerate().map(|(at, kind)| Object {
            tile: kinds.tile(kind),
            cell: Cell::new(at % width, row + 2),
        }));
        let too_much = |_| Unknown::TooMuch("more sentences than can be read");
        self.layout.set_board(width, row + 3, objects).map_err(too_much)?;
        let book = Rulebook::read(&self.layout, &Convention::default()).map_err(too_much)?;
        Ok(Table::compile(&book, kinds, &self.layout.lexicon))
    }
}
