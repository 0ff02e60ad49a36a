//! Where each object is along some known moves, and how far another board is from those boards.

use babalint_engine::{Board, Id, World};
use babalint_model::moves::Move;
use babalint_model::words::Behaviour;

use crate::space::explorer::Explorer;

/// Longer moves are sampled, and of more objects the rest count as strays.
const MOST_POINTS: usize = 200;
const MOST_OBJECTS: usize = 48;
/// Moves past these are left out.
const LONGEST: usize = 2000;
/// The column and the row of an object that is gone.
const GONE: i16 = -1000;

/// What each difference from a known board costs, in moves.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// An object that the moves go on to use is out of place: so much, and more for each cell, up to a
    /// limit.
    pub misplaced: i16,
    pub per_cell: i16,
    pub most: i16,
    /// An object that they are done with is, or one that they never touch.
    pub stray: i16,
    pub other_rules: i16,
}

/// One object, at each point.
struct Track {
    id: Id,
    columns: Vec<i16>,
    rows: Vec<i16>,
    /// From this point on it stays where it is.
    settles_at: usize,
}

/// The points are the start, and the boards after each move that does more than walk.
pub(super) struct Trace {
    tracks: Vec<Track>,
    /// For each point, the moves that are left, and the hash of its rules.
    pub remaining: Vec<usize>,
    rules: Vec<u64>,
    /// For each of the level's objects, whether it has a track.
    is_tracked: Vec<bool>,
    costs: Vec<i16>,
}

/// A known board, and how far another is from it.
pub(super) struct Nearest {
    pub point: usize,
    pub distance: usize,
}

fn place(board: &Board, id: Id) -> (i16, i16) {
    let object = board.object(id);
    if !object.exists {
        return (GONE, GONE);
    }
    ((object.at % board.stride()) as i16, (object.at / board.stride()) as i16)
}

fn is_player(world: &World, id: Id) -> bool {
    world.table.possible(world.board.object(id).kind.noun()).intersects(Behaviour::PLAYER)
}

/// Plays the moves, whatever is banned. Gives the objects that they change, and the number of moves
/// before each point.
fn survey(explorer: &mut Explorer, moves: &[Move]) -> (Vec<Id>, Vec<usize>) {
    explorer.restart();
    let (mut ids, mut points) = (Vec::new(), vec![0]);
    for (made, key) in (1..).zip(moves.iter().take(LONGEST)) {
        let before = explorer.world().checkpoint();
        if !explorer.force_move(*key) {
            break;
        }
        let world = explorer.world();
        let changes = world.changes(before);
        for &(id, _) in changes {
            if ids.len() < MOST_OBJECTS && world.board.at_start(id).is_some() && !ids.contains(&id)
            {
                ids.push(id);
            }
        }
        if changes.iter().any(|(id, _)| *id != changes[0].0 || !is_player(world, *id)) {
            points.push(made);
        }
        explorer.engine.forget();
    }
    let stride = points.len().div_ceil(MOST_POINTS);
    (ids, points.into_iter().step_by(stride).collect())
}

impl Trace {
    pub fn of(explorer: &mut Explorer, moves: &[Move]) -> Self {
        let (ids, points) = survey(explorer, moves);
        let mut is_tracked = vec![false; ids.iter().max().map_or(0, |id| *id as usize + 1)];
        let mut tracks = Vec::new();
        for id in ids {
            is_tracked[id as usize] = true;
            tracks.push(Track { id, columns: Vec::new(), rows: Vec::new(), settles_at: 0 });
        }
        let (mut made, mut rules) = (0, Vec::new());
        explorer.restart();
        for (point, &until) in points.iter().enumerate() {
            for key in &moves[made..until] {
                explorer.force_move(*key);
            }
            explorer.engine.forget();
            made = until;
            rules.push(explorer.rules().hash);
            for track in &mut tracks {
                let (column, row) = place(&explorer.world().board, track.id);
                if (track.columns.last(), track.rows.last()) != (Some(&column), Some(&row)) {
                    track.settles_at = point;
                }
                track.columns.push(column);
                track.rows.push(row);
            }
        }
        let remaining = points.iter().map(|made| moves.len() - made).collect();
        Self { tracks, remaining, rules, is_tracked, costs: Vec::new() }
    }

    /// The work of one call of [`Self::nearest`].
    pub fn effort(&self) -> usize {
        2 + self.tracks.len() * (8 + self.remaining.len()) / 64
    }

    /// Of several equally near points, the last.
    pub fn nearest(&mut self, world: &World, rules: u64, weights: Weights) -> Nearest {
        let board = &world.board;
        self.costs.clear();
        let differs = self.rules.iter().map(|known| i16::from(*known != rules));
        self.costs.extend(differs.map(|differs| differs * weights.other_rules));
        for track in &self.tracks {
            let (column, row) = place(board, track.id);
            let places = track.columns.iter().zip(&track.rows);
            let distances =
                places.map(|(across, down)| (across - column).abs() + (down - row).abs());
            let is_player = is_player(world, track.id);
            for (point, (cost, distance)) in self.costs.iter_mut().zip(distances).enumerate() {
                let distance = distance.min(weights.most);
                *cost += if is_player || distance == 0 {
                    distance
                } else if point >= track.settles_at {
                    weights.stray
                } else {
                    (weights.misplaced + weights.per_cell * distance).min(weights.most)
                };
            }
        }
        let is_stray = |id: &&Id| {
            let now = board.object(**id);
            self.is_tracked.get(**id as usize) != Some(&true)
                && board.at_start(**id).is_some_and(|start| !now.exists || start.at != now.at)
        };
        let strays = board.touched().iter().filter(is_stray).count();
        let mut nearest = Nearest { point: 0, distance: usize::MAX };
        for (point, cost) in self.costs.iter().enumerate() {
            if *cost as usize <= nearest.distance {
                nearest = Nearest { point, distance: *cost as usize };
            }
        }
        nearest.distance += strays * weights.stray as usize;
        nearest
    }
}
