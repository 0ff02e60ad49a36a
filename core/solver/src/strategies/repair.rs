//! Looks for a win near some moves that do not win, fewest changes first.
//!
//! A change leaves out a move, puts one in, or walks round whatever is in the way to a cell that the
//! moves were meant to pass.

use babalint_engine::CellIndex;
use babalint_model::cell::Facing;
use babalint_model::moves::Move;

use super::{Advance, Entrant, SLICE, Strategy};
use crate::random::mix;
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::store::{Edge, Node, ROOT, Store};
use crate::space::survey::Survey;

pub(super) static ENTRANT: Entrant = Entrant {
    finds: |query, _| !query.hint.is_empty(),
    is_random: false,
    // A repair keeps the author's idea, so it has the longest head start.
    debt: |work, config| work.saturating_sub(config.repair_head_start * SLICE) * config.repair_toll,
    shortening_share: |_| 0,
    start: |explorer, hint| Box::new(Repair::new(explorer, hint)),
};

/// How far ahead in the moves a walk may rejoin them.
const REACH: usize = 12;
/// After a win, so many more boards are tried for one that is more like the old moves.
const PATIENCE: usize = 100;
/// Authors seldom walk into a wall, so moves that keep doing so have lost their way.
const MOST_BLOCKED: usize = 3;

struct Repair {
    old: Vec<Move>,
    store: Store,
    survey: Survey,
    /// Boards, each with how many of the old moves are behind it: those from which a change is to be
    /// tried now, and those that have had one more change.
    now: Vec<(Node, usize)>,
    later: Vec<(Node, usize)>,
    has_begun: bool,
    /// The win with this many changes that is most like the old moves, and how many more boards to try.
    win: Option<Vec<Move>>,
    patience: usize,
}

impl Strategy for Repair {
    /// Tries each change at one more board, and the old moves after it.
    fn advance(&mut self, explorer: &mut Explorer, _until: usize) -> Advance {
        if !self.has_begun {
            self.has_begun = true;
            let found = self.follow(explorer, ROOT, &[], 0);
            self.now.append(&mut self.later);
            return found.map_or(Advance::Going, Advance::Found);
        }
        if self.now.is_empty() {
            std::mem::swap(&mut self.now, &mut self.later);
        }
        let Some((node, next)) = self.now.pop() else { return Advance::GaveUp };
        for (moves, next) in self.changes(explorer, node, next) {
            let Some(new) = self.follow(explorer, node, &moves, next) else { continue };
            let change = |win: &[Move]| differences(&self.old, win);
            if self.win.as_ref().is_none_or(|known| change(&new) < change(known)) {
                self.win = Some(new);
            }
        }
        if self.win.is_none() {
            return Advance::Going;
        }
        self.patience -= 1;
        if self.patience > 0 && !self.now.is_empty() {
            return Advance::Going;
        }
        self.patience = PATIENCE;
        self.win.take().map_or(Advance::Going, Advance::Found)
    }

    fn store(&self) -> &Store {
        &self.store
    }

    fn bytes(&self) -> usize {
        let queued = self.now.capacity() + self.later.capacity();
        self.store.bytes() + queued * size_of::<(Node, usize)>()
    }
}

impl Repair {
    fn new(explorer: &mut Explorer, old: &[Move]) -> Self {
        explorer.restart();
        Self {
            old: old.to_vec(),
            store: Store::new(explorer, false),
            survey: Survey::new(&explorer.world().board),
            now: vec![(ROOT, 0)],
            later: Vec::new(),
            has_begun: false,
            win: None,
            patience: PATIENCE,
        }
    }

    /// Each as the moves that it puts in, and where the old ones go on.
    fn changes(
        &mut self,
        explorer: &mut Explorer,
        node: Node,
        next: usize,
    ) -> Vec<(Vec<Move>, usize)> {
        self.store.load(explorer, node);
        let mut changes: Vec<_> =
            explorer.engine.keys().iter().map(|key| (vec![*key], next)).collect();
        if next < self.old.len() {
            changes.push((Vec::new(), next + 1));
        }
        if self.survey.look(&*explorer.engine, 0) {
            let board = &explorer.world().board;
            let mut walk = |to: CellIndex, next| {
                let mut moves = Vec::new();
                self.survey.walk_to(board, to, &mut moves);
                if (2..Edge::MOST).contains(&moves.len()) {
                    changes.push((moves, next));
                }
            };
            if let Some(goal) = self.survey.goal {
                walk(goal, self.old.len());
            }
            let mut meant = board.object(self.survey.lead).at;
            for (at, key) in self.old.iter().enumerate().skip(next).take(REACH) {
                if let Some(way) = Facing::ALL.get(*key as usize) {
                    meant = board.ahead(meant, *way);
                }
                if board.is_border(meant) && board.cell(meant).is_none() {
                    break;
                }
                if self.survey.can_reach(meant) {
                    walk(meant, at + 1);
                }
            }
        }
        explorer.work += std::mem::take(&mut self.survey.work);
        changes
    }

    /// Makes some new moves, and then the old ones from `next` on, unless several of them are blocked.
    fn follow(
        &mut self,
        explorer: &mut Explorer,
        mut node: Node,
        new: &[Move],
        mut next: usize,
    ) -> Option<Vec<Move>> {
        self.store.load(explorer, node);
        let (mut moves, mut blocked) = (new, 0);
        loop {
            let before = explorer.outline();
            match explorer.play(moves) {
                (MoveResult::Goal, made) => {
                    return Some([&self.store.moves(node), &moves[..made]].concat());
                }
                (MoveResult::DeadEnd, _) => return None,
                _ => {}
            }
            explorer.count_board();
            explorer.work += 4 + explorer.world().board.touched().len();
            let edges: smallvec::SmallVec<[Edge; 8]> =
                moves.iter().map(|key| Edge::of(*key)).collect();
            node = self.store.add_tagged(explorer, node, &edges, mix(next as u64, 0))?;
            self.later.push((node, next));
            if moves.len() == 1 && moves[0] != Move::Wait && explorer.outline() == before {
                blocked += 1;
            }
            if blocked > MOST_BLOCKED || next == self.old.len() {
                return None;
            }
            moves = &self.old[next..=next];
            next += 1;
        }
    }
}

/// How many moves of either lie between their common start and their common end.
fn differences(old: &[Move], new: &[Move]) -> usize {
    let start = old.iter().zip(new).take_while(|it| it.0 == it.1).count();
    let end = old[start..]
        .iter()
        .rev()
        .zip(new[start..].iter().rev())
        .take_while(|it| it.0 == it.1)
        .count();
    old.len() + new.len() - 2 * (start + end)
}
