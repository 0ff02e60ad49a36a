//! Makes the moves of a search, and keeps count of them and of what they ran into.

use babalint_engine::{Engine, Unknown, World};
use babalint_model::analysis::Analysis;
use babalint_model::level::Goal;
use babalint_model::moves::Move;

/// What a move led to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landing {
    Won,
    /// A board to go on from. It may have been seen before.
    Board,
    /// The same board, the end of the level, or something that the model cannot follow.
    Nothing,
}

/// How a strategy stands after some work.
pub(crate) enum Advance {
    Going,
    /// These moves won in the search. They have yet to be replayed.
    Found(Vec<Move>),
    /// No board is left to try.
    Exhausted,
}

pub(crate) struct Explorer {
    pub engine: Box<dyn Engine>,
    /// The snapshot of the level's start.
    pub start: Vec<u32>,
    goal: Goal,
    pub simulated: u64,
    /// A measure of the time spent that is the same on every run.
    pub work: usize,
    /// The first thing that the model could not follow. The search is then not exhaustive.
    pub unknown: Option<Unknown>,
    /// Whether such a move has been met since this was last taken.
    pub may_have_missed: bool,
}

impl Explorer {
    pub fn new(analysis: &Analysis) -> Result<Self, Unknown> {
        let (mut engine, mut start) = (babalint_engine::start(analysis, 0)?, Vec::new());
        engine.save(&mut start);
        let goal = analysis.level.header.goal;
        Ok(Self {
            engine,
            start,
            goal,
            simulated: 0,
            work: 0,
            unknown: None,
            may_have_missed: false,
        })
    }

    #[inline]
    pub fn world(&self) -> &World {
        self.engine.world()
    }

    /// Makes a move, and leaves it to the caller to undo.
    pub fn try_move(&mut self, key: Move) -> Landing {
        let before = self.world().checkpoint();
        self.simulated += 1;
        let step = match self.engine.step(key, None) {
            Ok(step) => step,
            Err(why) => {
                self.note_unknown(why);
                self.work += 100;
                return Landing::Nothing;
            }
        };
        self.work += step.effort;
        if step.has_drawn {
            self.note_unknown(Unknown::Chance);
        }
        if step.has_looked_at_map {
            self.note_unknown(Unknown::Map);
        }
        match step.ending {
            _ if step.reaches(self.goal) => Landing::Won,
            None if self.world().has_changed(before) => Landing::Board,
            _ => Landing::Nothing,
        }
    }

    pub fn note_unknown(&mut self, why: Unknown) {
        self.unknown.get_or_insert(why);
        self.may_have_missed = true;
    }
}
