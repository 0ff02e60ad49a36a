//! `cargo bench --bench playtest -- SECTION [OPTION…] [VARIANT…]`: how good a playtester the solver
//! is, on the public levels in `BABALINT_CORPUS`.
//!
//! The options are `seconds=S` for each search, `seeds=N`, and `levels=SET`: `community`,
//! `borderline`, `validation`, `keke`, or paths in the corpus. `wins=FILE` names the wins to start from. A variant is `default`, or settings of
//! the solver's `Config` with commas between them: `patience=5,best_first=false`. What each level came
//! to goes to standard error.

mod ablation;
mod analysis;
mod around;
mod clock;
mod corpus;
mod fixes;
mod steered;
mod unaided;
mod wins;

use std::path::PathBuf;

use babalint_solver::{Budget, Config, Progress};

use self::corpus::Puzzle;

type Section = fn(&Options);

const SECTIONS: &[(&str, Section)] = &[
    ("unaided", unaided::run),
    ("ablation", ablation::run),
    ("analysis", analysis::run),
    ("steered", steered::run),
    ("shorten", around::shorten),
    ("shortcuts", around::find_shortcuts),
    ("fixes", fixes::run),
];

#[derive(Clone)]
struct Options {
    root: PathBuf,
    seconds: Option<f64>,
    seeds: Option<u64>,
    levels: Option<String>,
    wins: Option<PathBuf>,
    variants: Vec<String>,
}

impl Options {
    fn puzzles(&self) -> Vec<Puzzle> {
        let names: Vec<&str> = match self.levels.as_deref().unwrap_or("community") {
            "community" => vec!["packs", "more-packs"],
            "borderline" => include_str!("borderline.txt").lines().collect(),
            paths => paths.split(',').collect(),
        };
        corpus::read(&self.root, &names)
    }

    /// Each variant with its name.
    fn configs(&self) -> Vec<(String, Config)> {
        if self.variants.is_empty() {
            return vec![("default".into(), Config::default())];
        }
        self.variants.iter().map(|variant| (variant.clone(), config(variant))).collect()
    }
}

fn config(variant: &str) -> Config {
    let mut config = Config::default();
    for setting in variant.split(',').filter(|it| *it != "default") {
        let (name, value) = setting.split_once('=').expect("a setting is NAME=VALUE");
        config.set(name, value).unwrap();
    }
    config
}

fn budget(config: Config, go_on: &mut dyn FnMut(Progress) -> bool) -> Budget<'_> {
    Budget { config, ..Budget::new(1 << 30, go_on) }
}

fn row(work: &str, measured: impl std::fmt::Display) {
    println!("| {work} | {measured} |");
}

/// The mean of some counts, one for each seed, and the counts.
fn mean(counts: &[usize]) -> String {
    format!("{:.1} {counts:?}", counts.iter().sum::<usize>() as f64 / counts.len() as f64)
}

fn main() {
    let Some(root) = corpus::root() else { return println!("skipped: needs BABALINT_CORPUS") };
    let mut options = Options {
        root,
        seconds: None,
        seeds: None,
        levels: None,
        wins: None,
        variants: Vec::new(),
    };
    let mut sections = Vec::new();
    for argument in std::env::args().skip(1).filter(|it| !it.starts_with('-')) {
        match argument.split_once('=') {
            Some(("seconds", value)) => options.seconds = Some(value.parse().unwrap()),
            Some(("seeds", value)) => options.seeds = Some(value.parse().unwrap()),
            Some(("wins", value)) => options.wins = Some(value.into()),
            Some(("levels", value)) => options.levels = Some(value.into()),
            _ => match SECTIONS.iter().find(|(name, _)| *name == argument) {
                Some((_, section)) => sections.push(section),
                None => options.variants.push(argument),
            },
        }
    }
    if sections.is_empty() {
        let names: Vec<_> = SECTIONS.iter().map(|(name, _)| *name).collect();
        return println!("name a section of the playtest: {}", names.join(", "));
    }
    println!("| Work | Measured |\n|---|---|");
    for section in sections {
        section(&options);
    }
}
