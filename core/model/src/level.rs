//! A board and its header, whatever file they came from.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::Dialect;
use crate::cell::{Cell, Facing};
use crate::grid::Address;
use crate::limits::{self, Limit};
use crate::map::Landmark;
use crate::moves::Move;
use crate::rules::RulePattern;
use crate::text::Span;
use crate::words::{Class, FacingUse, Lexicon, Name};

/// A thing or a word, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub name: Name,
    pub is_word: bool,
    pub facing: Facing,
}

impl Tile {
    /// Holds the place of a tile that could not be read.
    pub const UNREAD: Self = Self::word(Name::UNREAD);

    pub const fn word(name: Name) -> Self {
        Self { name, is_word: true, facing: Facing::Right }
    }

    pub const fn thing(name: Name) -> Self {
        Self { name, is_word: false, facing: Facing::Right }
    }

    /// The noun that rules know it by: TEXT for any word.
    pub fn noun(self) -> Name {
        if self.is_word { Name::TEXT } else { self.name }
    }

    pub fn is_edge(self) -> bool {
        self.name == Name::EDGE && !self.is_word
    }
}

/// A tile on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    pub tile: Tile,
    pub cell: Cell,
    /// The layer that its file has it in, or 0. A writer keeps it there if it can.
    pub layer: u8,
}

impl Object {
    /// The layer of the level icons that a `.ld` file lists.
    pub const ICON_LAYER: u8 = u8::MAX;

    pub fn new(tile: Tile, cell: Cell) -> Self {
        Self { tile, cell, layer: 0 }
    }
}

/// What counts as winning a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// WIN, END or ALL IS DONE.
    Win,
    /// A BONUS is taken.
    Bonus,
    /// The level turns into something else.
    Transform,
}

impl Goal {
    /// Every goal.
    pub const ALL: [Self; 3] = [Self::Win, Self::Bonus, Self::Transform];

    /// As a `goal` line has it.
    pub fn name(self) -> &'static str {
        ["win", "bonus", "transform"][self as usize]
    }
}

/// An object's place in [`Level::objects`], which is in reading order.
pub type ObjectId = usize;

/// An `allow:` line, or an `[[allow]]` table of the configuration.
#[derive(Clone, Debug)]
pub struct Allow {
    /// In lower case. Whether a lint has this name is for the linter to say.
    pub lint: String,
    pub at: Option<Address>,
    /// If given, it accepts only a finding whose own cells run from `at` to here.
    pub to: Option<Address>,
    /// The value in the level's file, if it came from there.
    pub span: Option<Span>,
    /// The whole line, where the file has lines that can be removed.
    pub line: Option<Span>,
}

/// An `expect:` or `expect-not:` line.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub words: Vec<Name>,
    pub active: bool,
    pub span: Option<Span>,
}

/// What a `must-…` line asks of every win, or a `plan` line of the author's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Demand {
    /// The words of a sentence.
    Form(Vec<Name>),
    Break(Vec<Name>),
    Use(Tile, Option<Address>),
    /// Only in a plan.
    Reach(Address),
}

impl Demand {
    /// The cell that it names.
    pub fn address(&mut self) -> Option<&mut Address> {
        match self {
            Self::Form(_) | Self::Break(_) => None,
            Self::Use(_, at) => at.as_mut(),
            Self::Reach(at) => Some(at),
        }
    }
}

/// A `must-…` or `plan` line.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub demand: Demand,
    /// Its value.
    pub span: Span,
}

/// One rule of a `never-form` line. A line with AND has several, which follow each other.
#[derive(Clone, Debug)]
pub struct ForbiddenRule {
    pub pattern: RulePattern,
    /// The words of the whole line, with nothing for a `*`.
    pub sentence: Vec<Option<Name>>,
    /// The line's value.
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub title: Option<String>,
    pub author: Option<String>,
    pub id: Option<String>,
    pub solution: Option<Vec<Move>>,
    /// The digest of the board that a person has won.
    pub played: Option<u64>,
    /// Nothing without a `goal` line.
    pub goal: Option<Goal>,
    /// An overworld or a fragment, which needs no YOU or WIN.
    pub is_map: bool,
    /// How many of a map's levels have to be won for it to count as cleared.
    pub wins_to_clear: Option<usize>,
    /// The level that leaving this one leads to, if that is not the map that it was entered from.
    pub parent: Option<String>,
    /// The column and row, in the file, of an unbounded grid's zero cell.
    pub origin: Option<(i64, i64)>,
    pub allows: Vec<Allow>,
    pub expectations: Vec<Expectation>,
    pub requirements: Vec<Requirement>,
    /// The `plan` lines, in order.
    pub plan: Vec<Requirement>,
    pub forbidden: Vec<ForbiddenRule>,
    /// The `x-` keys, which are kept and ignored.
    pub extras: Vec<(String, String)>,
}

impl Header {
    /// Every cell that it names.
    pub fn addresses(&mut self) -> impl Iterator<Item = &mut Address> {
        let lines = self.requirements.iter_mut().chain(&mut self.plan);
        let used = lines.filter_map(|it| it.demand.address());
        self.allows.iter_mut().flat_map(|it| it.at.iter_mut().chain(&mut it.to)).chain(used)
    }
}

#[derive(Clone)]
pub struct Level {
    pub header: Header,
    pub lexicon: Lexicon,
    /// The level belongs to an engine of its own, so `[grid]` only changes how cells are named.
    pub has_engine: bool,
    /// Whether its pack loads a mod, which may change any rule. Nothing if it is in no pack.
    pub has_mod: Option<bool>,
    /// Whether it has the game's `art` special, which adds an IMAGE thing that no file describes.
    pub has_art: bool,
    /// On a board in play, the nouns that it has ever had: ALL goes on meaning them.
    pub past_nouns: Vec<Name>,
    /// The nouns that the editor has a word for and no thing, so that no rule can make one.
    pub thingless_nouns: Vec<Name>,
    /// The things whose word is not in the level's palette, so that no rule can make it.
    pub wordless_nouns: Vec<Name>,
    /// In the order of the file.
    pub landmarks: Vec<Landmark>,
    width: usize,
    height: usize,
    objects: Vec<Object>,
    /// Where each cell's objects start, row by row, and then their number.
    starts: Vec<u32>,
}

impl Level {
    /// A level with no board yet.
    pub fn new(lexicon: Lexicon) -> Self {
        Self {
            header: Header::default(),
            lexicon,
            has_engine: false,
            has_mod: None,
            has_art: false,
            past_nouns: Vec::new(),
            thingless_nouns: Vec::new(),
            wordless_nouns: Vec::new(),
            landmarks: Vec::new(),
            width: 0,
            height: 0,
            objects: Vec::new(),
            starts: Vec::new(),
        }
    }

    /// Replaces the board. The objects must lie on it; those in one cell keep their order.
    pub fn set_board(
        &mut self,
        width: usize,
        height: usize,
        mut objects: Vec<Object>,
    ) -> Result<(), Limit> {
        if width.max(height) > limits::SIDE {
            return Err(Limit::Side);
        }
        if objects.len() > limits::OBJECTS {
            return Err(Limit::Objects);
        }
        if !objects.is_sorted_by_key(|object| object.cell) {
            objects.sort_by_key(|object| object.cell);
        }
        let mut starts = vec![0; width * height + 1];
        for Object { cell, .. } in &objects {
            let count = &mut starts[cell.row as usize * width + cell.column as usize + 1];
            *count += 1;
            if *count as usize > limits::OBJECTS_PER_CELL {
                return Err(Limit::ObjectsPerCell);
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        (self.width, self.height, self.objects, self.starts) = (width, height, objects, starts);
        Ok(())
    }

    /// The same level with no board.
    pub fn without_board(&self) -> Self {
        let (header, lexicon, past_nouns) = (self.header.clone(), self.lexicon.clone(), Vec::new());
        Self {
            header,
            lexicon,
            past_nouns,
            thingless_nouns: self.thingless_nouns.clone(),
            wordless_nouns: self.wordless_nouns.clone(),
            landmarks: self.landmarks.clone(),
            objects: Vec::new(),
            starts: Vec::new(),
            width: 0,
            height: 0,
            ..*self
        }
    }

    pub fn dialect(&self) -> Dialect {
        self.lexicon.dialect()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// False when the file gave no rows, or could not be read.
    pub fn has_board(&self) -> bool {
        self.width > 0 && self.height > 0
    }

    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Cell::new(column, row)))
    }

    #[inline]
    pub fn ids_at(&self, cell: Cell) -> Range<ObjectId> {
        let index = cell.row as usize * self.width + cell.column as usize;
        self.starts[index] as usize..self.starts[index + 1] as usize
    }

    pub fn tiles_at(&self, cell: Cell) -> impl Iterator<Item = Tile> + '_ {
        self.objects[self.ids_at(cell)].iter().map(|object| object.tile)
    }

    /// The cell at this column and row, if the board has it.
    #[inline]
    pub fn cell(&self, column: i64, row: i64) -> Option<Cell> {
        let inside = (column as u64) < self.width as u64 && (row as u64) < self.height as u64;
        inside.then(|| Cell::new(column as usize, row as usize))
    }

    #[inline]
    pub fn step(&self, from: Cell, facing: Facing) -> Option<Cell> {
        let (across, down) = facing.offset();
        self.cell(i64::from(from.column) + across, i64::from(from.row) + down)
    }

    /// The class of a word tile, and nothing for a thing.
    #[inline]
    pub fn class(&self, tile: Tile) -> Option<Class> {
        tile.is_word.then(|| self.lexicon.class(tile.name))
    }

    /// `BABA` for the word and `baba` for the thing.
    pub fn label(&self, tile: Tile) -> &str {
        if tile.is_word { self.lexicon.word(tile.name) } else { self.lexicon.thing(tile.name) }
    }

    /// Tells whether a tile's facing could ever make a difference, given the words on the board.
    pub fn facing_matters(&self) -> impl Fn(Tile) -> bool + use<> {
        let words: FxHashSet<Name> =
            self.objects.iter().filter(|it| it.tile.is_word).map(|it| it.tile.name).collect();
        let has = |names: &[Name]| names.iter().any(|name| words.contains(name));
        let is_open = !self.letters().is_empty() || self.may_be_modded();
        let mut traits = words.iter().filter_map(|name| name.traits());
        let is_looked_at =
            traits.any(|it| matches!(it.facing, FacingUse::Steers | FacingUse::Looks));
        let is_any_noun = has(&[Name::ALL, Name::NOT, Name::WORD]);
        move |tile| is_open || is_looked_at && (is_any_noun || words.contains(&tile.noun()))
    }

    /// Whether it is a word that only a mod gives a meaning to.
    pub fn is_mod_word(&self, tile: Tile) -> bool {
        let (lexicon, is_games) =
            (&self.lexicon, self.has_engine || self.dialect() == Dialect::Game);
        tile.is_word
            && lexicon.is_declared(tile.name)
            && (lexicon.class(tile.name) == Class::Unknown
                || is_games && lexicon.has_unknown_effect(tile.name))
    }

    pub fn mod_words(&self) -> impl Iterator<Item = ObjectId> + Clone {
        let count = if self.lexicon.has_declarations() { self.objects.len() } else { 0 };
        (0..count).filter(|id| self.is_mod_word(self.objects[*id].tile))
    }

    /// Whether the game could do more here than babalint can foresee.
    pub fn may_be_modded(&self) -> bool {
        self.has_mod == Some(true) || self.mod_words().next().is_some()
    }

    /// The words that the board's letters could spell, if there were enough of each.
    pub fn spellable_words(&self) -> Vec<Name> {
        let letters = self.letters();
        if letters.is_empty() {
            return Vec::new();
        }
        let has_letters =
            |name: &Name| self.lexicon.thing(*name).chars().all(|it| letters.contains(&it));
        self.lexicon.spellable_words().filter(has_letters).collect()
    }

    /// The characters that the board's letter tiles could spell with.
    pub fn letters(&self) -> FxHashSet<char> {
        let tiles = self.objects().iter().map(|object| object.tile);
        let letters = tiles.filter(|tile| self.class(*tile) == Some(Class::Letter));
        letters.flat_map(|tile| self.lexicon.thing(tile.name).chars()).collect()
    }
}
