//! The board as one player sees it: where it can walk, and what it can push.
//!
//! This is a guess that suggests moves. What the moves do is always for the engine to say.

use babalint_engine::{Board, CellIndex, Engine, Id, Kind, Noun};
use babalint_model::cell::Facing;
use babalint_model::moves::Move;
use babalint_model::words::Behaviour as B;

use super::pitfalls::{Pitfalls, Player};

/// Nothing enters the cell.
pub(crate) const SOLID: u8 = 1;
pub(crate) const PUSHABLE: u8 = 2;
/// The player does not come out of it as it went in.
pub(crate) const HAZARD: u8 = 4;
/// It holds a thing that acts on visitors, or that a condition looks for.
pub(crate) const LIVELY: u8 = 8;
pub(crate) const GOAL: u8 = 16;
pub(crate) const PULLABLE: u8 = 32;
/// A step into the cell is no plain walk.
pub(crate) const ENDS_WALK: u8 = SOLID | PUSHABLE | HAZARD;

const HAZARDS: B = B::DEFEAT.union(B::KILL).union(B::SINK).union(B::TELE).union(B::EAT);
pub(crate) const GOALS: B = B::WIN.union(B::END).union(B::BONUS);
const ASKED: B = HAZARDS
    .union(GOALS)
    .union(B::SOLID)
    .union(B::HOT)
    .union(B::FLOAT)
    .union(B::STILL)
    .union(B::SWAP);

pub(crate) struct Survey {
    borders: Vec<u8>,
    pub cells: Vec<u8>,
    /// The object whose view this is, and all that are YOU.
    pub lead: Id,
    pub players: Vec<Id>,
    /// The cells that the lead can walk to, nearest first, and the last step to each.
    pub region: Vec<CellIndex>,
    steps: Vec<Option<Facing>>,
    /// The steps out of the region into a cell that is more than solid.
    pub exits: Vec<(CellIndex, Facing)>,
    /// The nearest cell with WIN or its like, in the region.
    pub goal: Option<CellIndex>,
    /// They count as hazards.
    pub pitfalls: Pitfalls,
    pub work: usize,
}

impl Survey {
    pub fn new(board: &Board) -> Self {
        let borders: Vec<u8> = (0..board.cell_count() as CellIndex)
            .map(|at| if board.is_border(at) { SOLID } else { 0 })
            .collect();
        Self {
            cells: borders.clone(),
            steps: vec![None; borders.len()],
            borders,
            lead: 0,
            players: Vec::new(),
            region: Vec::new(),
            exits: Vec::new(),
            goal: None,
            pitfalls: Pitfalls::default(),
            work: 0,
        }
    }

    /// Looks at the board as it stands, for the player at this place in their list, counted round
    /// and round. Answers false if no object is YOU.
    pub fn look(&mut self, engine: &dyn Engine, place: usize) -> bool {
        let world = engine.world();
        self.players.clear();
        for noun in world.table.nouns_that_may(B::YOU) {
            self.players.extend(
                world
                    .board
                    .members(noun)
                    .iter()
                    .filter(|id| !engine.behaviour_of(**id, B::YOU).is_empty()),
            );
        }
        for at in self.region.drain(..) {
            self.steps[at as usize] = None;
        }
        self.exits.clear();
        self.goal = None;
        self.cells.copy_from_slice(&self.borders);
        let Some(&lead) = self.players.get(place % self.players.len().max(1)) else { return false };
        self.lead = lead;
        self.mark_cells(engine);
        self.pitfalls.mark(Player::of(world, lead), &mut self.cells, HAZARD);
        self.flood(&world.board);
        self.work += 10 + self.cells.len() / 64 + self.players.len() + self.region.len() / 2;
        true
    }

    fn mark_cells(&mut self, engine: &dyn Engine) {
        let (world, own) = (
            engine.world(),
            engine.behaviour_of(self.lead, B::FLOAT | B::MELT | B::SAFE | B::WEAK | B::PHANTOM),
        );
        for noun in world.kinds.nouns().filter(|noun| *noun != Noun::EMPTY) {
            let (certain, possible) = (world.table.certain(noun), world.table.possible(noun));
            let is_lively =
                world.table.is_watched(noun) || !(B::STOP | B::PUSH | B::FLOAT).contains(possible);
            if possible.is_empty() && !is_lively {
                continue;
            }
            let (members, usual) = (world.board.members(noun), flags(own, certain, is_lively));
            let is_conditional = (possible - certain).intersects(ASKED);
            for &id in members.iter().filter(|id| **id != self.lead) {
                let flags = if is_conditional {
                    flags(own, engine.behaviour_of(id, ASKED), true)
                } else {
                    usual
                };
                self.cells[world.board.object(id).at as usize] |= flags;
            }
            self.work += members.len() * if is_conditional { 16 } else { 1 } / 8;
        }
    }

    fn flood(&mut self, board: &Board) {
        let start = board.object(self.lead).at;
        self.steps[start as usize] = Some(Facing::Right);
        self.region.push(start);
        let mut next = 0;
        while let Some(&from) = self.region.get(next) {
            next += 1;
            for facing in Facing::ALL {
                let to = board.ahead(from, facing);
                let flags = self.cells[to as usize];
                if flags & ENDS_WALK != 0 {
                    if flags != SOLID && !board.is_border(to) {
                        self.exits.push((from, facing));
                    }
                } else if self.steps[to as usize].is_none() {
                    self.steps[to as usize] = Some(facing);
                    self.region.push(to);
                    if flags & GOAL != 0 && self.goal.is_none() {
                        self.goal = Some(to);
                    }
                }
            }
        }
    }

    /// Where the lead now is, if it still is.
    pub fn lead_at(&self, board: &Board) -> Option<CellIndex> {
        if self.lead as usize >= board.id_count() || !board.object(self.lead).exists {
            return None;
        }
        Some(board.object(self.lead).at)
    }

    #[inline]
    pub fn can_reach(&self, at: CellIndex) -> bool {
        self.steps[at as usize].is_some()
    }

    #[inline]
    pub fn is_pushable(&self, at: CellIndex) -> bool {
        self.cells[at as usize] & (PUSHABLE | SOLID) == PUSHABLE
    }

    #[inline]
    pub fn is_pullable(&self, at: CellIndex) -> bool {
        self.cells[at as usize] & PULLABLE != 0
    }

    /// Whether the cell holds something that neither gives way nor acts.
    pub fn stops_push(&self, at: CellIndex) -> bool {
        self.cells[at as usize] & (SOLID | LIVELY) == SOLID
    }

    /// Whether a push into the cell would come up against such a cell.
    pub fn is_blocked(&self, board: &Board, mut at: CellIndex, facing: Facing) -> bool {
        while self.cells[at as usize] & (PUSHABLE | SOLID | LIVELY) == PUSHABLE {
            at = board.ahead(at, facing);
        }
        self.stops_push(at)
    }

    /// Appends the fewest steps to a cell of the region.
    pub fn walk_to(&self, board: &Board, mut at: CellIndex, moves: &mut Vec<Move>) {
        let first = moves.len();
        while let Some(facing) = self.steps[at as usize]
            && at != self.region[0]
        {
            moves.push(key_for(facing));
            at = board.ahead(at, facing.opposite());
        }
        moves[first..].reverse();
    }
}

/// What an object means to a player that does `own`.
fn flags(own: B, other: B, is_lively: bool) -> u8 {
    let is_level = own.contains(B::FLOAT) == other.contains(B::FLOAT);
    let burns = own.contains(B::MELT) && other.contains(B::HOT);
    let is_hazard = is_level
        && !own.contains(B::SAFE)
        && (other.intersects(HAZARDS) || burns || own.contains(B::WEAK));
    let obstacle = if own.contains(B::PHANTOM) || !other.intersects(B::SOLID | B::SWAP) {
        0
    } else if other.intersects(B::PUSH | B::SWAP) && !other.contains(B::STILL) {
        PUSHABLE
    } else {
        SOLID
    };
    let flag = |flag: u8, is_set: bool| if is_set { flag } else { 0 };
    obstacle
        | flag(HAZARD, is_hazard)
        | flag(PULLABLE, other.contains(B::PULL) && !other.contains(B::STILL))
        | flag(LIVELY, is_lively)
        | flag(GOAL, is_level && other.intersects(GOALS))
}

/// A word in the cell, if it has any.
#[inline]
pub(crate) fn word_at(board: &Board, at: CellIndex) -> Option<Kind> {
    if board.has_word(at) {
        board.at(at).map(|id| board.object(id).kind).find(|kind| kind.is_word())
    } else {
        None
    }
}

/// The first player's key for one of the four ways.
#[inline]
pub(crate) fn key_for(way: Facing) -> Move {
    Move::FIRST[way as usize]
}
