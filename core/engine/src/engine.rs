//! All that a search or a replay knows of an engine.

use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::cell::Facing;
use babalint_model::level::{Goal, Level};
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use crate::game::Game;
use crate::keke::Keke;
use crate::{CellIndex, Checkpoint, Id, Kind, Overrides, TableId, Unknown, World};

/// The level before its first move. `seed` decides its random numbers.
pub fn start(analysis: &Analysis, seed: u64) -> Result<Box<dyn Engine>, Unknown> {
    start_in(World::new(analysis)?, analysis, seed)
}

/// The same, with some rules overridden from the start.
pub fn start_with(analysis: &Analysis, overrides: &Overrides) -> Result<Box<dyn Engine>, Unknown> {
    let mut world = World::new(analysis)?;
    world.override_rules(overrides);
    start_in(world, analysis, 0)
}

fn start_in(world: World, analysis: &Analysis, seed: u64) -> Result<Box<dyn Engine>, Unknown> {
    Ok(match analysis.level.dialect() {
        Dialect::Keke => Box::new(Keke::new(world)?),
        _ => Box::new(Game::new(world, seed)?),
    })
}

/// How a level stops being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    /// By END.
    Ended,
    /// By ALL IS DONE.
    Done,
    /// The level turned into something else.
    Transformed,
    Destroyed,
    InfiniteLoop,
    TooComplex,
}

/// What one move came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveReport {
    pub ending: Option<Ending>,
    pub took_bonus: bool,
    /// Whether a random number was drawn.
    pub has_drawn: bool,
    /// Whether a condition asked about the map around the level, and was told that nothing is there.
    pub has_looked_at_map: bool,
    /// Whether it might have gone otherwise with the objects in another order.
    pub has_order_mattered: bool,
    /// Whether a key took anything that is YOU anywhere.
    pub has_player_stepped: bool,
    /// How many objects, cells and conditions it had to look at.
    pub effort: usize,
}

impl MoveReport {
    /// The first of these goals that it reaches.
    pub fn reached(self, goals: &[Goal]) -> Option<Goal> {
        goals.iter().copied().find(|goal| self.reaches(*goal))
    }

    pub fn reaches(self, goal: Goal) -> bool {
        match goal {
            Goal::Win => matches!(self.ending, Some(Ending::Won | Ending::Ended | Ending::Done)),
            Goal::Bonus => self.took_bonus,
            Goal::Transform => self.ending == Some(Ending::Transformed),
        }
    }
}

/// Something that happened in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// An object moved, converted or was destroyed.
    Used { id: Id, kind: Kind },
    /// These rules came into force.
    Read(TableId),
}

/// What a cell, or an object in it, means to a [`Walker`]. Of several, the last counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passage {
    /// The walker enters and leaves, and nothing else changes.
    Free,
    /// Something may happen: the move has to be played.
    Eventful,
    /// The walker stays where it is, and at most turns.
    Barred,
}

/// The engine's word that one object alone is the player, that nothing happens while it waits or
/// walks over free cells, and that its facing has no effect before its next step.
#[derive(Clone, Debug, Default)]
pub struct Walker {
    pub id: Id,
    /// What an object of each noun means to it.
    pub passages: Vec<Passage>,
    /// For each noun, whether walking away from such an object drags it along. Empty if none does.
    pub pulls: Vec<bool>,
}

pub trait Engine: Send {
    fn world(&self) -> &World;

    /// Makes a move. After an ending or an error, only `undo` and `load` make sense.
    fn step(
        &mut self,
        key: Move,
        observer: Option<&mut dyn FnMut(Event)>,
    ) -> Result<MoveReport, Unknown>;

    fn undo(&mut self, to: Checkpoint);

    /// Drops the record of changes, and with it every checkpoint.
    fn forget(&mut self);

    /// Appends a snapshot to `out`. Worlds with equal snapshots play alike.
    fn save(&mut self, out: &mut Vec<u32>);

    /// Returns to a snapshot that this very engine saved, and drops every checkpoint.
    fn load(&mut self, snapshot: &[u32]);

    /// Whether, in every move so far, worlds with the same [`World::outline`] would have played
    /// alike.
    fn is_outline_exact(&self) -> bool;

    /// The moves that can differ in their effect, on the board as it stands.
    fn keys(&self) -> &'static [Move];

    /// Whether anything now does any of this.
    fn has(&self, behaviour: Behaviour) -> bool;

    /// Those of these behaviours that an object now has, as far as that is not up to the next move.
    fn behaviour_of(&self, id: Id, among: Behaviour) -> Behaviour;

    /// Fills in `walker` and answers true, if there is one on the board as it stands.
    fn find_walker(&mut self, walker: &mut Walker) -> bool;

    /// Puts the walker where a walk over free cells would, as a change that can be undone.
    fn walk(&mut self, walker: Id, to: CellIndex, facing: Facing);

    /// Puts an object last in the order, as the game's undo does with one that it brings back. This
    /// change can itself be undone.
    fn make_youngest(&mut self, id: Id);

    /// Overrides some rules from the next reading on.
    fn override_rules(&mut self, overrides: &Overrides);

    /// The board as it stands. Nothing if a cell has filled past its limit.
    fn level(&self) -> Option<Level>;
}
