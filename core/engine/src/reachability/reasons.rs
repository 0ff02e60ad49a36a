//! Whether a goal may be reached, and if not, why not, in the author's words.

use babalint_model::cell::Cell;
use babalint_model::level::{Goal, Tile};
use babalint_model::text::list;
use babalint_model::words::{Behaviour as B, Name};

use super::Reachability;
use super::cells::CellSet;
use super::objects::Objects;
use crate::Noun;
use crate::table::Target;

/// What keeps every game from a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// Nothing can ever be YOU.
    NoPlayer,
    /// No rule can ever give this word to anything.
    NoRule(Name),
    /// Only these nouns can have the word, and there can never be such a thing.
    NoThing(Name, Vec<Name>),
    /// No player can get to what has the word.
    Apart(Name, Vec<Name>),
    /// No rule can ever turn LEVEL into something.
    NoTransformation,
}

impl Reachability {
    pub fn may_reach(&self, goal: Goal) -> bool {
        self.hindrance(goal).is_none()
    }

    /// Nothing if the goal may be reached.
    pub fn hindrance(&self, goal: Goal) -> Option<Hindrance> {
        let table = &self.rules.table;
        match goal {
            Goal::Win if table.any.contains(B::DONE) && self.kinds.has_any(&[Name::ALL]) => None,
            Goal::Win => self.hindrance_to_touching(B::WIN | B::END, Name::WIN),
            Goal::Bonus => self.hindrance_to_touching(B::BONUS, Name::BONUS),
            Goal::Transform => {
                let mut conversions = table.giving_to(Noun::LEVEL, B::CONVERT);
                let converts = conversions.any(|entry| entry.target != Target::Nothing);
                (!converts).then_some(Hindrance::NoTransformation)
            }
        }
    }

    fn hindrance_to_touching(&self, prize: B, word: Name) -> Option<Hindrance> {
        // The player steers what is 3D or SELECT too.
        let players = self.nouns_that_exist(B::PLAYER | B::UNKNOWN);
        let prizes = self.nouns_that_exist(prize);
        if players.iter().any(|player| prizes.iter().any(|prize| self.may_touch(*player, *prize))) {
            return None;
        }
        let names =
            |nouns: Vec<Noun>| nouns.into_iter().map(|noun| self.kinds.name(noun)).collect();
        let named = self.nouns_that_may(prize);
        Some(if named.is_empty() {
            Hindrance::NoRule(word)
        } else if prizes.is_empty() {
            Hindrance::NoThing(word, names(named))
        } else if players.is_empty() {
            Hindrance::NoPlayer
        } else {
            Hindrance::Apart(word, names(prizes))
        })
    }

    fn nouns_that_may(&self, behaviour: B) -> Vec<Noun> {
        let table = &self.rules.table;
        self.kinds.nouns().filter(|noun| table.possible(*noun).intersects(behaviour)).collect()
    }

    fn nouns_that_exist(&self, behaviour: B) -> Vec<Noun> {
        let mut nouns = self.nouns_that_may(behaviour);
        nouns.retain(|noun| *noun == Noun::LEVEL || self.find(*noun).is_some());
        nouns
    }

    /// The level touches everything, and an empty cell nothing else.
    fn may_touch(&self, one: Noun, other: Noun) -> bool {
        if one == other || one == Noun::LEVEL || other == Noun::LEVEL {
            return true;
        }
        let cells = self.find(one).zip(self.find(other));
        one != Noun::EMPTY
            && other != Noun::EMPTY
            && self.may_be_level(one, other)
            && cells.is_some_and(|(one, other)| one.cells.intersects(&other.cells))
    }

    /// A clause for the author: "WIN can never be part of a rule: it can never be moved".
    pub fn explain(&self, hindrance: &Hindrance) -> String {
        let word = |name: &Name| self.lexicon.word(*name);
        let things =
            |names: &[Name]| list(names.iter().map(|name| self.lexicon.thing(*name)), "or");
        match hindrance {
            Hindrance::NoPlayer => "nothing can ever be YOU".to_owned(),
            Hindrance::NoTransformation => "no rule can ever turn LEVEL into something".to_owned(),
            Hindrance::NoRule(name) => self.explain_unused(*name),
            Hindrance::NoThing(name, nouns) => format!(
                "only {} can ever be {}, and there can never be a {}",
                list(nouns.iter().map(word), "or"),
                word(name),
                things(nouns)
            ),
            Hindrance::Apart(name, nouns) => format!(
                "only {} can ever be {}, and no player can get to a {}{}",
                list(nouns.iter().map(word), "or"),
                word(name),
                things(nouns),
                self.what_holds_players().map(|cause| format!(": {cause}")).unwrap_or_default()
            ),
        }
    }

    /// Why a word never gives anything its property.
    pub fn explain_unused(&self, name: Name) -> String {
        let spelling = self.lexicon.word(name);
        let (noun, words) = (self.kinds.noun(name), self.find(Noun::TEXT));
        let word = self.words.iter().find(|word| Some(word.name) == noun);
        let (Some(word), Some(words)) = (word, words) else {
            return format!("no sentence can ever have the word {spelling}");
        };
        let candidates = self.candidates_with(&self.words);
        let spelled = self.rules.table.book.rules.iter().map(|rule| rule.statement);
        let mut statements = spelled.chain(candidates.into_iter().map(|it| it.statement));
        if statements.any(|it| it.verb == Name::IS && it.object.name == name && !it.object.negated)
        {
            return format!("every rule that {spelling} can be part of is cancelled for good");
        }
        let cause = if (&word.cells - &words.fixed).is_empty() {
            "it can never be moved, and no sentence can be built up to it".to_owned()
        } else {
            let barriers = self.barriers(&word.cells, None);
            barriers.unwrap_or_else(|| "no noun and IS can be brought into line with it".to_owned())
        };
        format!("{spelling} can never be part of a rule: {cause}")
    }

    /// What keeps the tile in this cell within its reach, if things do.
    pub fn what_holds(&self, tile: Tile, cell: Cell) -> Option<String> {
        self.barriers(&self.reach(tile, cell), None)
    }

    fn what_holds_players(&self) -> Option<String> {
        let mut players = self.objects.iter().enumerate();
        let (index, first) = players.find(|(_, it)| self.may(it.noun).intersects(B::PLAYER))?;
        self.barriers(&first.cells, Some(index))
    }

    /// The fixed things that stand round some cells, or that end the way of a player in them, with the
    /// rules that make them do so.
    fn barriers(&self, cells: &CellSet, player: Option<usize>) -> Option<String> {
        let around = cells.around() - cells;
        let (mut things, mut rules) = (Vec::new(), Vec::new());
        for other in self.objects.iter().filter(|it| it.noun != Noun::TEXT) {
            let Some(behaviour) = self.barrier(other, cells, &around, player) else { continue };
            let name = self.kinds.name(other.noun);
            things.push(self.lexicon.thing(name));
            let word = behaviour.iter().next().and_then(B::word)?;
            rules.push(format!("{} IS {}", self.lexicon.word(name), self.lexicon.word(word)));
        }
        if things.is_empty() {
            return None;
        }
        let verb = if things.len() == 1 { "is" } else { "are" };
        let (things, rules) = (list(things, "and"), list(rules, "and"));
        Some(format!("{things} {verb} in the way, and {rules} can never be broken"))
    }

    /// What makes these objects a barrier, if they are one.
    fn barrier(
        &self,
        other: &Objects,
        cells: &CellSet,
        around: &CellSet,
        player: Option<usize>,
    ) -> Option<B> {
        let sure = self.sure(other.noun);
        if sure.intersects(B::SOLID) && other.fixed.intersects(around) {
            Some(sure & B::SOLID)
        } else if player.is_some_and(|it| self.is_deadly(other.noun, it))
            && other.fixed.intersects(cells)
        {
            Some(sure & (B::DEFEAT | B::HOT))
        } else {
            None
        }
    }
}
