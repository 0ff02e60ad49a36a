//! Where the engine's walker can go without touching anything, so that a search can skip the steps.

use babalint_engine::{Board, CellIndex, Passage, Walker};
use babalint_model::cell::Facing;
use babalint_model::moves::Move;

use crate::space::explorer::Explorer;
use crate::space::store::Edge;
use crate::space::survey::key_for;

#[derive(Clone, Copy)]
struct Visit {
    /// The number of the last walk that looked at the cell.
    walk: u32,
    passage: Passage,
    /// The step by which that walk came to it, if it did.
    by: Option<Facing>,
    /// How many steps that took.
    steps: u32,
}

#[derive(Default)]
pub(crate) struct Walk {
    pub walker: Walker,
    visits: Vec<Visit>,
    number: u32,
    /// The cells of the walk, nearest first.
    pub region: Vec<CellIndex>,
    /// The steps out of the region that may change something.
    pub exits: Vec<Edge>,
}

impl Walk {
    /// Answers whether the board has a walker that the search may move.
    fn find_walker(&mut self, explorer: &mut Explorer) -> bool {
        explorer.engine.find_walker(&mut self.walker) && explorer.may_jump(self.walker.id)
    }

    /// Finds the region and its exits. Answers false if the board has no walker.
    pub fn explore(&mut self, explorer: &mut Explorer) -> bool {
        let has_walker = self.find_walker(explorer);
        if has_walker {
            self.flood(&explorer.world().board);
        }
        explorer.work += 8 + if has_walker { self.region.len() / 2 } else { 0 };
        has_walker
    }

    /// Finds the region and its exits for whatever `walker` holds.
    pub fn flood(&mut self, board: &Board) {
        self.visits.resize(
            board.cell_count(),
            Visit { walk: 0, passage: Passage::Barred, by: None, steps: 0 },
        );
        self.number += 1;
        self.region.clear();
        self.exits.clear();
        let start = board.object(self.walker.id);
        self.visits[start.at as usize] =
            Visit { walk: self.number, passage: Passage::Free, by: Some(start.facing), steps: 0 };
        self.region.push(start.at);
        let mut next = 0;
        while let Some(&from) = self.region.get(next) {
            next += 1;
            for (facing, key) in Facing::ALL.into_iter().zip(Move::FIRST) {
                let to = board.ahead(from, facing);
                let passage = self.passage(board, to);
                if passage == Passage::Barred {
                    continue;
                }
                if passage == Passage::Eventful
                    || self.pulls(board, board.ahead(from, facing.opposite()))
                {
                    self.exits.push(Edge { from: Some(from), key });
                } else if self.visits[to as usize].by.is_none() {
                    self.visits[to as usize].by = Some(facing);
                    self.visits[to as usize].steps = self.visits[from as usize].steps + 1;
                    self.region.push(to);
                }
            }
        }
    }

    #[inline]
    pub fn passage(&mut self, board: &Board, at: CellIndex) -> Passage {
        if self.visits[at as usize].walk != self.number {
            let passage = self.passage_now(board, at);
            self.visits[at as usize] = Visit { walk: self.number, passage, by: None, steps: 0 };
        }
        self.visits[at as usize].passage
    }

    #[inline]
    fn passage_now(&self, board: &Board, at: CellIndex) -> Passage {
        let of_objects =
            board.at(at).map(|id| self.walker.passages[board.object(id).kind.noun().index()]);
        if board.is_border(at) {
            Passage::Barred
        } else {
            of_objects.max().unwrap_or(Passage::Free)
        }
    }

    #[inline]
    fn pulls(&self, board: &Board, at: CellIndex) -> bool {
        !self.walker.pulls.is_empty()
            && board.at(at).any(|id| self.walker.pulls[board.object(id).kind.noun().index()])
    }

    #[inline]
    pub fn contains(&self, at: CellIndex) -> bool {
        let visit = self.visits[at as usize];
        visit.walk == self.number && visit.by.is_some()
    }

    /// The moves of an edge out of the region.
    pub fn length_of(&self, edge: Edge) -> u32 {
        1 + edge.from.map_or(0, |at| self.visits[at as usize].steps)
    }

    /// Puts the walker where its walk to a cell of the region would.
    pub fn jump(&self, explorer: &mut Explorer, to: CellIndex) {
        explorer.engine.walk(self.walker.id, to, self.visits[to as usize].by.unwrap_or_default());
    }

    /// The fewest steps to a cell. None if it is not in the region.
    pub fn steps_to(&self, board: &Board, mut at: CellIndex) -> Vec<Move> {
        let mut steps = Vec::new();
        while let Some(facing) = self.visits[at as usize].by
            && self.contains(at)
            && at != self.region[0]
        {
            steps.push(key_for(facing));
            at = board.ahead(at, facing.opposite());
        }
        steps.reverse();
        steps
    }

    /// The moves of these edges from the start, walks included.
    pub fn spell(
        &mut self,
        explorer: &mut Explorer,
        edges: impl IntoIterator<Item = Edge>,
    ) -> Vec<Move> {
        explorer.restart();
        let mut moves = Vec::new();
        for edge in edges {
            let first = moves.len();
            if let Some(to) = edge.from
                && explorer.engine.find_walker(&mut self.walker)
            {
                self.flood(&explorer.world().board);
                moves.extend(self.steps_to(&explorer.world().board, to));
            }
            moves.push(edge.key);
            for key in &moves[first..] {
                explorer.force_move(*key);
            }
        }
        moves
    }
}
