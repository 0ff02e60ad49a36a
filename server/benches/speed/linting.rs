//! `check` against `cat`, and how its time grows.

use std::hint::black_box;
use std::process::{Command, Stdio};

use babalint_core::{Document, FileKind};
use babalint_formats::{Input, ReadOptions};
use babalint_model::analysis::Analysis;

use crate::{levels, peak_memory, percentile, row, seconds};

struct Levels {
    folder: tempfile::TempDir,
    names: Vec<String>,
}

impl Levels {
    fn write(count: usize, header: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let names: Vec<_> = (0..count).map(|number| format!("{number:06}.baba")).collect();
        for (seed, name) in names.iter().enumerate() {
            std::fs::write(
                folder.path().join(name),
                header.to_owned() + &levels::baba(33, 18, seed as u64),
            )
            .unwrap();
        }
        Self { folder, names }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).stdout(Stdio::null());
        command
    }

    fn check(&self) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_babalint"));
        command.args(["check", "--fail-on", "never"]);
        command
    }
}

fn time(command: &mut Command) -> f64 {
    seconds(|| assert!(command.status().unwrap().success()))
}

/// Gives the time of `check`.
fn against_cat(work: &str, levels: &Levels) -> f64 {
    let runs: Vec<_> = (0..21)
        .map(|_| (time(levels.command("cat").args(&levels.names)), time(&mut levels.check())))
        .collect();
    let (cat, check) =
        (percentile(runs.iter().map(|it| it.0), 50), percentile(runs.iter().map(|it| it.1), 50));
    let measured =
        format!("{:.0} ms, against {:.0} ms: {:.2} times", check * 1e3, cat * 1e3, check / cat);
    row(work, measured);
    check
}

pub fn folder() {
    let levels = Levels::write(10_000, "");
    let check = against_cat("`check` on 10,000 levels of 33×18", &levels);
    let peak = peak_memory(&mut levels.check());
    row("Its peak memory", format!("{peak:.0} MiB"));

    let more = Levels::write(100_000, "");
    let growth = percentile((0..7).map(|_| time(&mut more.check())), 50) / check;
    row("Ten times as many levels", format!("{growth:.1} times the time"));

    let header = format!("allow: solution-fails\nsolution: {}\n", "URRDRU".repeat(5));
    against_cat("10,000 levels, each with 30 moves to replay", &Levels::write(10_000, &header));
}

pub fn level() {
    let settings = ReadOptions::default();
    let check = |width, height, count: u64| {
        let texts: Vec<_> = (0..count).map(|seed| levels::baba(width, height, seed)).collect();
        let check_one = |text: &String| {
            Document::from_text(text, FileKind::Baba).each_level(|it| drop(black_box(it)));
        };
        percentile((0..21).map(|_| seconds(|| texts.iter().for_each(check_one))), 50) / count as f64
    };
    let (small, large) = (check(33, 18, 2000), check(110, 54, 200));
    let measured = format!(
        "{:.0} µs, against {:.1} µs at 33×18: {:.1} times",
        large * 1e6,
        small * 1e6,
        large / small
    );
    row("A board with ten times the cells", measured);

    let set = levels::keke(10_000);
    let resolve = || {
        Input::from_text(&set, FileKind::Json).read(&settings, &mut |it| {
            drop(black_box(Analysis::new(it.level, settings.convention.clone())))
        });
    };
    let each = percentile((0..21).map(|_| seconds(resolve)), 50) / 10_000.0 * 1e6;
    row("Read and resolve a Keke level", format!("{each:.1} µs"));
}
