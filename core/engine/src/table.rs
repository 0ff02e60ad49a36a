//! A rulebook in the form that a turn needs: properties by kind, conversions, and what is
//! outside the model.

use babalint_model::Dialect;
use babalint_model::rules::{Effect, EffectId, Rulebook, Statement};
use babalint_model::words::{Class, Lexicon, Name};

use super::Unknown;
use super::guard::Guard;
use super::kinds::{Kind, Kinds};

/// A set of the properties that a turn acts on.
pub type Properties = u16;
pub const YOU: Properties = 1;
pub const WIN: Properties = 1 << 1;
pub const PUSH: Properties = 1 << 2;
pub const STOP: Properties = 1 << 3;
pub const MOVE: Properties = 1 << 4;
pub const SINK: Properties = 1 << 5;
pub const HOT: Properties = 1 << 6;
pub const MELT: Properties = 1 << 7;
/// DEFEAT, or in `keke` KILL.
pub const DEFEAT: Properties = 1 << 8;
pub const OPEN: Properties = 1 << 9;
pub const SHUT: Properties = 1 << 10;
pub const FLOAT: Properties = 1 << 11;

/// How many effects and conditions a table may hold.
const ROOM: usize = 10_000;

/// The properties that only change how a thing looks.
const LOOKS: &str = "best black blue brown cyan green grey hide lime orange party pet pink purple \
                     red rosy sad silver white wonder yellow";

pub fn property(name: Name, dialect: Dialect) -> Option<Properties> {
    Some(match (name, dialect == Dialect::Keke) {
        (Name::YOU, _) => YOU,
        (Name::WIN, _) => WIN,
        (Name::PUSH, _) => PUSH,
        (Name::STOP, _) => STOP,
        (Name::MOVE, _) => MOVE,
        (Name::SINK, _) => SINK,
        (Name::HOT, _) => HOT,
        (Name::MELT, _) => MELT,
        (Name::KILL, true) | (Name::DEFEAT, false) => DEFEAT,
        (Name::OPEN, false) => OPEN,
        (Name::SHUT, false) => SHUT,
        (Name::FLOAT, false) => FLOAT,
        _ => return None,
    })
}

/// Something that holds for the bodies of a kind that pass a guard.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Entry<T> {
    pub kind: Kind,
    pub guard: Guard,
    pub value: T,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Table {
    /// For each kind, the properties that all its bodies have.
    pub certain: Vec<Properties>,
    pub guarded: Vec<Entry<Properties>>,
    /// The kinds that may be YOU, and that may be MOVE. In `keke`, in the order that they act.
    pub yous: Vec<Kind>,
    pub movers: Vec<Kind>,
    /// The kinds whose bodies may win or destroy themselves with nothing else in their cell.
    pub self_affecting: Vec<Kind>,
    /// Nothing is for X IS NOT X.
    pub conversions: Vec<Entry<Option<Kind>>>,
    pub drops: Vec<Entry<Kind>>,
    pub has_conditions: bool,
    /// Words that make the outcome unknown once they apply to a body.
    pub unmodelled: Vec<Entry<Name>>,
    /// Why the outcome is unknown whatever is on the board.
    pub unknown: Option<Unknown>,
}

impl Table {
    pub fn unknown(kinds: &Kinds, why: Unknown) -> Self {
        Self { certain: vec![0; kinds.len()], unknown: Some(why), ..Self::default() }
    }

    pub fn compile(book: &Rulebook, kinds: &Kinds, lexicon: &Lexicon) -> Self {
        if book.endless.is_some() {
            return Self::unknown(kinds, Unknown::RuleLoop);
        }
        let mut table = Self { certain: vec![0; kinds.len()], ..Self::default() };
        let mut room = ROOM;
        for (id, effect) in book.standing() {
            table.add(Source { book, kinds, lexicon, id, effect }, &mut room);
            if room == 0 {
                return Self::unknown(kinds, Unknown::TooMuch("too many rules to play by"));
            }
        }
        if lexicon.dialect() != Dialect::Keke {
            // Order plays no part in this physics, and sorting lets more rulebooks share a table.
            table.yous.sort();
            table.movers.sort();
            table.conversions.sort_by_key(|entry| (entry.kind, entry.value));
            table.drops.sort_by_key(|entry| (entry.kind, entry.value));
        }
        let mut possible = table.certain.clone();
        table.guarded.iter().for_each(|entry| possible[entry.kind.index()] |= entry.value);
        let is_loner = |kind: &Kind| {
            let pairs = [YOU | WIN, YOU | DEFEAT, YOU | SINK, HOT | MELT, OPEN | SHUT];
            pairs.iter().any(|pair| possible[kind.index()] & pair == *pair)
        };
        table.self_affecting = kinds.all().filter(is_loner).collect();
        table
    }

    fn add(&mut self, source: Source, room: &mut usize) {
        let Source { book, kinds, lexicon, effect, .. } = source;
        let Statement { verb, object, .. } = effect.statement;
        let meaning = source.meaning();
        if meaning == Meaning::Nothing {
            return;
        }
        let is_spelled = book.sentence_of(effect.rule()).is_some();
        if is_spelled && matches!(effect.noun(), Name::EMPTY | Name::LEVEL) {
            self.unknown.get_or_insert(Unknown::Word(effect.noun()));
            return;
        }
        let (guard, meaning) = match Guard::compile(book, source.id, lexicon, room) {
            Ok(guard) => (guard, meaning),
            Err(word) => (Guard::default(), Meaning::Unmodelled(word)),
        };
        self.has_conditions |= !guard.is_open();
        for kind in kinds.named(effect.noun()) {
            // X IS TEXT makes the word X, and a word's noun is TEXT.
            let made = || match object.name {
                Name::TEXT if kind.is_word() => kinds.word(Name::TEXT),
                Name::TEXT => Some(kind.word()),
                name => kinds.thing(name),
            };
            let guard = guard.clone();
            match (meaning, made()) {
                (Meaning::Property(value), _) => self.give(Entry { kind, guard, value }),
                (Meaning::Removal, _) => self.conversions.push(Entry { kind, guard, value: None }),
                (Meaning::Makes, Some(value)) if verb == Name::HAS => {
                    self.drops.push(Entry { kind, guard, value });
                }
                (Meaning::Makes, Some(value)) => {
                    self.conversions.push(Entry { kind, guard, value: Some(value) });
                }
                (Meaning::Unmodelled(value), _) => {
                    self.unmodelled.push(Entry { kind, guard, value })
                }
                _ => self.unmodelled.push(Entry { kind, guard, value: object.name }),
            }
        }
    }

    fn give(&mut self, entry: Entry<Properties>) {
        for (property, kinds) in [(YOU, &mut self.yous), (MOVE, &mut self.movers)] {
            if entry.value == property && !kinds.contains(&entry.kind) {
                kinds.push(entry.kind);
            }
        }
        if entry.guard.is_open() {
            self.certain[entry.kind.index()] |= entry.value;
        } else {
            self.guarded.push(entry);
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let entries = self.guarded.len() + self.conversions.len() + self.drops.len();
        let entries = (entries + self.unmodelled.len()) * 2 * size_of::<Entry<Name>>();
        2 * size_of::<Self>() + self.certain.len() * size_of::<Properties>() + entries
    }
}

/// One standing effect, with what is needed to understand it.
#[derive(Clone, Copy)]
struct Source<'a> {
    book: &'a Rulebook,
    kinds: &'a Kinds,
    lexicon: &'a Lexicon,
    id: EffectId,
    effect: &'a Effect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Nothing,
    Property(Properties),
    /// X IS Y, or X HAS Y.
    Makes,
    Removal,
    Unmodelled(Name),
}

impl Source<'_> {
    fn meaning(self) -> Meaning {
        let Self { lexicon, effect, .. } = self;
        let Statement { verb, object, .. } = effect.statement;
        if effect.removes_its_noun() {
            return Meaning::Removal;
        }
        // A negation and X IS X do their work by cancelling, and a group by its members' effects.
        let is_modelled_verb = matches!(verb, Name::IS | Name::HAS);
        if object.negated || effect.is_identity() || is_modelled_verb && object.name.is_group() {
            return Meaning::Nothing;
        }
        if !is_modelled_verb || lexicon.has_unknown_effect(verb) {
            return Meaning::Unmodelled(verb);
        }
        let is_special = object.name.is_special() && object.name != Name::TEXT;
        match lexicon.class(object.name) {
            Class::Noun if !is_special => Meaning::Makes,
            _ if verb != Name::IS || lexicon.has_unknown_effect(object.name) => {
                Meaning::Unmodelled(object.name)
            }
            _ if LOOKS.split(' ').any(|it| it == lexicon.thing(object.name)) => Meaning::Nothing,
            _ => property(object.name, lexicon.dialect())
                .map_or(Meaning::Unmodelled(object.name), Meaning::Property),
        }
    }
}
