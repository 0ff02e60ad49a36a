//! FALL and its three kin.

use babalint_model::cell::Facing;
use babalint_model::words::Behaviour;

use super::look::Purpose;
use super::{Actor, Game};
use crate::{Ending, Id};

/// The game destroys a level as an infinite loop after so many steps in one fall.
const MOST_STEPS: usize = 6000;
const ORDER: [Facing; 4] = [Facing::Down, Facing::Right, Facing::Up, Facing::Left];

#[derive(Default)]
pub(super) struct Falls {
    fallers: Vec<(Id, Facing)>,
    /// The list of the turn's first fall, by object.
    first: Vec<(Id, Facing)>,
}

impl Game {
    #[inline]
    pub(super) fn fall(&mut self, is_second: bool) {
        if !is_second {
            self.falls.first.clear();
        }
        if self.may(Behaviour::ANY_FALL) {
            self.list_fallers(is_second);
            self.drop_fallers();
        }
    }

    fn list_fallers(&mut self, is_second: bool) {
        let mut fallers = std::mem::take(&mut self.falls.fallers);
        fallers.clear();
        for is_reversed in
            [false, true].into_iter().take(1 + usize::from(self.may(Behaviour::REVERSE)))
        {
            for facing in ORDER {
                let listed = self.list(Behaviour::FALLRIGHT.toward(facing));
                let ids = listed
                    .iter()
                    .map(|it| it.id)
                    .filter(|id| self.is_reversed(Actor::Object(*id)) == is_reversed);
                fallers.extend(
                    ids.map(|id| (id, if is_reversed { facing.opposite() } else { facing })),
                );
                self.give_back(listed);
            }
        }
        if fallers.iter().any(|it| it.1 != fallers[0].1) {
            fallers.sort_by_key(|(_, facing)| ORDER.iter().position(|it| it == facing));
            self.turn.effort += fallers.len() * fallers.len() / 8;
            cancel_opposites(&mut fallers);
        }
        let first = &mut self.falls.first;
        if is_second {
            let first_of =
                |id: Id| first.binary_search_by_key(&id, |it| it.0).ok().map(|at| first[at].1);
            fallers.retain(|(id, facing)| first_of(*id).is_none_or(|it| it == *facing));
        } else {
            first.clone_from(&fallers);
            first.sort_by_key(|it| it.0);
            first.dedup_by_key(|it| it.0);
        }
        self.order_matters_if(fallers.len() > 1);
        self.falls.fallers = fallers;
    }

    fn drop_fallers(&mut self) {
        let (mut steps, mut has_moved) = (0, true);
        while std::mem::take(&mut has_moved) {
            for at in 0..self.falls.fallers.len() {
                let (id, facing) = self.falls.fallers[at];
                if self.is_stuck(Actor::Object(id), facing) {
                    continue;
                }
                while self.fall_one_cell(id, facing) {
                    (steps, has_moved) = (steps + 1, true);
                    if steps >= MOST_STEPS {
                        return self.condemn(Ending::InfiniteLoop);
                    }
                }
            }
        }
    }

    fn fall_one_cell(&mut self, id: Id, facing: Facing) -> bool {
        let (faller, from) = (Actor::Object(id), self.cell_of(Actor::Object(id)));
        self.turn.effort += 1;
        if !self.exists(id) || self.turn.has_object_outside && self.world.board.cell(from).is_none()
        {
            return false;
        }
        let (look, to) = (
            self.look_ahead(faller, facing, Purpose::default()),
            self.world.board.ahead(from, facing),
        );
        if look.is_blocked() || !look.pushable.is_empty() {
            return false;
        }
        let survives = look.contacts.into_iter().all(|contact| self.make_contact(faller, contact));
        if survives && self.may(Behaviour::WEAK) {
            for other in self.objects_in(to) {
                if self.which(other, Behaviour::WEAK | Behaviour::SAFE) == Behaviour::WEAK
                    && self.are_level(id, other)
                {
                    self.destroy(other);
                }
            }
        }
        if survives {
            self.turn.has_object_outside |= self.world.board.is_border(to);
            self.world.board.put(id, to, self.facing(id));
        }
        true
    }
}

/// Rules for opposite directions cancel one for one.
fn cancel_opposites(fallers: &mut Vec<(Id, Facing)>) {
    let mut at = 0;
    while let Some(&(id, facing)) = fallers.get(at) {
        match fallers[at..].iter().position(|it| *it == (id, facing.opposite())) {
            Some(later) => [at + later, at].into_iter().for_each(|it| _ = fallers.remove(it)),
            None => at += 1,
        }
    }
}
