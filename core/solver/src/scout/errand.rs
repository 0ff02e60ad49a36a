//! Chooses something for the player to do next, and spells it as moves.
//!
//! Most errands push one object: to its cell in a planned sentence, or else to a place where it may
//! matter, beside a word or onto something that acts. What has been tried least comes first.

use babalint_engine::{Board, CellIndex, Id, Kind, World};
use babalint_model::cell::Facing;
use babalint_model::moves::Move;
use babalint_model::words::{Behaviour, Class};

use super::pushes::Pushes;
use super::sentence::Sentences;
use super::tries::{Choice, Tries};
use crate::random::{Random, mix};
use crate::survey::{LIVELY, PUSHABLE, SOLID, Survey, key_for, word_at};

pub(super) struct Errands {
    pub moves: Vec<Move>,
    /// The words of a planned sentence that have yet to be pushed, each with its cell.
    pub agenda: Vec<(Id, CellIndex)>,
    tries: Tries,
    pushes: Pushes,
    sentences: Sentences,
    work: usize,
}

impl Errands {
    pub fn new(world: &World, seed: u64) -> Self {
        let (moves, agenda, pushes, work) = Default::default();
        let (tries, sentences) = (Tries::new(seed), Sentences::new(world));
        Self { moves, agenda, tries, pushes, sentences, work }
    }

    pub fn bytes(&self) -> usize {
        Tries::BYTES + self.pushes.bytes() + self.sentences.bytes()
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.tries.random
    }

    pub fn take_work(&mut self) -> usize {
        [&mut self.work, &mut self.pushes.work, &mut self.sentences.work]
            .map(std::mem::take)
            .iter()
            .sum()
    }

    /// Fills `moves`. `context` tells apart the situations in which a purpose counts as untried,
    /// and `is_still` says that a mere walk changes nothing.
    pub fn choose(&mut self, world: &World, survey: &Survey, context: u64, is_still: bool) {
        self.moves.clear();
        let board = &world.board;
        if let Some(goal) = survey.goal.filter(|_| self.random().below(4) == 0 || is_still) {
            survey.walk_to(board, goal, &mut self.moves);
        }
        if self.moves.is_empty() {
            if self.agenda.is_empty() && self.random().below(8) < 5 {
                let plan =
                    self.sentences.plan(world, survey, context, &mut self.tries, &mut self.pushes);
                self.agenda.extend(plan.into_iter().flatten());
            }
            self.follow_agenda(board, survey);
        }
        if self.moves.is_empty() {
            match self.random().below(if is_still { 10 } else { 19 }) {
                0..=6 => self.deliver(world, survey, context),
                7..=9 => self.shove(board, survey, context),
                10..=12 => self.stroll(board, survey),
                13..=14 => self.charge(world, survey),
                15 => self.hold(Move::Wait, 16),
                _ => {}
            }
        }
        if self.moves.is_empty() {
            self.fidget();
        }
    }

    /// A few keys at random, each perhaps held down.
    pub fn fidget(&mut self) {
        for _ in 0..=self.random().below(3) {
            let (key, longest) = (Move::FIRST[self.random().below(5)], 1 + self.random().below(6));
            self.hold(key, longest);
        }
    }

    fn hold(&mut self, key: Move, longest: usize) {
        let times = 1 + self.random().below(longest);
        self.moves.extend(std::iter::repeat_n(key, times));
    }

    /// Pushes any word of the agenda that can now get to its cell, and gives up if none can.
    fn follow_agenda(&mut self, board: &Board, survey: &Survey) {
        self.agenda.retain(|(id, to)| board.object(*id).exists && board.object(*id).at != *to);
        let first = self.tries.random.below(self.agenda.len());
        self.agenda.rotate_left(first);
        for place in 0..self.agenda.len() {
            let (id, to) = self.agenda[place];
            let origin = board.object(id).at;
            if survey.is_pushable(origin)
                && let Some(last) = self.pushes.plan(board, survey, origin, Some(to))
            {
                self.agenda.swap_remove(place);
                return self.pushes.spell(board, survey, last, &mut self.moves);
            }
        }
        self.agenda.clear();
    }

    fn stroll(&mut self, board: &Board, survey: &Survey) {
        let mut choice = Choice::NONE;
        for _ in 0..4 {
            if let Some(at) = self.random().pick(&survey.region) {
                let weight = if board.count_at(at) > 0 { 3 } else { 1 };
                self.tries.offer(&mut choice, mix(5, at.into()), weight, at);
            }
        }
        if let Some(to) = self.tries.take(choice) {
            survey.walk_to(board, to, &mut self.moves);
        }
    }

    /// Makes for something that is WIN in two straight lines, whatever is in the way. Where several
    /// objects are YOU, or a hazard comes and goes, a way that looks barred may not be.
    fn charge(&mut self, world: &World, survey: &Survey) {
        let board = &world.board;
        let goals = || world.table.nouns_that_may(Behaviour::WIN).map(|it| board.members(it));
        let place = self.random().below(goals().map(<[_]>::len).sum());
        let Some(&goal) = goals().flatten().nth(place) else { return };
        let [from, to] = [survey.lead, goal].map(|id| board.spot(board.object(id).at));
        let (across, down) = from.offset_to(to);
        let mut legs = [(Facing::Right, across), (Facing::Down, down)];
        legs.rotate_left(self.random().below(2));
        for (way, steps) in legs {
            let way = if steps < 0 { way.opposite() } else { way };
            self.moves.extend(std::iter::repeat_n(key_for(way), steps.unsigned_abs() as usize));
        }
    }

    /// Steps out of the region, and perhaps keeps going.
    fn shove(&mut self, board: &Board, survey: &Survey, context: u64) {
        let mut choice = Choice::NONE;
        for &(from, facing) in &survey.exits {
            let to = board.ahead(from, facing);
            let kind = board.at(to).next().map_or(0, |id| board.object(id).kind.index() as u64);
            // One hazard is much like the next.
            let (place, weight) = if survey.cells[to as usize] & PUSHABLE != 0 {
                (u64::from(to) << 2 | facing as u64, 16)
            } else {
                (0, 2)
            };
            self.tries.offer(&mut choice, mix(context, place << 16 | kind), weight, (from, facing));
        }
        if let Some((from, facing)) = self.tries.take(choice) {
            survey.walk_to(board, from, &mut self.moves);
            let longest = [1, 2, 4, 12][self.random().below(4)];
            self.hold(key_for(facing), longest);
        }
    }

    /// Pushes one object to where it may matter, round corners if need be.
    fn deliver(&mut self, world: &World, survey: &Survey, context: u64) {
        let board = &world.board;
        let mut exits = (0..12)
            .filter_map(|_| self.tries.random.pick(&survey.exits))
            .map(|(from, facing)| board.ahead(from, facing));
        let Some(origin) = exits.find(|at| survey.is_pushable(*at)) else { return };
        let Some(kind) = word_at(board, origin)
            .or_else(|| board.at(origin).last().map(|id| board.object(id).kind))
        else {
            return;
        };
        self.pushes.plan(board, survey, origin, None);
        let (mut choice, context) = (Choice::NONE, mix(context, kind.index() as u64));
        for push in self.pushes.ends() {
            let (purpose, weight) = worth(world, survey, kind, origin, push.to);
            self.tries.offer(&mut choice, mix(context, purpose), weight, push);
            self.work += 1;
        }
        if let Some(last) = self.tries.take(choice) {
            self.pushes.spell(board, survey, last, &mut self.moves);
        }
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
