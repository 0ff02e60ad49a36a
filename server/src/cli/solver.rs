//! Runs searches for `solve`, `review` and `check --solve`: their budget, their progress and Ctrl-C.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use babalint_core::text::printable;
use babalint_core::{Budget, CheckedLevel, Document, FileKind, Moves, Progress, Review, Search};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::Exit;
use crate::disk::LevelFile;
use crate::lanes::{GoOn, Lanes};

#[derive(clap::Args)]
pub struct Limits {
    /// How long to search each level [default: 10, or no limit with --states]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// How many boards to try in each level; given alone, the answer is the same on every run
    #[arg(long, value_name = "N", value_parser = boards)]
    states: Option<usize>,
    /// How much memory all searches may use together, such as 512M or 4G; a bare number is MiB
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = size)]
    memory: usize,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|it| *it > 0.0);
    let time = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.ok_or_else(|| "give a number of seconds above 0, such as 0.5".into())
}

fn boards(text: &str) -> Result<usize, String> {
    let number = text.replace(['_', ','], "").parse().ok().filter(|it| *it > 0);
    number.ok_or_else(|| "give a number of boards above 0, such as 100000".into())
}

fn size(text: &str) -> Result<usize, String> {
    let upper = text.to_ascii_uppercase();
    let short = upper.trim_end_matches('B').trim_end_matches('I');
    let (number, unit) = match short.strip_suffix('G') {
        Some(number) => (number, 1024.0),
        None => (short.strip_suffix('M').unwrap_or(short), 1.0),
    };
    let mebibytes = number.trim().parse::<f64>().map(|it| it * unit).ok().filter(|it| *it >= 16.0);
    let bytes = mebibytes.map(|it| (it * f64::from(1 << 20)) as usize);
    bytes.ok_or_else(|| "give a size of at least 16M, such as 512M or 4G".into())
}

static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C ends the searches, and any other the process.
fn catch_interrupt() {
    static ONCE: Once = Once::new();
    // Without a handler Ctrl-C still stops the program, only less gently.
    ONCE.call_once(|| {
        _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) || !IS_SEARCHING.load(Ordering::Relaxed)
            {
                std::process::exit(Exit::Interrupted as i32);
            }
        });
    });
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

pub struct Solver {
    time: Option<Duration>,
    states: Option<usize>,
    /// For all searches together, and for one of several.
    bytes: usize,
    share: usize,
    bars: MultiProgress,
    total: ProgressBar,
    is_one_file: bool,
}

/// One level's turn at the solver.
pub struct Turn<'a> {
    solver: &'a Solver,
    level: &'a CheckedLevel,
    /// It is the only level, so it has all the memory and all the cores.
    is_alone: bool,
}

impl Solver {
    /// Does some work on as many threads as the memory allows.
    pub fn with<T: Send>(
        limits: &Limits,
        files: &[LevelFile],
        work: impl FnOnce(&Self) -> T + Send,
    ) -> Result<T> {
        /// Fewer searches with this much each solve more than many with less.
        const SHARE: usize = 256 << 20;
        /// For the program itself, and for what the allocator holds back.
        const RESERVE: usize = 8 << 20;
        let shares = (limits.memory / SHARE).max(1);
        let threads = rayon::current_num_threads().min(shares);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let is_one_each = files
            .iter()
            .all(|file| matches!(FileKind::of(&file.path), FileKind::Baba | FileKind::Game));
        let template =
            if is_one_each { "Searched {pos} of {len} levels" } else { "Searched {pos} levels" };
        let style =
            ProgressStyle::with_template(&format!("{template}; Ctrl-C keeps the results so far"))?;
        let bars = MultiProgress::new();
        let total = bars.add(ProgressBar::new(files.len() as u64).with_style(style));
        let bytes = (limits.memory - RESERVE) / 8 * 7;
        // With --states, the answer must not depend on the number of cores.
        let share = bytes / if limits.states.is_some() { shares } else { threads };
        let time = limits.time.or(limits.states.is_none().then_some(Duration::from_secs(10)));
        let solver = Self {
            time,
            states: limits.states,
            bytes,
            share,
            bars,
            total,
            is_one_file: files.len() == 1,
        };

        IS_SEARCHING.store(true, Ordering::Relaxed);
        catch_interrupt();
        let result = pool.install(|| work(&solver));
        IS_SEARCHING.store(false, Ordering::Relaxed);
        solver.total.finish_and_clear();
        Ok(result)
    }

    /// Works on a file's levels side by side, and hands each on with its result, in order. Only a few
    /// are in memory at a time.
    pub fn each_level<T: Send>(
        &self,
        document: &Document,
        work: impl Fn(Turn) -> T + Sync,
        mut then: impl FnMut(CheckedLevel, T),
    ) {
        let (mut batch, mut is_first) = (Vec::new(), true);
        let mut flush = |batch: &mut Vec<CheckedLevel>| {
            let is_alone = std::mem::take(&mut is_first) && self.is_one_file && batch.len() == 1;
            let turns = batch
                .par_iter()
                .with_max_len(1)
                .map(|level| work(Turn { solver: self, level, is_alone }));
            let results: Vec<T> = turns.collect();
            batch.drain(..).zip(results).for_each(|(level, result)| then(level, result));
        };
        document.each_level(|level| {
            batch.push(level);
            if batch.len() == 32 * rayon::current_num_threads() {
                flush(&mut batch);
            }
        });
        flush(&mut batch);
    }
}

impl Turn<'_> {
    pub fn level(&self) -> &CheckedLevel {
        self.level
    }

    /// `hint` may be empty.
    pub fn improve(&self, hint: &Moves) -> Search {
        self.run(|lanes, go_on| lanes.improve(hint, go_on)).cancelled_if(is_interrupted())
    }

    pub fn solve_from(&self, from: &Moves) -> Search {
        self.run(|lanes, go_on| lanes.solve_from(from, go_on)).cancelled_if(is_interrupted())
    }

    pub fn examine(&self) -> Search {
        self.run(|lanes, go_on| lanes.examine(go_on))
    }

    pub fn review(&self) -> Review {
        self.run(|lanes, go_on| lanes.review(go_on))
    }

    fn run<T>(&self, search: impl FnOnce(Lanes, GoOn) -> T) -> T {
        const REDRAW: Duration = Duration::from_millis(100);
        let Solver { time, bars, total, .. } = self.solver;
        let (start, mut next_drawing, mut bar) = (Instant::now(), REDRAW, None);
        let mut go_on = |progress: Progress| {
            let elapsed = start.elapsed();
            if elapsed >= next_drawing {
                next_drawing = elapsed + REDRAW;
                let bar = bar.get_or_insert_with(|| bars.add(ProgressBar::new_spinner()));
                bar.set_message(format!("{}: {}", printable(&self.level.name()), progress.show()));
                total.tick();
            }
            time.is_none_or(|time| elapsed < time) && !is_interrupted()
        };
        let mut budget =
            Budget::new(if self.is_alone { self.solver.bytes } else { self.solver.share });
        budget.states = self.solver.states;
        // With --states, the answer must not depend on the number of cores.
        let has_every_core = self.is_alone && budget.states.is_none();
        let helpers = if has_every_core { rayon::current_num_threads() - 1 } else { 0 };
        let result = search(Lanes { level: self.level, budget, helpers }, &mut go_on);
        if let Some(bar) = bar {
            bar.finish_and_clear();
            bars.remove(&bar);
        }
        total.inc(1);
        result
    }
}
