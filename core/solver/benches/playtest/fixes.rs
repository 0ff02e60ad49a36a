//! Whether a review of a level finds the way through that its author went on to close.

use babalint_engine::{Outcome, Replay};
use babalint_solver::Review;

use crate::clock::Clock;
use crate::{Options, budget, corpus, row};

pub fn run(options: &Options) {
    let table = std::fs::read_to_string(options.root.join("fixes/fixes.tsv")).unwrap();
    let lines: Vec<Vec<&str>> = table.lines().skip(1).map(|it| it.split('\t').collect()).collect();
    let limit = options.seconds.unwrap_or(10.0);
    for (variant, config) in options.configs() {
        let caught = corpus::each(&lines, |line| {
            let (file, unwanted) = (line[0], line[2]);
            let read =
                |when| corpus::read(&options.root, &[&format!("fixes/{when}/{file}")]).remove(0);
            let (before, after) = (read("before"), read("after"));
            let clock = Clock::start();
            let mut go_on = |_| clock.seconds() < limit;
            let review = Review::run(&before.analysis, budget(config, &mut go_on));
            let mut replays =
                review.approaches.iter().map(|it| Replay::of(&after.analysis, &it.moves));
            let is_caught = review.formable.contains(unwanted)
                || replays.any(|replay| matches!(replay.outcome, Outcome::NotWon(_)));
            eprintln!("{variant} {file} {is_caught}, {} approaches", review.approaches.len());
            is_caught
        });
        let work = format!("Fixes caught in {limit} s, of {}: `{variant}`", lines.len());
        row(&work, caught.iter().filter(|it| **it).count());
    }
}
