//! Where a lone YOU can go without touching anything, so that a search can skip the steps.

use babalint_engine::Engine;
use babalint_engine::table::{DEFEAT, HOT, MELT, OPEN, PUSH, Properties, SHUT, SINK, STOP, WIN};
use babalint_engine::world::{Body, BodyId, Spot, Way};
use babalint_model::moves::Move;

use super::store::Edge;

#[derive(Default)]
pub(super) struct Walk {
    /// For each spot, the number of the last walk that reached it, and by which step.
    reached: Vec<(u32, Way)>,
    number: u32,
    /// The spots of the walk, nearest first.
    pub region: Vec<Spot>,
    /// The steps out of the region that may change something.
    pub exits: Vec<Edge>,
}

impl Walk {
    /// The one body that is YOU, if nothing happens on the board until it touches something.
    pub fn walker(play: &mut dyn Engine) -> Option<BodyId> {
        let table = play.table();
        let mut yous = play.yous().into_iter();
        let you = yous.next().filter(|_| yous.next().is_none())?;
        let is_moving = table.movers.iter().any(|kind| !play.world().members(*kind).is_empty());
        if table.has_conditions || is_moving || play.world().body(you).kind.is_word() {
            return None;
        }
        let checkpoint = play.checkpoint();
        let is_still = play.step_on_record(Move::Wait) == Ok(false)
            && play.world().changes(checkpoint.moment).is_empty();
        play.undo(checkpoint);
        play.take_double_destruction();
        is_still.then_some(you)
    }

    pub fn explore(&mut self, play: &dyn Engine, you: BodyId) {
        let world = play.world();
        self.reached.resize(world.spots(), Default::default());
        self.number += 1;
        self.region.clear();
        self.exits.clear();
        let (touchy, is_sink) = (reactions(play.certain(you)), play.certain(you) & SINK != 0);
        let start = world.body(you).spot;
        self.reached[start as usize] = (self.number, world.body(you).way);
        self.region.push(start);
        let mut next = 0;
        while let Some(&from) = self.region.get(next) {
            next += 1;
            for (way, key) in Way::ALL.into_iter().zip(Move::ALL) {
                let to = world.ahead(from, way);
                if world.is_wall(to) {
                    continue;
                }
                let (mut met, mut is_plain) = (0, true);
                for other in world.at(to).filter(|other| *other != you) {
                    met |= play.certain(other);
                    is_plain &= play.certain(other) & touchy == 0 && !is_sink;
                }
                let is_barred = met & (STOP | PUSH | OPEN | SHUT) == STOP;
                if !is_plain && !is_barred {
                    self.exits.push(Edge { from: Some(from), key });
                } else if is_plain && self.reached[to as usize].0 != self.number {
                    self.reached[to as usize] = (self.number, way);
                    self.region.push(to);
                }
            }
        }
    }

    /// Puts the walker where its walk to a spot of the region would.
    pub fn jump(&self, play: &mut dyn Engine, you: BodyId, spot: Spot) {
        let body = play.world().body(you);
        let way = play.way_for(body.kind, self.reached[spot as usize].1);
        play.place(you, Body { spot, way, ..body });
    }

    /// The fewest steps to a spot of the region.
    pub fn steps_to(&self, play: &dyn Engine, mut spot: Spot) -> Vec<Move> {
        let mut steps = Vec::new();
        while spot != self.region[0] {
            let way = self.reached[spot as usize].1;
            steps.push(Move::ALL[usize::from(way.0)]);
            spot = play.world().ahead(spot, way.opposite());
        }
        steps.reverse();
        steps
    }
}

/// The properties of another body that stop, harm or reward a walker with these.
fn reactions(walker: Properties) -> Properties {
    let pairs = [(MELT, HOT), (HOT, MELT), (OPEN, SHUT), (SHUT, OPEN)];
    let own = pairs.into_iter().filter(|(has, _)| walker & has != 0).map(|(_, meets)| meets);
    own.fold(WIN | PUSH | STOP | SINK | DEFEAT, |all, one| all | one)
}
