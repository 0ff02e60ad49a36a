//! Makes known moves shorter by leaving some out. Whatever is tried is played in full, so nothing here
//! has to be right about the game.

use babalint_engine::CellIndex;
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;
use rustc_hash::FxHashMap;

use super::{Advance, Entrant, Strategy};
use crate::random::Random;
use crate::space::explorer::{Explorer, MoveResult};
use crate::space::store::{Node, ROOT, Store};
use crate::space::survey::{ENDS_WALK, Survey};

pub(super) static ENTRANT: Entrant = Entrant {
    finds: |_, _| false,
    is_random: false,
    debt: |work, _| work,
    shortening_share: |config| config.cuts_share,
    start: |explorer, hint| Box::new(Cuts::new(explorer, hint)),
};

/// How many moves or waypoints may be left out in one piece.
const LENGTHS: [usize; 18] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48, 64, 128];
/// Moves that keep walking into things have lost their way.
const MOST_BLOCKED: usize = 6;

/// A move that does more than walk.
#[derive(Clone, Copy)]
struct Waypoint {
    /// Where the player makes it, if there is one.
    from: Option<CellIndex>,
    key: Move,
    /// How many moves come before the walk to it.
    after: usize,
}

/// The first of some moves or waypoints, and how many they are.
type Cut = (usize, usize);

struct Cuts {
    moves: Vec<Move>,
    /// The board before each move, and its outline.
    store: Store,
    nodes: Vec<Node>,
    outlines: Vec<u128>,
    waypoints: Vec<Waypoint>,
    /// What is still to be tried, last first.
    has_tried_loops: bool,
    waypoint_cuts: Vec<Cut>,
    move_cuts: Vec<Cut>,
    turn: usize,
    survey: Survey,
}

/// Each cut that leaves the last of so many items, in a random order.
fn cuts(items: usize, random: &mut Random) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for length in LENGTHS {
        cuts.extend((0..items.saturating_sub(length)).map(|first| (first, length)));
    }
    for place in 1..cuts.len() {
        cuts.swap(place, random.below(place + 1));
    }
    cuts
}

impl Cuts {
    fn new(explorer: &mut Explorer, moves: &[Move]) -> Self {
        explorer.restart();
        let mut this = Self {
            moves: moves.to_vec(),
            store: Store::new(explorer, false),
            nodes: Vec::new(),
            outlines: Vec::new(),
            waypoints: Vec::new(),
            has_tried_loops: false,
            waypoint_cuts: Vec::new(),
            move_cuts: Vec::new(),
            turn: 0,
            survey: Survey::new(&explorer.world().board),
        };
        this.record(explorer);
        let mut random = Random(explorer.config.seed ^ moves.len() as u64);
        this.move_cuts = cuts(this.nodes.len(), &mut random);
        this.waypoint_cuts = cuts(this.waypoints.len(), &mut random);
        // The first trial leaves nothing out, and only walks the shortest ways.
        this.waypoint_cuts.push((0, 0));
        explorer.work += this.move_cuts.len() / 8;
        this
    }

    /// Plays the moves, and notes their boards and waypoints.
    fn record(&mut self, explorer: &mut Explorer) {
        let mut after = 0;
        for (made, &key) in (1..).zip(&self.moves) {
            self.nodes.push(self.store.push(explorer, ROOT, &[]));
            self.outlines.push(explorer.outline());
            let has_player = self.survey.look(&*explorer.engine, 0);
            let from = if has_player { Some(self.survey.region[0]) } else { None };
            let before = (explorer.world().table_id(), explorer.stage());
            let result = explorer.try_move(key);
            let now = self.survey.lead_at(&explorer.world().board);
            let is_plain =
                |at| self.survey.can_reach(at) && self.survey.cells[at as usize] & ENDS_WALK == 0;
            let is_walk = has_player
                && (explorer.world().table_id(), explorer.stage()) == before
                && now != from
                && now.is_some_and(is_plain);
            if !is_walk || made == self.moves.len() {
                self.waypoints.push(Waypoint { from, key, after });
                after = made;
            }
            if result == MoveResult::DeadEnd {
                break;
            }
        }
    }

    /// Leaves out the moves between two visits to the same board.
    fn cut_loops(&mut self, explorer: &mut Explorer) -> Option<Vec<Move>> {
        let last: FxHashMap<u128, usize> = self.outlines.iter().copied().zip(0..).collect();
        let (mut moves, mut next) = (Vec::new(), 0);
        while let Some(outline) = self.outlines.get(next) {
            moves.push(self.moves[last[outline]]);
            next = last[outline] + 1;
        }
        if moves.len() == self.moves.len() {
            return None;
        }
        explorer.restart();
        let (result, made) = explorer.play(&moves);
        moves.truncate(made);
        if result == MoveResult::Goal { Some(moves) } else { None }
    }

    fn cut_moves(&mut self, explorer: &mut Explorer, (first, length): Cut) -> Option<Vec<Move>> {
        self.store.load(explorer, self.nodes[first]);
        let (rest, mut blocked) = (&self.moves[first + length..], 0);
        for (made, key) in (1..).zip(rest) {
            match explorer.try_move(*key) {
                MoveResult::Goal => return Some([&self.moves[..first], &rest[..made]].concat()),
                MoveResult::DeadEnd => return None,
                MoveResult::Unchanged => blocked += 1,
                MoveResult::Changed if !explorer.engine.has(Behaviour::PLAYER) => blocked += 1,
                MoveResult::Changed => {}
            }
            if blocked > MOST_BLOCKED {
                return None;
            }
        }
        None
    }

    /// Walks the shortest way between the waypoints that are left.
    fn cut_waypoints(
        &mut self,
        explorer: &mut Explorer,
        (first, length): Cut,
    ) -> Option<Vec<Move>> {
        let kept = self.waypoints.get(first)?.after;
        self.store.load(explorer, self.nodes[kept]);
        let mut moves = self.moves[..kept].to_vec();
        for Waypoint { from, key, .. } in self.waypoints[first + length..].iter().copied() {
            let done = moves.len();
            let is_there = done > kept && self.survey.lead_at(&explorer.world().board) == from;
            if let Some(from) = from
                && !is_there
            {
                if !self.survey.look(&*explorer.engine, 0) || !self.survey.can_reach(from) {
                    return None;
                }
                self.survey.walk_to(&explorer.world().board, from, &mut moves);
            }
            moves.push(key);
            let (result, made) = explorer.play(&moves[done..]);
            moves.truncate(done + made);
            if result == MoveResult::Goal {
                return Some(moves);
            }
            if result == MoveResult::DeadEnd || moves.len() >= self.moves.len() {
                return None;
            }
        }
        None
    }
}

impl Strategy for Cuts {
    /// Tries one cut. Those of waypoints more often succeed, and have three turns in four.
    fn advance(&mut self, explorer: &mut Explorer, _until: usize) -> Advance {
        explorer.count_board();
        self.turn += 1;
        let is_turn_of_moves = self.turn.is_multiple_of(4) || self.waypoint_cuts.is_empty();
        let found = if !self.has_tried_loops {
            self.has_tried_loops = true;
            self.cut_loops(explorer)
        } else if is_turn_of_moves && let Some(cut) = self.move_cuts.pop() {
            self.cut_moves(explorer, cut)
        } else if let Some(cut) = self.waypoint_cuts.pop() {
            self.cut_waypoints(explorer, cut)
        } else {
            return Advance::GaveUp;
        };
        explorer.work += 10 + std::mem::take(&mut self.survey.work);
        found.map_or(Advance::Going, Advance::Found)
    }

    fn store(&self) -> &Store {
        &self.store
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + (self.move_cuts.len() + self.waypoint_cuts.len()) * size_of::<Cut>()
    }
}
