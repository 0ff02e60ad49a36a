//! What each idea of the search gains.
//!
//! Leaving out one idea at a time cannot tell a small gain from luck. So each run leaves out about half
//! of them, by a Plackett-Burman design and its mirror image, and every run counts for every idea.

use babalint_solver::Config;

use crate::corpus::{self, Puzzle};
use crate::{Options, config, row, unaided};

/// Each idea, as the variant that leaves it out.
const IDEAS: &[&str] = &[
    "fact_share=0",
    "place_share=0",
    "placed_eighths=0",
    "behaviours_visit_weight=0,situation_visit_weight=0",
    "lost_word_damage=0,moved_word_damage=0",
    "sentence_cost=false",
    "condition_gap=false",
    "step_quarters=0",
    "own_plan_tries=0",
    "sentence_eighths=0,sentence_eighths_with_win=0",
    "delivery_share=0",
    "thing_eighths=0",
    "pulls=false",
    "lane_share=0",
    "charge_share=0",
    "takes_back_losses=false",
    "waiting_tries=0",
    "best_first=false",
    "learns_pitfalls=false",
    "dodges=0",
    "control_eighths=0",
    "skips_blocked_pushes=false",
    "gate_weight=6,beside_weight=0",
];

/// The design has so many columns, and one more row. It is a prime, and one less than a multiple of 4.
const COLUMNS: usize = 23;
/// A win scores 1 at the time limit, and 1 more for each halving of its time, up to this.
const HIGHEST_SCORE: f64 = 5.0;

/// Paley's construction. Any two columns agree in exactly half of the rows.
fn is_left_out(run: usize, idea: usize) -> bool {
    let (is_mirrored, row) = (run / (COLUMNS + 1) % 2 == 1, run % (COLUMNS + 1));
    let is_square = |number| (0..COLUMNS).any(|root| root * root % COLUMNS == number);
    is_mirrored != (row < COLUMNS && is_square((COLUMNS + idea - row) % COLUMNS))
}

fn score(puzzles: &[Puzzle], config: Config, limit: f64) -> f64 {
    let scores = corpus::each(puzzles, |puzzle| {
        let (search, seconds) = unaided::solve(&puzzle.analysis, config, limit);
        let score = (2.0 * limit / seconds).log2().clamp(0.0, HIGHEST_SCORE);
        if search.verdict.solution().is_some() { score } else { 0.0 }
    });
    scores.iter().sum()
}

pub fn run(options: &Options) {
    let levels = options.levels.clone().or(Some("borderline".into()));
    let puzzles = Options { levels, ..options.clone() }.puzzles();
    let limit = options.seconds.unwrap_or(0.4);
    let runs = 2 * (COLUMNS + 1) * options.seeds.unwrap_or(1) as usize;
    let mut scores = Vec::new();
    for run in 0..runs {
        let mut variant = format!("seed={run}");
        for (_, idea) in IDEAS.iter().enumerate().filter(|(idea, _)| is_left_out(run, *idea)) {
            variant = format!("{variant},{idea}");
        }
        scores.push(score(&puzzles, config(&variant), limit));
        eprintln!("{:.1} {variant}", scores[run]);
    }

    let mean = scores.iter().sum::<f64>() / runs as f64;
    let mut unexplained: f64 = scores.iter().map(|it| (it - mean).powi(2)).sum();
    row(&format!("Mean score in {limit} s each, of {}", puzzles.len()), format!("{mean:.1}"));
    for (place, idea) in IDEAS.iter().enumerate() {
        let signed = |run: usize| if is_left_out(run, place) { -scores[run] } else { scores[run] };
        let gain = 2.0 * (0..runs).map(signed).sum::<f64>() / runs as f64;
        unexplained -= runs as f64 * (gain / 2.0).powi(2);
        row(&format!("Lost with `{idea}`"), format!("{gain:.1}"));
    }
    let variance = unexplained / (runs - IDEAS.len() - 1) as f64;
    row("The standard error of each", format!("{:.1}", 2.0 * (variance / runs as f64).sqrt()));
}
