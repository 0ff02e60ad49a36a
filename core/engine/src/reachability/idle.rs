//! Rules that can never have an effect.

use babalint_model::rules::Statement;
use babalint_model::words::{Behaviour as B, Class, Name};

use super::Reachability;
use super::objects::Objects;
use crate::Noun;

/// Properties that do nothing unless something has the other.
const PARTNERS: [(B, B); 4] =
    [(B::HOT, B::MELT), (B::MELT, B::HOT), (B::OPEN, B::SHUT), (B::SHUT, B::OPEN)];
/// Properties that do nothing until another object comes.
const PASSIVE: B = B::STOP.union(B::PUSH).union(B::DEFEAT).union(B::SINK);

impl Reachability {
    /// Why a rule can never have an effect, as a clause in the author's words. Nothing if it may have.
    pub fn why_idle(&self, Statement { subject, verb, object }: Statement) -> Option<String> {
        // These words let one noun's rules act on another, or from afar.
        let reaches_far = self.kinds.has_any(&[Name::MIMIC, Name::FEELING, Name::SEEING]);
        if reaches_far || subject.negated || subject.name.is_special() || object.name.is_group() {
            return None;
        }
        let thing = self.lexicon.thing(subject.name);
        let Some(objects) = self.find(self.kinds.noun(subject.name)?) else {
            return Some(format!("there can never be a {thing}"));
        };
        if verb != Name::IS || object.negated || self.lexicon.class(object.name) != Class::Property
        {
            return None;
        }
        let behaviour = object.name.behaviour();
        for (own, partner) in PARTNERS {
            let mut holders = self.rules.table.nouns_that_may(partner);
            if behaviour == own && !holders.any(|it| it == Noun::LEVEL || self.find(it).is_some()) {
                return Some(format!("nothing can ever be {}", self.lexicon.word(partner.word()?)));
            }
        }
        if behaviour.intersects(PASSIVE) && self.is_out_of_reach(objects) {
            return Some(format!("nothing can ever get to a {thing}"));
        }
        None
    }

    fn is_out_of_reach(&self, objects: &Objects) -> bool {
        // These act without a step at the object's cell.
        let acts_from_afar = self.rules.table.any.intersects(B::MORE | B::FEAR)
            || !(self.may(Noun::LEVEL) - B::STOP).is_empty()
            || self.may(objects.noun).intersects(B::PLAYER)
            || self.widened_by.is_some();
        let comes = |other: &Objects| match other.noun == objects.noun {
            true => !(&other.stacked | &other.arrivals | &other.targets).is_empty(),
            false => (&other.cells | &other.targets).intersects(&objects.cells),
        };
        !acts_from_afar && !self.objects.iter().any(comes)
    }
}
