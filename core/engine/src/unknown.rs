//! Why an engine has no answer.

use babalint_model::level::{Goal, Level};
use babalint_model::words::{Lexicon, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unknown {
    /// A word outside the model came into force.
    Word(Name),
    /// LEVEL IS AUTO.
    RealTime,
    /// The result rests on a random number.
    Chance,
    /// The level has a word of a mod, or its pack loads one.
    Mod,
    /// The level has an IMAGE thing that no file describes.
    Art,
    /// The order of the objects decides a move, and undo could change that order.
    Undo,
    /// A condition decides whether a player converts, and what undo then does is not modelled.
    UndoneConversion,
    /// Some moves reach this, which solves the level only if no moves win it.
    Goal(Goal),
    /// A condition of LEVEL looks at the map around the level.
    Map,
    /// The grid is unbounded, or its steps are not four-way.
    Grid,
    /// The level has, or comes to have, this.
    TooMuch(&'static str),
    /// The file has a fault, so its level may not be what the author means.
    Misread,
}

impl Unknown {
    /// What the game may have in this level that its files do not show. A win then counts, but
    /// nothing is called lost or impossible.
    pub fn hidden_in(level: &Level) -> Option<Self> {
        if level.may_be_modded() {
            Some(Self::Mod)
        } else if level.has_art {
            Some(Self::Art)
        } else {
            None
        }
    }

    /// A clause for the author: "3D is not modelled".
    pub fn show(self, lexicon: &Lexicon) -> String {
        match self {
            Self::Word(word) => format!("{} is not modelled", lexicon.word(word)),
            Self::RealTime => "under LEVEL IS AUTO, turns pass in real time".into(),
            Self::Chance => "the outcome depends on chance".into(),
            Self::Mod => "no win was seen by the usual rules, but a mod may change them".into(),
            Self::Art => {
                "no win was seen, but the level's art is an IMAGE thing that is not modelled".into()
            }
            Self::UndoneConversion => {
                "no win was seen, but a condition decides whether the player converts, and undoing \
                 that may let it go on"
                    .into()
            }
            Self::Undo => {
                "no win was seen, but the order of the objects decides a move, and undoing \
                           the loss of one changes that order"
                    .into()
            }
            Self::Goal(goal) => format!(
                "the moves reach `goal: {}`, which counts only with that line or where no moves win",
                goal.name()
            ),
            Self::Map => "no win was seen, but a rule looks at the map around the level".into(),
            Self::Grid => "only a bounded grid with four-way steps is modelled".into(),
            Self::TooMuch(what) => format!("the level has {what}"),
            Self::Misread => "the level has an error, which `babalint check` shows".into(),
        }
    }
}
