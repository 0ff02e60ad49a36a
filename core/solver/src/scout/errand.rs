//! Chooses something for the player to do next, and spells it as moves.
//!
//! Most errands push one object to a place where it may matter: into a sentence, beside a word that
//! it could make one with, or onto something that acts. What has been tried least comes first.

use babalint_engine::{Board, CellIndex, Kind, World};
use babalint_model::cell::Facing;
use babalint_model::moves::Move;
use babalint_model::words::Class;

use crate::random::{Random, mix};
use crate::survey::{HAZARD, LIVELY, PUSHABLE, SOLID, Survey, word_at};

/// An object in a cell, and the way that it was last pushed: four of these for each cell.
type Push = u32;
const FIRST: Push = Push::MAX;

pub(super) struct Errands {
    pub random: Random,
    pub moves: Vec<Move>,
    /// How often each purpose has been tried, by its hash. It is lossy, and only orders choices.
    tries: Vec<u8>,
    /// For each push, the number of the last plan that came to it, and the push before it.
    plans: Vec<(u32, Push)>,
    plan: u32,
    queue: Vec<Push>,
    pub work: usize,
}

/// The best choice so far: the lowest score, its purpose, and what is chosen.
struct Choice<T>(Option<(usize, u64, T)>);

impl Errands {
    pub fn new(board: &Board, seed: u64) -> Self {
        let (moves, queue) = Default::default();
        Self {
            random: Random(seed),
            moves,
            tries: vec![0; 1 << 18],
            plans: vec![(0, 0); 4 * board.cell_count()],
            plan: 0,
            queue,
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tries.len() + 12 * self.plans.len()
    }

    /// Fills `moves`. `context` tells apart the situations in which a purpose counts as untried,
    /// and `is_still` says that a mere walk changes nothing.
    pub fn choose(&mut self, world: &World, survey: &Survey, context: u64, is_still: bool) {
        self.moves.clear();
        let board = &world.board;
        if let Some(goal) = survey.goal.filter(|_| self.random.below(2) == 0 || is_still) {
            survey.walk_to(board, goal, &mut self.moves);
        }
        if self.moves.is_empty() {
            match self.random.below(if is_still { 10 } else { 14 }) {
                0..=6 => self.deliver(world, survey, context),
                7..=9 => self.shove(board, survey, context),
                10..=12 => self.stroll(board, survey),
                _ => {}
            }
        }
        if self.moves.is_empty() {
            self.fidget();
        }
    }

    /// A few keys at random, each perhaps held down.
    pub fn fidget(&mut self) {
        for _ in 0..=self.random.below(3) {
            let (key, longest) = (Move::FIRST[self.random.below(5)], 1 + self.random.below(6));
            self.moves.extend(std::iter::repeat_n(key, 1 + self.random.below(longest)));
        }
    }

    fn stroll(&mut self, board: &Board, survey: &Survey) {
        let mut places = (0..4).filter_map(|_| self.random.pick(&survey.region));
        let first = places.next();
        if let Some(to) = places.find(|at| board.count_at(*at) > 0).or(first) {
            survey.walk_to(board, to, &mut self.moves);
        }
    }

    /// Steps out of the region, and perhaps keeps going.
    fn shove(&mut self, board: &Board, survey: &Survey, context: u64) {
        let mut choice = Choice(None);
        for &(from, facing) in &survey.exits {
            let to = board.ahead(from, facing);
            let kind = board.at(to).next().map_or(0, |id| board.object(id).kind.index() as u64);
            // One hazard is much like the next.
            let (place, weight) = if survey.cells[to as usize] & PUSHABLE != 0 {
                (u64::from(to) << 2 | facing as u64, 16)
            } else {
                (0, 2)
            };
            self.offer(&mut choice, mix(context, place << 16 | kind), weight, (from, facing));
        }
        if let Some((from, facing)) = self.take(choice) {
            survey.walk_to(board, from, &mut self.moves);
            let longest = [1, 2, 4, 12][self.random.below(4)];
            self.moves.extend(std::iter::repeat_n(
                Move::FIRST[facing as usize],
                1 + self.random.below(longest),
            ));
        }
    }

    /// Pushes one object, round corners if need be.
    fn deliver(&mut self, world: &World, survey: &Survey, context: u64) {
        let board = &world.board;
        let mut exits = (0..12)
            .filter_map(|_| self.random.pick(&survey.exits))
            .map(|(from, facing)| board.ahead(from, facing));
        let Some(origin) =
            exits.find(|at| survey.cells[*at as usize] & (PUSHABLE | SOLID) == PUSHABLE)
        else {
            return;
        };
        let Some(kind) = word_at(board, origin)
            .or_else(|| board.at(origin).last().map(|id| board.object(id).kind))
        else {
            return;
        };
        self.plan_pushes(board, survey, origin);
        let (mut choice, context) = (Choice(None), mix(context, kind.index() as u64));
        for at in 0..self.queue.len() {
            let push = self.queue[at];
            let is_first_there = (0..4).all(|way| {
                way == push & 3
                    || self.plans[(push & !3 | way) as usize].0 != self.plan
                    || way > push & 3
            });
            if is_first_there {
                let (purpose, weight) = worth(world, survey, kind, origin, push >> 2);
                self.offer(&mut choice, mix(context, purpose), weight, push);
            }
        }
        if let Some(last) = self.take(choice) {
            self.spell_pushes(board, survey, origin, last);
        }
    }

    /// Lists every push that the object can be given, fewest first. The player gets from one side of
    /// it to the next only round the corner between them.
    fn plan_pushes(&mut self, board: &Board, survey: &Survey, origin: CellIndex) {
        let flags = |at: CellIndex| if at == origin { 0 } else { survey.cells[at as usize] };
        let is_free = |at: CellIndex| flags(at) & (SOLID | PUSHABLE | HAZARD) == 0;
        self.plan += 1;
        self.queue.clear();
        let (plans, plan) = (&mut self.plans, self.plan);
        let mut add = |queue: &mut Vec<Push>, at: CellIndex, facing: Facing, before: Push| {
            let to = board.ahead(at, facing);
            let (push, is_in_the_way) =
                (to << 2 | facing as u32, flags(to) & (SOLID | PUSHABLE) != 0);
            if plans[push as usize].0 != plan
                && to != origin
                && (!is_in_the_way || flags(to) & LIVELY != 0)
            {
                plans[push as usize] = (plan, before);
                queue.push(push);
            }
        };
        for facing in Facing::ALL
            .into_iter()
            .filter(|it| survey.can_reach(board.ahead(origin, it.opposite())))
        {
            add(&mut self.queue, origin, facing, FIRST);
        }
        let mut next = 0;
        while let Some(&push) = self.queue.get(next) {
            next += 1;
            let (at, facing) = (push >> 2, Facing::ALL[push as usize & 3]);
            let player = board.ahead(at, facing.opposite());
            if flags(at) & (SOLID | PUSHABLE) != 0 || !is_free(player) {
                continue;
            }
            add(&mut self.queue, at, facing, push);
            for turn in [facing.turned_left(1), facing.turned_left(3)] {
                if is_free(board.ahead(player, turn.opposite()))
                    && is_free(board.ahead(at, turn.opposite()))
                {
                    add(&mut self.queue, at, turn, push);
                }
            }
        }
        self.work += self.queue.len() / 2;
    }

    fn spell_pushes(&mut self, board: &Board, survey: &Survey, origin: CellIndex, last: Push) {
        let pushes = std::iter::successors(Some(last), |push| {
            Some(self.plans[*push as usize].1).filter(|it| *it != FIRST)
        });
        let mut ways: smallvec::SmallVec<[Facing; 32]> =
            pushes.map(|push| Facing::ALL[push as usize & 3]).collect();
        ways.reverse();
        survey.walk_to(board, board.ahead(origin, ways[0].opposite()), &mut self.moves);
        let mut before = ways[0];
        for way in ways {
            let steps = [way.opposite(), before, way];
            self.moves.extend(
                steps[if way == before { 2 } else { 0 }..]
                    .iter()
                    .map(|it| Move::FIRST[*it as usize]),
            );
            before = way;
        }
    }

    #[inline]
    fn offer<T>(&mut self, choice: &mut Choice<T>, purpose: u64, weight: usize, it: T) {
        let tries = usize::from(self.tries[purpose as usize % self.tries.len()]);
        let score = (1 + tries) * (256 + self.random.below(768)) * 64 / weight;
        if choice.0.as_ref().is_none_or(|best| score < best.0) {
            choice.0 = Some((score, purpose, it));
        }
    }

    fn take<T>(&mut self, choice: Choice<T>) -> Option<T> {
        let (_, purpose, it) = choice.0?;
        let count = self.tries.len();
        let tries = &mut self.tries[purpose as usize % count];
        *tries = tries.checked_add(1).unwrap_or(64);
        Some(it)
    }
}

/// What it would be for, to push an object to a cell, as a hash; and how promising that is.
fn worth(
    world: &World,
    survey: &Survey,
    kind: Kind,
    origin: CellIndex,
    to: CellIndex,
) -> (u64, usize) {
    let board = &world.board;
    let mut best = (0, 1);
    if survey.cells[to as usize] & LIVELY != 0 {
        best =
            (board.at(to).fold(1, |hash, id| mix(hash, board.object(id).kind.index() as u64)), 6);
    }
    for step in [1, board.stride() as i32].into_iter().filter(|_| kind.is_word()) {
        let cell = |offset: i32| to.wrapping_add_signed(offset * step);
        let word = |offset: i32| {
            Some(cell(offset)).filter(|at| *at != origin).and_then(|at| word_at(board, at))
        };
        let (mut purpose, mut ends) = (2, [0, 0]);
        for (end, way) in ends.iter_mut().zip([-1, 1]) {
            let mut near = kind;
            while let Some(far) = word(*end + way).filter(|far| {
                if way < 0 { can_follow(world, *far, near) } else { can_follow(world, near, *far) }
            }) {
                (*end, near, purpose) =
                    (*end + way, far, mix(purpose, far.index() as u64 * 2 + u64::from(way < 0)));
            }
        }
        let has_room = |offset| {
            survey.cells.get(cell(offset) as usize).is_some_and(|flags| flags & SOLID == 0)
        };
        let is_gap = |way: i32| has_room(way) && word(2 * way).is_some();
        let found = match ends[1] - ends[0] {
            0 if is_gap(-1) || is_gap(1) => (mix(3, u64::from(to)), 2),
            0 => continue,
            1 if has_room(ends[0] - 1) || has_room(ends[1] + 1) => (mix(purpose, step as u64), 8),
            1 => (purpose, 2),
            _ => (mix(purpose, u64::from(to)), 48),
        };
        best = if found.1 > best.1 { found } else { best };
    }
    best
}

/// Whether a sentence can have these two words side by side.
pub(super) fn can_follow(world: &World, first: Kind, second: Kind) -> bool {
    use Class::*;
    match (world.kinds.class(first), world.kinds.class(second)) {
        (Letter, _) | (_, Letter) | (And, _) => true,
        (Noun, second) => matches!(second, Verb | And | Infix | Not),
        (Verb | Infix, second) => matches!(second, Noun | Property | Not),
        (Not, second) => !matches!(second, Verb | And),
        (Prefix, second) => matches!(second, Noun | Not | And),
        (Property, second) => matches!(second, And | Verb),
        _ => false,
    }
}
