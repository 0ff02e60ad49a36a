//! Plays some moves, and stores them as the solution.

use std::fmt;
use std::str::FromStr;

use babalint_engine::{self as engine, Outcome, Unknown};
use babalint_model::moves::Move;
use babalint_model::text::{Edit, list};
use babalint_solver::Step;
use serde::{Serialize, Serializer};

use super::review::header_line;
use crate::{CheckedLevel, Error, Goal};

/// Some key presses. They parse from, and print as, letters such as `RRUS`; they also parse from `R3 U'`, `right, up` and arrows.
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
    /// They solve the level.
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

/// How a level stops being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// By WIN.
    Won,
    /// By END.
    Ended,
    /// By ALL IS DONE.
    Done,
    /// The level turned into something else.
    Transformed,
    /// By a rule about LEVEL.
    Destroyed,
    /// The game destroyed it, because its rules never settle.
    InfiniteLoop,
    /// The game destroyed it, because it is past one of the game's limits.
    TooComplex,
}

impl Ending {
    fn of(ending: engine::Ending) -> Self {
        match ending {
            engine::Ending::Won => Self::Won,
            engine::Ending::Ended => Self::Ended,
            engine::Ending::Done => Self::Done,
            engine::Ending::Transformed => Self::Transformed,
            engine::Ending::Destroyed => Self::Destroyed,
            engine::Ending::InfiniteLoop => Self::InfiniteLoop,
            engine::Ending::TooComplex => Self::TooComplex,
        }
    }
}

/// What some moves came to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Replay {
    /// Whether they win.
    pub outcome: ReplayOutcome,
    /// How many were played. A win, an ending or an unknown outcome stops the replay.
    pub moves: usize,
    /// Why there is no win or no answer, where that can be told.
    pub reason: Option<String>,
    /// What they reach, if they win.
    #[cfg_attr(test, ts(type = "\"win\" | \"bonus\" | \"transform\" | null"))]
    pub goal: Option<Goal>,
    /// How the level ended, if it did.
    pub ending: Option<Ending>,
    /// Whether some move drew a random number.
    pub chance: bool,
    /// The move, from 1, that the reason for no win names.
    #[serde(skip)]
    pub(crate) wrong_move: Option<usize>,
}

impl Replay {
    /// What is said of a level that has no moves to play.
    pub fn without_moves() -> Self {
        let reason = Some("no solution is stored".to_owned());
        Self {
            outcome: ReplayOutcome::Unknown,
            moves: 0,
            reason,
            goal: None,
            ending: None,
            chance: false,
            wrong_move: None,
        }
    }

    /// The rest of a sentence that starts with the outcome: " after 3 moves: …".
    pub fn details(&self) -> String {
        let when = format!(
            "{} after {}",
            super::solve::by_what(self.goal),
            crate::text::count(self.moves, "move")
        );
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

impl Frame {
    /// "Move 3: right", or "Start".
    pub fn heading(&self) -> String {
        self.last_move.map_or("Start".into(), |it| format!("Move {}: {it}", self.moves))
    }
}

impl CheckedLevel {
    /// The game's own limits are part of a turn, so only a fault in the file stands in the way.
    pub(crate) fn is_playable(&self) -> bool {
        self.faults.list.is_empty()
    }

    pub(crate) fn play_through(&self, moves: &[Move]) -> engine::Replay {
        match self.is_playable() {
            true => babalint_solver::replay(&self.analysis, moves),
            false => engine::Replay::unknown(Unknown::Misread),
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
        Replay {
            outcome,
            moves: replay.moves,
            reason,
            goal: replay.goal.filter(|_| outcome == ReplayOutcome::Won),
            ending: replay.ending.map(Ending::of),
            chance: replay.has_drawn,
            wrong_move: if let Outcome::NotWon(Some(setback)) = replay.outcome {
                Some(setback.at)
            } else {
                None
            },
        }
    }

    /// Shows the board at the start and after each move that is played, from move `from` on.
    pub fn watch(&self, Moves(moves): &Moves, from: usize, mut show: impl FnMut(Frame)) {
        if !self.is_playable() {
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

    /// The board after each move that is played. Each is a list of `name,x,y,facing`, sorted
    /// bytewise, with words as `text_name`, cells as the file shows them, and no edges.
    pub fn trace(&self, moves: &Moves) -> Vec<Vec<String>> {
        let mut boards = Vec::new();
        self.watch(moves, 1, |frame| {
            let level = &frame.level.analysis.level;
            let objects = level.objects().iter().filter(|it| !it.tile.is_edge()).map(|it| {
                let (prefix, name) =
                    (if it.tile.is_word { "text_" } else { "" }, level.lexicon.thing(it.tile.name));
                format!(
                    "{prefix}{name},{},{},{}",
                    it.cell.column,
                    it.cell.row,
                    it.tile.facing.name()
                )
            });
            let mut objects: Vec<_> = objects.collect();
            objects.sort();
            boards.push(objects);
        });
        boards
    }

    /// The last board of a replay; nothing if the level cannot be played at all.
    pub(crate) fn last_frame(&self, moves: &Moves) -> (Replay, Option<Frame>) {
        let (replay, mut last) = (self.replay(moves), None);
        self.watch(moves, replay.moves, |frame| last = Some(frame));
        (replay, last)
    }

    /// The `must-…` lines that these moves win without.
    pub(crate) fn skips(&self, moves: &[Move]) -> Vec<String> {
        let required = Step::required(&self.analysis);
        let skipped = match self.stored_win_if_it_is(moves) {
            Some(win) => required.into_iter().filter(|step| win.skips(step)).collect(),
            None => Step::skipped(&required, &self.analysis, moves),
        };
        skipped.iter().map(|step| header_line(step, &self.analysis)).collect()
    }

    /// What the stored solution does has been worked out already.
    fn stored_win_if_it_is(&self, moves: &[Move]) -> Option<&babalint_solver::Approach> {
        let header = &self.analysis.level.header;
        let is_known = !header.requirements.is_empty() && header.solution.as_deref() == Some(moves);
        is_known.then(|| self.stored.win(&self.analysis))?
    }

    /// Whether these moves win, keep to every `must-…` and `plan` line, and do better than the stored solution.
    pub fn is_improved_by(&self, moves: &Moves) -> bool {
        self.ensure_improved_by(moves).is_ok()
    }

    /// The same, with the reason why not, such as "it skips `must-use: rock`".
    pub fn ensure_improved_by(&self, Moves(moves): &Moves) -> Result<(), Error> {
        let new = self.play_through(moves);
        match new.outcome {
            Outcome::Won => {}
            Outcome::NotWon(_) => return Err(Error::new("it does not win")),
            Outcome::Unknown(why) => return Err(Error::new(why.show(self.analysis.lexicon()))),
        }
        let skips: Vec<_> =
            self.lines_not_kept(moves).iter().map(|line| format!("`{line}`")).collect();
        if !skips.is_empty() {
            return Err(Error::new(format!("it skips {}", list(&skips, "and"))));
        }
        let stored = self.analysis.level.header.solution.as_deref().unwrap_or_default();
        if stored.is_empty() {
            return Ok(());
        }
        let old = self.play_through(stored);
        match old.outcome {
            Outcome::Won if old.moves <= new.moves => {
                Err(Error::new("the stored solution wins as quickly"))
            }
            // What cannot be judged may well win in the game.
            Outcome::Unknown(_) if stored.len() <= new.moves => Err(Error::new(
                "the stored solution could not be judged, and may win as quickly in the game",
            )),
            _ => Ok(()),
        }
    }

    /// The edit that stores these moves as the solution, if the file has a place for one.
    pub fn set_solution(&self, Moves(moves): &Moves) -> Option<Edit> {
        self.editor().set_solution(moves)
    }
}
