//! First wins of the public levels, which the other sections start from.

use std::collections::BTreeMap;

use babalint_model::moves::Move;
use babalint_solver::Config;

use crate::corpus::{self, Puzzle};
use crate::{Options, unaided};

pub struct Win {
    pub moves: Vec<Move>,
    /// The time that it took to find.
    pub seconds: f64,
}

/// For each puzzle, its wins. With `wins=FILE` they are those that earlier runs of `unaided` wrote to
/// standard error, and otherwise those that eight seeds find in so many seconds each.
pub fn known(options: &Options, puzzles: &[Puzzle], seconds: f64) -> Vec<Vec<Win>> {
    let Some(path) = &options.wins else {
        return corpus::each(puzzles, |puzzle| {
            let solve = |seed| {
                let config = Config { seed, ..Config::default() };
                let (search, seconds) = unaided::solve(&puzzle.analysis, config, seconds);
                Some(Win { moves: search.verdict.solution()?.to_vec(), seconds })
            };
            let Some(first) = solve(0) else { return Vec::new() };
            [first].into_iter().chain((1..8).filter_map(solve)).collect()
        });
    };
    let text = std::fs::read_to_string(path).unwrap();
    let mut wins = BTreeMap::<&str, Vec<Win>>::new();
    for line in text.lines() {
        if let [_, _, name, seconds, "solved", moves] = line.split(' ').collect::<Vec<_>>()[..] {
            let win =
                Win { moves: Move::parse_all(moves).unwrap(), seconds: seconds.parse().unwrap() };
            wins.entry(name).or_default().push(win);
        }
    }
    puzzles.iter().map(|it| wins.remove(it.name.as_str()).unwrap_or_default()).collect()
}
