//! Cancellation: negations override, then X IS X protects. Position on the board plays no part.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{RuleId, Rulebook, Statement, Term};
use crate::words::{Class, Lexicon, Name};

pub type EffectId = usize;

/// What a rule does to one noun. `ALL IS PUSH` has an effect for each; most rules have one.
#[derive(Clone, Debug)]
pub struct Effect {
    pub statement: Statement,
    /// The rule itself, then the memberships and MIMIC rules that bring it to this noun.
    /// The conditions of all of them apply.
    pub rules: SmallVec<[RuleId; 2]>,
    pub is_conditional: bool,
    /// A further condition: that the object is not in this group, which some of its kind are.
    pub outside: Option<Name>,
    /// A membership that works, but that the game does not list.
    pub is_unlisted: bool,
    pub cancelled_by: Option<(Cause, EffectId)>,
}

impl Effect {
    pub fn noun(&self) -> Name {
        self.statement.subject.name
    }

    pub fn rule(&self) -> RuleId {
        self.rules[0]
    }

    /// Whether it turns its noun into something else.
    pub fn converts(&self, lexicon: &Lexicon) -> bool {
        let Statement { subject, verb, object } = self.statement;
        let other_noun = lexicon.class(object.name) == Class::Noun
            && object.name != subject.name
            && !object.name.is_group();
        !object.negated
            && (verb == Name::WRITE
                || verb == Name::IS && (other_noun || object.name == Name::REVERT))
    }

    /// X IS X.
    pub fn is_identity(&self) -> bool {
        self.statement == Statement::is(self.noun(), Term::plain(self.noun()))
    }

    /// X IS NOT X.
    pub fn removes_its_noun(&self) -> bool {
        self.statement == Statement::is(self.noun(), Term::not(self.noun()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Negation,
    Identity,
}

/// The negations and identities of a level, by what they say. Unconditional ones come first.
#[derive(Clone, Debug, Default)]
pub(super) struct Cancellers(FxHashMap<Statement, SmallVec<[EffectId; 2]>>);

impl Cancellers {
    fn add(&mut self, effects: &[Effect], wanted: impl Fn(&Effect) -> bool) {
        for conditional in [false, true] {
            for (id, effect) in effects.iter().enumerate() {
                if effect.is_conditional == conditional && wanted(effect) {
                    self.0.entry(effect.statement).or_default().push(id);
                }
            }
        }
    }

    /// The effects that stand against this one, in a list for each way of doing so.
    fn against(&self, effect: &Effect, lexicon: &Lexicon) -> [(Cause, &[EffectId]); 3] {
        let Statement { verb, object, .. } = effect.statement;
        let stands = !object.negated && !self.0.is_empty();
        let saying = |applies: bool, statement: Statement| {
            applies.then(|| self.0.get(&statement)).flatten().map_or(&[][..], |ids| ids)
        };
        let negation = Statement { object: Term::not(object.name), ..effect.statement };
        let not_text = Statement::is(effect.noun(), Term::not(Name::TEXT));
        let identity = Statement::is(effect.noun(), Term::plain(effect.noun()));
        [
            (Cause::Negation, saying(stands, negation)),
            (Cause::Negation, saying(stands && verb == Name::WRITE, not_text)),
            (Cause::Identity, saying(stands && effect.converts(lexicon), identity)),
        ]
    }
}

impl Rulebook {
    pub(super) fn cancel(&mut self, lexicon: &Lexicon) {
        self.cancellers.add(&self.effects, |effect| effect.statement.object.negated);
        self.apply_cancellers(lexicon);
        // ALL IS ALL says KEKE IS ALL, so it never gets here; a cancelled X IS X protects nothing.
        self.cancellers.add(&self.effects, |e| e.is_identity() && e.cancelled_by.is_none());
        self.apply_cancellers(lexicon);
    }

    fn apply_cancellers(&mut self, lexicon: &Lexicon) {
        if self.cancellers.0.is_empty() {
            return;
        }
        for id in 0..self.effects.len() {
            let effect = &self.effects[id];
            let certain = |(cause, ids): (Cause, &[EffectId])| {
                let first = *ids.first()?;
                let is_certain = !self.effects[first].is_conditional
                    && (cause == Cause::Negation
                        || self.exceptions(first, lexicon).next().is_none());
                is_certain.then_some((cause, first))
            };
            let against = || self.cancellers.against(effect, lexicon).into_iter().find_map(certain);
            self.effects[id].cancelled_by = effect.cancelled_by.or_else(against);
        }
    }

    /// The effects that switch this one off for the objects that meet their conditions.
    pub fn exceptions<'a>(
        &'a self,
        id: EffectId,
        lexicon: &Lexicon,
    ) -> impl Iterator<Item = EffectId> + use<'a> {
        let effect = &self.effects[id];
        let lists = self.cancellers.against(effect, lexicon);
        // The game does not let NOT FEELING YOU take YOU away: what has it feels it.
        let has_bite = move |other: &EffectId| {
            !self.feels(&self.effects[*other], effect.statement.object.name, true)
        };
        lists.into_iter().flat_map(|(_, ids)| ids.iter().copied()).filter(has_bite)
    }

    /// Whether one of the effect's conditions is FEELING, or NOT FEELING, this property.
    pub(super) fn feels(&self, effect: &Effect, property: Name, negated: bool) -> bool {
        effect.is_conditional
            && effect.statement.verb == Name::IS
            && self.conditions(effect).any(|condition| {
                condition.term == Term { name: Name::FEELING, negated }
                    && condition.arguments.contains(&Term::plain(property))
            })
    }
}
