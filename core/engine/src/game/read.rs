//! Reading the sentences again, when they may have changed.

use babalint_model::rules::{MOST_READINGS, Truth};
use babalint_model::words::{Behaviour, Name};

use super::marks::Mark;
use super::{Actor, Game};
use crate::table::{Failure, Target};
use crate::{Ending, Id, Noun, ObjectState, TableId, Unknown};

impl Game {
    #[inline]
    pub(super) fn read(&mut self) {
        self.memory.forget_power();
        let has_more_than_runs = self.may(Behaviour::WORD | Behaviour::BROKEN);
        if self.world.board.has_new_runs || has_more_than_runs && self.has_word_changed() {
            self.read_until_settled();
        } else if self.may(Behaviour::UNKNOWN | Behaviour::AUTO) {
            self.note_unknown();
        }
        self.turn.read_up_to = self.world.board.journal.len();
    }

    /// Whether a word has changed since the last reading, or an object that bears on WORD has.
    fn has_word_changed(&self) -> bool {
        let (board, table) = (&self.world.board, &self.world.table);
        let is_named_in = |effect: usize, noun: Noun| {
            let conditions = table.book.conditions(&table.book.effects[effect]);
            conditions
                .flat_map(|it| &it.arguments)
                .any(|it| !it.negated && it.name == self.world.kinds.name(noun))
        };
        board.journal[self.turn.read_up_to..].iter().any(|(id, old)| {
            let (new, noun) = (board.object(*id), board.object(*id).kind.noun());
            let place = |it: &ObjectState| (it.at, it.exists);
            let has_moved = place(old) != place(new);
            noun == Noun::TEXT && (has_moved || old.facing != new.facing)
                || has_moved
                    && table.words.iter().any(|(word, effect)| {
                        *word == noun || old.exists && is_named_in(*effect, noun)
                    })
        })
    }

    /// Starts from the WORD rules in force, and reads until they settle.
    #[inline(never)]
    pub(super) fn read_until_settled(&mut self) {
        let [mut things, mut next] = std::mem::take(&mut self.word_things);
        things.clear();
        if self.world.state.table != TableId::MAX {
            self.find_word_things(&mut things);
        }
        loop {
            self.world.reader.find_runs(&self.world.board, &self.world.kinds, &things);
            self.world.read();
            self.memory.forget_power();
            if self.may(Behaviour::BROKEN) {
                self.refresh_brokenness();
            }
            self.find_word_things(&mut next);
            self.turn.readings += 1;
            if self.turn.readings >= MOST_READINGS {
                self.condemn(Ending::InfiniteLoop);
            }
            if next == things || self.turn.readings >= MOST_READINGS {
                break;
            }
            std::mem::swap(&mut things, &mut next);
        }
        self.word_things = [things, next];
        self.world.board.has_new_runs = false;
        match self.world.table.failure {
            Some(Failure::TooComplex) => self.condemn(Ending::TooComplex),
            Some(Failure::Unknown(why)) => _ = self.turn.unknown.get_or_insert(why),
            None => self.note_unknown(),
        }
    }

    fn find_word_things(&self, things: &mut Vec<Id>) {
        things.clear();
        for &(noun, effect) in &self.world.table.words {
            let is_word = |id: &Id| {
                !self.marks.has(*id, Mark::BROKEN)
                    && self.judge().applies(effect, self.subject(Actor::Object(*id))) == Truth::Yes
            };
            things.extend(self.world.board.members(noun).iter().copied().filter(is_word));
            self.order_matters_if(true);
        }
        things.sort_unstable();
    }

    /// The base rule's cursor goes only along paths and lines, and from level to level.
    fn has_way_for_cursor(&self) -> bool {
        let crate::world::World { board, kinds, level, .. } = &self.world;
        let line = level.lexicon.find("line").and_then(|it| kinds.noun(it));
        level.landmarks.iter().any(|it| it.path().is_some() || it.icon().is_some())
            || line.into_iter().chain([Noun::LEVEL]).any(|it| !board.members(it).is_empty())
    }

    /// Notes a word outside the model, once it applies to something.
    fn note_unknown(&mut self) {
        let in_force =
            self.world.table.giving(Behaviour::UNKNOWN).find_map(|entry| match entry.target {
                Target::Unknown(Name::SELECT)
                    if self.world.kinds.name(entry.noun) == Name::CURSOR
                        && !self.has_way_for_cursor() =>
                {
                    None
                }
                Target::Unknown(word)
                    if self.actors_of(entry.noun).any(|it| self.may_hold(entry, it)) =>
                {
                    Some(Unknown::Word(word))
                }
                _ => None,
            });
        self.turn.unknown = self.turn.unknown.or(in_force);
        if self.turn.unknown.is_none() && self.is(Actor::Level, Behaviour::AUTO) {
            self.turn.unknown = Some(Unknown::RealTime);
        }
    }
}
