//! Plays a list of moves.

use std::collections::BTreeSet;

use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use crate::setback::Trouble;
use crate::{Ending, Engine, Setback, Unknown};

/// How many objects, cells and conditions a whole replay may look at: about a second.
const EFFORT: usize = 60_000_000;
/// A replay that draws random numbers must win under each of so many seeds.
const SEEDS: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    /// With the move at which things went wrong, where that can be told.
    NotWon(Option<Setback>),
    Unknown(Unknown),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    pub outcome: Outcome,
    /// How many moves were played. A win, an ending or an unknown outcome stops the replay.
    pub moves: usize,
    pub ending: Option<Ending>,
    /// The goal that solved the level; or else any other that the last move played reaches.
    pub goal: Option<Goal>,
    /// Whether some move drew a random number.
    pub has_drawn: bool,
    pub has_looked_at_map: bool,
    /// How many objects, cells and conditions it had to look at.
    pub effort: usize,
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
    pub fn unknown(why: Unknown) -> Self {
        Self {
            outcome: Outcome::Unknown(why),
            moves: 0,
            ending: None,
            goal: None,
            has_drawn: false,
            has_looked_at_map: false,
            effort: 0,
        }
    }

    /// Where chance plays a part, all but the outcome is as under the first seed.
    pub fn of(analysis: &Analysis, moves: &[Move]) -> Self {
        let mut replay = Self::run(analysis, moves, 0, &mut |_, _| {});
        let wins = |seed| Self::run(analysis, moves, seed, &mut |_, _| {}).outcome == Outcome::Won;
        replay.outcome = match replay.outcome {
            Outcome::Won if replay.has_drawn && !(1..SEEDS).all(wins) => {
                Outcome::Unknown(Unknown::Chance)
            }
            Outcome::NotWon(_) if replay.has_drawn => Outcome::Unknown(Unknown::Chance),
            Outcome::NotWon(_) if replay.has_looked_at_map => Outcome::Unknown(Unknown::Map),
            Outcome::NotWon(_) if let Some(why) = Unknown::hidden_in(&analysis.level) => {
                Outcome::Unknown(why)
            }
            outcome => outcome,
        };
        replay
    }

    /// Shows the board at the start and after each move, from move `from` on.
    pub fn watch(analysis: &Analysis, moves: &[Move], from: usize, show: &mut dyn FnMut(Frame)) {
        let mut before: Option<BTreeSet<String>> = None;
        Self::run(analysis, moves, 0, &mut |engine, moves| {
            if moves + 1 < from {
                return;
            }
            let Some(level) = engine.level() else { return };
            let book = &engine.world().table.book;
            let standing = (0..book.rules.len()).filter(|rule| !book.is_cancelled(*rule));
            let rules: BTreeSet<_> =
                standing.map(|rule| book.show_rule(rule, &level.lexicon)).collect();
            let earlier = before.as_ref().unwrap_or(&rules);
            let made = rules.difference(earlier).cloned().collect();
            let broken = earlier.difference(&rules).cloned().collect();
            before = Some(rules);
            if moves >= from {
                let analysis = Analysis::new(level, analysis.convention.clone());
                show(Frame {
                    moves,
                    analysis,
                    has_you: engine.has(Behaviour::PLAYER),
                    made,
                    broken,
                });
            }
        });
    }

    fn run(
        analysis: &Analysis,
        moves: &[Move],
        seed: u64,
        after: &mut dyn FnMut(&dyn Engine, usize),
    ) -> Self {
        let mut engine = match crate::start(analysis, seed) {
            Ok(engine) => engine,
            Err(why) => return Self::unknown(why),
        };
        after(&*engine, 0);
        let goals = crate::goals(analysis);
        let mut trouble = Trouble::at_start(&*engine, goals);
        let mut replay = Self { outcome: Outcome::NotWon(None), ..Self::unknown(Unknown::Misread) };
        for key in moves {
            engine.forget();
            let result = engine.step(*key, None);
            replay.moves += 1;
            after(&*engine, replay.moves);
            let report = match result {
                Ok(report) => report,
                Err(_) if replay.outcome == Outcome::Won => return replay,
                Err(why) => return Self { outcome: Outcome::Unknown(why), ..replay },
            };
            replay.ending = report.ending;
            replay.effort += report.effort;
            replay.has_drawn |= report.has_drawn;
            replay.has_looked_at_map |= report.has_looked_at_map;
            if replay.outcome != Outcome::Won {
                replay.goal = report.reached(goals).or(report.reached(&Goal::ALL));
            }
            if report.reached(goals).is_some() {
                replay.outcome = Outcome::Won;
            }
            if replay.outcome == Outcome::Won {
                // Play goes on after a BONUS, unless the level says that it is the goal.
                let is_over = report.ending.is_some() || analysis.level.header.goal.is_some();
                if is_over || replay.effort > EFFORT {
                    return replay;
                }
                continue;
            }
            trouble.note(&*engine, replay.moves, *key, report);
            if report.ending.is_some() {
                break;
            }
            if replay.effort > EFFORT {
                let why = Unknown::TooMuch("too much going on for so many moves");
                return Self { outcome: Outcome::Unknown(why), ..replay };
            }
        }
        if replay.outcome != Outcome::Won {
            replay.outcome = Outcome::NotWon(trouble.worst());
        }
        replay
    }
}
