//! The solver on the public Keke levels, one at a time on one core.

use std::path::Path;
use std::time::Instant;

use babalint_core::{Budget, CheckedLevel, Document, FileKind, Progress, Search, SearchOutcome};

use super::{percentile, row};

struct Trial {
    name: String,
    /// The seconds until there was a solution.
    solved_after: Option<f64>,
    search: Search,
    moves_a_second: f64,
}

pub fn run() {
    let Some(corpus) = std::env::var_os("BABALINT_CORPUS") else {
        return println!("| Search | | skipped: needs BABALINT_CORPUS | |");
    };
    let limit = std::env::var("BABALINT_SECONDS").map_or(10.0, |it| it.parse().unwrap());
    let trials: Vec<Trial> = levels(&Path::new(&corpus).join("corpus/keke"))
        .into_iter()
        .map(|(name, level)| search(name, &level, limit))
        .collect();

    let speed = percentile(trials.iter().map(|trial| trial.moves_a_second), 50);
    let measured = format!("{:.1} million", speed / 1e6);
    row("Moves simulated a second, median level", "1 million", measured, speed >= 1e6);
    for (seconds, percent) in [(0.25, 90), (limit, 95)] {
        let solved =
            trials.iter().filter(|it| it.solved_after.is_some_and(|at| at <= seconds)).count();
        let measured = format!("{solved} of {} ({}%)", trials.len(), solved * 100 / trials.len());
        let work = format!("Keke levels solved in {seconds} s each");
        row(&work, &format!("{percent}%"), measured, solved * 100 >= trials.len() * percent);
    }
    let count = |is: fn(&Search) -> bool| trials.iter().filter(|it| is(&it.search)).count();
    let shortest = count(|it| it.shortest);
    let unwinnable = count(|it| it.outcome == SearchOutcome::Unwinnable);
    println!("| Of them, proved shortest; called unwinnable | | {shortest}; {unwinnable} | |");
    for trial in trials.iter().filter(|it| it.solved_after.is_none_or(|at| at > 0.1)) {
        eprintln!("slow: {} {:.2?}", trial.name, trial.solved_after.ok_or(trial.search.outcome));
    }
}

fn levels(folder: &Path) -> Vec<(String, CheckedLevel)> {
    let mut files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|it| it == "json"));
    files.sort();
    let mut levels = Vec::new();
    for path in files {
        Document::from_text(std::fs::read_to_string(&path).unwrap(), FileKind::Json).each_level(
            |it| {
                levels.push((
                    format!("{} {}", path.file_name().unwrap().display(), it.id().unwrap()),
                    it,
                ));
            },
        );
    }
    levels
}

fn search(name: String, level: &CheckedLevel, limit: f64) -> Trial {
    let (start, mut solved_after, mut simulated) = (Instant::now(), None, 0);
    let search = level.solve(Budget::new(1 << 30), |progress: Progress| {
        let seconds = start.elapsed().as_secs_f64();
        (solved_after, simulated) =
            (solved_after.or(progress.best.map(|_| seconds)), progress.simulated);
        seconds < limit
    });
    let seconds = start.elapsed().as_secs_f64();
    let solved_after = solved_after.or(search.solution.as_ref().map(|_| seconds));
    Trial { name, solved_after, search, moves_a_second: simulated as f64 / seconds }
}
