//! Tells where a solution that no longer fits its level went wrong.

use babalint_model::level::Goal;
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use crate::{Ending, Engine, MoveReport};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setback {
    /// The move, counted from 1.
    pub at: usize,
    kind: SetbackKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SetbackKind {
    /// This move ends the level, but not as its goal asks.
    Ended(Ending),
    /// From this move to the end, nothing is YOU.
    YouLost,
    /// From this move to the end, nothing is WIN.
    WinLost,
    /// The first move that takes the player nowhere.
    Blocked,
}

impl Setback {
    /// "from move 3 (R) on, nothing is YOU".
    pub fn show(self, moves: &[Move]) -> String {
        let the_move = format!("move {} ({})", self.at, moves[self.at - 1].letter());
        match self.kind {
            SetbackKind::YouLost => format!("from {the_move} on, nothing is YOU"),
            SetbackKind::WinLost => format!("from {the_move} on, nothing is WIN"),
            SetbackKind::Blocked => format!("{the_move} is the first that is blocked"),
            SetbackKind::Ended(ending) => match ending {
                Ending::Destroyed => format!("{the_move} destroys the level"),
                Ending::InfiniteLoop => {
                    format!("{the_move} destroys the level, as an infinite loop")
                }
                Ending::TooComplex => format!("{the_move} destroys the level, as too complex"),
                Ending::Transformed => {
                    format!(
                        "{the_move} transforms the level, which needs `goal: transform` to count"
                    )
                }
                _ => format!("{the_move} ends the level before its goal is reached"),
            },
        }
    }
}

/// Watches a replay for the signs of a setback.
pub(crate) struct Trouble {
    /// What the player needs: control, and something that wins.
    needs: [Behaviour; 2],
    present: [bool; 2],
    /// The move since which each of them is missing.
    lost: [Option<usize>; 2],
    blocked: Option<usize>,
    ended: Option<Setback>,
}

impl Trouble {
    pub fn at_start(engine: &dyn Engine, goals: &[Goal]) -> Self {
        let needs = [
            Behaviour::PLAYER,
            if goals == [Goal::Win] { Behaviour::WIN } else { Behaviour::empty() },
        ];
        Self {
            needs,
            present: needs.map(|it| engine.has(it)),
            lost: [None; 2],
            blocked: None,
            ended: None,
        }
    }

    pub fn note(&mut self, engine: &dyn Engine, number: usize, key: Move, report: MoveReport) {
        self.ended =
            report.ending.map(|ending| Setback { at: number, kind: SetbackKind::Ended(ending) });
        if key != Move::Wait && self.present[0] && !report.has_player_stepped {
            self.blocked.get_or_insert(number);
        }
        for (at, is_present) in self.needs.map(|it| engine.has(it)).into_iter().enumerate() {
            if is_present != self.present[at] {
                self.present[at] = is_present;
                self.lost[at] = if is_present { None } else { Some(number) };
            }
        }
    }

    pub fn worst(&self) -> Option<Setback> {
        let kinds = [SetbackKind::YouLost, SetbackKind::WinLost, SetbackKind::Blocked];
        let mut moves = [self.lost[0], self.lost[1], self.blocked].into_iter().zip(kinds);
        self.ended.or_else(|| moves.find_map(|(at, kind)| Some(Setback { at: at?, kind })))
    }
}
