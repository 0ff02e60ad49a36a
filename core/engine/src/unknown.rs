//! Why the model has no answer.

use babalint_model::words::{Lexicon, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unknown {
    /// A word outside the model came into force.
    Word(Name),
    RuleLoop,
    /// The Keke engine then also drops some other object.
    DestroyedTwice,
    /// The grid is unbounded, or its steps are not four-way.
    Grid,
    /// The level has, or comes to have, this.
    TooMuch(&'static str),
    /// The file has a fault, so its level may not be what the author means.
    Misread,
}

impl Unknown {
    /// A clause for the author: "SHIFT is not modelled".
    pub fn show(self, lexicon: &Lexicon) -> String {
        match self {
            Self::Word(word) => format!("{} is not modelled", lexicon.word(word)),
            Self::RuleLoop => "the rules contradict each other without end".into(),
            Self::DestroyedTwice => {
                "an object is destroyed twice over, and the Keke engine then drops another".into()
            }
            Self::Grid => "only a bounded grid with four-way steps is modelled".into(),
            Self::TooMuch(what) => format!("the level has {what}"),
            Self::Misread => "the level has an error, which `babalint check` shows".into(),
        }
    }
}
