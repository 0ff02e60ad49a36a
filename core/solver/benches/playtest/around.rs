//! Whether the search gets from one known win to a shorter one, and to one that skips a rule.

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;
use babalint_solver::{Approach, Config, Progress, Search};

use crate::clock::Clock;
use crate::corpus::Puzzle;
use crate::{Options, budget, corpus, row, steered, wins};

/// The length that some moves are improved to.
fn improve(puzzle: &Puzzle, from: &[Move], goal: usize, config: Config, limit: f64) -> usize {
    let clock = Clock::start();
    let mut go_on =
        |it: Progress| clock.seconds() < limit && it.best.is_none_or(|best| best > goal);
    let search = Search::run(&puzzle.analysis, from, budget(config, &mut go_on));
    let moves = search.verdict.solution().unwrap_or(from);
    // The line is one that `wins=` reads.
    eprintln!("improved {goal} {} 0 solved {}", puzzle.name, Move::spell(moves));
    moves.len()
}

pub fn shorten(options: &Options) {
    let puzzles = options.puzzles();
    let mut cases = Vec::new();
    for (puzzle, wins) in puzzles.iter().zip(wins::known(options, &puzzles, 1.0)) {
        let Some(shortest) = wins.iter().map(|it| it.moves.len()).min() else { continue };
        let first_wins = wins.into_iter().filter(|it| it.seconds > 0.0).map(|it| it.moves);
        if let Some(longest) = first_wins.max_by_key(Vec::len)
            && longest.len() * 10 >= shortest * 11
        {
            cases.push((puzzle, longest, shortest));
        }
    }
    let limit = options.seconds.unwrap_or(2.0);
    for (variant, config) in options.configs() {
        let lengths = corpus::each(&cases, |(puzzle, from, goal)| {
            (improve(puzzle, from, *goal, config, limit), *goal)
        });
        let reached = lengths.iter().filter(|(length, goal)| length <= goal).count();
        let excess: f64 = lengths.iter().map(|(length, goal)| *length as f64 / *goal as f64).sum();
        let work =
            format!("Shortened to the best known in {limit} s, of {}: `{variant}`", cases.len());
        row(
            &work,
            format!("{reached}; {:.3} times as long on average", excess / cases.len() as f64),
        );
    }
}

/// The level with one of its wins stored, and a `must-…` line about a rule that another win skips.
fn with_shortcut(puzzle: &Puzzle, wins: &[wins::Win]) -> Option<Analysis> {
    let analysis = &puzzle.analysis;
    let mut approaches: Vec<_> =
        wins.iter().filter_map(|it| Approach::of(analysis, &it.moves)).collect();
    // An author's own win has few idle steps, so the shortest that will do is the one to store.
    approaches.sort_by_key(|it| it.moves.len());
    for own in &approaches {
        let mut skipped =
            own.steps.iter().filter(|step| approaches.iter().any(|it| it.skips(step)));
        if let Some((step, line)) =
            skipped.find_map(|step| Some((step, steered::line(step, analysis)?)))
        {
            eprintln!("case {} {} {step:?}", puzzle.name, Move::spell(&own.moves));
            let mut level = analysis.level.clone();
            level.header.solution = Some(own.moves.clone());
            level.header.requirements = vec![line];
            return Some(Analysis::new(level, analysis.convention.clone()));
        }
    }
    None
}

pub fn find_shortcuts(options: &Options) {
    let puzzles = options.puzzles();
    let known = wins::known(options, &puzzles, 1.0);
    let cases: Vec<_> = puzzles
        .iter()
        .zip(&known)
        .filter_map(|(puzzle, wins)| Some((&puzzle.name, with_shortcut(puzzle, wins)?)))
        .collect();
    let limit = options.seconds.unwrap_or(2.0);
    for (variant, config) in options.configs() {
        let found = corpus::each(&cases, |(name, analysis)| {
            let clock = Clock::start();
            let mut go_on = |_| clock.seconds() < limit;
            let is_found =
                !Search::examine(analysis, budget(config, &mut go_on)).shortcuts.is_empty();
            eprintln!("{variant} {name} {is_found}");
            is_found
        });
        let work = format!("Shortcuts found in {limit} s, of {}: `{variant}`", cases.len());
        row(&work, found.iter().filter(|it| **it).count());
    }
}
