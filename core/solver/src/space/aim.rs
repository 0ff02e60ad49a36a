//! What a search is to bring about next, in terms of the board's own objects.

use babalint_engine::{Kind, Noun, World};
use babalint_model::rules::RulePattern;

/// It only guides a search. Whether a move has reached it is for the watch to say.
#[derive(Clone, Debug, Default)]
pub(crate) enum Aim {
    /// The level's goal, or nothing in particular.
    #[default]
    Win,
    /// A sentence of these words, where nothing stands for any word.
    Form(Vec<Option<Kind>>),
}

impl Aim {
    pub fn to_form(pattern: &RulePattern, world: &World) -> Self {
        let word = |name| world.kinds.noun(name).map(Noun::word);
        Self::Form(pattern.0.iter().map(|name| word((*name)?)).collect())
    }
}
