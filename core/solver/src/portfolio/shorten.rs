//! Makes a win shorter, from the cheapest way to the dearest. Whatever is tried is played in full,
//! so nothing here has to be right about the game.

use babalint_engine::CellIndex;
use babalint_model::moves::Move;
use rustc_hash::FxHashMap;

use super::Portfolio;
use crate::UnknownReason;
use crate::space::explorer::MoveResult;
use crate::space::store::{Edge, Node, ROOT, Store};
use crate::space::survey::{ENDS_WALK, Survey};

/// Whether the win got shorter, or why the search is over.
type Shortened = Result<bool, UnknownReason>;

/// A move that does more than walk, and where the player makes it. Nothing for a move to be made
/// wherever the last one ends.
type Waypoint = (Option<CellIndex>, Move);

/// The most moves or waypoints that are left out in one piece.
const LONGEST_CUT: usize = 24;

impl Portfolio<'_, '_> {
    /// Takes out what is plainly not needed.
    pub(super) fn tidy(&mut self) -> Result<(), UnknownReason> {
        while self.cut_loops()? | self.cut_waypoints()? | self.cut_moves()? {}
        Ok(())
    }

    fn win(&self) -> Vec<Move> {
        self.best.clone().unwrap_or_default()
    }

    /// Keeps these moves if they win sooner than the best so far.
    fn try_instead(&mut self, moves: &[Move]) -> Shortened {
        self.explorer.restart();
        self.explorer.count_board();
        let (result, made) = self.explorer.play(moves);
        let is_shorter = result == MoveResult::Goal && self.offer(&moves[..made]);
        self.tick()?;
        Ok(is_shorter)
    }

    /// The outline of the board before each move.
    fn outlines(&mut self, moves: &[Move]) -> Result<Vec<u128>, UnknownReason> {
        self.explorer.restart();
        let mut outlines = Vec::new();
        for key in moves {
            outlines.push(self.explorer.outline());
            self.explorer.try_move(*key);
            self.tick()?;
        }
        Ok(outlines)
    }

    /// Leaves out the moves between two visits to the same board.
    fn cut_loops(&mut self) -> Shortened {
        let old = self.win();
        let outlines = self.outlines(&old)?;
        let last: FxHashMap<u128, usize> = outlines.iter().copied().zip(0..).collect();
        let kept = std::iter::successors(outlines.first().map(|it| last[it]), |at| {
            outlines.get(at + 1).map(|it| last[it])
        });
        let new: Vec<_> = kept.map(|at| old[at]).collect();
        Ok(new.len() < old.len() && self.try_instead(&new)?)
    }

    /// Leaves out a few moves at a time.
    fn cut_moves(&mut self) -> Shortened {
        let before = self.win().len();
        let mut at = 0;
        while at < self.win().len() {
            let old = self.win();
            self.explorer.restart();
            self.explorer.play(&old[..at]);
            let checkpoint = self.explorer.checkpoint();
            let mut shorter = None;
            for rest in (at + 1..old.len()).take(LONGEST_CUT).rev() {
                self.explorer.count_board();
                let (result, made) = self.explorer.play(&old[rest..]);
                self.explorer.undo(checkpoint);
                self.tick()?;
                if result == MoveResult::Goal {
                    shorter = Some([&old[..at], &old[rest..rest + made]].concat());
                    break;
                }
            }
            if !shorter.is_some_and(|moves| self.offer(&moves)) {
                at += 1;
            }
        }
        Ok(self.win().len() < before)
    }

    /// Leaves out a few pushes at a time, and walks the shortest way between the rest.
    fn cut_waypoints(&mut self) -> Shortened {
        let (mut survey, before) = (Survey::new(&self.explorer.world().board), self.win().len());
        let mut points = self.waypoints(&mut survey)?;
        self.try_route(&mut survey, &points)?;
        let mut at = 0;
        while at < points.len() {
            let mut is_cut = false;
            for count in [LONGEST_CUT, 16, 12, 8, 6, 5, 4, 3, 2, 1]
                .into_iter()
                .filter(|count| at + count < points.len())
            {
                if self.try_route(&mut survey, &[&points[..at], &points[at + count..]].concat())? {
                    is_cut = true;
                    break;
                }
            }
            match is_cut {
                true => points = self.waypoints(&mut survey)?,
                false => at += 1,
            }
        }
        Ok(self.win().len() < before)
    }

    fn waypoints(&mut self, survey: &mut Survey) -> Result<Vec<Waypoint>, UnknownReason> {
        let (old, mut points) = (self.win(), Vec::new());
        self.explorer.restart();
        for (number, &key) in (1..).zip(&old) {
            let from = survey.look(&*self.explorer.engine, 0).then(|| survey.region[0]);
            let table = self.explorer.world().table_id();
            self.explorer.try_move(key);
            let world = self.explorer.world();
            let is_walk = from.is_some() && world.table_id() == table && {
                let lead = world.board.object(survey.lead);
                lead.exists
                    && survey.can_reach(lead.at)
                    && Some(lead.at) != from
                    && survey.cells[lead.at as usize] & ENDS_WALK == 0
            };
            if !is_walk || number == old.len() {
                points.push((from, key));
            }
            self.explorer.work += std::mem::take(&mut survey.work);
            self.tick()?;
        }
        Ok(points)
    }

    fn try_route(&mut self, survey: &mut Survey, points: &[Waypoint]) -> Shortened {
        let (explorer, mut moves) = (&mut self.explorer, Vec::new());
        explorer.restart();
        explorer.count_board();
        let mut result = MoveResult::Changed;
        for &(from, key) in points {
            let first = moves.len();
            let is_there = |at| survey.lead_at(&explorer.world().board) == Some(at);
            if let Some(from) = from.filter(|at| first == 0 || !is_there(*at)) {
                if !survey.look(&*explorer.engine, 0) || !survey.can_reach(from) {
                    break;
                }
                survey.walk_to(&explorer.world().board, from, &mut moves);
            }
            moves.push(key);
            let made;
            (result, made) = explorer.play(&moves[first..]);
            moves.truncate(first + made);
            if result != MoveResult::Changed {
                break;
            }
        }
        explorer.work += std::mem::take(&mut survey.work);
        let is_shorter = result == MoveResult::Goal && self.offer(&moves);
        self.tick()?;
        Ok(is_shorter)
    }

    /// A breadth-first search that keeps, after each number of moves, only the `width` boards which
    /// left the win's own most lately. It looks for one that is further along that win.
    pub(super) fn search_beam(&mut self, width: usize) -> Shortened {
        let old = self.win();
        let outlines = self.outlines(&old)?;
        let along: FxHashMap<u128, usize> = outlines.iter().copied().zip(0..).collect();
        self.explorer.restart();
        let mut store = Store::new(&mut self.explorer, false);
        // Boards are ordered by how lately they left the known win.
        let mut layer: Vec<Node> = vec![ROOT];
        for (made, own) in (1..old.len()).zip(&old) {
            let mut next = Vec::new();
            for (place, &node) in layer.iter().enumerate() {
                store.load(&mut self.explorer, node);
                let checkpoint = self.explorer.checkpoint();
                let others = self.explorer.engine.keys().iter().filter(|key| *key != own);
                for &key in [own].into_iter().chain(others) {
                    let rest = match self.explorer.try_move(key) {
                        MoveResult::Goal => Some(old.len()),
                        MoveResult::Changed => {
                            along.get(&self.explorer.outline()).copied().filter(|at| *at > made)
                        }
                        _ => {
                            self.explorer.undo(checkpoint);
                            continue;
                        }
                    };
                    if let Some(rest) = rest {
                        if self
                            .try_instead(&[&store.moves(node)[..], &[key], &old[rest..]].concat())?
                        {
                            return Ok(true);
                        }
                        break;
                    }
                    // The win's own board is kept even if another way has come to it.
                    let tag = if place == 0 && key == *own { made as u64 } else { 0 };
                    if next.len() < width
                        && let Some(child) =
                            store.add_tagged(&mut self.explorer, node, &[Edge::of(key)], tag)
                    {
                        self.explorer.count_board();
                        next.push(child);
                    }
                    self.explorer.undo(checkpoint);
                }
                self.tick()?;
                if store.bytes() > self.spare_bytes() {
                    return Err(UnknownReason::OutOfMemory);
                }
            }
            layer = next;
        }
        Ok(false)
    }
}
