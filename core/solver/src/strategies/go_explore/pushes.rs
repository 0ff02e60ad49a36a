//! Where the player can push or pull one object on the board as it stands, and by which moves.

use babalint_engine::{Board, CellIndex};
use babalint_model::cell::Facing;
use babalint_model::moves::Move;
use smallvec::SmallVec;

use crate::space::survey::{ENDS_WALK, LIVELY, PUSHABLE, SOLID, Survey, key_for};

/// The object in a cell, just pushed or pulled there.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub to: CellIndex,
    /// How many pushes it took, this one included.
    pub count: u8,
    facing: Facing,
    /// Whether no push with fewer before it ends in this cell.
    is_first_there: bool,
    /// The place in the list of the push before it.
    before: u32,
}

const NO_PUSH: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Pushes {
    origin: CellIndex,
    /// The survey's cells, without the object.
    cells: Vec<u8>,
    /// For each cell, a bit for each way that a push, or a step of a detour, has entered it.
    entries: Vec<u8>,
    list: Vec<Push>,
    detour: Vec<CellIndex>,
    pub work: usize,
}

impl Pushes {
    pub fn bytes(&self) -> usize {
        self.cells.len() * (6 + 4 * size_of::<Push>())
    }

    /// Lists the pushes that the object at `origin` can be given, fewest first, and stops early at
    /// one that ends in `goal`, which it gives.
    pub fn plan(
        &mut self,
        board: &Board,
        survey: &Survey,
        origin: CellIndex,
        goal: Option<CellIndex>,
    ) -> Option<Push> {
        self.begin(survey, origin);
        for facing in Facing::ALL {
            if survey.can_reach(board.ahead(origin, facing.opposite())) {
                self.add(board, origin, facing, 1, NO_PUSH);
            }
        }
        let mut next = 0;
        while let Some(push) = self.list.get(next).copied().filter(|it| Some(it.to) != goal) {
            let (at, count, before) = (push.to, push.count.saturating_add(1), next as u32);
            next += 1;
            let player = board.ahead(at, push.facing.opposite());
            if self.cells[at as usize] & (SOLID | PUSHABLE) != 0 || !self.is_free(player) {
                continue;
            }
            self.add(board, at, push.facing, count, before);
            for turn in [push.facing.turned_left(1), push.facing.turned_left(3)] {
                // The way round is short, or is taken to be as open as it was.
                let behind = board.ahead(at, turn.opposite());
                if survey.can_reach(behind)
                    || self.is_free(behind) && self.is_free(board.ahead(player, turn.opposite()))
                {
                    self.add(board, at, turn, count, before);
                }
            }
        }
        self.work += 2 + self.cells.len() / 512 + self.list.len() / 6;
        self.list.get(next).copied()
    }

    fn begin(&mut self, survey: &Survey, origin: CellIndex) {
        self.origin = origin;
        self.cells.clone_from(&survey.cells);
        self.cells[origin as usize] = 0;
        self.entries.clear();
        self.entries.resize(self.cells.len(), 0);
        self.entries[origin as usize] = u8::MAX;
        self.list.clear();
    }

    /// Lists the pulls that the object at `origin` can be given, fewest first.
    pub fn plan_pulls(&mut self, board: &Board, survey: &Survey, origin: CellIndex) {
        self.begin(survey, origin);
        for facing in Facing::ALL {
            if survey.can_reach(board.ahead(origin, facing)) {
                self.add_pull(board, origin, facing, 1, NO_PUSH);
            }
        }
        let mut next = 0;
        while let Some(&Push { to: at, facing, count, .. }) = self.list.get(next) {
            let (count, before) = (count.saturating_add(1), next as u32);
            next += 1;
            self.add_pull(board, at, facing, count, before);
            for turn in [facing.turned_left(1), facing.turned_left(3)] {
                let beside = board.ahead(at, turn);
                if self.is_free(beside) && self.is_free(board.ahead(beside, facing)) {
                    self.add_pull(board, at, turn, count, before);
                }
            }
        }
        self.work += 2 + self.cells.len() / 512 + self.list.len() / 6;
    }

    /// The player stands where the object is to go, and needs a cell to step into.
    fn add_pull(&mut self, board: &Board, at: CellIndex, facing: Facing, count: u8, before: u32) {
        if self.is_free(board.ahead(board.ahead(at, facing), facing)) {
            self.add(board, at, facing, count, before);
        }
    }

    /// Appends the moves that end with this pull of the plan.
    pub fn spell_pulls(&self, board: &Board, survey: &Survey, last: Push, moves: &mut Vec<Move>) {
        let ways = self.ways_to(last);
        let mut before = ways[0];
        survey.walk_to(board, board.ahead(self.origin, before), moves);
        for way in ways {
            if way != before {
                moves.extend([way, before.opposite()].map(key_for));
            }
            moves.push(key_for(way));
            before = way;
        }
    }

    /// The direction of each push up to this one.
    fn ways_to(&self, last: Push) -> SmallVec<[Facing; 32]> {
        let chain =
            std::iter::successors(Some(last), |it| self.list.get(it.before as usize).copied());
        let mut ways: SmallVec<_> = chain.map(|it| it.facing).collect();
        ways.reverse();
        ways
    }

    /// The push that takes the object at `origin` out of `through` in this direction, whatever is ahead.
    pub fn plan_through(
        &mut self,
        board: &Board,
        survey: &Survey,
        origin: CellIndex,
        through: CellIndex,
        facing: Facing,
    ) -> Option<Push> {
        self.plan(board, survey, origin, None);
        let mut arrivals = (0..).zip(&self.list).filter(|(_, it)| it.to == through);
        let (before, last) = arrivals.find(|(_, it)| it.facing != facing.opposite())?;
        let (to, count) = (board.ahead(through, facing), last.count.saturating_add(1));
        Some(Push { to, count, facing, is_first_there: false, before })
    }

    /// The last push may meet something that gives way, or that may act on the object.
    #[inline(always)]
    fn add(&mut self, board: &Board, at: CellIndex, facing: Facing, count: u8, before: u32) {
        let (to, entry) = (board.ahead(at, facing), 1 << facing as u8);
        let (flags, entries) = (self.cells[to as usize], self.entries[to as usize]);
        if entries & entry == 0
            && (flags & (SOLID | PUSHABLE) == 0
                || flags & LIVELY != 0
                || (flags & SOLID == 0
                    && self.cells[board.ahead(to, facing) as usize] & SOLID == 0))
        {
            self.entries[to as usize] |= entry;
            self.list.push(Push { to, count, facing, is_first_there: entries == 0, before });
        }
    }

    #[inline]
    fn is_free(&self, at: CellIndex) -> bool {
        self.cells[at as usize] & ENDS_WALK == 0
    }

    /// The shortest way to each cell that the plan came to.
    pub fn ends(&self) -> impl Iterator<Item = Push> + '_ {
        self.list.iter().copied().filter(|it| it.is_first_there)
    }

    /// Appends the moves that end with this push of the plan, as far as the player finds a way.
    pub fn spell(&mut self, board: &Board, survey: &Survey, last: Push, moves: &mut Vec<Move>) {
        let ways = self.ways_to(last);
        let (mut at, mut before) = (self.origin, ways[0]);
        survey.walk_to(board, board.ahead(at, before.opposite()), moves);
        for way in ways {
            let player = board.ahead(at, before.opposite());
            if way != before {
                if self.is_free(board.ahead(player, way.opposite())) {
                    moves.extend([way.opposite(), before].map(key_for));
                } else if !self.go_round(board, at, player, board.ahead(at, way.opposite()), moves)
                {
                    return;
                }
            }
            moves.push(key_for(way));
            (at, before) = (board.ahead(at, way), way);
        }
    }

    /// Appends the steps from one side of the object to another, if there are any.
    fn go_round(
        &mut self,
        board: &Board,
        object: CellIndex,
        from: CellIndex,
        to: CellIndex,
        moves: &mut Vec<Move>,
    ) -> bool {
        self.entries.fill(0);
        (self.entries[object as usize], self.entries[to as usize]) = (u8::MAX, u8::MAX);
        self.detour.clear();
        self.detour.push(to);
        let mut next = 0;
        while self.entries[from as usize] == 0 {
            let Some(&at) = self.detour.get(next) else { return false };
            next += 1;
            self.work += next % 2;
            for facing in Facing::ALL {
                let beside = board.ahead(at, facing);
                if self.entries[beside as usize] == 0 && self.is_free(beside) {
                    self.entries[beside as usize] = 1 << facing as u8;
                    self.detour.push(beside);
                }
            }
        }
        let mut at = from;
        while at != to {
            let way = Facing::ALL[self.entries[at as usize].trailing_zeros() as usize].opposite();
            moves.push(key_for(way));
            at = board.ahead(at, way);
        }
        true
    }
}
