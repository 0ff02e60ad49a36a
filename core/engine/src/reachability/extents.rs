//! In which cells a rule with conditions may hold, and in which it is sure to.
//!
//! Only the conditions of sentences that stand for ever are known. Any other rule may hold anywhere.

use babalint_model::cell::Facing;
use babalint_model::rules::{Condition, EffectId, Term};
use babalint_model::words::{Behaviour as B, Class, Name};
use rustc_hash::FxHashMap;

use super::Reachability;
use super::cells::CellSet;
use crate::Noun;
use crate::table::Entry;

/// The cells in which something may hold for an object, and those in which it always does.
#[derive(Clone)]
struct Extent {
    may: CellSet,
    sure: CellSet,
}

#[derive(Default)]
pub(super) struct Extents {
    /// For each effect whose conditions, or whose exceptions' conditions, are known.
    of_effects: FxHashMap<EffectId, Extent>,
    /// For each noun, what those effects give it, and what other effects do.
    local: Vec<B>,
    anywhere: Vec<B>,
    /// For each noun, what some object of it may do in a cell that it may get to.
    possible: Vec<B>,
}

impl Reachability {
    /// Finds the effects that hold only in some cells, once the rules have changed.
    pub(super) fn list_extents(&mut self) {
        let (table, count) = (&self.rules.table, self.kinds.noun_count());
        let mut extents = Extents {
            local: vec![B::empty(); count],
            anywhere: vec![B::empty(); count],
            ..Extents::default()
        };
        let has_conditions = self.rules.has_known_conditions();
        for entry in &table.entries {
            let effect = entry.condition.filter(|_| has_conditions && entry.behaviour != B::CRASH);
            if let Some(id) = effect.filter(|id| self.rules.is_local(*id, &self.lexicon)) {
                extents.of_effects.insert(id, self.undecided());
                extents.local[entry.noun.index()] |= entry.behaviour;
            } else {
                extents.anywhere[entry.noun.index()] |= entry.behaviour;
            }
        }
        self.extents = extents;
    }

    /// Judges those effects' conditions by where things may now be.
    pub(super) fn judge_conditions(&mut self) {
        let mut of_effects = std::mem::take(&mut self.extents.of_effects);
        let mut possible = self.extents.anywhere.clone();
        if !of_effects.is_empty() {
            for entry in self.rules.table.entries.iter().filter(|it| it.behaviour != B::CRASH) {
                let Some(id) = entry.condition else { continue };
                let Some(extent) = of_effects.get_mut(&id) else { continue };
                *extent = self.extent(id, entry.noun);
                let may_hold = match self.find(entry.noun) {
                    Some(objects) if !is_abstract(entry.noun) => {
                        extent.may.intersects(&objects.cells)
                    }
                    _ => !extent.may.is_empty(),
                };
                if may_hold {
                    possible[entry.noun.index()] |= entry.behaviour;
                }
            }
            self.work.add(2 * of_effects.len() * self.on_board.cost());
        }
        self.extents.of_effects = of_effects;
        self.extents.possible = possible;
    }

    /// What some object of the noun may do at some time.
    pub(super) fn may(&self, noun: Noun) -> B {
        self.extents.possible.get(noun.index()).copied().unwrap_or_default()
    }

    /// The cells in which an object of the noun may do any of this.
    pub(super) fn may_at(&self, noun: Noun, behaviour: B) -> CellSet {
        if self.extents.anywhere[noun.index()].intersects(behaviour) {
            return self.on_board.clone();
        }
        let mut cells = self.none();
        for entry in self.rules.table.giving_to(noun, behaviour) {
            cells |= self.cells_of(entry);
        }
        cells
    }

    /// The cells in which every object of the noun always does some of this.
    pub(super) fn sure_at(&self, noun: Noun, behaviour: B) -> CellSet {
        if self.sure(noun).intersects(behaviour) {
            return self.on_board.clone();
        }
        let mut cells = self.none();
        let is_local = self.extents.local[noun.index()].intersects(behaviour);
        if is_local && !self.may(noun).contains(B::BROKEN) {
            for entry in self.rules.table.giving_to(noun, behaviour) {
                cells |= &self.sure_cells_of(entry);
            }
        }
        cells
    }

    /// The cells in which one effect may hold.
    pub(super) fn cells_of(&self, entry: Entry) -> &CellSet {
        self.extent_of(entry).map_or(&self.on_board, |extent| &extent.may)
    }

    /// The cells in which it holds for every object that is not broken.
    fn sure_cells_of(&self, entry: Entry) -> CellSet {
        match self.extent_of(entry) {
            Some(extent) => extent.sure.clone(),
            None if entry.condition.is_none() => self.on_board.clone(),
            None => self.none(),
        }
    }

    fn extent_of(&self, entry: Entry) -> Option<&Extent> {
        self.extents.of_effects.get(&entry.condition?)
    }

    fn undecided(&self) -> Extent {
        Extent { may: self.on_board.clone(), sure: self.none() }
    }

    fn extent(&self, id: EffectId, subject: Noun) -> Extent {
        let book = &self.rules.table.book;
        let effect = &book.effects[id];
        if effect.cancelled_by.is_some() {
            return Extent { may: self.none(), sure: self.none() };
        }
        let mut extent = Extent { may: self.on_board.clone(), sure: self.on_board.clone() };
        if effect.outside.is_some() {
            extent.sure = self.none();
        }
        for condition in book.conditions(effect) {
            let met = self.meeting(condition, subject);
            extent.may &= &met.may;
            extent.sure &= &met.sure;
        }
        for exception in book.exceptions(id, &self.lexicon) {
            let excepted = self.extent(exception, subject);
            extent.may -= &excepted.sure;
            extent.sure -= &excepted.may;
        }
        extent
    }

    /// Where an object of the subject meets a condition.
    fn meeting(&self, condition: &Condition, subject: Noun) -> Extent {
        let Term { name, negated } = condition.term;
        let is_single = condition.arguments.len() == 1;
        let mut extent = self.undecided();
        for argument in &condition.arguments {
            let Some(noun) = self.plain_noun(*argument) else { continue };
            let objects = self.find(noun);
            // The subject never meets an argument itself.
            let is_other = noun != subject;
            if name == Name::WITHOUT {
                let is_once = condition.arguments.iter().filter(|it| *it == argument).count() == 1;
                if is_other && is_once && objects.is_some_and(|it| it.always_has_one()) {
                    extent.may = self.none();
                }
                continue;
            }
            // The level itself is in no cell.
            if subject == Noun::LEVEL {
                continue;
            }
            let cells = objects.map_or(self.none(), |it| it.cells.clone());
            if let Some(in_range) = self.in_range(name, &cells) {
                extent.may &= &in_range;
            }
            let is_by_place = matches!(name, Name::ON | Name::NEAR | Name::NEXTTO);
            if let Some(objects) = objects.filter(|_| is_single && is_other && is_by_place) {
                extent.sure = self.in_range(name, &objects.fixed).unwrap_or(extent.sure);
            }
        }
        match negated {
            false => extent,
            true if is_single => {
                Extent { may: &self.on_board - &extent.sure, sure: &self.on_board - &extent.may }
            }
            true => self.undecided(),
        }
    }

    /// The noun of an argument that only its own objects meet.
    fn plain_noun(&self, Term { name, negated }: Term) -> Option<Noun> {
        let is_plain = !name.is_special() || name == Name::TEXT;
        if negated || !is_plain || name.is_group() || self.lexicon.class(name) != Class::Noun {
            return None;
        }
        self.kinds.noun(name)
    }

    /// The cells from which a condition can find an object that is in one of these.
    fn in_range(&self, condition: Name, cells: &CellSet) -> Option<CellSet> {
        let beyond = |facing: Facing| cells.along(facing, &self.on_board);
        Some(match condition {
            Name::ON => cells.clone(),
            Name::NEXTTO | Name::FACING | Name::FACEDBY => self.beside(cells, &Facing::ALL),
            Name::NEAR => self.near(cells),
            Name::ABOVE => beyond(Facing::Up),
            Name::BELOW => beyond(Facing::Down),
            Name::BESIDELEFT => beyond(Facing::Left),
            Name::BESIDERIGHT => beyond(Facing::Right),
            Name::SEEING => {
                Facing::ALL.into_iter().fold(self.none(), |all, facing| all | &beyond(facing))
            }
            _ => return None,
        })
    }

    /// The cells that are one step from these, in any of some directions.
    fn beside(&self, cells: &CellSet, facings: &[Facing]) -> CellSet {
        let mut all = self.none();
        for facing in facings {
            all |= &cells.ahead(*facing);
        }
        all & &self.on_board
    }

    /// These cells, and the eight around each.
    pub(super) fn near(&self, cells: &CellSet) -> CellSet {
        let wide = self.beside(cells, &[Facing::Left, Facing::Right]) | cells;
        self.beside(&wide, &[Facing::Up, Facing::Down]) | &wide
    }
}

/// Whether its rules matter even where it has no object.
fn is_abstract(noun: Noun) -> bool {
    noun == Noun::LEVEL || noun == Noun::EMPTY
}
