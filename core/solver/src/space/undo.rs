//! The search does not undo, but a player can. The game's undo creates a destroyed object anew, as
//! the youngest, so it can change a move that the order of the objects decides. What it does to a
//! conversion is not known, and a published puzzle needs it to get a player past one.

use babalint_engine::{Checkpoint, Engine, Id, Kind, World};
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;
use rustc_hash::FxHashSet;

/// Notes which objects can be destroyed, so that a finished search can check its moves against undo.
#[derive(Default)]
pub(crate) struct UndoCheck {
    /// Those that the level starts with, and the kinds of those that are created later.
    destroyed: FxHashSet<Id>,
    destroyed_kinds: FxHashSet<Kind>,
    has_order_mattered: bool,
    /// Whether a player has been lost while a condition decided its conversion.
    pub has_player_converted: bool,
    /// Whether each move is now checked.
    pub is_running: bool,
}

impl UndoCheck {
    /// Takes note of a move that did not end the level.
    #[inline]
    pub fn note(&mut self, world: &World, since: Checkpoint, has_order_mattered: bool) {
        self.has_order_mattered |= has_order_mattered;
        for (id, old) in world.changes(since) {
            if !old.exists || world.board.object(*id).exists {
                continue;
            }
            let (may, sure) =
                (world.table.possible(old.kind.noun()), world.table.certain(old.kind.noun()));
            if may.intersects(Behaviour::PLAYER) && (may - sure).contains(Behaviour::CONVERT) {
                self.has_player_converted = true;
            }
            if world.board.at_start(*id).is_some() {
                self.destroyed.insert(*id);
            } else {
                self.destroyed_kinds.insert(old.kind);
            }
        }
    }

    /// Takes note of a move that ended the level.
    pub fn note_order(&mut self, has_order_mattered: bool) {
        self.has_order_mattered |= has_order_mattered;
    }

    /// Whether the boards have to be tried once more, with each move checked.
    pub fn is_due(&self) -> bool {
        let can_destroy = !self.destroyed.is_empty() || !self.destroyed_kinds.is_empty();
        !self.is_running && self.has_order_mattered && can_destroy
    }

    /// Whether a move from the board as it stands goes otherwise once some object that can be
    /// destroyed is the youngest. Adds its effort to `work`.
    pub fn changes_move(&self, engine: &mut dyn Engine, key: Move, work: &mut usize) -> bool {
        let board = &engine.world().board;
        let can_be_destroyed = |id: &Id| match board.at_start(*id) {
            Some(_) => self.destroyed.contains(id),
            None => self.destroyed_kinds.contains(&board.object(*id).kind),
        };
        let destroyable: Vec<Id> = board.ids().rev().filter(can_be_destroyed).collect();
        let start = engine.world().checkpoint();
        let mut play = |youngest: &[Id]| {
            youngest.iter().for_each(|id| engine.make_youngest(*id));
            let step = engine.step(key, None).ok();
            let result = step.map(|it| (it.ending, it.took_bonus, engine.world().placement()));
            *work += step.map_or(0, |it| it.effort) + youngest.len();
            engine.undo(start);
            (result, step.is_some_and(|it| it.has_order_mattered))
        };
        let (usual, has_order_mattered) = play(&[]);
        has_order_mattered
            && destroyable.chunks(1).chain([&destroyable[..]]).any(|ids| play(ids).0 != usual)
    }
}
