//! Decides what the strategies have shown: every find is replayed, and every proof has its conditions.

use babalint_engine::{Outcome, Replay, Unknown};
use babalint_model::moves::Move;

use super::{Portfolio, Progressed, Runner};
use crate::query::{Conclusion, Target};
use crate::space::explorer::{Explorer, MoveResult};
use crate::strategies::{LowerBound, best_first};
use crate::{Proof, UnknownReason};

const UNCONFIRMED: Unknown = Unknown::TooMuch("a win that the search found and a replay did not");

impl Portfolio<'_, '_> {
    /// The best moves, once the runner at this place has tried every shorter list.
    pub(super) fn proved_shortest(&self, place: usize) -> Option<Conclusion> {
        let (bound, moves) = (self.runners[place].lower_bound()?, self.best.as_ref()?);
        if moves.len() > bound.depth + 1 {
            return None;
        }
        let is_shortest = self.is_certain(bound, moves.len());
        Some(Conclusion::Found { moves: moves.clone(), is_shortest })
    }

    /// Whether a bound holds below so many moves. A move that the model cannot follow might itself win.
    pub(super) fn is_certain(&self, bound: LowerBound, moves: usize) -> bool {
        self.explorer.unknown != Some(Unknown::Chance)
            && Unknown::hidden_in(&self.analysis.level).is_none()
            && bound.unknown_at.is_none_or(|at| at >= moves)
    }

    /// What it shows that a strategy has tried every board.
    pub(super) fn judge_exhaustion(&mut self) -> Progressed {
        if self.best.is_none() && self.explorer.start_undo_check() {
            self.runners = vec![Runner::new(&best_first::ENTRANT)];
            return Ok(None);
        }
        if let Some(why) = self.explorer.unknown.or(Unknown::hidden_in(&self.analysis.level)) {
            return Err(UnknownReason::Model(why));
        }
        if self.best.is_some() {
            return Err(UnknownReason::Model(UNCONFIRMED));
        }
        let dropped = self.explorer.dead_ends.as_mut().and_then(|it| it.first_dropped.take());
        Ok(Some(Conclusion::Exhausted(dropped.map_or(Proof::EveryBoard, Proof::EveryLiveBoard))))
    }

    /// Keeps some moves that reached the target in the search, if they are the fewest yet and a replay
    /// agrees.
    pub(super) fn offer(&mut self, moves: &[Move]) -> bool {
        if self.best.as_ref().is_some_and(|best| best.len() <= moves.len()) {
            return false;
        }
        self.explorer.work += 1000 + 10 * moves.len();
        let moves = match self.confirm(moves) {
            Ok(needed) => moves[..needed].to_vec(),
            Err(why) => {
                self.explorer.note_unknown(why);
                return false;
            }
        };
        self.explorer.takes_skipping_win = false;
        let has_subgoals = !self.query.plan.is_empty() || !self.query.required.is_empty();
        if has_subgoals && self.replay(&moves).is_none() {
            self.skipping_win.get_or_insert(moves);
            return false;
        }
        self.explorer.to_beat = moves.len();
        self.first.get_or_insert_with(|| (moves.clone(), self.explorer.states));
        self.best = Some(moves);
        true
    }

    /// Plays the moves one by one on a fresh board. Gives how many it takes to reach the target.
    fn confirm(&self, moves: &[Move]) -> Result<usize, Unknown> {
        if self.query.target != Target::Win {
            return match self.replay(moves) {
                Some((_, Some(Unknown::Chance))) => Err(Unknown::Chance),
                Some((needed, _)) => Ok(needed),
                None => Err(UNCONFIRMED),
            };
        }
        let whole = [self.query.start, moves].concat();
        let mut replay = Replay::of(self.analysis, &whole);
        // The moves are cut where the first seed wins, but the other seeds may need the rest.
        if replay.outcome == Outcome::Won && replay.has_drawn && replay.moves < whole.len() {
            replay = Replay::of(self.analysis, &whole[..replay.moves]);
        }
        match replay.outcome {
            Outcome::Won => Ok(replay.moves.saturating_sub(self.query.start.len())),
            Outcome::Unknown(why) => Err(why),
            Outcome::NotWon(_) => Err(UNCONFIRMED),
        }
    }

    /// How many of the moves it takes a fresh explorer to answer the query, and what it could not follow.
    fn replay(&self, moves: &[Move]) -> Option<(usize, Option<Unknown>)> {
        let mut explorer = Explorer::new(self.analysis, &self.query, self.explorer.config).ok()?;
        match explorer.play_for_good(moves) {
            (MoveResult::Goal, needed) => Some((needed, explorer.unknown)),
            _ => None,
        }
    }
}
