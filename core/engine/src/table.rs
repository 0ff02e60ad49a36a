//! A rulebook in the form that a turn needs: what each noun does, in the order of the rules.

use babalint_model::Dialect;
use babalint_model::rules::{Effect, EffectId, Rulebook, Statement};
use babalint_model::words::{Behaviour, Class, Lexicon, Name, ToVisitor};

use crate::quick_tests::QuickTests;
use crate::{Kinds, Noun, Unknown};

/// Names one of the sets of rules that a world has met. Equal ids mean equal rules.
pub type TableId = u32;

/// What a verb or a conversion is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A property's entry, X IS EMPTY, and X IS NOT X.
    Nothing,
    Noun(Noun),
    /// X WRITE W.
    Word(Noun),
    Original,
    All,
    /// The word that babalint cannot play.
    Unknown(Name),
}

/// One effect on one noun.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub behaviour: Behaviour,
    pub noun: Noun,
    pub target: Target,
    /// The effect to ask the judge about, unless it holds for every object of the noun.
    pub condition: Option<EffectId>,
    /// What may spare the judge that question.
    pub quick: QuickTests,
}

/// What a reading found that is worse than a set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    TooComplex,
    Unknown(Unknown),
}

pub struct Table {
    pub book: Rulebook,
    pub(crate) entries: Vec<Entry>,
    /// The same entries in order of their nouns, and where those of each noun begin.
    sorted: Vec<Entry>,
    starts: Vec<u32>,
    /// For each noun, what all its objects do, and what some may.
    by_noun: Vec<(Behaviour, Behaviour)>,
    /// What anything may do.
    pub any: Behaviour,
    /// What anything may do under a condition.
    pub conditional: Behaviour,
    /// The effect that makes things of a noun read as words.
    pub(crate) words: Vec<(Noun, EffectId)>,
    /// The nouns whose objects a condition is about or looks for; all of them if it could be any.
    watched: Vec<bool>,
    pub(crate) failure: Option<Failure>,
}

impl Table {
    pub(crate) fn failed(kinds: &Kinds, failure: Failure) -> Self {
        Self { failure: Some(failure), ..Self::blank(Rulebook::default(), kinds) }
    }

    fn blank(book: Rulebook, kinds: &Kinds) -> Self {
        Self {
            entries: Vec::with_capacity(book.effects.len()),
            sorted: Vec::new(),
            starts: Vec::new(),
            book,
            by_noun: vec![(Behaviour::empty(), Behaviour::empty()); kinds.noun_count()],
            any: Behaviour::empty(),
            conditional: Behaviour::empty(),
            words: Vec::new(),
            watched: Vec::new(),
            failure: None,
        }
    }

    pub(crate) fn compile(book: Rulebook, kinds: &Kinds, lexicon: &Lexicon) -> Self {
        let mut table = Self::blank(book, kinds);
        let book = std::mem::take(&mut table.book);
        for (id, effect) in book.standing() {
            let Some(noun) = kinds.noun(effect.noun()) else { continue };
            if effect.is_conditional {
                table.watch(&book, effect, kinds);
            }
            let condition = if book.is_unconditional(id, lexicon) { None } else { Some(id) };
            let (behaviour, target) = meaning(effect, kinds, lexicon);
            let quick = condition.map(|id| QuickTests::of(id, &book, kinds, lexicon));
            table.add(Entry {
                behaviour,
                noun,
                target,
                condition,
                quick: quick.unwrap_or_default(),
            });
        }
        for (id, crash) in book.crashes.iter().enumerate() {
            let (behaviour, target) = (Behaviour::CRASH, Target::Nothing);
            let quick = QuickTests::default();
            let entry = |noun| Entry { behaviour, noun, target, condition: Some(id), quick };
            if let Some(noun) = kinds.noun(crash.noun()) {
                table.add(entry(noun));
            }
        }
        if table.any.contains(Behaviour::WORD) {
            let with_noun = |id: EffectId| Some((kinds.noun(book.effects[id].noun())?, id));
            table.words = book.word_effects().into_iter().filter_map(with_noun).collect();
        }
        let mut sorted = table.entries.clone();
        sorted.sort_by_key(|it| it.noun);
        let start = |noun| sorted.partition_point(|it| it.noun.index() < noun) as u32;
        let starts = (0..=kinds.noun_count()).map(start).collect();
        Self { book, sorted, starts, ..table }
    }

    fn add(&mut self, entry: Entry) {
        let (certain, possible) = &mut self.by_noun[entry.noun.index()];
        match entry.condition {
            _ if entry.behaviour.is_empty() => return,
            None => *certain |= entry.behaviour,
            Some(_) => self.conditional |= entry.behaviour,
        }
        *possible |= entry.behaviour;
        self.any |= entry.behaviour;
        self.entries.push(entry);
    }

    fn watch(&mut self, book: &Rulebook, effect: &Effect, kinds: &Kinds) {
        self.watched.resize(kinds.noun_count(), false);
        let arguments = || book.conditions(effect).flat_map(|it| &it.arguments);
        let is_broad = |name: Name| matches!(name, Name::ALL | Name::EMPTY) || name.is_group();
        let watches_anything =
            |name: Name| name.traits().is_some_and(|it| it.to_visitor == ToVisitor::Watches);
        if book.conditions(effect).any(|it| watches_anything(it.term.name))
            || arguments().any(|it| it.negated || is_broad(it.name))
            || effect.noun() == Name::EMPTY
        {
            self.watched.fill(true);
        }

        for noun in
            arguments().map(|it| it.name).chain([effect.noun()]).filter_map(|name| kinds.noun(name))
        {
            self.watched[noun.index()] = true;
        }
    }

    /// What every object of the noun does, unless it is broken.
    #[inline]
    pub fn certain(&self, noun: Noun) -> Behaviour {
        self.by_noun[noun.index()].0
    }

    /// What some object of the noun may do.
    #[inline]
    pub fn possible(&self, noun: Noun) -> Behaviour {
        self.by_noun[noun.index()].1
    }

    /// Whether moving an object of this noun could change the answer to some condition.
    pub fn is_watched(&self, noun: Noun) -> bool {
        self.watched.get(noun.index()) == Some(&true)
    }

    /// The entries that give any of these behaviours, in the order of the rules.
    #[inline]
    pub(crate) fn giving(&self, behaviour: Behaviour) -> impl Iterator<Item = Entry> + '_ {
        let entries = if self.any.intersects(behaviour) { &self.entries[..] } else { &[] };
        entries.iter().copied().filter(move |entry| entry.behaviour.intersects(behaviour))
    }

    /// The same for one noun.
    #[inline]
    pub(crate) fn giving_to(
        &self,
        noun: Noun,
        behaviour: Behaviour,
    ) -> impl Iterator<Item = Entry> + '_ {
        let start = |at: usize| self.starts[noun.index() + at] as usize;
        let range =
            if self.possible(noun).intersects(behaviour) { start(0)..start(1) } else { 0..0 };
        self.sorted[range].iter().copied().filter(move |it| it.behaviour.intersects(behaviour))
    }

    /// The nouns that may do any of this. One with several such rules comes once for each.
    pub fn nouns_that_may(&self, behaviour: Behaviour) -> impl Iterator<Item = Noun> + '_ {
        self.giving(behaviour).map(|entry| entry.noun)
    }

    /// For each rule that gives any of this, its effect if that has conditions.
    pub fn effects_giving(&self, behaviour: Behaviour) -> impl Iterator<Item = Option<&Effect>> {
        self.giving(behaviour).map(|entry| entry.condition.map(|id| &self.book.effects[id]))
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + 28 * self.by_noun.len() + 450 * self.book.effects.len()
    }
}

fn meaning(effect: &Effect, kinds: &Kinds, lexicon: &Lexicon) -> (Behaviour, Target) {
    const KEKE: Behaviour = Behaviour::YOU
        .union(Behaviour::WIN)
        .union(Behaviour::KILL)
        .union(Behaviour::PUSH)
        .union(Behaviour::STOP)
        .union(Behaviour::MOVE)
        .union(Behaviour::HOT)
        .union(Behaviour::MELT)
        .union(Behaviour::SINK);
    let Statement { subject, verb, object } = effect.statement;
    let (name, nothing) = (object.name, (Behaviour::empty(), Target::Nothing));
    let unknown = |word| (Behaviour::UNKNOWN, Target::Unknown(word));
    let is_keke = lexicon.dialect() == Dialect::Keke;
    match (verb, kinds.noun(name)) {
        _ if effect.removes_its_noun() => (Behaviour::CONVERT, Target::Nothing),
        // A negation and X IS X do their work by cancelling, and a group by its members' effects.
        _ if object.negated || effect.is_identity() => nothing,
        _ if lexicon.has_unknown_effect(verb) => unknown(verb),
        (Name::WRITE, Some(word)) => (Behaviour::CONVERT, Target::Word(word)),
        _ if name.is_group() => nothing,
        (Name::IS | Name::HAS | Name::MAKE, _) if kinds.thingless_nouns.contains(&name) => nothing,
        (Name::IS | Name::HAS | Name::MAKE, Some(Noun::TEXT))
            if kinds.wordless_nouns.contains(&subject.name) =>
        {
            nothing
        }
        (Name::IS, _) if lexicon.class(name) != Class::Noun => match name.behaviour() {
            _ if lexicon.has_unknown_effect(name) && kinds.has_no_mod => nothing,
            _ if lexicon.has_unknown_effect(name) => unknown(name),
            behaviour if behaviour.is_empty() => nothing,
            behaviour if is_keke && !KEKE.contains(behaviour) => unknown(name),
            Behaviour::KILL if !is_keke => unknown(name),
            Behaviour::UNKNOWN => unknown(name),
            Behaviour::CONVERT => (Behaviour::CONVERT, Target::Original),
            behaviour => (behaviour, Target::Nothing),
        },
        (Name::IS, _) if name == Name::ALL => (Behaviour::CONVERT, Target::All),
        (Name::IS, Some(Noun::EMPTY)) => (Behaviour::CONVERT, Target::Nothing),
        (Name::IS, Some(noun)) => (Behaviour::CONVERT, Target::Noun(noun)),
        // X HAS ALL has an effect for each noun beside it.
        (_, Some(noun)) if name != Name::ALL && lexicon.class(name) == Class::Noun => {
            (verb.behaviour(), Target::Noun(noun))
        }
        _ => nothing,
    }
}
