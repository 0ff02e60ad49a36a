//! Looks for a win near some moves that do not win, fewest changes first.
//!
//! A change leaves out a move, puts one in, or walks round whatever is in the way to a cell that the
//! moves were meant to pass.

use babalint_engine::CellIndex;
use babalint_model::cell::Facing;
use babalint_model::moves::Move;

use crate::explorer::{Advance, Explorer, Landing};
use crate::random::mix;
use crate::store::{Edge, Node, ROOT, Store};
use crate::survey::Survey;

/// How far ahead in the moves a walk may rejoin them.
const REACH: usize = 12;
const PATIENCE: usize = 100;
/// Authors seldom walk into a wall, so moves that keep doing so have lost their way.
const MOST_BLOCKED: usize = 3;

pub(crate) struct Mend {
    old: Vec<Move>,
    store: Store,
    survey: Survey,
    /// Boards, each with how many of the old moves are behind it: those from which a change is to be
    /// tried now, and those that have had one more change.
    now: Vec<(Node, usize)>,
    later: Vec<(Node, usize)>,
    has_begun: bool,
    /// The win with this many changes that is most like the old moves, and how many more boards to try.
    win: Option<(Vec<Move>, usize)>,
}

impl Mend {
    pub fn new(explorer: &mut Explorer, old: &[Move]) -> Self {
        explorer.restart();
        let (store, survey) =
            (Store::new(&mut *explorer.engine, false), Survey::new(&explorer.world().board));
        Self {
            old: old.to_vec(),
            store,
            survey,
            now: vec![(ROOT, 0)],
            later: Vec::new(),
            has_begun: false,
            win: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + 16 * (self.now.capacity() + self.later.capacity())
    }

    /// Tries each change at one more board, and the old moves after it.
    pub fn advance(&mut self, explorer: &mut Explorer) -> Advance {
        if !std::mem::replace(&mut self.has_begun, true) {
            let found = self.follow(explorer, ROOT, &[], 0);
            self.now.append(&mut self.later);
            return found.map_or(Advance::Going, Advance::Found);
        }
        if self.now.is_empty() {
            std::mem::swap(&mut self.now, &mut self.later);
        }
        let Some((node, next)) = self.now.pop() else { return Advance::Exhausted };
        for (moves, next) in self.changes(explorer, node, next) {
            match (self.follow(explorer, node, &moves, next), &mut self.win) {
                (Some(new), None) => self.win = Some((new, PATIENCE)),
                (Some(new), Some((old, _)))
                    if differences(&self.old, &new) < differences(&self.old, old) =>
                {
                    *old = new
                }
                _ => {}
            }
        }
        let win = self.win.take_if(|(_, patience)| {
            *patience -= 1;
            *patience == 0 || self.now.is_empty()
        });
        win.map_or(Advance::Going, |it| Advance::Found(it.0))
    }

    /// Each as the moves that it puts in, and where the old ones go on.
    fn changes(
        &mut self,
        explorer: &mut Explorer,
        node: Node,
        next: usize,
    ) -> Vec<(Vec<Move>, usize)> {
        self.store.load(&mut *explorer.engine, node);
        let mut changes: Vec<_> =
            explorer.engine.keys().iter().map(|key| (vec![*key], next)).collect();
        changes.extend((next < self.old.len()).then(|| (Vec::new(), next + 1)));
        if self.survey.look(&*explorer.engine, 0) {
            let board = &explorer.world().board;
            let mut walk = |to: CellIndex, next| {
                let mut moves = Vec::new();
                self.survey.walk_to(board, to, &mut moves);
                changes.extend((2..Edge::MOST).contains(&moves.len()).then_some((moves, next)));
            };
            self.survey.goal.into_iter().for_each(|goal| walk(goal, self.old.len()));
            let mut meant = board.object(self.survey.lead).at;
            for (at, key) in self.old.iter().enumerate().skip(next).take(REACH) {
                meant =
                    Facing::ALL.get(*key as usize).map_or(meant, |way| board.ahead(meant, *way));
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
        self.store.load(&mut *explorer.engine, node);
        let (mut moves, mut blocked) = (new, 0);
        loop {
            let before = explorer.world().outline();
            match explorer.play(moves) {
                (Landing::Won, made) => {
                    return Some([&self.store.moves(node), &moves[..made]].concat());
                }
                (Landing::Nothing, _) => return None,
                _ => {}
            }
            explorer.count_board();
            explorer.work += 4 + explorer.world().board.touched().len();
            let edges: smallvec::SmallVec<[Edge; 8]> =
                moves.iter().map(|key| Edge::step(*key)).collect();
            node =
                self.store.add_tagged(&mut *explorer.engine, node, &edges, mix(next as u64, 0))?;
            self.later.push((node, next));
            blocked += usize::from(
                moves.len() == 1 && moves[0] != Move::Wait && explorer.world().outline() == before,
            );
            if blocked > MOST_BLOCKED || next == self.old.len() {
                return None;
            }
            (moves, next) = (&self.old[next..=next], next + 1);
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
