//! Pushing and pulling: the tests, and carrying what passes them.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;

use super::look::{Actors, Purpose};
use super::{Actor, Game};
use crate::{CellIndex, Ending, Noun};

/// The game destroys a level as an infinite loop after so many carries in a turn.
const MOST_CARRIES: usize = 10_000;

/// What the game remembers for a cell, a noun and a direction, and reuses instead of looking again.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcomes {
    passes_test: Option<bool>,
    ahead: Option<Ahead>,
    has_dragged: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ahead {
    Clear,
    Pushable,
    Blocked,
}

impl Game {
    #[inline]
    fn key(&self, actor: Actor, direction: Facing) -> (CellIndex, Noun, Facing) {
        (self.cell_of(actor), self.noun(actor), direction)
    }

    #[inline]
    fn outcomes(&mut self, key: (CellIndex, Noun, Facing)) -> &mut Outcomes {
        self.movement.outcomes.entry(key).or_default()
    }

    pub(super) fn passes_push_test(
        &mut self,
        pushed: Actor,
        direction: Facing,
        purpose: Purpose,
    ) -> bool {
        let key = self.key(pushed, direction);
        if let Some(passes) = self.outcomes(key).passes_test {
            return passes;
        }
        if self.which(pushed, Behaviour::WEAK | Behaviour::SAFE) == Behaviour::WEAK {
            return true;
        }
        self.turn.effort += 2;
        let look = self.look_ahead(pushed, direction, purpose);
        let mut passes = !look.is_blocked();
        for next in look.pushable {
            passes &= self.passes_push_test(next, direction, purpose);
        }
        *self.outcomes(key).passes_test.insert(passes)
    }

    /// Tests what a mover would pull, and carries what passes.
    pub(super) fn pull_after(
        &mut self,
        mover: Actor,
        direction: Facing,
        mut pullable: Actors,
        purpose: Purpose,
    ) {
        let behind = self.world.board.ahead(self.cell_of(mover), direction.opposite());
        if self.world.board.is_border(behind) && self.is(Actor::Level, Behaviour::PULL) {
            self.world.state.level_facing = direction;
        }
        let purpose = Purpose { puller: Some(mover), ..purpose };
        pullable.retain(|pulled| {
            let key = self.key(*pulled, direction);
            let known = self.outcomes(key).passes_test;
            let passes =
                known.unwrap_or_else(|| !self.look_ahead(*pulled, direction, purpose).is_blocked());
            *self.outcomes(key).passes_test.insert(passes)
        });
        pullable.into_iter().for_each(|pulled| self.begin_chain(pulled, direction, purpose));
    }

    pub(super) fn begin_chain(&mut self, first: Actor, direction: Facing, purpose: Purpose) {
        self.movement.chain = self.marks.new_stamp();
        self.carry(first, direction, purpose, None);
    }

    /// Answers false if it is blocked. `pusher` is the carried object that pushes it, if one does.
    fn carry(
        &mut self,
        actor: Actor,
        direction: Facing,
        purpose: Purpose,
        pusher: Option<Actor>,
    ) -> bool {
        self.turn.carries += 1;
        self.turn.effort += 2;
        if self.turn.carries >= MOST_CARRIES {
            self.condemn(Ending::InfiniteLoop);
            return false;
        }
        if self.may(Behaviour::SWAP) {
            self.swap_with_carried(actor, direction, purpose.puller);
        }
        let key = self.key(actor, direction);
        let (look, behind) =
            (self.look_ahead(actor, direction, purpose), self.look_behind(actor, direction));
        let mut ahead = *self.outcomes(key).ahead.get_or_insert(match () {
            () if look.is_blocked() => Ahead::Blocked,
            () if look.pushable.is_empty() => Ahead::Clear,
            () => Ahead::Pushable,
        });
        if ahead == Ahead::Pushable {
            ahead = Ahead::Clear;
            for next in &look.pushable {
                let is_carried =
                    self.carry(*next, direction, Purpose { puller: None, ..purpose }, Some(actor));
                ahead = if is_carried { Ahead::Clear } else { Ahead::Blocked };
            }
            self.outcomes(key).ahead = Some(ahead);
        }

        let is_pulled = purpose.puller.is_some();
        let mut has_given_way = true;
        if ahead == Ahead::Clear {
            self.accept(actor, direction, true, &look.contacts);
            let mut dragged = behind.into_iter().filter(|it| Some(*it) != pusher).peekable();
            if !is_pulled
                && dragged.peek().is_some()
                && !std::mem::replace(&mut self.outcomes(key).has_dragged, true)
            {
                dragged.for_each(|it| self.drag(it, actor, direction, purpose));
            }
        } else if self.is(actor, Behaviour::WEAK) {
            self.destroy(actor);
        } else {
            has_given_way = false;
        }
        if is_pulled {
            self.look_behind(actor, direction)
                .into_iter()
                .for_each(|it| self.drag(it, actor, direction, purpose));
        }
        has_given_way || is_pulled
    }

    /// Accepts a step with no test, so that only the first link of a pulled chain can be held up.
    fn drag(&mut self, dragged: Actor, puller: Actor, direction: Facing, purpose: Purpose) {
        self.accept(dragged, direction, true, &[]);
        let chain = self.movement.chain;
        if dragged.id().is_none_or(|id| {
            std::mem::replace(&mut self.marks.stamps_mut(id).dragged, chain) != chain
        }) {
            self.carry(dragged, direction, Purpose { puller: Some(puller), ..purpose }, None);
        }
    }

    fn swap_with_carried(&mut self, carried: Actor, direction: Facing, puller: Option<Actor>) {
        let from = self.cell_of(carried);
        let swaps_all = puller.is_some() && self.is(carried, Behaviour::SWAP);
        let is_swapped_with = puller.is_none() || carried.id().is_some();
        for id in self.objects_in(self.world.board.ahead(from, direction)) {
            let swaps = || {
                is_swapped_with
                    && self.which(id, Behaviour::SWAP | Behaviour::STILL) == Behaviour::SWAP
            };
            if puller != Some(Actor::Object(id))
                && self.queued_moves(id).next().is_none()
                && (swaps_all || swaps())
            {
                self.queue_swap(id, from);
            }
        }
    }
}
