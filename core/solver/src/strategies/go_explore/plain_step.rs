//! A step of the lead that pushes nothing, and what its outcome teaches about the cell.

use babalint_engine::{CellIndex, TableId, World};
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use crate::space::pitfalls::Player;
use crate::space::survey::{HAZARD, SOLID, Survey};

#[derive(Clone, Copy)]
pub(super) struct PlainStep {
    player: Player,
    to: CellIndex,
    /// The rules before it.
    table: TableId,
    /// Whether the survey knows of no hazard in the cell.
    pub looks_safe: bool,
}

impl PlainStep {
    /// The one that the key is about to make, if it is such a step.
    pub fn of(key: Move, world: &World, survey: &Survey) -> Option<Self> {
        if survey.players.is_empty() || key.is_second_players() {
            return None;
        }
        let board = &world.board;
        let to = board.ahead(survey.lead_at(board)?, key.facing()?);
        let may_give_way = |id| {
            let behaviour = world.table.possible(board.object(id).kind.noun());
            behaviour.intersects(Behaviour::PUSH | Behaviour::SWAP)
        };
        let flags = survey.cells[to as usize];
        if flags & SOLID != 0 || board.at(to).any(may_give_way) {
            return None;
        }
        let (player, table) = (Player::of(world, survey.lead), world.table_id());
        Some(Self { player, to, table, looks_safe: flags & HAZARD == 0 })
    }

    /// Tells the survey how the step has ended.
    pub fn report(self, has_died: bool, world: &World, survey: &mut Survey) {
        let at = survey.lead_at(&world.board);
        if !has_died && at == Some(self.to) {
            return survey.pitfalls.note_survival(self.player, self.to);
        }
        // Where the rules have changed, they are to blame, and not the cell.
        let is_lost = at.is_none() || has_died && world.table_id() == self.table;
        // A hazard that was foreseen ends with its rule, which a pitfall would outlast.
        if is_lost && self.looks_safe {
            survey.pitfalls.note_loss(self.player, &world.board, self.to);
        }
    }
}
