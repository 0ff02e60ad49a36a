//! One round of movement: its passes, the sweeps of each pass, and each mover's attempts.
//!
//! Within a pass nothing changes cell. A step is accepted in a sweep, executed when the sweep ends,
//! and then stands in a queue of moves that are all carried out when the pass ends.

use babalint_model::cell::Facing;
use babalint_model::grid::Spot;
use babalint_model::words::Behaviour;
use rustc_hash::FxHashMap;

use super::carry::Outcomes;
use super::look::{Contact, Purpose};
use super::{Actor, Game};
use crate::{CellIndex, Ending, Id, Noun};

/// The game destroys a level as too complex after so many attempts in a turn.
const MOST_ATTEMPTS: usize = 15_000;

/// Why a mover moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drive {
    Key,
    /// MOVE and CHILL, which turn round at an obstacle.
    Move,
    Auto,
    Nudge,
    Fear,
    Shift,
}

/// How hard a mover is trying. The movers at the lowest stage go first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// It goes only where nothing is in its way.
    Free,
    Pushing,
    Blocked,
    /// A mover that can turn round does so now.
    Turning,
    Turned,
    /// One attempt for each later step of a mover that has met an obstacle.
    Last,
    Finished,
}

#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub actor: Actor,
    pub drive: Drive,
    /// For an empty cell, a nudge or a shift. Any other mover goes the way it faces.
    pub facing: Facing,
    pub steps: u32,
    pub stage: Stage,
}

impl Mover {
    pub fn new(actor: Actor, drive: Drive, facing: Facing) -> Self {
        Self { actor, drive, facing, steps: 1, stage: Stage::Free }
    }
}

struct Accepted {
    actor: Actor,
    direction: Facing,
    /// The way that it will face.
    facing: Facing,
    /// Where its contacts end in the list of all.
    contacts_end: usize,
}

struct Queued {
    id: Id,
    to: CellIndex,
    facing: Option<Facing>,
    /// The way that it steps, unless it is swapped.
    direction: Option<Facing>,
    /// The place in the queue of the object's move before this one.
    earlier: Option<u32>,
}

#[derive(Default)]
pub(super) struct Movement {
    pub movers: Vec<Mover>,
    next_movers: Vec<Mover>,
    accepted: Vec<Accepted>,
    contacts: Vec<Contact>,
    queue: Vec<Queued>,
    pass: u64,
    sweep: u64,
    /// The stamp of the objects that have been dragged in the present chain.
    pub chain: u64,
    /// By cell, noun and direction.
    pub outcomes: FxHashMap<(CellIndex, Noun, Facing), Outcomes>,
    /// Where the objects that have left the board really are. They wait on its border.
    outside: Vec<(Id, Spot)>,
    /// The held objects whose height has changed.
    pub loosened: Vec<Id>,
}

impl Movement {
    #[inline]
    pub fn forget_outcomes(&mut self) {
        if !self.outcomes.is_empty() {
            self.outcomes.clear();
        }
    }
}

impl Game {
    #[inline]
    pub(super) fn run_round(&mut self) {
        self.order_matters_if(self.movement.movers.len() > 1);
        while !self.movement.movers.is_empty() {
            self.run_pass();
            let Movement { movers, next_movers, .. } = &mut self.movement;
            movers.clear();
            movers.append(next_movers);
        }
    }

    fn run_pass(&mut self) {
        self.movement.pass = self.marks.new_stamp();
        let lowest = |game: &Self| {
            game.movement.movers.iter().map(|it| it.stage).min().unwrap_or(Stage::Finished)
        };
        let mut stage = lowest(self);
        // The game's first sweep is always at the first stage, even if nobody is at it.
        if stage != Stage::Free {
            self.movement.forget_outcomes();
        }
        while stage != Stage::Finished {
            self.movement.sweep = self.marks.new_stamp();
            for at in 0..self.movement.movers.len() {
                if self.movement.movers[at].stage == stage {
                    self.attempt(at, stage);
                }
            }
            self.execute_accepted();
            if self.turn.attempts >= MOST_ATTEMPTS {
                self.condemn(Ending::TooComplex);
                self.movement.next_movers.clear();
                break;
            }
            stage = lowest(self);
            if stage != Stage::Finished {
                self.movement.forget_outcomes();
            }
        }
        self.carry_out_queue();
        self.release_loosened();
    }

    fn attempt(&mut self, at: usize, stage: Stage) {
        self.turn.attempts += 1;
        self.turn.effort += 2;
        let Mover { actor, drive, .. } = self.movement.movers[at];
        let Some(facing) = self.take_facing(at, stage) else { return self.finish(at, stage) };
        let is_reversed = self.is_reversed(actor);
        let direction = if is_reversed { facing.opposite() } else { facing };
        let purpose = Purpose { is_shift: drive == Drive::Shift, puller: None };
        let (look, pullable) =
            (self.look_ahead(actor, direction, purpose), self.look_behind(actor, direction));
        let swaps = self.is(actor, Behaviour::SWAP) && !self.is_stuck(actor, direction);
        if look.has_border && self.is(Actor::Level, Behaviour::PUSH) {
            self.world.state.level_facing = direction;
        }
        let mut is_blocked = look.has_border || look.has_solid && !swaps;
        if !is_blocked && !swaps && !look.pushable.is_empty() {
            if stage == Stage::Free {
                self.movement.movers[at].stage = Stage::Pushing;
                return;
            }
            for pushed in &look.pushable {
                is_blocked |= !self.passes_push_test(*pushed, direction, purpose);
            }
            if !is_blocked {
                for pushed in &look.pushable {
                    self.begin_chain(*pushed, direction, purpose);
                }
            }
        }
        if is_blocked {
            return self.be_blocked(at, stage);
        }

        if stage != Stage::Free {
            let waiting = self
                .movement
                .movers
                .iter_mut()
                .filter(|it| (Stage::Blocked..=Stage::Turned).contains(&it.stage));
            waiting.for_each(|it| it.stage = Stage::Free);
            self.turn.effort += self.movement.movers.len() / 8;
        }
        self.finish(at, stage);
        self.turn.report.has_player_stepped |= drive == Drive::Key;
        self.accept(actor, direction, drive != Drive::Nudge && !is_reversed, &look.contacts);
        if self.may(Behaviour::SWAP) {
            self.swap_with_mover(actor, direction, swaps);
        }
        if self.may(Behaviour::PULL) {
            self.pull_after(actor, direction, pullable, purpose);
        }
    }

    /// Turns the mover as its stage asks. Nothing if it cannot try to move at all.
    fn take_facing(&mut self, at: usize, stage: Stage) -> Option<Facing> {
        let Mover { actor, drive, facing: own, .. } = self.movement.movers[at];
        if actor.id().is_some_and(|id| self.world.board.object(id).memory.holder != 0) {
            return None;
        }
        let present = actor.id().map_or(own, |id| self.facing(id));
        let facing = match (drive, stage) {
            (Drive::Nudge, _) => return Some(own),
            (Drive::Shift, Stage::Free) => own,
            (Drive::Move, Stage::Turning) => present.opposite(),
            _ => return Some(present),
        };
        match actor {
            Actor::Object(id) => self.world.board.turn(id, facing),
            _ => self.movement.movers[at].facing = facing,
        }
        if drive != Drive::Shift && self.is_stuck(actor, facing) {
            return None;
        }
        Some(facing)
    }

    fn be_blocked(&mut self, at: usize, stage: Stage) {
        let mover = &mut self.movement.movers[at];
        mover.stage = match stage {
            Stage::Free | Stage::Pushing => Stage::Blocked,
            Stage::Blocked => Stage::Turning,
            Stage::Turning if mover.drive == Drive::Move => Stage::Turned,
            _ => {
                let actor = mover.actor;
                if self.which(actor, Behaviour::WEAK | Behaviour::SAFE) == Behaviour::WEAK {
                    self.destroy(actor);
                    self.movement.movers[at].steps = 1;
                }
                return self.finish(at, stage);
            }
        };
    }

    #[inline]
    fn finish(&mut self, at: usize, stage: Stage) {
        let mover = &mut self.movement.movers[at];
        mover.stage = Stage::Finished;
        if mover.steps > 1 {
            let stage = if stage == Stage::Free { Stage::Free } else { Stage::Last };
            self.movement.next_movers.push(Mover { steps: mover.steps - 1, stage, ..*mover });
        }
    }

    fn swap_with_mover(&mut self, mover: Actor, direction: Facing, swaps: bool) {
        let from = self.cell_of(mover);
        let swaps_all = swaps && !self.is(mover, Behaviour::PHANTOM);
        for id in self.objects_in(self.world.board.ahead(from, direction)) {
            if (swaps_all || self.is(id, Behaviour::SWAP)) && !self.is(id, Behaviour::STILL) {
                self.queue_swap(id, from);
            }
        }
    }

    #[inline]
    pub(super) fn accept(
        &mut self,
        actor: Actor,
        direction: Facing,
        turns: bool,
        contacts: &[Contact],
    ) {
        let facing = match actor.id() {
            Some(id) if !turns => self.facing(id),
            _ => direction,
        };
        if let Some(id) = actor.id() {
            self.marks.stamps_mut(id).accepted = self.movement.sweep;
        }
        let movement = &mut self.movement;
        movement.contacts.extend_from_slice(contacts);
        movement.accepted.push(Accepted {
            actor,
            direction,
            facing,
            contacts_end: movement.contacts.len(),
        });
    }

    fn execute_accepted(&mut self) {
        let mut contacts_start = 0;
        for at in 0..self.movement.accepted.len() {
            let Accepted { actor, direction, facing, contacts_end } = self.movement.accepted[at];
            for at in std::mem::replace(&mut contacts_start, contacts_end)..contacts_end {
                let contact
                @ (Contact::Unlock(other) | Contact::Eat(other) | Contact::Break(other)) =
                    self.movement.contacts[at];
                let is_stepping = other
                    .id()
                    .is_some_and(|id| self.marks.stamps(id).accepted == self.movement.sweep);
                if !is_stepping && !self.make_contact(actor, contact) {
                    break;
                }
            }
            if let Some(id) = actor.id().filter(|id| self.exists(*id)) {
                let to = self.world.board.ahead(self.cell_of(actor), direction);
                self.queue(Queued {
                    id,
                    to,
                    facing: Some(facing),
                    direction: Some(direction),
                    earlier: None,
                });
            }
        }
        self.movement.accepted.clear();
        self.movement.contacts.clear();
    }

    /// Answers false if the mover is destroyed by it.
    pub(super) fn make_contact(&mut self, mover: Actor, contact: Contact) -> bool {
        match contact {
            Contact::Unlock(Actor::Object(other)) | Contact::Eat(Actor::Object(other))
                if !self.exists(other) => {}
            // A mover that is gone can still eat, but unlocks nothing.
            Contact::Unlock(_) if mover.id().is_some_and(|id| !self.exists(id)) => {}
            Contact::Unlock(other) => {
                if !self.is_safe(other) {
                    self.destroy(other);
                }
                if !self.is_safe(mover) {
                    self.destroy(mover);
                    return false;
                }
            }
            Contact::Eat(other) => self.destroy(other),
            Contact::Break(other) if mover.id().is_some() => self.destroy(other),
            Contact::Break(_) => {}
        }
        true
    }

    pub(super) fn queue_swap(&mut self, id: Id, to: CellIndex) {
        self.order_matters_if(true);
        self.queue(Queued { id, to, facing: None, direction: None, earlier: None });
    }

    #[inline]
    fn queue(&mut self, queued: Queued) {
        let (queue, pass) = (&mut self.movement.queue, self.movement.pass);
        let (stamp, last) = std::mem::replace(
            &mut self.marks.stamps_mut(queued.id).queued,
            (pass, queue.len() as u32),
        );
        let earlier = if stamp == pass { Some(last) } else { None };
        queue.push(Queued { earlier, ..queued });
    }

    /// The destinations of an object's queued moves.
    #[inline]
    pub(super) fn queued_moves(&self, id: Id) -> impl Iterator<Item = CellIndex> + '_ {
        let (queue, (stamp, last)) = (&self.movement.queue, self.marks.stamps(id).queued);
        let last = if stamp == self.movement.pass { queue.get(last as usize) } else { None };
        std::iter::successors(last, |it| it.earlier.map(|at| &queue[at as usize])).map(|it| it.to)
    }

    fn carry_out_queue(&mut self) {
        for at in 0..self.movement.queue.len() {
            let Queued { id, mut to, facing, direction, earlier } = self.movement.queue[at];
            if !self.exists(id) {
                continue;
            }
            if self.turn.has_object_outside || self.world.board.is_border(to) {
                let direction = if earlier.is_none() { direction } else { None };
                to = self.track_outside(id, to, direction);
            }
            self.world.board.put(id, to, facing.unwrap_or(self.facing(id)));
        }
        self.movement.queue.clear();
    }

    /// The cell for an object that may be leaving the board, or walking about outside it.
    #[cold]
    fn track_outside(&mut self, id: Id, to: CellIndex, direction: Option<Facing>) -> CellIndex {
        let (board, outside) = (&self.world.board, &mut self.movement.outside);
        if !std::mem::replace(&mut self.turn.has_object_outside, true) {
            outside.clear();
        }
        let before = outside.iter().position(|it| it.0 == id).map(|at| outside.swap_remove(at).1);
        let spot =
            before.zip(direction).map_or(board.spot(to), |(spot, way)| spot.offset(way.offset()));
        let to = board.index(spot);
        if board.cell(to).is_none() {
            outside.push((id, spot));
        }
        to
    }
}
