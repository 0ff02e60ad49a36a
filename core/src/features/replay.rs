//! Plays some moves, and stores them as the solution.

use std::fmt;
use std::str::FromStr;

use babalint_engine::{self as engine, Outcome, Unknown};
use babalint_model::moves::Move;
use babalint_model::text::Edit;
use serde::{Serialize, Serializer};

use crate::{CheckedLevel, Error};

/// Some key presses. They parse from, and print as, letters such as `RRUS`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(pub(crate) Vec<Move>);

impl Moves {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        Move::parse_all(letters).map(Self).map_err(Error::new)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Move::spell(&self.0))
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

/// Whether some moves win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReplayOutcome {
    /// The last move played wins.
    Won,
    /// None of them does.
    NotWon,
    /// babalint cannot tell.
    Unknown,
}

impl fmt::Display for ReplayOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["won", "not won", "unknown"][*self as usize])
    }
}

/// What some moves came to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Replay {
    /// Whether they win.
    pub outcome: ReplayOutcome,
    /// How many were played. A win or an unknown outcome ends the replay.
    pub moves: usize,
    /// Why there is no win or no answer, where that can be told.
    pub reason: Option<String>,
}

impl Replay {
    /// What is said of a level that has no moves to play.
    pub fn without_moves() -> Self {
        let reason = Some("no solution is stored".to_owned());
        Self { outcome: ReplayOutcome::Unknown, moves: 0, reason }
    }

    /// The rest of a sentence that starts with the outcome: " after 3 moves: …".
    pub fn details(&self) -> String {
        let when = format!(" after {}", crate::text::count(self.moves, "move"));
        let why = self.reason.iter().map(|reason| format!(": {reason}"));
        (self.moves > 0).then_some(when).into_iter().chain(why).collect()
    }
}

/// The board after some moves.
#[non_exhaustive]
pub struct Frame {
    /// How many moves have been played.
    pub moves: usize,
    /// The last of them, as a word such as `right`.
    pub last_move: Option<&'static str>,
    /// The board. It has no findings, and no place in the text.
    pub level: CheckedLevel,
    /// Whether the player still has control.
    pub has_you: bool,
    /// The rules that the last move brought into force.
    pub made: Vec<String>,
    /// The rules that it ended.
    pub broken: Vec<String>,
}

impl CheckedLevel {
    pub(crate) fn play_through(&self, moves: &[Move]) -> engine::Replay {
        match self.misread {
            Some(_) => engine::Replay { outcome: Outcome::Unknown(Unknown::Misread), moves: 0 },
            None => engine::Replay::of(&self.analysis, moves),
        }
    }

    /// Plays some moves from the start.
    pub fn replay(&self, Moves(moves): &Moves) -> Replay {
        let replay = self.play_through(moves);
        let (outcome, reason) = match replay.outcome {
            Outcome::Won => (ReplayOutcome::Won, None),
            Outcome::NotWon(setback) => (ReplayOutcome::NotWon, setback.map(|it| it.show(moves))),
            Outcome::Unknown(why) => {
                (ReplayOutcome::Unknown, Some(why.show(self.analysis.lexicon())))
            }
        };
        Replay { outcome, moves: replay.moves, reason }
    }

    /// Shows the board at the start and after each move that is played, from move `from` on.
    pub fn watch(&self, Moves(moves): &Moves, from: usize, mut show: impl FnMut(Frame)) {
        if self.misread.is_some() {
            return;
        }
        engine::Replay::watch(&self.analysis, moves, from, &mut |frame| {
            let engine::Frame { moves: played, analysis, has_you, made, broken } = frame;
            let last_move = played.checked_sub(1).map(|at| moves[at].name());
            show(Frame {
                moves: played,
                last_move,
                level: self.with_board(analysis),
                has_you,
                made,
                broken,
            });
        });
    }

    /// The last board of a replay; nothing if the level cannot be played at all.
    pub(crate) fn last_frame(&self, moves: &Moves) -> (Replay, Option<Frame>) {
        let (replay, mut last) = (self.replay(moves), None);
        self.watch(moves, replay.moves, |frame| last = Some(frame));
        (replay, last)
    }

    /// Whether these moves win, and the stored solution does not win as quickly.
    pub fn is_improved_by(&self, Moves(moves): &Moves) -> bool {
        let wins_in = |moves: &[Move]| {
            Some(self.play_through(moves))
                .filter(|it| it.outcome == Outcome::Won)
                .map(|it| it.moves)
        };
        let stored = self.analysis.level.header.solution.as_deref().and_then(wins_in);
        wins_in(moves).is_some_and(|new| stored.is_none_or(|old| new < old))
    }

    /// The edit that stores these moves as the solution, if the file has a place for one.
    pub fn set_solution(&self, Moves(moves): &Moves) -> Option<Edit> {
        self.editor().set_solution(moves)
    }
}
