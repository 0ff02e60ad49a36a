//! How hard it is to get somewhere: for YOU to walk there, and for a word to be pushed there.
//!
//! These are guesses that order a search. Nothing is ever ruled out by them.

use babalint_engine::Engine;
use babalint_engine::kinds::Kind;
use babalint_engine::table::{DEFEAT, HOT, MELT, PUSH, Properties, SINK, STOP, WIN, YOU};
use babalint_engine::world::{Spot, Way, World};
use babalint_model::words::{Class, Name};
use rustc_hash::FxHashMap;

use super::estimate::{Cost, NEVER};

/// What it takes to get past a thing, roughly in pushes: its rule must be broken.
const BARRIER: Cost = 10;
/// The table of pushes starts afresh at this size.
const TABLE_BYTES: usize = 8 << 20;

pub(super) struct Terrain {
    /// The walls, the words that can never move again, and the things that those make STOP.
    pub is_fixed: Vec<bool>,
    /// For each set of rules met, the number of its set of obstacles.
    obstacles_of: Vec<Option<usize>>,
    /// For each set of obstacles, the toll of each spot where the level starts with one.
    numbers: FxHashMap<Vec<Tolls>, usize>,
    tolls: Vec<Vec<Tolls>>,
    /// By set of obstacles and spot, the cost of pushing a word from there to every other.
    pushes: FxHashMap<(usize, Spot), Box<[Cost]>>,
    start: Vec<(Spot, Kind)>,
    queue: Vec<Vec<Spot>>,
    pub work: usize,
}

/// What a spot costs to enter.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tolls {
    walker: Cost,
    word: Cost,
}

impl Tolls {
    fn of(thing: Properties, walker: Properties) -> Self {
        let toll = |barriers: Properties| match () {
            _ if thing & (YOU | PUSH) != 0 => Cost::from(thing & PUSH != 0),
            _ if thing & barriers != 0 => BARRIER,
            _ => 0,
        };
        let burns = if walker & MELT != 0 { HOT } else { 0 };
        Self { walker: toll(STOP | DEFEAT | SINK | burns), word: toll(STOP) }
    }
}

impl Terrain {
    pub fn new(play: &dyn Engine) -> Self {
        let things = play.world().living().filter(|body| !body.kind.is_word());
        Self {
            is_fixed: fixed_spots(play),
            obstacles_of: Vec::new(),
            numbers: FxHashMap::default(),
            tolls: Vec::new(),
            pushes: FxHashMap::default(),
            start: things.map(|body| (body.spot, body.kind)).collect(),
            queue: vec![Vec::new(); usize::from(NEVER)],
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        (self.pushes.len() + 2 * self.tolls.len() + 8) * (self.is_fixed.len() + 64)
    }

    /// For each spot, the obstacles between it and the nearest YOU.
    pub fn reach(&mut self, play: &dyn Engine, costs: &mut Vec<Cost>) {
        let (world, walker) = (play.world(), walker_properties(play));
        let yous = play.yous().into_iter().map(|id| world.body(id).spot);
        let is_fixed = &self.is_fixed;
        self.work += spread(world, yous, costs, &mut self.queue, |_, to, _| {
            let tolls = world.at(to).map(|id| Tolls::of(play.certain(id), walker).walker);
            if is_fixed[to as usize] { NEVER } else { tolls.max().unwrap_or(0) }
        });
    }

    /// The cost of pushing a word from a spot to each other, under the rules in force.
    pub fn pushes(&mut self, play: &dyn Engine, from: Spot) -> &[Cost] {
        if self.pushes.len() * self.is_fixed.len() > TABLE_BYTES {
            self.pushes.clear();
        }
        let obstacles = self.obstacles(play);
        let (world, tolls, is_fixed) = (play.world(), &self.tolls[obstacles], &self.is_fixed);
        self.pushes.entry((obstacles, from)).or_insert_with(|| {
            let mut costs = Vec::new();
            self.work += spread(world, [from], &mut costs, &mut self.queue, |spot, to, way| {
                let behind = world.ahead(spot, way.opposite()) as usize;
                if is_fixed[to as usize] || is_fixed[behind] || is_fixed[spot as usize] {
                    return NEVER;
                }
                1 + tolls[to as usize].word.max(tolls[behind].walker / 2)
            });
            costs.into()
        })
    }

    fn obstacles(&mut self, play: &dyn Engine) -> usize {
        let table = play.table_id() as usize;
        if let Some(Some(number)) = self.obstacles_of.get(table) {
            return *number;
        }
        // Things that move are seldom where they started.
        let stays = |it: &Properties| if it & (YOU | PUSH) == 0 { it & !WIN } else { 0 };
        let walker = walker_properties(play);
        let by_kind = play.table().certain.iter().map(|it| Tolls::of(stays(it), walker)).collect();
        let number = *self.numbers.entry(by_kind).or_insert_with_key(|by_kind| {
            let mut tolls = vec![Tolls::default(); self.is_fixed.len()];
            for (spot, kind) in &self.start {
                let (toll, other) = (&mut tolls[*spot as usize], by_kind[kind.index()]);
                *toll = Tolls {
                    walker: toll.walker.max(other.walker),
                    word: toll.word.max(other.word),
                };
            }
            self.tolls.push(tolls);
            self.tolls.len() - 1
        });
        self.obstacles_of.resize(self.obstacles_of.len().max(table + 1), None);
        *self.obstacles_of[table].insert(number)
    }
}

/// What everything that is YOU has in common.
fn walker_properties(play: &dyn Engine) -> Properties {
    play.table().yous.iter().fold(!0, |all, kind| all & play.table().certain[kind.index()])
}

/// Finds the cheapest way from any of `sources` to each spot. Gives the work that it took.
fn spread(
    world: &World,
    sources: impl IntoIterator<Item = Spot>,
    costs: &mut Vec<Cost>,
    queue: &mut [Vec<Spot>],
    toll: impl Fn(Spot, Spot, Way) -> Cost,
) -> usize {
    costs.clear();
    costs.resize(world.spots(), NEVER);
    queue[0].extend(sources);
    queue[0].iter().for_each(|spot| costs[*spot as usize] = 0);
    let (mut cost, mut highest, mut work) = (0, 0, 0);
    while cost <= highest {
        while let Some(spot) = queue[usize::from(cost)].pop() {
            work += 1;
            for way in Way::ALL {
                let to = world.ahead(spot, way);
                if costs[to as usize] > cost && !world.is_wall(to) {
                    let total = cost.saturating_add(toll(spot, to, way));
                    if total < costs[to as usize] {
                        (costs[to as usize], highest) = (total, highest.max(total));
                        queue[usize::from(total)].push(to);
                    }
                }
            }
        }
        cost += 1;
    }
    work
}

/// A word is stuck once each axis has something fixed on one side: no room, or no pusher.
fn fixed_spots(play: &dyn Engine) -> Vec<bool> {
    let world = play.world();
    let mut is_fixed: Vec<bool> = (0..world.spots() as Spot).map(|it| world.is_wall(it)).collect();
    let words = || world.living().filter(|body| body.kind.is_word());
    // Each round carries the word_changes a little further, and big boards can do without the last of it.
    for _ in 0..32 {
        let mut has_grown = false;
        for word in words() {
            let side = |way: Way| is_fixed[world.ahead(word.spot, way) as usize];
            let is_stuck = Way::ALL[..2].iter().all(|way| side(*way) || side(way.opposite()));
            has_grown |= is_stuck && !std::mem::replace(&mut is_fixed[word.spot as usize], true);
        }
        for verb in words().filter(|word| play.kinds().name(word.kind) == Name::IS) {
            for step in [1, world.stride()] {
                let spots = [verb.spot - step, verb.spot, verb.spot + step];
                let word_at =
                    |spot| world.at(spot).map(|id| world.body(id).kind).find(|it| it.is_word());
                if let [Some(noun), _, Some(stop)] = spots.map(word_at)
                    && spots.iter().all(|spot| is_fixed[*spot as usize])
                    && (play.kinds().class(noun), play.kinds().name(stop))
                        == (Class::Noun, Name::STOP)
                    && play.table().certain[noun.thing().index()] & (STOP | PUSH | YOU) == STOP
                {
                    for id in world.members(noun.thing()) {
                        let spot = world.body(*id).spot as usize;
                        has_grown |= !std::mem::replace(&mut is_fixed[spot], true);
                    }
                }
            }
        }
        if !has_grown {
            break;
        }
    }
    is_fixed
}
