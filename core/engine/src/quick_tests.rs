//! The conditions of an effect that the engine can test without the model's judge.
//!
//! A level that is a machine asks thousands of conditions in each move, and nearly all are of a few
//! simple kinds. The judge stays the reference: a test holds these answers against its own.

use babalint_model::rules::{Condition, EffectId, Rulebook};
use babalint_model::words::{Lexicon, Name};

use crate::{Kinds, Noun};

const MOST: usize = 3;

/// None of these leaves a trace, as a question about OFTEN or POWERED does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Idle,
    Lonely,
    On(Noun),
    Near(Noun),
    NextTo(Noun),
    Facing(Noun),
    Without(Noun),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct QuickTest {
    pub question: Question,
    /// The answer without which the effect does not hold.
    pub needed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct QuickTests {
    tests: [Option<QuickTest>; MOST],
    /// Whether the effect holds once they all pass.
    pub are_complete: bool,
}

impl QuickTests {
    /// The first conditions of an effect, and then those of its exceptions, for as long as they are
    /// simple. The judge asks in that order too, and stops at the first that fails.
    pub fn of(id: EffectId, book: &Rulebook, kinds: &Kinds, lexicon: &Lexicon) -> Self {
        let mut quick = Self::default();
        if book.effects[id].outside.is_some() {
            return quick;
        }
        for condition in book.conditions(&book.effects[id]) {
            if !quick.add(test_for(condition, kinds, lexicon)) {
                return quick;
            }
        }
        for exception in book.exceptions(id, lexicon) {
            let test = sole_condition(exception, book, lexicon)
                .and_then(|condition| test_for(condition, kinds, lexicon));
            if !quick.add(test.map(|it| QuickTest { needed: !it.needed, ..it })) {
                return quick;
            }
        }
        quick.are_complete = true;
        quick
    }

    /// Answers false if there is no test, or no room for it.
    fn add(&mut self, test: Option<QuickTest>) -> bool {
        let Some(free) = self.tests.iter_mut().find(|it| it.is_none()) else { return false };
        *free = test;
        test.is_some()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = QuickTest> + '_ {
        self.tests.iter().map_while(|it| *it)
    }
}

/// The condition of an effect that holds exactly where that one does.
fn sole_condition<'a>(
    id: EffectId,
    book: &'a Rulebook,
    lexicon: &Lexicon,
) -> Option<&'a Condition> {
    let effect = &book.effects[id];
    let mut conditions = book.conditions(effect);
    let first = conditions.next();
    let depends_on_more = conditions.next().is_some()
        || effect.outside.is_some()
        || effect.cancelled_by.is_some()
        || book.exceptions(id, lexicon).next().is_some();
    if depends_on_more { None } else { first }
}

fn test_for(condition: &Condition, kinds: &Kinds, lexicon: &Lexicon) -> Option<QuickTest> {
    let Condition { term, arguments } = condition;
    if lexicon.is_declared(term.name) {
        return None;
    }
    let noun = || match arguments[..] {
        [it] if it.negated || Name::DIRECTIONS.contains(&it.name) => None,
        [it] if it.name == Name::TEXT || !it.name.is_special() => kinds.noun(it.name),
        _ => None,
    };
    let question = match term.name {
        Name::IDLE => Question::Idle,
        Name::LONELY => Question::Lonely,
        Name::ON => Question::On(noun()?),
        Name::NEAR => Question::Near(noun()?),
        Name::NEXTTO => Question::NextTo(noun()?),
        Name::FACING => Question::Facing(noun()?),
        Name::WITHOUT => Question::Without(noun()?),
        _ => return None,
    };
    Some(QuickTest { question, needed: !term.negated })
}
