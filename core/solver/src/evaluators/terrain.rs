//! How hard it is to get somewhere: for YOU to walk there, and for a word to be pushed there.
//!
//! These are guesses that order a search. Nothing is ever ruled out by them.

use babalint_engine::{Board, CellIndex, Kind, Noun, World};
use babalint_model::cell::Facing;
use babalint_model::words::{Behaviour, Behaviour as B};
use rustc_hash::FxHashMap;

use super::{Cost, NEVER};
use crate::space::explorer::Explorer;

/// The table of pushes starts afresh at this size.
const TABLE_BYTES: usize = 8 << 20;

pub(super) struct Terrain {
    barrier_cost: Cost,
    /// The cells in which something stands in the way for ever.
    pub is_fixed: Vec<bool>,
    /// For each set of rules met, the number of its set of obstacles.
    obstacles_of: Vec<Option<usize>>,
    /// For each set of obstacles, the toll of each cell where the level starts with one.
    numbers: FxHashMap<Vec<Tolls>, usize>,
    tolls: Vec<Vec<Tolls>>,
    /// By set of obstacles and cell, the cost of pushing a word from there to every other.
    pushes: FxHashMap<(usize, CellIndex), Box<[Cost]>>,
    start: Vec<(CellIndex, Kind)>,
    /// What each cell costs a walker on the board in hand.
    walker_tolls: Vec<Cost>,
    queue: Vec<Vec<CellIndex>>,
    pub work: usize,
}

/// What a cell costs to enter.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Tolls {
    walker: Cost,
    word: Cost,
}

impl Tolls {
    fn of(thing: Behaviour, walker: Behaviour, barrier_cost: Cost) -> Self {
        let toll = |barriers: Behaviour| {
            if thing.contains(B::PUSH) {
                1
            } else if thing.intersects(barriers) && !thing.contains(B::YOU) {
                barrier_cost
            } else {
                0
            }
        };
        let burns = if walker.contains(B::MELT) { B::HOT } else { B::empty() };
        Self {
            walker: toll(B::SOLID | B::DEFEAT | B::KILL | B::SINK | burns),
            word: toll(B::SOLID),
        }
    }
}

impl Terrain {
    pub fn new(explorer: &Explorer) -> Self {
        let world = explorer.world();
        let things =
            world.board.ids().map(|id| world.board.object(id)).filter(|body| !body.kind.is_word());
        Self {
            barrier_cost: explorer.config.barrier_cost,
            is_fixed: explorer.blocked_cells(),
            obstacles_of: Vec::new(),
            numbers: FxHashMap::default(),
            tolls: Vec::new(),
            pushes: FxHashMap::default(),
            start: things.map(|body| (body.at, body.kind)).collect(),
            walker_tolls: Vec::new(),
            queue: vec![Vec::new(); usize::from(NEVER)],
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        (self.pushes.len() + 2 * self.tolls.len() + 8) * (self.is_fixed.len() + 64)
    }

    /// For each cell, the obstacles between it and the nearest YOU.
    pub fn reach(&mut self, world: &World, costs: &mut Vec<Cost>) {
        let (board, walker) = (&world.board, walker_properties(world));
        let yous = world
            .table
            .nouns_that_may(B::PLAYER)
            .flat_map(|it| board.members(it))
            .map(|id| board.object(*id).at);
        let tolls = &mut self.walker_tolls;
        tolls.clear();
        tolls.extend(self.is_fixed.iter().map(|it| if *it { NEVER } else { 0 }));
        for noun in world.kinds.nouns() {
            let toll = Tolls::of(world.table.certain(noun), walker, self.barrier_cost).walker;
            if toll == 0 {
                continue;
            }
            for id in board.members(noun) {
                let at = board.object(*id).at as usize;
                tolls[at] = tolls[at].max(toll);
            }
        }
        self.work += spread(board, yous, costs, &mut self.queue, |_, to, _| tolls[to as usize]);
    }

    /// The same from the things of a noun, on the board that [`Self::reach`] last looked at.
    pub fn reach_from(&mut self, world: &World, noun: Noun, costs: &mut Vec<Cost>) {
        let (board, tolls) = (&world.board, &self.walker_tolls);
        let things = board.members(noun).iter().map(|id| board.object(*id).at);
        self.work += spread(board, things, costs, &mut self.queue, |_, to, _| tolls[to as usize]);
    }

    /// The cost of pushing a word from a cell to each other, under the rules in force.
    pub fn pushes(&mut self, world: &World, from: CellIndex) -> &[Cost] {
        if self.pushes.len() * self.is_fixed.len() > TABLE_BYTES {
            self.pushes.clear();
        }
        let obstacles = self.obstacles(world);
        let (board, tolls, is_fixed) = (&world.board, &self.tolls[obstacles], &self.is_fixed);
        self.pushes.entry((obstacles, from)).or_insert_with(|| {
            let mut costs = Vec::new();
            self.work += spread(board, [from], &mut costs, &mut self.queue, |at, to, facing| {
                let behind = board.ahead(at, facing.opposite()) as usize;
                if is_fixed[to as usize] || is_fixed[behind] || is_fixed[at as usize] {
                    return NEVER;
                }
                1 + tolls[to as usize].word.max(tolls[behind].walker / 2)
            });
            costs.into()
        })
    }

    fn obstacles(&mut self, world: &World) -> usize {
        let table = world.table_id() as usize;
        if let Some(Some(number)) = self.obstacles_of.get(table) {
            return *number;
        }
        // Things that move are seldom where they started.
        let stays = |it: Behaviour| if it.intersects(B::YOU | B::PUSH) { B::empty() } else { it };
        let walker = walker_properties(world);
        let by_kind = world
            .kinds
            .nouns()
            .map(|it| Tolls::of(stays(world.table.certain(it)), walker, self.barrier_cost))
            .collect();
        let number = *self.numbers.entry(by_kind).or_insert_with_key(|by_kind| {
            let mut tolls = vec![Tolls::default(); self.is_fixed.len()];
            for (at, kind) in &self.start {
                let (toll, other) = (&mut tolls[*at as usize], by_kind[kind.noun().index()]);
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
fn walker_properties(world: &World) -> Behaviour {
    world
        .table
        .nouns_that_may(B::PLAYER)
        .fold(B::all(), |all, noun| all & world.table.certain(noun))
}

/// Finds the cheapest way from any of `sources` to each cell. Gives the work that it took. The toll
/// of the border must be [`NEVER`].
fn spread(
    board: &Board,
    sources: impl IntoIterator<Item = CellIndex>,
    costs: &mut Vec<Cost>,
    queue: &mut [Vec<CellIndex>],
    toll: impl Fn(CellIndex, CellIndex, Facing) -> Cost,
) -> usize {
    costs.clear();
    costs.resize(board.cell_count(), NEVER);
    queue[0].extend(sources);
    for at in &queue[0] {
        costs[*at as usize] = 0;
    }
    let (mut cost, mut highest, mut work) = (0, 0, 0);
    while cost <= highest {
        while let Some(at) = queue[usize::from(cost)].pop() {
            work += 1;
            for facing in Facing::ALL {
                let to = board.ahead(at, facing);
                if costs[to as usize] > cost {
                    let total = cost.saturating_add(toll(at, to, facing));
                    if total < costs[to as usize] {
                        costs[to as usize] = total;
                        highest = highest.max(total);
                        queue[usize::from(total)].push(to);
                    }
                }
            }
        }
        cost += 1;
    }
    work
}
