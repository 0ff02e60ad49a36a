//! `cargo bench`: measures speed and memory, and prints one table.
//!
//! Name sections to run only those: `cargo bench -- folder editing`.

#[allow(dead_code)]
#[path = "../../tests/it/client.rs"]
mod client;
mod editing;
mod heavy;
mod levels;
mod linting;
mod load;
mod packs;

use std::time::Instant;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let sections: &[(&str, fn())] = &[
        ("folder", linting::folder),
        ("level", linting::level),
        ("packs", packs::run),
        ("heavy", heavy::run),
        ("editing", editing::run),
        ("load", load::run),
    ];
    println!("| Work | Measured |\n|---|---|");
    for (name, run) in sections {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            run();
        }
    }
}

fn row(work: &str, measured: impl std::fmt::Display) {
    println!("| {work} | {measured} |");
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn percentile(samples: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() * percent / 100]
}

/// Runs a command to its end, and gives its peak memory in MiB.
fn peak_memory(command: &mut std::process::Command) -> f64 {
    let mut process = command.spawn().unwrap();
    let mut peak = f64::NAN;
    while process.try_wait().unwrap().is_none() {
        peak = memory(process.id(), "VmHWM").unwrap_or(peak);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    peak
}

/// A line of a live process's status, such as `VmRSS`, in MiB. Only Linux has it.
fn memory(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(field))?;
    Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
}
