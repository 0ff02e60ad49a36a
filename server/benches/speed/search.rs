//! The solver on the public levels, with one core for each level.

use std::cell::Cell;
use std::path::Path;
use std::time::Instant;

use babalint_core::{
    Budget, CheckedLevel, Moves, Progress, ReplayOutcome, Search, SearchOutcome, Workspace,
};
use rayon::prelude::*;

use super::disk::Disk;
use super::{percentile, row};

struct Trial {
    name: String,
    /// The seconds until there was a solution.
    solved_after: Option<f64>,
    search: Search,
    /// Nothing if the search was too short to tell.
    moves_a_second: Option<f64>,
}

/// The time that this thread has had a core, where Linux tells it, so that other load does not count.
struct Clock {
    start: Instant,
    waited_at_start: f64,
    /// When the waiting was last looked up, and how long it then was.
    waited: Cell<(f64, f64)>,
}

fn time_waited() -> f64 {
    let numbers = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    numbers.split(' ').nth(1).and_then(|it| it.parse().ok()).map_or(0.0, |it: f64| it / 1e9)
}

impl Clock {
    fn start() -> Self {
        Self { waited_at_start: time_waited(), start: Instant::now(), waited: Cell::default() }
    }

    fn seconds(&self) -> f64 {
        let now = self.start.elapsed().as_secs_f64();
        if now > self.waited.get().0 + 0.004 {
            self.waited.set((now, time_waited() - self.waited_at_start));
        }
        now - self.waited.get().1
    }
}

pub fn run() {
    let Some(corpus) = std::env::var_os("BABALINT_CORPUS") else {
        return println!("| Search | skipped: needs BABALINT_CORPUS |");
    };
    let limit = std::env::var("BABALINT_SECONDS").map_or(1.0, |it| it.parse().unwrap());
    for (set, folders) in [("Keke", &["keke"][..]), ("Community", &["packs", "more-packs"])] {
        let mut levels = Vec::new();
        folders
            .iter()
            .for_each(|it| read(&Path::new(&corpus).join("corpus").join(it), &mut levels));
        let trials: Vec<Trial> =
            levels.par_iter().with_max_len(1).map(|level| search(level, limit)).collect();
        report(set, &trials, limit);
        let repairs: Vec<_> = levels
            .par_iter()
            .zip(&trials)
            .with_max_len(1)
            .filter_map(|(level, trial)| {
                let solution = trial.search.solution.as_ref()?;
                let padded = pad(level, solution)?;
                let start = Clock::start();
                let go_on = |it: Progress| {
                    start.seconds() < 1.0 && it.best.is_none_or(|best| best > solution.len())
                };
                Some(
                    level.improve(&padded, Budget::new(1 << 30), go_on).solution?.len()
                        <= solution.len(),
                )
            })
            .collect();
        let restored = repairs.iter().filter(|it| **it).count();
        row(
            &format!("{set} wins, padded, and shortened back in 1 s"),
            format!("{restored} of {}", repairs.len()),
        );
    }
}

fn report(set: &str, trials: &[Trial], limit: f64) {
    let long = trials.iter().filter_map(|trial| trial.moves_a_second);
    row(
        &format!("{set} levels: moves a second in search, median"),
        format!("{:.0}", percentile(long, 50)),
    );
    for seconds in [0.1, 1.0, 10.0].into_iter().filter(|it| *it < limit).chain([limit]) {
        let solved = trials.iter().filter(|it| it.solved_after.is_some_and(|at| at <= seconds));
        row(
            &format!("{set} levels solved in {seconds} s each"),
            format!("{} of {}", solved.count(), trials.len()),
        );
    }
    let count = |is: fn(&Search) -> bool| trials.iter().filter(|it| is(&it.search)).count();
    row(
        &format!("{set} levels called unwinnable"),
        count(|it| it.outcome == SearchOutcome::Unwinnable),
    );
    for trial in trials {
        eprintln!(
            "{} {:.3?}: {}{}",
            trial.name,
            trial.solved_after,
            trial.search.outcome,
            trial.search.details()
        );
    }
}

/// Every level under a path that is not a map.
fn read(path: &Path, levels: &mut Vec<CheckedLevel>) {
    if path.is_dir() {
        let mut entries: Vec<_> =
            std::fs::read_dir(path).unwrap().map(|it| it.unwrap().path()).collect();
        entries.sort();
        entries.iter().for_each(|entry| read(entry, levels));
    } else if path.extension().is_some_and(|it| it == "json" || it == "l") {
        Workspace::new(Disk, None)
            .open(path)
            .each_level(|it| levels.extend((!it.is_map()).then_some(it)));
    }
}

/// A win with 20 or more moves put in at random, a few at a time, each time so that it still wins
/// on its last move. Nothing if no such moves turn up in 5,000 tries, or in five seconds.
fn pad(level: &CheckedLevel, solution: &Moves) -> Option<Moves> {
    const DETOURS: [&str; 12] =
        ["LR", "RL", "UD", "DU", "S", "LURD", "RDLU", "LLRR", "UUDD", "ULRD", "L", "U"];
    let mut random = fastrand::Rng::with_seed(solution.len() as u64);
    let mut moves = solution.clone();
    let start = Clock::start();
    for _ in (0..5000).take_while(|_| start.seconds() < 5.0) {
        let mut letters = moves.to_string();
        letters.insert_str(random.usize(..letters.len()), DETOURS[random.usize(..DETOURS.len())]);
        let Ok(longer) = letters.parse::<Moves>() else { continue };
        let replay = level.replay(&longer);
        if (replay.outcome, replay.moves) == (ReplayOutcome::Won, longer.len()) {
            moves = longer;
        }
        if moves.len() >= solution.len() + 20 {
            return Some(moves);
        }
    }
    None
}

/// A level that has been won gets no more than a second.
fn search(level: &CheckedLevel, limit: f64) -> Trial {
    let (start, mut solved_after, mut simulated) = (Clock::start(), None, 0);
    let search = level.solve(Budget::new(1 << 30), |progress: Progress| {
        let seconds = start.seconds();
        (solved_after, simulated) =
            (solved_after.or(progress.best.map(|_| seconds)), progress.simulated);
        seconds < solved_after.map_or(limit, |_| limit.min(1.0))
    });
    let seconds = start.seconds();
    let solved_after = solved_after.or(search.solution.as_ref().map(|_| seconds));
    let moves_a_second = (seconds > 0.01).then_some(simulated as f64 / seconds);
    Trial { name: level.name(), solved_after, search, moves_a_second }
}
