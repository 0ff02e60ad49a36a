//! How many levels are solved with no hint.

use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;
use babalint_solver::{Config, Progress, Search, Verdict};

use crate::clock::Clock;
use crate::{Options, budget, corpus, row};

/// Searches until the first win. Gives the search, and the seconds that it took.
pub fn solve(analysis: &Analysis, config: Config, limit: f64) -> (Search, f64) {
    let clock = Clock::start();
    let mut go_on = |it: Progress| it.best.is_none() && clock.seconds() < limit;
    let search = Search::run(analysis, &[], budget(config, &mut go_on));
    (search, clock.seconds())
}

pub fn run(options: &Options) {
    let puzzles = options.puzzles();
    let limit = options.seconds.unwrap_or(1.0);
    for (variant, config) in options.configs() {
        let (mut counts, mut rates) = (Vec::new(), Vec::new());
        for seed in 0..options.seeds.unwrap_or(1) {
            let config = Config { seed: config.seed + seed, ..config };
            let results = corpus::each(&puzzles, |it| solve(&it.analysis, config, limit));
            for (puzzle, (search, seconds)) in puzzles.iter().zip(&results) {
                if *seconds > 0.01 {
                    rates.push(search.progress.states as f64 / seconds);
                }
                let outcome = match &search.verdict {
                    Verdict::Solved { moves, .. } => format!("solved {}", Move::spell(moves)),
                    Verdict::Unwinnable(proof) => format!("unwinnable: {}", proof.show()),
                    Verdict::Unknown(_) => "unknown".into(),
                };
                eprintln!("{variant} {seed} {} {seconds:.6} {outcome}", puzzle.name);
            }
            counts.push(results.iter().filter(|(it, _)| it.verdict.solution().is_some()).count());
        }
        let work = format!("Solved in {limit} s each, of {}: `{variant}`", puzzles.len());
        row(&work, crate::mean(&counts));
        rates.sort_by(f64::total_cmp);
        if let Some(median) = rates.get(rates.len() / 2) {
            row("Boards tried a second, on the median level", format!("{median:.0}"));
        }
    }
}
