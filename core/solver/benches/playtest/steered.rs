//! Whether a plan leads the search to a win that takes it longer unaided than it is now given.

use babalint_model::analysis::Analysis;
use babalint_model::level::{Demand, Requirement};
use babalint_model::moves::Move;
use babalint_solver::{Approach, Budget, Config, Search, Step};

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
    let mut go_on = |_| true;
    let budget = Budget { states: 60_000, ..budget(Config::default(), &mut go_on) };
    let shorter = Search::run(analysis, win, budget);
    let approach = Approach::of(analysis, shorter.verdict.solution()?)?;
    let mut level = analysis.level.clone();
    level.header.plan = approach.changes.iter().filter_map(|it| line(&it.step, analysis)).collect();
    Some(Analysis::new(level, analysis.convention.clone()))
}

pub fn run(options: &Options) {
    let puzzles = options.puzzles();
    let known = wins::known(options, &puzzles, 10.0);
    let limit = options.seconds.unwrap_or(1.0);
    let mut hard = Vec::new();
    for (puzzle, wins) in puzzles.iter().zip(&known) {
        let slow = wins.iter().filter(|win| win.seconds > limit);
        hard.extend(slow.min_by_key(|win| win.moves.len()).map(|win| (puzzle, win)));
    }
    let planned = corpus::each(&hard, |(puzzle, win)| {
        Some((puzzle.name.clone(), with_plan(&puzzle.analysis, &win.moves)?))
    });
    let planned: Vec<_> = planned.into_iter().flatten().collect();
    let unsteered = corpus::each(&hard, |(puzzle, _)| {
        let config = Config { seed: 100, ..Config::default() };
        unaided::solve(&puzzle.analysis, config, limit).0.verdict.solution().is_some()
    });
    let work = format!("Solved in {limit} s with another seed and no plan, of {}", hard.len());
    row(&work, unsteered.iter().filter(|it| **it).count());
    for (variant, config) in options.configs() {
        let mut counts = Vec::new();
        for seed in 0..options.seeds.unwrap_or(1) {
            let solved = corpus::each(&planned, |(name, analysis)| {
                let config = Config { seed: 100 + seed, ..config };
                let (search, seconds) = unaided::solve(analysis, config, limit);
                let is_solved = search.verdict.solution().is_some();
                let plan = Step::planned(analysis);
                let taken = search.nearest.map_or(plan.len(), |it| it.steps);
                let (done, left) = plan.split_at(taken);
                eprintln!("{variant} {seed} {name} {seconds:.3} {is_solved} {done:?} {left:?}");
                is_solved
            });
            counts.push(solved.iter().filter(|it| **it).count());
        }
        let work = format!("Solved in {limit} s with a plan, of {}: `{variant}`", planned.len());
        row(&work, crate::mean(&counts));
    }
}
