//! What conditions can see of a board, whether it lies still in a file or is being played.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{EffectId, Truth};
use crate::cell::{Cell, Facing};
use crate::grid::{Convention, Spot};
use crate::level::{Level, ObjectId};
use crate::words::{Lexicon, Name};

/// What a rule is judged for: an object, an empty cell or the level itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub noun: Name,
    pub at: Spot,
    /// For an empty cell, see [`super::Judge::facing_of`].
    pub facing: Facing,
    /// Only an object has one.
    pub id: Option<ObjectId>,
}

impl Subject {
    pub fn empty(at: Spot) -> Self {
        Self { noun: Name::EMPTY, at, facing: Facing::Right, id: None }
    }

    pub fn level(facing: Facing) -> Self {
        Self { noun: Name::LEVEL, at: Spot { row: -1, column: -1 }, facing, id: None }
    }

    pub fn is_level(self) -> bool {
        self.id.is_none() && self.noun == Name::LEVEL
    }
}

pub trait BoardView {
    fn lexicon(&self) -> &Lexicon;
    /// The grid's answers, which an engine of its own overrules.
    fn convention(&self) -> &Convention;
    /// Columns and rows.
    fn size(&self) -> (usize, usize);
    /// Whether the spot is on the board, and no edge.
    fn is_inside(&self, spot: Spot) -> bool;
    /// Without edges.
    fn objects_at(&self, spot: Spot) -> impl Iterator<Item = Subject>;
    fn objects_named(&self, noun: Name) -> impl Iterator<Item = Subject>;
    fn count(&self, noun: Name) -> usize;
    /// The number of objects that are not words.
    fn count_things(&self) -> usize;
    fn level_facing(&self) -> Facing;
    /// Whether an object is BROKEN, where the board remembers that.
    fn is_broken(&self, id: ObjectId) -> Option<bool>;
    /// Whether the move is a wait.
    fn is_idle(&self) -> Truth;
    /// Whether the level finds what it looks for on the map that it stands on.
    fn is_found_on_map(&self) -> Truth;
    /// Whether a draw for this subject and effect, with a chance of so many in 12, comes up.
    fn is_drawn(&self, subject: Subject, effect: EffectId, twelfths: u64) -> Truth;
}

/// A level between moves.
pub struct LevelView<'a> {
    level: &'a Level,
    convention: &'a Convention,
    by_noun: OnceCell<FxHashMap<Name, Vec<ObjectId>>>,
}

impl<'a> LevelView<'a> {
    pub fn new(level: &'a Level, convention: &'a Convention) -> Self {
        Self { level, convention: convention.for_rules_of(level), by_noun: OnceCell::new() }
    }

    pub fn subject(&self, id: ObjectId) -> Subject {
        let object = self.level.objects()[id];
        Subject {
            noun: object.tile.noun(),
            at: object.cell.into(),
            facing: object.tile.facing,
            id: Some(id),
        }
    }

    /// The objects in a cell, edges included, or else EMPTY.
    pub fn subjects_at(&self, cell: Cell) -> impl Iterator<Item = Subject> {
        let ids = self.level.ids_at(cell);
        let empty = ids.is_empty().then(|| Subject::empty(cell.into()));
        ids.map(|id| self.subject(id)).chain(empty)
    }

    fn ids_named(&self, noun: Name) -> &[ObjectId] {
        let by_noun = self.by_noun.get_or_init(|| {
            let mut by_noun = FxHashMap::<_, Vec<_>>::default();
            for (id, object) in self.level.objects().iter().enumerate() {
                by_noun.entry(object.tile.noun()).or_default().push(id);
            }
            by_noun
        });
        by_noun.get(&noun).map_or(&[], |ids| ids)
    }
}

impl BoardView for LevelView<'_> {
    fn lexicon(&self) -> &Lexicon {
        &self.level.lexicon
    }

    fn convention(&self) -> &Convention {
        self.convention
    }

    fn size(&self) -> (usize, usize) {
        (self.level.width(), self.level.height())
    }

    fn is_inside(&self, spot: Spot) -> bool {
        let cell = self.level.cell(spot.column, spot.row);
        cell.is_some_and(|cell| !self.level.tiles_at(cell).any(|tile| tile.is_edge()))
    }

    fn objects_at(&self, spot: Spot) -> impl Iterator<Item = Subject> {
        let ids = self.level.cell(spot.column, spot.row).map(|cell| self.level.ids_at(cell));
        ids.unwrap_or_default().map(|id| self.subject(id)).filter(|it| it.noun != Name::EDGE)
    }

    fn objects_named(&self, noun: Name) -> impl Iterator<Item = Subject> {
        self.ids_named(noun).iter().map(|id| self.subject(*id))
    }

    fn count(&self, noun: Name) -> usize {
        self.ids_named(noun).len()
    }

    fn count_things(&self) -> usize {
        self.level.objects().len() - self.count(Name::TEXT) - self.count(Name::EDGE)
    }

    fn level_facing(&self) -> Facing {
        Facing::Down
    }

    fn is_broken(&self, _: ObjectId) -> Option<bool> {
        None
    }

    fn is_idle(&self) -> Truth {
        Truth::Maybe
    }

    fn is_found_on_map(&self) -> Truth {
        Truth::Maybe
    }

    fn is_drawn(&self, _: Subject, _: EffectId, _: u64) -> Truth {
        Truth::Maybe
    }
}
