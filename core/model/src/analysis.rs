//! Everything known about a level as it stands. Every front end presents this one value.

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use crate::cell::Axis;
use crate::grid::{Address, Convention, Grid};
use crate::level::{Goal, Level, ObjectId};
use crate::limits::Limit;
use crate::rules::{Judge, JudgeMemory, LevelView, RuleId, Rulebook, Sentence};
use crate::words::{Lexicon, Name};

pub struct Analysis {
    pub level: Level,
    /// Empty when the level is past a limit.
    pub book: Rulebook,
    pub past_limit: Option<Limit>,
    pub convention: Arc<Convention>,
    /// Whether only a BONUS or a transformation could solve it. The engine works that out, once.
    pub has_only_other_goals: OnceLock<bool>,
    /// Where the engine keeps its `Reachability`, whose type this crate cannot name. It is
    /// stored only when it is complete, so a panic leaves nothing half made.
    pub reachability: OnceLock<AssertUnwindSafe<Box<dyn Any + Send + Sync>>>,
    /// For each object, a bit for each axis on which it serves a sentence.
    serving: Vec<u8>,
}

/// What a word is doing. A word that serves several rules shows the best of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    Loose,
    Cancelled,
    Active,
}

impl Analysis {
    pub fn new(level: Level, convention: Arc<Convention>) -> Self {
        let (book, past_limit) = match Rulebook::read(&level, &convention) {
            Ok(book) => (book, None),
            Err(limit) => (Rulebook::default(), Some(limit)),
        };
        let mut serving = vec![0; level.objects().len()];
        for sentence in &book.sentences {
            sentence.tiles.iter().for_each(|id| serving[*id] |= 1 << sentence.axis as u8);
        }
        Self {
            level,
            book,
            past_limit,
            convention,
            has_only_other_goals: OnceLock::new(),
            reachability: OnceLock::new(),
            serving,
        }
    }

    /// The same level with this `goal` line.
    pub fn with_goal(&self, goal: Goal) -> Self {
        let mut level = self.level.clone();
        level.header.goal = Some(goal);
        Self::new(level, self.convention.clone())
    }

    pub fn lexicon(&self) -> &Lexicon {
        &self.level.lexicon
    }

    pub fn grid(&self) -> Grid<'_> {
        Grid::new(&self.convention, &self.level)
    }

    pub fn view(&self) -> LevelView<'_> {
        LevelView::new(&self.level, &self.convention)
    }

    /// Asks some questions about the board as it stands.
    pub fn judge<T>(&self, ask: impl FnOnce(&LevelView, &Judge<LevelView>) -> T) -> T {
        let (view, memory) = (self.view(), JudgeMemory::default());
        ask(&view, &Judge::new(&view, &self.book, &memory))
    }

    pub fn address_of(&self, id: ObjectId) -> Address {
        self.grid().address(self.level.objects()[id].cell)
    }

    pub fn label(&self, id: ObjectId) -> &str {
        self.level.label(self.level.objects()[id].tile)
    }

    pub fn show_rule(&self, rule: RuleId) -> String {
        self.book.show_rule(rule, self.lexicon())
    }

    /// "across at (0,0)".
    pub fn show_place(&self, sentence: &Sentence) -> String {
        let start = self.level.objects()[sentence.tiles[0]].cell;
        format!("{} at {}", sentence.axis.name(), self.grid().name(start))
    }

    /// "BABA IS YOU AND WIN, across at (0,0)", or "the base rule TEXT IS PUSH".
    pub fn show_source(&self, rule: RuleId) -> String {
        match self.book.sentence_of(rule) {
            Some(it) => format!("{}, {}", it.show(self.lexicon()), self.show_place(it)),
            None => format!("the base rule {}", self.show_rule(rule)),
        }
    }

    /// The words of its sentences that are spelled in letters, sorted.
    pub fn words_in_letters(&self) -> Vec<Name> {
        let mut words = Vec::new();
        for sentence in self.book.sentences.iter().filter(|it| it.tiles.len() > it.words.len()) {
            let has_tile = |name: &Name| {
                sentence.tiles.iter().any(|id| self.level.objects()[*id].tile.name == *name)
            };
            let spelled = sentence.words.iter().filter(|name| !has_tile(name));
            words.extend(spelled.filter(|name| self.lexicon().definition(**name).is_some()));
        }
        words.sort();
        words.dedup();
        words
    }

    pub fn serves(&self, id: ObjectId) -> bool {
        self.serving[id] != 0
    }

    pub fn serves_on(&self, id: ObjectId, axis: Axis) -> bool {
        self.serving[id] & (1 << axis as u8) != 0
    }

    pub fn sentences_through(&self, id: ObjectId) -> impl Iterator<Item = &Sentence> {
        let sentences = if self.serves(id) { &self.book.sentences[..] } else { &[] };
        sentences.iter().filter(move |sentence| sentence.tiles.contains(&id))
    }

    /// Whether any rule of the sentence stands.
    pub fn is_active(&self, sentence: &Sentence) -> bool {
        sentence.rules.clone().any(|rule| !self.book.is_cancelled(rule))
    }

    /// The role of each of a sentence's tiles in it.
    pub fn roles_in(&self, sentence: &Sentence) -> Vec<Role> {
        let whole = if self.is_active(sentence) { Role::Active } else { Role::Cancelled };
        let mut roles = vec![whole; sentence.tiles.len()];
        for (cancelled, role) in [(true, Role::Cancelled), (false, Role::Active)] {
            for rule in sentence.rules.clone().filter(|r| self.book.is_cancelled(*r) == cancelled) {
                let parts = self.book.rules[rule].parts.iter().cloned();
                parts.flatten().for_each(|at| roles[at as usize] = role);
            }
        }
        roles
    }

    /// The role of every object, by id.
    pub fn roles(&self) -> Vec<Role> {
        let mut roles = vec![Role::Loose; self.serving.len()];
        for sentence in &self.book.sentences {
            for (id, role) in sentence.tiles.iter().zip(self.roles_in(sentence)) {
                roles[*id] = roles[*id].max(role);
            }
        }
        roles
    }
}
