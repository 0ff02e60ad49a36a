//! X IS Y and its like. All conversions are decided on one board, and only then applied.

use babalint_model::rules::{Statement, Term, Truth};
use babalint_model::words::Behaviour;
use smallvec::SmallVec;

use super::marks::Mark;
use super::{Actor, Game};
use crate::board::Memory;
use crate::table::Target;
use crate::{Id, Kind, Noun, ObjectState};

/// The targets of the rules that hold for an actor, each with whether it is its noun's first rule.
type Targets = SmallVec<[(Target, bool); 2]>;

impl Game {
    #[inline]
    pub(super) fn convert(&mut self) {
        let (board, table) = (&self.world.board, &self.world.table);
        if table
            .nouns_that_may(Behaviour::CONVERT)
            .any(|it| it == Noun::EMPTY || !board.members(it).is_empty())
        {
            self.decide_conversions()
                .into_iter()
                .for_each(|(actor, targets)| self.apply_conversion(actor, targets));
        }
    }

    fn decide_conversions(&mut self) -> Vec<(Actor, Targets)> {
        let (table, mut decided, mut nouns) =
            (&self.world.table, Vec::new(), SmallVec::<[Noun; 8]>::new());
        for noun in table.nouns_that_may(Behaviour::CONVERT) {
            if nouns.contains(&noun) {
                continue;
            }
            nouns.push(noun);
            self.order_matters_if(
                table.possible(noun).contains(Behaviour::CONVERT)
                    && table.conditional != Behaviour::empty(),
            );
            let entries = table.giving_to(noun, Behaviour::CONVERT).enumerate();
            let entries: SmallVec<[_; 4]> =
                entries.filter(|(_, it)| !self.holds_for_none(it)).collect();
            if entries.is_empty() {
                continue;
            }
            for actor in self.actors_of(noun).filter(|it| *it != Actor::Level) {
                let mut targets = Targets::new();
                for &(at, entry) in &entries {
                    if self.holds(entry, actor) {
                        targets.push((entry.target, at == 0));
                    }
                }
                if targets.is_empty() {
                    continue;
                }
                let original =
                    actor.id().and_then(|id| self.world.board.object(id).memory.original);
                match targets.iter().find(|it| it.0 == Target::Original) {
                    Some(&reverting) if original.is_some() => {
                        targets = [reverting].into_iter().collect()
                    }
                    _ => targets.retain(|it| it.0 != Target::Original),
                }
                if !targets.is_empty()
                    && actor.id().is_none_or(|id| !self.marks.has(id, Mark::FRESH))
                {
                    decided.push((actor, targets));
                }
            }
        }
        self.turn.effort +=
            nouns.iter().map(|it| self.world.board.members(*it).len()).sum::<usize>();
        decided
    }

    fn apply_conversion(&mut self, actor: Actor, targets: Targets) {
        let Actor::Object(id) = actor else { return self.fill_empty_cell(actor, targets) };
        self.marks.set(id, Mark::FRESH, true);
        let old = *self.world.board.object(id);
        for &(target, is_first) in &targets {
            let kind = match target {
                Target::All => {
                    self.add_all_nouns(actor);
                    continue;
                }
                Target::Original => old.memory.original.filter(|it| *it != Noun::EMPTY.thing()),
                _ => Self::product(target, old.kind.noun()),
            };
            let Some(kind) = kind else { continue };
            let original = self.original_for(kind, actor);
            let identity = if is_first { old.memory.identity } else { 0 };
            let memory = Memory { original, identity, ..Memory::default() };
            let new = ObjectState {
                kind,
                at: old.at,
                facing: old.facing,
                memory,
                ..ObjectState::default()
            };
            if let Some(new) = self.create_with(new, Mark::empty()) {
                self.note_conversion(new, old);
            }
        }
        if old.kind.is_word() || targets.iter().all(|it| it.0 != Target::All) {
            self.world.board.remove(id);
        }
    }

    /// What REVERT turns an object of this kind into, when it comes from converting `source`.
    fn original_for(&self, kind: Kind, source: Actor) -> Option<Kind> {
        let original = match source {
            Actor::Object(id) => {
                let source = self.world.board.object(id);
                source.memory.original.unwrap_or(source.kind)
            }
            _ => Noun::EMPTY.thing(),
        };
        Some(original).filter(|it| *it != kind && self.world.layout.has_originals)
    }

    fn fill_empty_cell(&mut self, cell: Actor, targets: Targets) {
        for (target, _) in targets {
            if target == Target::All {
                self.add_all_nouns(cell);
            } else if let Some(kind) = Self::product(target, Noun::EMPTY) {
                let original = self.original_for(kind, cell);
                let (at, facing) = (self.cell_of(cell), self.facing_or_random(cell));
                let new = ObjectState {
                    kind,
                    at,
                    facing,
                    memory: Memory { original, ..Memory::default() },
                    ..ObjectState::default()
                };
                self.create_with(new, Mark::NEWBORN);
            }
        }
    }

    /// X IS ALL.
    fn add_all_nouns(&mut self, actor: Actor) {
        let (table, at, subject) =
            (self.world.table.clone(), self.cell_of(actor), self.subject(actor));
        for &name in &table.book.nouns {
            let kinds = &self.world.kinds;
            let Some(noun) = kinds.noun(name) else { continue };
            if kinds.thingless_nouns.contains(&name) {
                continue;
            }
            let is_there = |id: Id| self.noun(Actor::Object(id)) == noun;
            let barring = table.book.saying(Statement::is(subject.noun, Term::not(name)));
            let is_barred =
                || barring.iter().any(|it| self.judge().applies(*it, subject) == Truth::Yes);
            if !self.world.board.at(at).any(is_there) && !is_barred() {
                let (kind, facing) = (noun.thing(), self.facing_or_random(actor));
                let memory =
                    Memory { original: self.original_for(kind, actor), ..Memory::default() };
                let new = ObjectState { kind, at, facing, memory, ..ObjectState::default() };
                self.create_with(new, Mark::NEWBORN);
            }
        }
    }
}
