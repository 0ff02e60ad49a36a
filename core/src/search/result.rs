//! What a search says of itself, while it runs and when it is over.

use serde_json::{Value, json};

use crate::moves::Move;
use crate::play::Unknown;
use crate::text::count;
use crate::words::Lexicon;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many boards have been stored. One that both searches have seen counts twice.
    pub states: usize,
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
    Unknown(Doubt),
}

impl Verdict {
    /// The outcome in a word, and the rest of a sentence: "solved", " in 3 moves, …".
    pub fn show(&self, lexicon: &Lexicon) -> (&'static str, String) {
        match self {
            Self::Solved { moves, is_shortest } => {
                let quality = if *is_shortest { "the shortest" } else { "maybe not the shortest" };
                (
                    "solved",
                    format!(
                        " in {}, {quality}: {}",
                        count(moves.len(), "move"),
                        Move::spell(moves)
                    ),
                )
            }
            Self::Unwinnable => {
                ("unwinnable", ": every board that the player can reach was tried".into())
            }
            Self::Unknown(doubt) => ("unknown", format!(": {}", doubt.show(lexicon))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Stopped,
    /// The caller's name for a stop that came before the time was up.
    Cancelled,
    OutOfMemory,
    Map,
    Model(Unknown),
}

impl Doubt {
    pub fn show(self, lexicon: &Lexicon) -> String {
        match self {
            Self::Stopped => "no win was found in the time given".into(),
            Self::Cancelled => "the search was cancelled".into(),
            Self::OutOfMemory => "no win was found in the memory given".into(),
            Self::Map => "a map is not there to be won".into(),
            Self::Model(why) => why.show(lexicon),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Search {
    pub verdict: Verdict,
    pub progress: Progress,
}

impl Search {
    pub fn skipped(doubt: Doubt) -> Self {
        Self { verdict: Verdict::Unknown(doubt), progress: Progress::default() }
    }

    pub fn cancelled_if(mut self, is_cancelled: bool) -> Self {
        if is_cancelled && self.verdict == Verdict::Unknown(Doubt::Stopped) {
            self.verdict = Verdict::Unknown(Doubt::Cancelled);
        }
        self
    }

    pub fn solution(&self) -> Option<&[Move]> {
        if let Verdict::Solved { moves, .. } = &self.verdict { Some(moves) } else { None }
    }

    /// The fields of `solve --format json`.
    pub fn record(&self, lexicon: &Lexicon) -> Value {
        json!({
            "outcome": self.verdict.show(lexicon).0,
            "solution": self.solution().map(Move::spell),
            "shortest": matches!(self.verdict, Verdict::Solved { is_shortest: true, .. }),
            "states": self.progress.states,
            "reason": if let Verdict::Unknown(doubt) = self.verdict { Some(doubt.show(lexicon)) } else { None },
        })
    }
}
