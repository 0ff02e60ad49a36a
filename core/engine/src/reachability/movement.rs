//! Where objects may go, under the rules that may hold.
//!
//! Only the border and the objects that are fixed stand in the way. Anything else may have moved.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour as B;

use super::Reachability;
use super::cells::CellSet;
use crate::Noun;

/// For each direction, where something may be doing this.
pub(super) struct Forces {
    /// Trying to step, with the power to push.
    pub pushing: [CellSet; 4],
    /// Being pushed by what is behind it, unless only another noun's mover does that.
    pub pushed: [CellSet; 4],
    /// Leaving its cell, which pulls what is behind it.
    pulling: [CellSet; 4],
    /// Trying to step while it is SWAP.
    swapping: [CellSet; 4],
}

impl Forces {
    pub fn new(none: &CellSet) -> Self {
        let none = || Facing::ALL.map(|_| none.clone());
        Self { pushing: none(), pushed: none(), pulling: none(), swapping: none() }
    }
}

/// What stands in the way of a step in one direction.
pub(super) struct Obstacles {
    /// The cells in which nothing is pushed, since something there stops every mover.
    pub solid: CellSet,
    /// The cells from which nothing fixed prevents the step.
    clear: CellSet,
}

impl Reachability {
    /// Lets each noun move once more. Says whether anything is new.
    pub(super) fn move_objects(&mut self) -> bool {
        let obstacles = self.obstacles();
        let shifted_twice = self.cells_shifted_twice();
        let mut is_new = false;
        if !self.may(Noun::EMPTY).is_empty() {
            // The game also takes an edge for an empty cell, when it lists what moves.
            let mut empty = self.on_board.clone();
            self.objects.iter().for_each(|objects| empty -= &objects.fixed);
            is_new |= self.objects_of(Noun::EMPTY).cells.grow(&empty);
        }
        for index in 0..self.objects.len() {
            is_new |= self.move_noun(index, &obstacles, &shifted_twice);
        }
        is_new | self.pass_on_pushes(&obstacles)
    }

    fn move_noun(
        &mut self,
        index: usize,
        obstacles: &[Obstacles; 4],
        shifted_twice: &CellSet,
    ) -> bool {
        let noun = self.objects[index].noun;
        let may = self.may(noun);
        let moves = B::PLAYER | B::RESTLESS | B::PUSH | B::PULL | B::MORE;
        let others_act = self.rules.table.any.intersects(B::SHIFT | B::SWAP | B::TELE);
        // The facing of what stands still matters only to what it makes.
        if !others_act && !may.intersects(moves | B::CONVERT | B::HAS | B::MAKE) {
            return false;
        }
        let shifters = self.shifters(index);
        let mut is_new = self.turn_noun(index, &shifters);
        let can_be_moved = self.rules.table.any.intersects(B::SWAP | B::TELE)
            || shifters.iter().any(|cells| cells.intersects(&self.objects[index].cells));
        if !can_be_moved && !may.intersects(moves) {
            return is_new;
        }
        let mut keyed = self.may_at(noun, B::PLAYER);
        if may.intersects(B::PLAYER) {
            keyed -= &self.deadly_cells(index);
        }
        let (pushable, pullable) = (self.may_at(noun, B::PUSH), self.may_at(noun, B::PULL));
        is_new |= self.add_pads_and_growth(index);
        let mut drives = Vec::with_capacity(4);
        for (facing, obstacles) in Facing::ALL.into_iter().zip(obstacles) {
            let way = facing as usize;
            let (mut driven, mut pushed, mut pulled) = (self.none(), self.none(), self.none());
            let mut falling = self.none();
            if !self.is_stuck(noun, facing) {
                let mut shifted = shifters[way].clone();
                if may.contains(B::REVERSE) {
                    shifted |= &shifters[facing.opposite() as usize];
                }
                driven |= &self.onwards(&shifted & shifted_twice, noun, facing, obstacles);
                driven |= &shifted;
                if !self.sure(noun).contains(B::SLEEP) {
                    driven |= &keyed;
                    driven |= &self.self_driven(index, facing, obstacles);
                }
                if may.contains(B::PUSH) {
                    pushed = (self.pushed_cells(noun, facing) - &obstacles.solid) & &pushable;
                }
                pulled = self.forces.pulling[way].behind(facing) & &pullable;
                if self.may_go(noun, B::FALLRIGHT, facing) {
                    falling |= &self.on_board;
                }
            }
            let mut steps = &driven | &pushed | &falling;
            if may.contains(B::SWAP) {
                steps &= &self.inside.behind(facing);
            } else {
                steps &= &obstacles.clear;
            }
            // A link of a pulled chain is dragged whatever is in its way.
            steps |= &pulled;
            let swapped = self.swapped(noun, facing);
            is_new |= self.objects[index].ways.steps[way].grow(&(&steps | &swapped));
            drives.push((driven | &pulled, pushed, falling, steps));
        }
        if noun != Noun::EMPTY {
            is_new |= self.objects[index].spread(&self.work);
        }
        for (facing, (driven, pushed, falling, steps)) in Facing::ALL.into_iter().zip(drives) {
            let (way, objects) = (facing as usize, &mut self.objects[index]);
            is_new |= objects.driven[way].grow(&(&driven & &objects.cells));
            let trying = (driven | &pushed) & &objects.cells;
            is_new |= objects.targets.grow(&(falling & &objects.cells | &trying).ahead(facing));
            is_new |= objects.facings[way].grow(&((&steps & &trying).ahead(facing) | &trying));
            is_new |= self.forces.pulling[way].grow(&(steps & &trying));
            if may.contains(B::SWAP) {
                is_new |= self.forces.swapping[way].grow(&trying);
            }
        }
        is_new
    }

    /// The cells from which these objects may try a step by MOVE or its like.
    fn self_driven(&self, index: usize, facing: Facing, obstacles: &Obstacles) -> CellSet {
        const AHEAD: B = B::MOVE.union(B::AUTO).union(B::CHILL);
        let objects = &self.objects[index];
        let (noun, may) = (objects.noun, self.may(objects.noun));
        if may.contains(B::FEAR) || self.may_go(noun, B::NUDGERIGHT, facing) {
            return self.on_board.clone();
        }
        if !may.intersects(AHEAD) {
            return self.none();
        }
        let cells = self.may_at(noun, AHEAD);
        let first_steps = &objects.facings[facing as usize] & &cells;
        if self.rules.table.giving_to(noun, AHEAD).nth(1).is_none() && cells != self.on_board {
            let is_doubtful = |entry| self.rules.is_doubtful(entry);
            if !self.rules.table.giving_to(noun, AHEAD).any(is_doubtful) {
                return first_steps;
            }
        }
        // With several rules it takes several steps, and the conditions are not asked again.
        if cells != self.on_board && cells.intersects(&objects.cells) {
            return objects.facings[facing as usize].clone();
        }
        self.onwards(first_steps, noun, facing, obstacles)
    }

    /// These cells, and those that more steps in the same direction may lead to.
    fn onwards(
        &self,
        cells: CellSet,
        noun: Noun,
        facing: Facing,
        obstacles: &Obstacles,
    ) -> CellSet {
        if cells.is_empty() {
            cells
        } else if self.may(noun).contains(B::SWAP) {
            cells.along(facing, &self.inside)
        } else {
            cells.along(facing, &obstacles.clear.ahead(facing))
        }
    }

    fn obstacles(&self) -> [Obstacles; 4] {
        let mut solid = Facing::ALL.map(|_| &self.everywhere - &self.inside);
        let mut pushable = self.none();
        for objects in self.objects.iter().filter(|it| self.may(it.noun).intersects(B::SOLID)) {
            let noun = objects.noun;
            let standing = self.sure_at(noun, B::SOLID) & &objects.fixed;
            let unswapped = &standing - &self.may_at(noun, B::SWAP);
            let unpushed = &unswapped - &self.may_at(noun, B::PUSH);
            for (facing, solid) in Facing::ALL.into_iter().zip(&mut solid) {
                *solid |= if self.is_stuck(noun, facing) { &standing } else { &unpushed };
            }
            pushable |= &unswapped;
        }
        Facing::ALL.map(|facing| {
            let solid = solid[facing as usize].clone();
            let blocked = solid.along(facing.opposite(), &pushable);
            Obstacles { solid, clear: (&self.inside - &blocked).behind(facing) }
        })
    }

    pub(super) fn is_stuck(&self, noun: Noun, facing: Facing) -> bool {
        let sure = self.sure(noun);
        let locks = B::LOCKEDRIGHT.toward(facing);
        let reversed_locks = locks | B::LOCKEDRIGHT.toward(facing.opposite());
        let locks = if self.may(noun).contains(B::REVERSE) { reversed_locks } else { locks };
        sure.contains(B::STILL) || sure.contains(locks)
    }

    /// Whether a NUDGE or a FALL, given by its word for "right", may take the noun this way.
    fn may_go(&self, noun: Noun, rightwards: B, facing: Facing) -> bool {
        let may = self.may(noun);
        may.contains(rightwards.toward(facing))
            || may.contains(B::REVERSE | rightwards.toward(facing.opposite()))
    }

    /// The cells from which a swap may take the noun this way.
    fn swapped(&self, noun: Noun, facing: Facing) -> CellSet {
        let any = self.rules.table.any;
        // What is pulled swaps even with what is STILL.
        let is_held = self.sure(noun).contains(B::STILL) && !any.contains(B::PULL);
        if !any.contains(B::SWAP) || is_held {
            return self.none();
        }
        let movers = match self.may(noun).contains(B::SWAP) {
            true => &self.forces.pushing,
            false => &self.forces.swapping,
        };
        movers[facing.opposite() as usize].behind(facing)
    }

    fn add_pads_and_growth(&mut self, index: usize) -> bool {
        let noun = self.objects[index].noun;
        let mut pads = Vec::new();
        let mut room = self.inside.clone();
        for other in &self.objects {
            if self.may(other.noun).contains(B::TELE)
                && other.noun != noun
                && self.may_be_level(noun, other.noun)
                && !self.sure(noun).contains(B::STILL)
            {
                pads.push((other.noun, other.cells.clone()));
            }
            if self.sure(other.noun).intersects(B::SOLID) {
                room -= &other.fixed;
            }
        }
        let growth = self.may(noun).contains(B::MORE).then_some(room);
        let ways = &mut self.objects[index].ways;
        let is_new = ways.pads != pads || ways.growth != growth;
        (ways.pads, ways.growth) = (pads, growth);
        is_new
    }
}
