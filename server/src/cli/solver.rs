//! Runs searches for `solve` and `check --solve`: their budget, their progress and Ctrl-C.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use babalint_core::text::printable;
use babalint_core::{Budget, CheckedLevel, Progress, Search};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::Exit;

#[derive(clap::Args)]
pub struct Limits {
    /// How long to search each level
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// How much memory all searches may use together, such as 512M or 4G; a bare number is MiB
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = size)]
    memory: usize,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|it| *it > 0.0);
    let time = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.ok_or_else(|| "give a number of seconds above 0, such as 0.5".into())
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
    time: Duration,
    /// For one search.
    bytes: usize,
    bars: MultiProgress,
    total: ProgressBar,
}

impl Solver {
    /// Does some work on as many threads as the memory allows. `levels` is given if it is known.
    pub fn with<T: Send>(
        limits: &Limits,
        levels: Option<usize>,
        work: impl FnOnce(&Self) -> T + Send,
    ) -> Result<T> {
        /// Fewer searches with this much each solve more than many with less.
        const SHARE: usize = 256 << 20;
        /// For the program itself, and for what the allocator holds back.
        const RESERVE: usize = 8 << 20;
        let threads = rayon::current_num_threads()
            .min(limits.memory / SHARE)
            .min(levels.unwrap_or(usize::MAX))
            .max(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let bars = MultiProgress::new();
        let template = if levels.is_some() {
            "Searched {pos} of {len} levels"
        } else {
            "Searched {pos} levels"
        };
        let style =
            ProgressStyle::with_template(&format!("{template}; Ctrl-C keeps the results so far"))?;
        let total = bars.add(ProgressBar::new(levels.unwrap_or(0) as u64).with_style(style));
        let bytes = (limits.memory - RESERVE) / threads / 8 * 7;
        let solver = Self { time: limits.time, bytes, bars, total };

        IS_SEARCHING.store(true, Ordering::Relaxed);
        catch_interrupt();
        let result = pool.install(|| work(&solver));
        IS_SEARCHING.store(false, Ordering::Relaxed);
        solver.total.finish_and_clear();
        Ok(result)
    }

    pub fn search(&self, level: &CheckedLevel) -> Search {
        const REDRAW: Duration = Duration::from_millis(100);
        let (start, mut next_drawing, mut bar) = (Instant::now(), REDRAW, None);
        let go_on = |progress: Progress| {
            let elapsed = start.elapsed();
            if elapsed >= next_drawing {
                next_drawing = elapsed + REDRAW;
                let bar = bar.get_or_insert_with(|| self.bars.add(ProgressBar::new_spinner()));
                bar.set_message(format!("{}: {}", printable(&level.name()), progress.show()));
                self.total.tick();
            }
            elapsed < self.time && !is_interrupted()
        };
        let search = level.solve(Budget::new(self.bytes), go_on);
        if let Some(bar) = bar {
            bar.finish_and_clear();
            self.bars.remove(&bar);
        }
        self.total.inc(1);
        search.cancelled_if(is_interrupted())
    }
}
