//! Applies the rules to single objects, conditions included.

use std::cell::{Cell as Counter, OnceCell, RefCell};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::conditions::{self, Subjects, Surroundings};
use super::{Condition, EffectId, Rulebook, Statement, Subject, Term, Truth};
use crate::cell::{Cell, Facing};
use crate::grid::Convention;
use crate::level::{Level, ObjectId};
use crate::words::Name;

/// How many objects and conditions one judge looks at before it answers "maybe". Conditions can
/// refer to each other, and a hover must not hang on them.
const EFFORT: usize = 20_000_000;

pub struct Judge<'a> {
    level: &'a Level,
    book: &'a Rulebook,
    convention: &'a Convention,
    /// The standing effects by what they say.
    standing: OnceCell<FxHashMap<Statement, SmallVec<[EffectId; 2]>>>,
    /// One subject of each noun on the board, and how many there are.
    census: OnceCell<FxHashMap<Name, (Subject, usize)>>,
    /// The questions being answered now: one that depends on itself is "maybe".
    open: RefCell<Vec<(Subject, Name)>>,
    powered: RefCell<FxHashMap<Name, Truth>>,
    effort: Counter<usize>,
}

impl<'a> Judge<'a> {
    pub fn new(level: &'a Level, book: &'a Rulebook, convention: &'a Convention) -> Self {
        Self {
            level,
            book,
            convention: convention.for_rules_of(level),
            standing: OnceCell::new(),
            census: OnceCell::new(),
            open: RefCell::default(),
            powered: RefCell::default(),
            effort: Counter::new(0),
        }
    }

    pub fn subject(&self, id: ObjectId) -> Subject {
        let object = self.level.objects()[id];
        Subject {
            noun: object.tile.noun(),
            cell: object.cell,
            facing: object.tile.facing,
            id: Some(id),
        }
    }

    /// The objects in a cell, or EMPTY.
    pub fn subjects_at(&self, cell: Cell) -> impl Iterator<Item = Subject> + '_ {
        let ids = self.level.ids_at(cell);
        let empty = Subject { noun: Name::EMPTY, cell, facing: Facing::Right, id: None };
        let empty = ids.is_empty().then_some(empty);
        ids.map(|id| self.subject(id)).chain(empty)
    }

    /// The objects with this noun, or for EMPTY the empty cells.
    pub fn subjects_named(&self, noun: Name) -> impl Iterator<Item = Subject> + '_ {
        let objects = self.level.objects().iter().enumerate();
        let named = objects.filter(move |(_, object)| object.tile.noun() == noun);
        let cells = self.level.cells().take_while(move |_| noun == Name::EMPTY);
        let empty =
            cells.flat_map(|cell| self.subjects_at(cell)).filter(|subject| subject.id.is_none());
        named.map(|(id, _)| self.subject(id)).chain(empty)
    }

    pub fn has(&self, subject: Subject, property: Name) -> Truth {
        const DEPTH: usize = 32;
        let standing = self.standing.get_or_init(|| {
            let mut standing = FxHashMap::<_, SmallVec<_>>::default();
            self.book
                .standing()
                .for_each(|(id, e)| standing.entry(e.statement).or_default().push(id));
            standing
        });
        let Some(effects) = standing.get(&Statement::is(subject.noun, Term::plain(property)))
        else {
            return Truth::No;
        };
        if self.open.borrow().len() == DEPTH || self.open.borrow().contains(&(subject, property)) {
            return Truth::Maybe;
        }
        self.open.borrow_mut().push((subject, property));
        let truth = self.any(effects.iter(), |id| self.applies(*id, subject));
        self.open.borrow_mut().pop();
        truth
    }

    /// Whether an effect on the subject's noun holds for this subject.
    pub fn applies(&self, id: EffectId, subject: Subject) -> Truth {
        if self.book.effects[id].cancelled_by.is_some() {
            return Truth::No;
        }
        let exceptions = self.book.exceptions(id, &self.level.lexicon);
        match self.meets_conditions(id, subject) {
            Truth::No => Truth::No,
            met => met.min(!self.any(exceptions, |other| self.applies(other, subject))),
        }
    }

    pub fn meets_conditions(&self, id: EffectId, subject: Subject) -> Truth {
        let conditions = self.book.conditions(&self.book.effects[id]);
        let is_outside =
            self.book.effects[id].outside.map_or(Truth::Yes, |group| !self.has(subject, group));
        is_outside.min(!self.any(conditions, |condition| !self.meets(condition, subject)))
    }

    pub fn meets(&self, condition: &Condition, me: Subject) -> Truth {
        let arguments = || condition.arguments.iter().copied();
        let truth = match condition.term.name {
            Name::FEELING => !self.any(arguments(), |term| {
                let has = self.has(me, term.name);
                if term.negated { has } else { !has }
            }),
            Name::POWERED => self.is_powered(Name::POWER),
            Name::POWERED2 => self.is_powered(Name::POWER2),
            Name::POWERED3 => self.is_powered(Name::POWER3),
            Name::WITHOUT => self.is_without(me, condition).into(),
            Name::ABOVE => self.looks_along(me, Facing::Down, condition),
            Name::BELOW => self.looks_along(me, Facing::Up, condition),
            Name::BESIDELEFT => self.looks_along(me, Facing::Right, condition),
            Name::BESIDERIGHT => self.looks_along(me, Facing::Left, condition),
            Name::SEEING => self.looks_along(me, me.facing, condition),
            _ => conditions::judge_nearby(self, me, condition).unwrap_or(Truth::Maybe),
        };
        if condition.term.negated { !truth } else { truth }
    }

    fn any<T>(&self, items: impl Iterator<Item = T>, mut test: impl FnMut(T) -> Truth) -> Truth {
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

    fn spend(&self, effort: usize) -> usize {
        self.effort.update(|spent| spent + effort);
        self.effort.get()
    }

    fn is_powered(&self, power: Name) -> Truth {
        if let Some(known) = self.powered.borrow().get(&power) {
            return *known;
        }
        // POWERED X IS POWER cannot power itself.
        self.powered.borrow_mut().insert(power, Truth::No);
        let everything = self.level.cells().flat_map(|cell| self.subjects_at(cell));
        let level =
            Subject { noun: Name::LEVEL, cell: Cell::default(), facing: Facing::Right, id: None };
        let truth = self.any(everything.chain([level]), |subject| self.has(subject, power));
        self.powered.borrow_mut().insert(power, truth);
        truth
    }

    /// WITHOUT ROCK AND ROCK holds while there are fewer than two other rocks.
    fn is_without(&self, me: Subject, condition: &Condition) -> bool {
        let census = self.census.get_or_init(|| {
            let mut census = FxHashMap::default();
            for subject in self.level.cells().flat_map(|cell| self.subjects_at(cell)) {
                census.entry(subject.noun).or_insert((subject, 0)).1 += 1;
            }
            census.remove(&Name::EDGE);
            if self.convention.is_unbounded() {
                census.insert(
                    Name::EMPTY,
                    (Subject { noun: Name::EMPTY, id: None, ..me }, u32::MAX as usize),
                );
            }
            census
        });
        let terms = conditions::spell_out(self, condition.arguments.iter().copied());
        self.spend(terms.len() * (terms.len() + census.len()));
        terms.iter().all(|term| {
            let meant =
                census.values().filter(|(subject, _)| conditions::means(self, *term, *subject));
            let others = meant.map(|(subject, count)| count - usize::from(subject.noun == me.noun));
            others.sum::<usize>() < terms.iter().filter(|other| *other == term).count()
        })
    }

    /// Looks from `me` to the board's end, or for SEEING to the first solid object.
    fn looks_along(&self, me: Subject, facing: Facing, condition: &Condition) -> Truth {
        let (across, down) = facing.offset();
        let mut others = Subjects::new();
        for steps in 1.. {
            let seen = others.len();
            if !conditions::gather(self, me, (across * steps, down * steps), &mut others) {
                break;
            }
            let is_solid = |subject: &Subject| {
                [Name::STOP, Name::PUSH, Name::PULL]
                    .iter()
                    .any(|p| self.has(*subject, *p) == Truth::Yes)
            };
            if condition.term.name == Name::SEEING && others[seen..].iter().any(is_solid) {
                break;
            }
        }
        conditions::finds_all(self, condition.arguments.iter().copied(), &others).into()
    }
}

impl Surroundings for Judge<'_> {
    fn cell(&self, column: i64, row: i64) -> Option<Cell> {
        self.level.cell(column, row)
    }

    fn for_each_at(&self, cell: Cell, visit: &mut dyn FnMut(Subject)) {
        self.spend(1 + self.level.ids_at(cell).len());
        self.level.ids_at(cell).for_each(|id| visit(self.subject(id)));
    }

    fn nouns(&self) -> &[Name] {
        self.spend(self.book.nouns.len());
        &self.book.nouns
    }

    fn is_member(&self, subject: Subject, group: Name) -> bool {
        self.has(subject, group) == Truth::Yes
    }

    fn convention(&self) -> &Convention {
        self.convention
    }
}
