//! Applies the rules to single subjects. Hover and play both ask this, so they cannot disagree.

use std::cell::{Cell, RefCell};
use std::ops::Not;

use super::{BoardView, Effect, EffectId, Rulebook, Statement, Subject, Term};
use crate::cell::Facing;
use crate::grid::Spot;
use crate::words::Name;

/// How many objects and conditions are looked at before the answer is "maybe". Conditions can
/// refer to each other, and a hover must not hang on them.
const EFFORT: usize = 20_000_000;
/// The game gives up on conditions that are nested deeper.
const DEPTH: usize = 80;

/// `and` is `min`, and `or` is `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    /// The board alone cannot say, as for IDLE, OFTEN and SELDOM.
    Maybe,
    Yes,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        [Self::Yes, Self::Maybe, Self::No][self as usize]
    }
}

/// What a judge keeps between questions.
#[derive(Default)]
pub struct JudgeMemory {
    /// The effects whose conditions are being judged, outermost first.
    open: RefCell<Vec<EffectId>>,
    /// The first answer to each of POWERED, POWERED2 and their like.
    powered: RefCell<Vec<(Name, Truth)>>,
    pub effort: Cell<usize>,
    /// Set when conditions were nested past the game's limit.
    pub is_too_deep: Cell<bool>,
    /// The last condition that the board could not decide.
    pub undecided: Cell<Option<Name>>,
}

impl JudgeMemory {
    pub fn forget_power(&self) {
        self.powered.borrow_mut().clear();
    }
}

pub struct Judge<'a, V> {
    pub(super) view: &'a V,
    pub(super) book: &'a Rulebook,
    pub(super) memory: &'a JudgeMemory,
}

impl<'a, V: BoardView> Judge<'a, V> {
    pub fn new(view: &'a V, book: &'a Rulebook, memory: &'a JudgeMemory) -> Self {
        Self { view, book, memory }
    }

    pub fn has(&self, subject: Subject, property: Name) -> Truth {
        self.any(self.giving(subject.noun, property), |id| self.applies(id, subject))
    }

    /// The same, but passing over the rules whose conditions are being judged.
    pub(super) fn feels(&self, subject: Subject, property: Name) -> Truth {
        let others = self.giving(subject.noun, property).filter(|id| self.times_open(*id) == 0);
        self.any(others, |id| self.applies(id, subject))
    }

    fn giving(&self, noun: Name, property: Name) -> impl Iterator<Item = EffectId> {
        self.book.saying(Statement::is(noun, Term::plain(property))).iter().copied()
    }

    /// Whether an effect on the subject's noun holds for this subject.
    pub fn applies(&self, id: EffectId, subject: Subject) -> Truth {
        let effect = &self.book.effects[id];
        let is_whole = match effect.statement.object.name {
            _ if effect.cancelled_by.is_some() => return Truth::No,
            Name::BROKEN => Truth::Yes,
            _ => !self.is_broken(subject),
        };
        if is_whole == Truth::No {
            return Truth::No;
        }
        self.with_open(id, || match self.meets_all(effect, subject).min(is_whole) {
            Truth::No => Truth::No,
            met => {
                let exceptions = self.book.exceptions(id, self.view.lexicon());
                met.min(!self.any(exceptions, |other| self.applies(other, subject)))
            }
        })
    }

    /// No rule holds for what is BROKEN.
    pub fn is_broken(&self, subject: Subject) -> Truth {
        let remembered = subject.id.and_then(|id| self.view.is_broken(id));
        remembered.map_or_else(|| self.feels(subject, Name::BROKEN), Truth::from)
    }

    /// Whether the subject meets an effect's own conditions, whatever cancels the effect.
    pub fn meets_conditions(&self, id: EffectId, subject: Subject) -> Truth {
        self.with_open(id, || self.meets_all(&self.book.effects[id], subject))
    }

    /// Whether the subject meets one condition of an effect.
    pub fn meets_in(&self, id: EffectId, condition: &super::Condition, subject: Subject) -> Truth {
        self.with_open(id, || self.meets(condition, subject))
    }

    /// Whether the subject meets the conditions of an effect, which need not be in the rulebook's list.
    pub fn meets_all(&self, effect: &Effect, subject: Subject) -> Truth {
        let is_outside = effect.outside.map_or(Truth::Yes, |group| !self.feels(subject, group));
        is_outside.min(!self.any(self.book.conditions(effect), |it| !self.meets(it, subject)))
    }

    /// Runs some work as a part of judging this effect.
    fn with_open(&self, id: EffectId, work: impl FnOnce() -> Truth) -> Truth {
        if self.memory.open.borrow().len() > DEPTH {
            self.memory.is_too_deep.set(true);
            return Truth::Maybe;
        }
        self.memory.open.borrow_mut().push(id);
        let answer = work();
        self.memory.open.borrow_mut().pop();
        answer
    }

    pub(super) fn innermost(&self) -> Option<EffectId> {
        self.memory.open.borrow().last().copied()
    }

    pub(super) fn times_open(&self, id: EffectId) -> usize {
        self.memory.open.borrow().iter().filter(|other| **other == id).count()
    }

    /// The subjects that a noun means: its objects, and the empty cells or the level.
    pub fn subjects_named(&self, noun: Name) -> impl Iterator<Item = Subject> {
        let (width, height) = if noun == Name::EMPTY { self.view.size() } else { (0, 0) };
        let spot = move |at: usize| Spot { row: (at / width) as i64, column: (at % width) as i64 };
        let empty =
            (0..width * height).map(spot).filter(|it| self.is_empty(*it)).map(Subject::empty);
        let level = (noun == Name::LEVEL).then(|| Subject::level(self.view.level_facing()));
        self.view.objects_named(noun).chain(empty).chain(level)
    }

    pub(super) fn is_empty(&self, spot: Spot) -> bool {
        let (width, height) = self.view.size();
        let is_written = (spot.column as u64) < width as u64 && (spot.row as u64) < height as u64;
        self.spend(1);
        match is_written {
            true => self.view.objects_at(spot).next().is_none() && self.view.is_inside(spot),
            false => self.view.convention().is_unbounded(),
        }
    }

    /// An empty cell faces as the last of its rules says, and may face no way at all.
    pub fn facing_of(&self, subject: Subject) -> Option<Facing> {
        if subject.id.is_some() || subject.is_level() {
            return Some(subject.facing);
        }
        self.spend(self.book.effects.len());
        self.book.effects.iter().enumerate().rev().find_map(|(id, effect)| {
            let Statement { verb, object, .. } = effect.statement;
            let holds = || self.times_open(id) == 0 && self.applies(id, subject) == Truth::Yes;
            let facing = match verb {
                _ if effect.noun() != Name::EMPTY || object.negated => None,
                Name::IS => Name::DIRECTIONS
                    .iter()
                    .position(|it| *it == object.name)
                    .map(|at| Facing::ALL[at]),
                Name::FOLLOW => self.toward_nearest(subject.at, object.name),
                _ => None,
            };
            facing.filter(|_| holds())
        })
    }

    fn toward_nearest(&self, from: Spot, noun: Name) -> Option<Facing> {
        self.spend(self.view.count(noun));
        let offsets = self.view.objects_named(noun).map(|it| from.offset_to(it.at));
        offsets.max_by_key(|(across, down)| -(across.abs() + down.abs())).map(Facing::toward)
    }

    /// Whether anything has the POWER with the same ending as this POWERED.
    pub(super) fn is_powered(&self, condition: Name) -> Truth {
        if let Some((_, known)) = self.memory.powered.borrow().iter().find(|it| it.0 == condition) {
            return *known;
        }
        let lexicon = self.view.lexicon();
        let ending = lexicon.power_ending(condition);
        self.spend(self.book.effects.len());
        let giving = self.book.standing().filter(|(id, effect)| {
            let property = effect.statement.object.name;
            effect.statement == Statement::is(effect.noun(), Term::plain(property))
                && lexicon.power_ending(property) == ending
                && self.times_open(*id) == 0
        });
        let truth = self.any(giving, |(id, effect)| {
            self.any(self.subjects_named(effect.noun()), |subject| self.applies(id, subject))
        });
        // A question within this one may have left an answer, which this one replaces.
        let mut powered = self.memory.powered.borrow_mut();
        powered.retain(|it| it.0 != condition);
        powered.push((condition, truth));
        truth
    }

    pub(super) fn any<T>(
        &self,
        items: impl Iterator<Item = T>,
        mut test: impl FnMut(T) -> Truth,
    ) -> Truth {
        let mut best = Truth::No;
        for item in items {
            if self.spend(1) > EFFORT {
                return Truth::Maybe;
            }
            best = best.max(test(item));
            if best == Truth::Yes {
                break;
            }
        }
        best
    }

    pub(super) fn spend(&self, effort: usize) -> usize {
        self.memory.effort.update(|spent| spent + effort);
        self.memory.effort.get()
    }
}
