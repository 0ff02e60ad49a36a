//! Whether `--time` holds on levels where one move, or one replay, is slow.

use std::process::{Command, Stdio};

use crate::{percentile, row, seconds};

/// Each sentence is fenced in by edges, above a board whose cells `thing` gives.
fn level(
    header: &str,
    sentences: &[&str],
    (width, height): (usize, usize),
    mut thing: impl FnMut(usize, usize) -> &'static str,
) -> String {
    let mut rows = Vec::new();
    for sentence in ["BABA IS YOU", "FLAG IS WIN", "BAT IS MOVE"].iter().chain(sentences) {
        let mut words: Vec<&str> = sentence.split(' ').collect();
        words.resize(width, "edge");
        rows.push(words.join(" "));
        rows.push(vec!["edge"; width].join(" "));
    }
    for row in 0..height {
        rows.push((0..width).map(|column| thing(column, row)).collect::<Vec<_>>().join(" "));
    }
    format!("dialect: game\n{header}{}\n", rows.join("\n"))
}

/// A solution of 2,000 moves among 225 moving things, and 100 `must-form` lines that it skips.
fn long_solution() -> String {
    let mut header = String::from("solution: S1997R3\n");
    for noun in "BIRD BOLT CUP FISH FROG GEM ICE LEAF MOON STAR".split(' ') {
        for property in "DEFEAT FLOAT HOT MELT OPEN PULL PUSH SHIFT SINK STOP".split(' ') {
            header += &format!("must-form: {noun} IS {property}\n");
        }
    }
    level(&header, &[], (33, 18), |column, row| match (column, row) {
        (0, 0) => "baba",
        (3, 0) => "flag",
        (1..30, 3..) if column % 2 == 1 => "bat",
        _ => ".",
    })
}

/// About 1,500 things on 300×300, under conditions that look along whole rows and columns.
fn slow_moves() -> String {
    let sentences = [
        "BAT FOLLOW BOX",
        "BOX SEEING BAT AND BELOW BAT IS TURN",
        "EMPTY NOT SEEING BAT AND NOT ABOVE BOX IS DEFEAT",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    level("", &sentences, (300, 300), |column, row| match random.usize(..120) {
        _ if (column, row) == (0, 0) => "baba",
        0 => "bat",
        1 => "box",
        _ => ".",
    })
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("heavy.baba");
    for (name, text) in [("A long solution", long_solution()), ("Slow moves", slow_moves())] {
        std::fs::write(&path, text).unwrap();
        let times = ["check --solve", "solve", "review"].map(|args| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_babalint"));
            command.args(args.split(' ')).args(["--time", "1"]).arg(&path).stdout(Stdio::null());
            let once =
                |_| seconds(|| assert!(matches!(command.status().unwrap().code(), Some(0 | 1))));
            format!("{:.2} s", percentile((0..3).map(once), 50))
        });
        row(
            &format!("{name}, under `--time 1`: `check --solve`; `solve`; `review`"),
            times.join("; "),
        );
    }
}
