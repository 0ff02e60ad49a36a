//! What a search says of itself, while it runs and when it is over.

use babalint_engine::Unknown;
use babalint_model::moves::Move;
use babalint_model::text::count;
use babalint_model::words::Lexicon;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many boards have been tried. One that two strategies have seen counts twice.
    pub states: usize,
    /// How many moves have been played.
    pub simulated: u64,
    /// The length of the best solution so far.
    pub best: Option<usize>,
}

impl Progress {
    pub fn show(self) -> String {
        let best =
            self.best.map(|moves| format!("; {} will do, looking for fewer", count(moves, "move")));
        format!("{} tried{}", count(self.states, "board"), best.unwrap_or_default())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The moves have been replayed, and win.
    Solved {
        moves: Vec<Move>,
        is_shortest: bool,
    },
    /// Every board that can be reached has been tried.
    Unwinnable,
    Unknown(UnknownReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnknownReason {
    Stopped,
    OutOfMemory,
    OutOfStates,
    Map,
    Model(Unknown),
}

impl UnknownReason {
    pub fn show(self, lexicon: &Lexicon) -> String {
        match self {
            Self::Stopped => "no win was found in the time given".into(),
            Self::OutOfStates => "no win was found in the boards given".into(),
            Self::OutOfMemory => "no win was found in the memory given".into(),
            Self::Map => "a map is not there to be won".into(),
            Self::Model(why) => why.show(lexicon),
        }
    }
}

impl Verdict {
    pub fn solution(&self) -> Option<&[Move]> {
        if let Self::Solved { moves, .. } = self { Some(moves) } else { None }
    }
}
