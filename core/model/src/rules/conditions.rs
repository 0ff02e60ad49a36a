//! What each condition asks of the board.

use smallvec::SmallVec;

use super::{BoardView, Condition, Judge, Subject, Term, Truth};
use crate::cell::Facing;
use crate::grid::Spot;
use crate::words::Name;

type Subjects = SmallVec<[Subject; 10]>;
type Terms = SmallVec<[Term; 8]>;

impl<V: BoardView> Judge<'_, V> {
    pub(super) fn meets(&self, condition: &Condition, me: Subject) -> Truth {
        let Condition { term, arguments } = condition;
        let draw =
            |twelfths| self.view.is_drawn(me, self.innermost().unwrap_or_default(), twelfths);
        let truth = match term.name {
            name if self.view.lexicon().is_declared(name)
                && self.view.lexicon().has_unknown_effect(name) =>
            {
                Truth::Maybe
            }
            Name::IDLE => self.view.is_idle(),
            Name::OFTEN => draw(9),
            Name::SELDOM => draw(2),
            Name::LONELY => {
                (!me.is_level() && self.view.objects_at(me.at).all(|it| it.id == me.id)).into()
            }
            name if arguments.is_empty() && self.view.lexicon().power_ending(name).is_some() => {
                self.is_powered(name)
            }
            Name::FEELING => !self.any(arguments.iter(), |term| {
                let feels = self.feels(me, term.name);
                if term.negated { feels } else { !feels }
            }),
            // Every argument must be missing, and with NOT none may be.
            Name::WITHOUT => {
                let Some(terms) = self.spell_out(arguments) else { return term.negated.into() };
                return terms.iter().all(|it| self.exist(*it, &terms, me) == term.negated).into();
            }
            // The commonest condition by far needs no lists.
            Name::ON
                if let [it] = arguments[..]
                    && !it.name.is_special()
                    && me.id.is_some() =>
            {
                self.view
                    .objects_at(me.at)
                    .any(|other| other.id != me.id && means(it, other))
                    .into()
            }
            name => {
                self.spell_out(arguments).map_or(Truth::No, |terms| self.finds(name, terms, me))
            }
        };
        if truth == Truth::Maybe && self.memory.undecided.get().is_none() {
            self.memory.undecided.set(Some(term.name));
        }
        if term.negated { !truth } else { truth }
    }

    /// The arguments with ALL and the groups written out. Nothing if a group stands for no noun.
    fn spell_out(&self, arguments: &[Term]) -> Option<Terms> {
        let (mut terms, nouns) = (Terms::new(), self.book.nouns.iter().copied());
        for term in arguments {
            let group = self.book.group_members.iter().find(|(group, _)| *group == term.name);
            match (term.name, term.negated, group.map(|(_, members)| members)) {
                (Name::ALL, false, _) => terms.extend(nouns.clone().map(Term::plain)),
                (Name::ALL, true, _) => terms.extend([Name::EMPTY, Name::TEXT].map(Term::plain)),
                (_, false, Some(members)) if members.is_empty() => return None,
                (_, false, Some(members)) => terms.extend(members.iter().copied().map(Term::plain)),
                (_, true, Some(members)) => {
                    let mut others = nouns.clone().filter(|it| !members.contains(it)).peekable();
                    others.peek()?;
                    terms.extend(others.map(Term::plain));
                }
                _ => terms.push(*term),
            }
        }
        self.spend(terms.len());
        Some(terms)
    }

    /// Whether the board has as many of `term` as `terms` names, apart from `me`.
    fn exist(&self, term: Term, terms: &[Term], me: Subject) -> bool {
        let wanted = terms.iter().filter(|other| **other == term).count();
        self.spend(terms.len());
        let found = match (term.name, term.negated) {
            (Name::EMPTY, false) if self.view.convention().is_unbounded() => return true,
            (Name::EMPTY, false) => self.subjects_named(Name::EMPTY).take(wanted + 1).count(),
            (Name::LEVEL, false) => return true,
            (name, false) => self.view.count(name),
            (Name::TEXT, true) => self.view.count_things(),
            (name, true) => self.view.count_things() - self.view.count(name),
        };
        found >= wanted + usize::from(means(term, me))
    }

    /// Judges a condition that looks for its arguments somewhere around `me`.
    fn finds(&self, condition: Name, mut terms: Terms, me: Subject) -> Truth {
        let facing = || self.facing_of(me);
        if condition == Name::FACING {
            let direction = |term: &Term| Name::DIRECTIONS.iter().position(|it| *it == term.name);
            let is_faced = |term: &Term, at| (facing() == Some(Facing::ALL[at])) != term.negated;
            if !terms.iter().all(|term| direction(term).is_none_or(|at| is_faced(term, at))) {
                return Truth::No;
            }
            terms.retain(|term| direction(term).is_none());
        }
        if me.is_level() && !terms.is_empty() {
            return match condition {
                // These look at the map that the level stands on.
                Name::FACING | Name::FACEDBY | Name::SEEING => self.view.is_found_on_map(),
                _ => terms.iter().all(|term| self.exist(*term, &terms, me)).into(),
            };
        }
        let (mut found, convention) = (Subjects::new(), self.view.convention());
        match condition {
            Name::ON => self.gather(me, me.at, &mut found),
            Name::NEAR | Name::NEXTTO => {
                let offsets = if condition == Name::NEAR {
                    convention.within_one()
                } else {
                    convention.next_to()
                };
                let Ok(offsets) = offsets else { return Truth::Maybe };
                offsets.iter().for_each(|it| self.gather(me, me.at.offset(*it), &mut found));
            }
            Name::FACING => facing()
                .into_iter()
                .for_each(|it| self.gather(me, me.at.offset(it.offset()), &mut found)),
            Name::FACEDBY => return self.is_faced_by(terms, me).into(),
            Name::ABOVE => self.gather_along(me, Facing::Down, &mut found),
            Name::BELOW => self.gather_along(me, Facing::Up, &mut found),
            Name::BESIDELEFT => self.gather_along(me, Facing::Right, &mut found),
            Name::BESIDERIGHT => self.gather_along(me, Facing::Left, &mut found),
            // A rule cannot see by way of itself.
            Name::SEEING if self.innermost().is_some_and(|id| self.times_open(id) > 1) => {
                return Truth::No;
            }
            Name::SEEING => {
                facing().into_iter().for_each(|it| self.gather_seen(me, it, &mut found))
            }
            _ => return Truth::Maybe,
        }
        self.spend(terms.len() * found.len());
        each_has_its_own(terms, found, means).into()
    }

    /// Adds the objects in a spot other than `me`, or EMPTY.
    fn gather(&self, me: Subject, spot: Spot, found: &mut Subjects) {
        found.extend(self.view.objects_at(spot).filter(|it| it.id != me.id));
        if spot != me.at && self.is_empty(spot) {
            found.push(Subject::empty(spot));
        }
    }

    /// The spots from `from` to the first that is off the board.
    fn line(&self, from: Spot, facing: Facing) -> impl Iterator<Item = Spot> {
        let (width, height) = self.view.size();
        let is_written =
            move |it: &Spot| (it.column as u64) < width as u64 && (it.row as u64) < height as u64;
        std::iter::successors(Some(from), move |it| {
            is_written(it).then(|| it.offset(facing.offset()))
        })
        .skip(1)
    }

    fn gather_along(&self, me: Subject, facing: Facing, found: &mut Subjects) {
        self.line(me.at, facing).for_each(|spot| self.gather(me, spot, found));
    }

    fn gather_seen(&self, me: Subject, facing: Facing, found: &mut Subjects) {
        let is = |subject: &Subject, property| self.has(*subject, property) == Truth::Yes;
        for spot in self.line(me.at, facing) {
            let mut here = Subjects::new();
            self.gather(me, spot, &mut here);
            here.retain(|it| !is(it, Name::HIDE));
            found.extend_from_slice(&here);
            let is_solid = |it: &Subject| {
                it.id.is_some()
                    && [Name::STOP, Name::PUSH, Name::PULL].into_iter().any(|solid| is(it, solid))
                    && !is(it, Name::PHANTOM)
            };
            if !self.view.is_inside(spot) || here.iter().any(is_solid) {
                return;
            }
        }
    }

    fn is_faced_by(&self, terms: Terms, me: Subject) -> bool {
        let mut found = Subjects::new();
        Facing::ALL.iter().for_each(|it| self.gather(me, me.at.offset(it.offset()), &mut found));
        each_has_its_own(terms, found, |term, other| {
            let faces_me =
                || self.facing_of(other).is_some_and(|it| other.at.offset(it.offset()) == me.at);
            match term.negated {
                false => other.noun == term.name && faces_me(),
                // The game takes any thing but an X that faces the subject.
                true => is_thing(other) && !(other.noun == term.name && faces_me()),
            }
        })
    }
}

fn is_thing(subject: Subject) -> bool {
    subject.id.is_some() && subject.noun != Name::TEXT
}

fn means(term: Term, subject: Subject) -> bool {
    if term.negated {
        is_thing(subject) && subject.noun != term.name
    } else {
        subject.noun == term.name
    }
}

/// Whether each argument finds an object of its own: ON ROCK AND ROCK needs two rocks.
fn each_has_its_own(
    mut terms: Terms,
    mut unused: Subjects,
    fits: impl Fn(Term, Subject) -> bool,
) -> bool {
    // Everything is on, near and facing the level itself.
    if let Some(at) = terms.iter().position(|term| *term == Term::plain(Name::LEVEL)) {
        terms.remove(at);
    }
    // Exact nouns choose first, so that NOT X never takes the object that they need.
    terms.sort_by_key(|term| term.negated);
    terms.into_iter().all(|term| {
        unused.iter().position(|it| fits(term, *it)).map(|at| unused.remove(at)).is_some()
    })
}
