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
    Unwinnable(Proof),
    Unknown(UnknownReason),
}

/// Some moves that do not win, and how many steps of the plan they take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearestMiss {
    pub moves: Vec<Move>,
    pub steps: usize,
}

/// How it is known that no moves win. A reason is a clause in the author's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// By the analysis of the start, for this reason.
    Analysis(String),
    /// Every board that can be reached has been tried.
    EveryBoard,
    /// The same, but for those that follow a board which the analysis gave up, the first for this reason.
    EveryLiveBoard(String),
}

impl Proof {
    pub fn show(&self) -> String {
        match self {
            Self::Analysis(reason) => reason.clone(),
            Self::EveryBoard => "every board that the player can reach was tried".into(),
            Self::EveryLiveBoard(reason) => {
                format!("every way leads to a lost board, such as one where {reason}")
            }
        }
    }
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
        self.show_for("no win", lexicon)
    }

    /// The same for a search that sought something else, and found `nothing`.
    pub fn show_for(self, nothing: &str, lexicon: &Lexicon) -> String {
        match self {
            Self::Stopped => format!("{nothing} was found in the time given"),
            Self::OutOfStates => format!("{nothing} was found in the boards given"),
            Self::OutOfMemory => format!("{nothing} was found in the memory given"),
            Self::Map => "a map is not there to be won".into(),
            Self::Model(why) => why.show(lexicon),
        }
    }
}

impl Verdict {
    pub fn is_unwinnable(&self) -> bool {
        matches!(self, Self::Unwinnable(_))
    }

    pub fn solution(&self) -> Option<&[Move]> {
        if let Self::Solved { moves, .. } = self { Some(moves) } else { None }
    }
}
