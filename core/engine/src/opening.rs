//! What becomes of a level before the player has had a say.

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;

use super::{Play, Unknown};

/// How long to wait for control to come back, before giving no answer.
const PATIENCE: usize = 64;

/// Whether the first move wins, even if it is a wait.
pub fn is_won_by_waiting(analysis: &Analysis) -> Result<bool, Unknown> {
    Play::new(analysis)?.step(Move::Wait)
}

/// Whether every first move leaves the player without control, for good.
pub fn is_lost_by_any_move(analysis: &Analysis) -> Result<bool, Unknown> {
    let mut play = Play::new(analysis)?;
    let start = play.checkpoint();
    for key in Move::ALL.into_iter().rev() {
        if play.step_on_record(key)? || !stays_lost(&mut play)? {
            return Ok(false);
        }
        play.undo(start);
    }
    Ok(true)
}

/// Whether nothing is YOU, and nothing moves or converts while the player waits.
pub fn is_lifeless(analysis: &Analysis) -> Result<bool, Unknown> {
    let mut play = Play::new(analysis)?;
    // A thing that is blocked may only turn round at first.
    for _ in 0..2 {
        let before = play.world.now();
        if play.has_you() || play.step_on_record(Move::Wait)? {
            return Ok(false);
        }
        let mut changes =
            play.world.changes(before).iter().map(|(id, old)| (old, play.world.body(*id)));
        if changes.any(|(old, new)| (old.spot, old.kind) != (new.spot, new.kind)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Waits until a board comes round again.
fn stays_lost(play: &mut Play) -> Result<bool, Unknown> {
    let (mut seen, mut effort) = (Vec::new(), 0);
    while !play.has_you() && seen.len() < PATIENCE && effort < 1_000_000 {
        let mut board = Vec::new();
        play.snapshot(&mut board);
        if seen.contains(&board) {
            return Ok(true);
        }
        seen.push(board);
        play.step_on_record(Move::Wait)?;
        effort += play.effort();
    }
    Ok(false)
}
