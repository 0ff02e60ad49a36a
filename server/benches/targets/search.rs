//! The solver on the public Keke levels, one at a time on one core.

use std::path::Path;
use std::time::Instant;

use babalint_core::analysis::Analysis;
use babalint_core::formats::{Input, Kind};
use babalint_core::search::{Budget, Search, Verdict};
use babalint_core::settings::Settings;

use super::{percentile, row};

struct Trial {
    name: String,
    /// The seconds until there was a solution.
    solved_after: Option<f64>,
    verdict: Verdict,
    moves_a_second: f64,
}

pub fn run() {
    let Some(corpus) = std::env::var_os("BABALINT_CORPUS") else {
        return println!("| Search | | skipped: needs BABALINT_CORPUS | |");
    };
    let limit = std::env::var("BABALINT_SECONDS").map_or(10.0, |it| it.parse().unwrap());
    let trials: Vec<Trial> = levels(&Path::new(&corpus).join("corpus/keke"))
        .into_iter()
        .map(|(name, analysis)| search(name, &analysis, limit))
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
    let count = |is: fn(&Verdict) -> bool| trials.iter().filter(|it| is(&it.verdict)).count();
    let shortest = count(|it| matches!(it, Verdict::Solved { is_shortest: true, .. }));
    let unwinnable = count(|it| *it == Verdict::Unwinnable);
    println!("| Of them, proved shortest; called unwinnable | | {shortest}; {unwinnable} | |");
    for trial in trials.iter().filter(|it| it.solved_after.is_none_or(|at| at > 0.1)) {
        eprintln!("slow: {} {:.2?}", trial.name, trial.solved_after.ok_or(&trial.verdict));
    }
}

fn levels(folder: &Path) -> Vec<(String, Analysis)> {
    let mut files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|it| it == "json"));
    files.sort();
    let (mut levels, settings) = (Vec::new(), Settings::default());
    for path in files {
        Input::from_bytes(&std::fs::read(&path).unwrap(), Kind::Json).read(&settings, &mut |it| {
            let name = format!("{} {}", path.file_name().unwrap().display(), it.source.id.unwrap());
            levels.push((name, Analysis::new(it.level, settings.convention.clone())));
        });
    }
    levels
}

fn search(name: String, analysis: &Analysis, limit: f64) -> Trial {
    let (start, mut solved_after) = (Instant::now(), None);
    let go_on = &mut |progress: babalint_core::search::Progress| {
        let seconds = start.elapsed().as_secs_f64();
        solved_after = solved_after.or(progress.best.map(|_| seconds));
        seconds < limit
    };
    let Search { verdict, progress } = Search::run(analysis, Budget { bytes: 1 << 30, go_on });
    let seconds = start.elapsed().as_secs_f64();
    let solved_after =
        solved_after.or(matches!(verdict, Verdict::Solved { .. }).then_some(seconds));
    Trial { name, solved_after, verdict, moves_a_second: progress.simulated as f64 / seconds }
}
