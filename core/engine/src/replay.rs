//! Plays a list of moves, and tells where it went wrong.

use std::collections::BTreeSet;

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;

use super::kinds::Kind;
use super::table::WIN;
use super::{Play, Unknown};

/// How many bodies, cells and conditions a whole replay may look at: some tenths of a second.
const EFFORT: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    /// With the move at which things went wrong, where that can be told.
    NotWon(Option<Setback>),
    Unknown(Unknown),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setback {
    /// Counted from 1.
    pub at: usize,
    pub kind: SetbackKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetbackKind {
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
        let step = format!("move {} ({})", self.at, moves[self.at - 1].letter());
        match self.kind {
            SetbackKind::YouLost => format!("from {step} on, nothing is YOU"),
            SetbackKind::WinLost => format!("from {step} on, nothing is WIN"),
            SetbackKind::Blocked => format!("{step} is the first that is blocked"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    pub outcome: Outcome,
    /// How many moves were played. A win or an unknown outcome ends the replay.
    pub moves: usize,
}

/// The board after some moves.
pub struct Frame {
    /// How many moves have been played.
    pub moves: usize,
    pub analysis: Analysis,
    pub has_you: bool,
    /// The rules that the last move brought into force, and those that it ended.
    pub made: Vec<String>,
    pub broken: Vec<String>,
}

impl Replay {
    pub fn of(analysis: &Analysis, moves: &[Move]) -> Self {
        Self::run(analysis, moves, &mut |_, _| {})
    }

    /// Also shows the board at the start and after each move, from move `from` on.
    pub fn watch(
        analysis: &Analysis,
        moves: &[Move],
        from: usize,
        show: &mut dyn FnMut(Frame),
    ) -> Self {
        let mut before: Option<BTreeSet<String>> = None;
        Self::run(analysis, moves, &mut |play, moves| {
            let Some(level) = (moves + 1 >= from).then(|| play.level()).flatten() else { return };
            let analysis = Analysis::new(level, analysis.convention.clone());
            let book = &analysis.book;
            let standing = (0..book.rules.len()).filter(|rule| !book.is_cancelled(*rule));
            let rules: BTreeSet<String> = standing.map(|rule| analysis.show_rule(rule)).collect();
            let earlier = before.as_ref().unwrap_or(&rules);
            let made = rules.difference(earlier).cloned().collect();
            let broken = earlier.difference(&rules).cloned().collect();
            before = Some(rules);
            if moves >= from {
                show(Frame { moves, analysis, has_you: play.has_you(), made, broken });
            }
        })
    }

    fn run(analysis: &Analysis, moves: &[Move], after: &mut dyn FnMut(&Play, usize)) -> Self {
        let unknown = |why, moves| Self { outcome: Outcome::Unknown(why), moves };
        let mut play = match Play::new(analysis) {
            Ok(play) => play,
            Err(why) => return unknown(why, 0),
        };
        after(&play, 0);
        let (mut trouble, mut effort) = (Trouble::at_start(&play), 0);
        for (number, key) in (1..).zip(moves) {
            let result = play.step(*key);
            after(&play, number);
            match result {
                Ok(true) => return Self { outcome: Outcome::Won, moves: number },
                Ok(false) => effort += play.effort() + trouble.note(&play, number, *key),
                Err(why) => return unknown(why, number),
            }
            if effort > EFFORT {
                return unknown(Unknown::TooMuch("too much going on for so many moves"), number);
            }
        }
        if play.has_destroyed_twice {
            return unknown(Unknown::DestroyedTwice, moves.len());
        }
        Self { outcome: Outcome::NotWon(trouble.worst()), moves: moves.len() }
    }
}

/// Watches a replay for the signs of a solution that no longer fits its level.
#[derive(Default)]
struct Trouble {
    /// Whether anything is YOU, and whether anything is WIN.
    present: [bool; 2],
    /// The move since which each of them is missing.
    lost: [Option<usize>; 2],
    blocked: Option<usize>,
}

impl Trouble {
    fn at_start(play: &Play) -> Self {
        Self { present: [play.has_you(), has_win(play)], ..Self::default() }
    }

    /// Gives the effort that it took.
    fn note(&mut self, play: &Play, number: usize, key: Move) -> usize {
        if key != Move::Wait && self.present[0] && self.blocked.is_none() {
            self.blocked = (!play.has_you_stepped).then_some(number);
        }
        for (at, is_present) in [play.has_you(), has_win(play)].into_iter().enumerate() {
            if is_present != self.present[at] {
                (self.present[at], self.lost[at]) = (is_present, (!is_present).then_some(number));
            }
        }
        play.kinds.len() / 8
    }

    fn worst(&self) -> Option<Setback> {
        let kinds = [SetbackKind::YouLost, SetbackKind::WinLost, SetbackKind::Blocked];
        let moves = [self.lost[0], self.lost[1], self.blocked];
        moves.into_iter().zip(kinds).find_map(|(at, kind)| Some(Setback { at: at?, kind }))
    }
}

fn has_win(play: &Play) -> bool {
    let is_certain = |kind: Kind| play.table.certain[kind.index()] & WIN != 0;
    let guarded = play.table.guarded.iter().filter(|it| it.value == WIN).map(|it| it.kind);
    let mut kinds = play.kinds.all().filter(|kind| is_certain(*kind)).chain(guarded);
    kinds.any(|kind| !play.world.members(kind).is_empty())
}
