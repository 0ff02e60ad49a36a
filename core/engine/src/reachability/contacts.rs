//! What may be destroyed, and what may be created, under the rules that may hold.

use babalint_model::Dialect;
use babalint_model::words::Behaviour as B;

use super::Reachability;
use super::cells::CellSet;
use super::objects::Word;
use crate::game::Game;
use crate::table::{Entry, Target};
use crate::{Kind, Noun};

/// An object that does the first is destroyed by one that does the second, itself included.
const REACTIONS: [(B, B); 5] = [
    (B::MELT, B::HOT),
    (B::PLAYER, B::DEFEAT.union(B::KILL)),
    (B::OPEN, B::SHUT),
    (B::SHUT, B::OPEN),
    (B::BONUS, B::PLAYER),
];

impl Reachability {
    /// Says whether anything is new.
    pub(super) fn destroy_objects(&mut self) -> bool {
        let mut is_new = false;
        let blasts = self.blasts();
        for index in 0..self.objects.len() {
            let mut lost = self.danger(index);
            for (bomb, cells) in &blasts {
                if self.may_be_level(*bomb, self.objects[index].noun) {
                    lost |= cells;
                }
            }
            is_new |= self.objects[index].lose(&lost);
        }
        // The Keke engine may take another thing off the board than the one that it destroys.
        if self.dialect() == Dialect::Keke && self.objects.iter().any(|it| !it.lost.is_empty()) {
            for things in self.objects.iter_mut().filter(|it| it.noun != Noun::TEXT) {
                is_new |= things.lose(&self.on_board);
            }
        }
        is_new
    }

    /// Each noun that may be BOOM, with the cells that it may blow up.
    fn blasts(&self) -> Vec<(Noun, CellSet)> {
        let mut blasts = Vec::new();
        for bombs in self.objects.iter().filter(|it| self.may(it.noun).contains(B::BOOM)) {
            let mut cells = self.may_at(bombs.noun, B::BOOM) & &bombs.cells;
            let rules = || self.rules.table.giving_to(bombs.noun, B::BOOM);
            // Each further rule adds a cell, and one that may yet be formed may be formed many times.
            if !cells.is_empty() && rules().any(|entry| self.rules.is_doubtful(entry)) {
                cells = self.on_board.clone();
            }
            for _ in rules().skip(1) {
                cells = self.near(&cells);
            }
            blasts.push((bombs.noun, cells));
        }
        blasts
    }

    /// The cells in which these objects may be destroyed or converted.
    fn danger(&self, index: usize) -> CellSet {
        let objects = &self.objects[index];
        let (noun, may) = (objects.noun, self.may(objects.noun));
        let level = self.may(Noun::LEVEL);
        // A level that is not SAFE sinks or blows up, and ends.
        let sinks = level.contains(B::SAFE)
            && level.intersects(B::SINK | B::BOOM)
            && self.may_be_level(noun, Noun::LEVEL);
        if level.contains(B::DONE) || sinks || self.is_eaten_by(noun, Noun::LEVEL) {
            return self.on_board.clone();
        }
        let mut cells = self.may_at(noun, B::CONVERT | B::DONE);
        for (victim, cause) in REACTIONS.into_iter().filter(|(victim, _)| may.intersects(*victim)) {
            let victims = self.may_at(noun, victim);
            if level.intersects(cause) && self.may_be_level(noun, Noun::LEVEL) {
                cells |= &victims;
            }
            cells |= &(victims & &self.may_at(noun, cause));
        }
        if may.contains(B::WEAK) {
            // It breaks when its own step fails.
            cells |= &objects.targets.around();
        }
        for other in &self.objects {
            let shared = || match other.noun == noun {
                true => &other.arrivals | &other.stacked,
                false => other.cells.clone(),
            };
            if self.is_harmed_on_the_way(noun, other.noun) {
                cells |= &(shared() | &other.targets);
            } else if self.may_be_level(noun, other.noun)
                && let Some(harmful) = self.harm_in_a_cell(noun, other.noun)
            {
                cells |= &(harmful & &shared());
            }
        }
        cells
    }

    fn is_eaten_by(&self, noun: Noun, other: Noun) -> bool {
        let mut meals = self.rules.table.giving_to(other, B::EAT);
        self.may(other).contains(B::EAT) && meals.any(|entry| entry.target == Target::Noun(noun))
    }

    /// Whether an object of `other` may destroy one of `noun` by stepping at it, even if that is solid.
    fn is_harmed_on_the_way(&self, noun: Noun, other: Noun) -> bool {
        let (own, theirs) = (self.may(noun), self.may(other));
        let unlocks = own.contains(B::OPEN) && theirs.contains(B::SHUT)
            || own.contains(B::SHUT) && theirs.contains(B::OPEN);
        let breaks = own.contains(B::WEAK) && other != Noun::EMPTY;
        self.is_eaten_by(noun, other) || (unlocks || breaks) && self.may_be_level(noun, other)
    }

    /// The cells in which an object of `other` may destroy one of `noun` that shares its cell.
    fn harm_in_a_cell(&self, noun: Noun, other: Noun) -> Option<CellSet> {
        let (own, theirs) = (self.may(noun), self.may(other));
        let reacts = |own: B, theirs: B| {
            REACTIONS
                .iter()
                .any(|(victim, cause)| own.intersects(*victim) && theirs.intersects(*cause))
        };
        // The Keke engine always removes both.
        if self.dialect() == Dialect::Keke && reacts(theirs, own) {
            return Some(self.on_board.clone());
        }
        let sinks = (own | theirs).contains(B::SINK) && other != Noun::EMPTY;
        if !sinks && !reacts(own, theirs) {
            return None;
        }
        let mut cells = self.may_at(noun, B::SINK) | &self.may_at(other, B::SINK);
        for (victim, cause) in REACTIONS {
            cells |= &(self.may_at(noun, victim) & &self.may_at(other, cause));
        }
        Some(cells)
    }

    /// Says whether anything is new.
    pub(super) fn create_objects(&mut self) -> bool {
        let mut is_new = false;
        let entries: Vec<Entry> = self.rules.table.giving(B::CONVERT | B::HAS | B::MAKE).collect();
        for entry in entries {
            let Some(source) = self.find(entry.noun) else { continue };
            let mut cells = &source.cells & self.cells_of(entry);
            if entry.behaviour == B::HAS && entry.noun != Noun::EMPTY {
                // A mover that is destroyed on its way leaves what it has where it came from.
                cells &= &source.lost.around();
            }
            if entry.noun == Noun::EMPTY && entry.behaviour == B::CONVERT {
                cells &= &self.inside;
            }
            if cells.is_empty() {
                continue;
            }
            let facings = source.facings.each_ref().map(|facing| facing & &cells);
            for kind in self.products(entry) {
                is_new |= self.create(kind, &cells, entry.behaviour);
                for (made, facing) in self.objects_of(kind.noun()).facings.iter_mut().zip(&facings)
                {
                    is_new |= made.grow(facing);
                }
            }
        }
        is_new
    }

    fn products(&self, entry: Entry) -> Vec<Kind> {
        match entry.target {
            Target::All => {
                let names = self.rules.table.book.nouns.iter();
                names.filter_map(|name| self.kinds.noun(*name)).map(Noun::thing).collect()
            }
            // An object may have come from whatever converts. Only REVERT itself never starts that.
            Target::Original => {
                let sources = self.rules.table.giving(B::CONVERT);
                let mut kinds = Vec::new();
                for source in sources.filter(|it| it.target != Target::Original) {
                    match source.noun {
                        Noun::TEXT => kinds.extend(self.words.iter().map(|it| it.name.word())),
                        Noun::EMPTY => {}
                        noun if self.find(noun).is_some() => kinds.push(noun.thing()),
                        _ => {}
                    }
                }
                kinds.sort_unstable();
                kinds.dedup();
                kinds
            }
            target => Vec::from_iter(Game::product(target, entry.noun)),
        }
    }

    fn create(&mut self, kind: Kind, cells: &CellSet, cause: B) -> bool {
        let objects = self.objects_of(kind.noun());
        let mut is_new = !std::mem::replace(&mut objects.is_created, true);
        is_new |= cause != B::CONVERT && objects.created_late.grow(cells);
        is_new |= objects.cells.grow(cells);
        is_new |= objects.arrivals.grow(cells);
        if kind.is_word() {
            let word = self.word(kind.named());
            is_new |= word.cells.grow(cells) || word.count != usize::MAX;
            word.count = usize::MAX;
        }
        is_new
    }

    pub(super) fn word(&mut self, name: Noun) -> &mut Word {
        let at = self.words.iter().position(|word| word.name == name).unwrap_or_else(|| {
            self.words.push(Word { name, cells: self.on_board.cleared(), count: 0 });
            self.words.len() - 1
        });
        &mut self.words[at]
    }
}
