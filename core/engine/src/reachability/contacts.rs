//! What may be destroyed, and what may be created, under the rules that may hold.

use babalint_model::Dialect;
use babalint_model::words::Behaviour as B;

use super::Reachability;
use super::cells::CellSet;
use super::objects::Word;
use crate::game::Game;
use crate::table::{Entry, Target};
use crate::{Kind, Noun};

impl Reachability {
    /// Says whether anything is new.
    pub(super) fn destroy_objects(&mut self) -> bool {
        let mut is_new = false;
        for index in 0..self.objects.len() {
            let lost = self.danger(index);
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

    /// The cells in which these objects may be destroyed or converted.
    fn danger(&self, index: usize) -> CellSet {
        let objects = &self.objects[index];
        let (noun, may) = (objects.noun, self.may(objects.noun));
        if may.intersects(B::CONVERT | B::DONE)
            || self.may(Noun::LEVEL).contains(B::DONE)
            || self.is_harmed_by(noun, Noun::LEVEL)
            || reacts(may, may)
        {
            return self.on_board.clone();
        }
        let mut cells = self.none();
        if may.contains(B::WEAK) {
            // It breaks when its own step fails.
            cells |= &objects.targets.around();
        }
        for other in &self.objects {
            let breaks_by_touch = may.intersects(B::SINK | B::WEAK)
                && other.noun != Noun::EMPTY
                && self.may_be_level(noun, other.noun);
            // The Keke engine always removes both.
            let is_mutual = self.dialect() == Dialect::Keke && self.is_harmed_by(other.noun, noun);
            if breaks_by_touch || is_mutual || self.is_harmed_by(noun, other.noun) {
                cells |= &other.targets;
                cells |= &other.arrivals;
                cells |= if other.noun == noun { &other.stacked } else { &other.cells };
            }
        }
        cells
    }

    /// Whether an object of `other` may destroy one of `noun` that it touches.
    fn is_harmed_by(&self, noun: Noun, other: Noun) -> bool {
        let theirs = self.may(other);
        let mut meals = self.rules.table.giving_to(other, B::EAT);
        meals.any(|entry| entry.target == Target::Noun(noun))
            || self.may_be_level(noun, other)
                && (theirs.contains(B::SINK) || reacts(self.may(noun), theirs))
    }

    /// Says whether anything is new.
    pub(super) fn create_objects(&mut self) -> bool {
        let mut is_new = false;
        let entries: Vec<Entry> = self.rules.table.giving(B::CONVERT | B::HAS | B::MAKE).collect();
        for entry in entries {
            let Some(source) = self.find(entry.noun) else { continue };
            let mut cells = source.cells.clone();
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
            for kind in self.products(entry) {
                is_new |= self.create(kind, &cells, entry.behaviour != B::CONVERT);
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

    fn create(&mut self, kind: Kind, cells: &CellSet, is_late: bool) -> bool {
        let objects = self.objects_of(kind.noun());
        let mut is_new = is_late && !objects.is_created_late;
        objects.is_created_late |= is_late;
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

/// Whether an object that may do `own` is destroyed by one that may do `theirs`, itself included.
fn reacts(own: B, theirs: B) -> bool {
    const PAIRS: [(B, B); 5] = [
        (B::MELT, B::HOT),
        (B::PLAYER, B::DEFEAT.union(B::KILL)),
        (B::OPEN, B::SHUT),
        (B::SHUT, B::OPEN),
        (B::BONUS, B::PLAYER),
    ];
    PAIRS.into_iter().any(|(victim, cause)| own.intersects(victim) && theirs.intersects(cause))
}
