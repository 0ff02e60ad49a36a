//! Whether a plan leads the search to a win that takes it more than a second unaided.

use babalint_model::analysis::Analysis;
use babalint_model::level::{Demand, Requirement};
use babalint_model::moves::Move;
use babalint_solver::{Approach, Config, Search, Step};

use crate::clock::Clock;
use crate::{Options, budget, corpus, row, unaided, wins};

/// A line that asks for a rule to be formed or broken. Nothing for another step.
pub fn line(step: &Step, analysis: &Analysis) -> Option<Requirement> {
    let words =
        |rule: &str| rule.split(' ').map(|it| analysis.lexicon().find(it)).collect::<Option<_>>();
    let demand = match step {
        Step::Form(rule) => Demand::Form(words(rule)?),
        Step::Break(rule) => Demand::Break(words(rule)?),
        _ => return None,
    };
    Some(Requirement { demand, span: Default::default() })
}

/// The level with a plan of the rule changes of a win, once that has been made shorter for a moment.
fn with_plan(analysis: &Analysis, win: &[Move]) -> Option<Analysis> {
    let clock = Clock::start();
    let mut go_on = |_| clock.seconds() < 0.3;
    let shorter = Search::run(analysis, win, budget(Config::default(), &mut go_on));
    let approach = Approach::of(analysis, shorter.verdict.solution()?)?;
    let mut level = analysis.level.clone();
    level.header.plan = approach.steps.iter().filter_map(|step| line(step, analysis)).collect();
    Some(Analysis::new(level, analysis.convention.clone()))
}

pub fn run(options: &Options) {
    let puzzles = options.puzzles();
    let known = wins::known(options, &puzzles, 10.0);
    let mut hard = Vec::new();
    for (puzzle, wins) in puzzles.iter().zip(&known) {
        let slow = wins.iter().filter(|win| win.seconds > 1.0);
        hard.extend(slow.min_by_key(|win| win.moves.len()).map(|win| (puzzle, win)));
    }
    let planned = corpus::each(&hard, |(puzzle, win)| {
        Some((puzzle.name.clone(), with_plan(&puzzle.analysis, &win.moves)?))
    });
    let planned: Vec<_> = planned.into_iter().flatten().collect();
    let limit = options.seconds.unwrap_or(1.0);
    for (variant, config) in options.configs() {
        let mut counts = Vec::new();
        for seed in 0..options.seeds.unwrap_or(1) {
            let solved = corpus::each(&planned, |(name, analysis)| {
                let config = Config { seed: 100 + seed, ..config };
                let (verdict, seconds) = unaided::solve(analysis, config, limit);
                let is_solved = verdict.solution().is_some();
                eprintln!(
                    "{variant} {seed} {name} {seconds:.3} {is_solved} {:?}",
                    Step::planned(analysis)
                );
                is_solved
            });
            counts.push(solved.iter().filter(|it| **it).count());
        }
        let work = format!("Solved in {limit} s with a plan, of {}: `{variant}`", planned.len());
        row(&work, crate::mean(&counts));
    }
}
