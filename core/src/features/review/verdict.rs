//! What a review comes to, in a sentence or two.

use babalint_model::analysis::Analysis;
use babalint_model::level::Tile;
use babalint_model::text::{count, list};
use babalint_solver::{self as solver, Formation, Miss, MissEnd, Step};
use serde::Serialize;

use super::{plan_step, subject};
use crate::Search;
use crate::features::solve::{by_what, why_unwinnable};

/// A verdict names no more steps than this.
const MOST_STEPS: usize = 3;

/// What has become of a level's idea.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// No win does without it.
    Holds,
    /// No win was found that does.
    NotRefuted,
    /// A win skips a `must-…` line, or a step of the stored solution.
    Skipped,
    /// The level states no idea, and has wins with different ones.
    SeveralWays,
    /// A win touches nothing.
    Walk,
    /// No moves win.
    Unwinnable,
    /// No win was found.
    Unknown,
}

/// "forming FLAG IS WIN".
pub(crate) fn doing(step: &Step, analysis: &Analysis) -> String {
    let verb = match step {
        Step::Form(_) => "forming",
        Step::Break(_) => "breaking",
        Step::Use { .. } => "using",
        Step::Reach(_) => "reaching",
    };
    format!("{verb} {}", subject(step, analysis))
}

/// The first few of some phrases, and how many more there are.
fn few(phrases: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut phrases: Vec<String> = phrases.into_iter().collect();
    if phrases.len() > MOST_STEPS + 1 {
        let more = format!("{} more steps", phrases.len() - MOST_STEPS);
        phrases.truncate(MOST_STEPS);
        phrases.push(more);
    }
    list(phrases, conjunction)
}

/// The steps of an approach's idea, or of its story where the idea is only to push something. Each
/// comes once, in the order of the story.
pub(super) fn main_steps(win: &solver::Approach) -> Vec<Step> {
    let mut steps = Vec::new();
    for step in win.story.iter().map(|it| it.step.anywhere()) {
        if !steps.contains(&step) && (win.idea.steps.is_empty() || win.idea.steps.contains(&step)) {
            steps.push(step);
        }
    }
    steps
}

pub(super) fn of(
    found: &solver::Review,
    search: &Search,
    analysis: &Analysis,
) -> (Verdict, String) {
    let (verdict, mut summary) = match &search.reason {
        _ if !found.approaches.is_empty() => of_wins(found, analysis),
        Some(reason) => (Verdict::Unknown, format!("Nothing is known of its idea: {reason}.")),
        None => {
            (Verdict::Unwinnable, format!("It cannot be won: {}.", why_unwinnable(&found.search)))
        }
    };
    let goal = by_what(found.search.goal);
    if !goal.is_empty() {
        summary += &format!(" It is won{goal}.");
    }
    if let Some(miss) = &found.miss {
        summary += &format!(" At the nearest miss, {}.", what_ends(miss, analysis));
    }
    let formed = found.search.formations.iter().filter_map(|it| match it {
        Formation::Shown { rule, .. } => Some(rule.clone()),
        _ => None,
    });
    let formed = few(formed, "and");
    if !formed.is_empty() {
        summary += &format!(" Against its `never-form` lines, {formed} can be formed.");
    }
    (verdict, summary)
}

fn of_wins(found: &solver::Review, analysis: &Analysis) -> (Verdict, String) {
    let first = &found.approaches[0];
    if let Some(walk) = found.approaches.iter().find(|it| !it.idea.touches) {
        let moves = count(walk.moves.len(), "move");
        return (Verdict::Walk, format!("It is won by just walking, in {moves}."));
    }
    let required = Step::required(analysis);
    let own_steps = if required.is_empty() { main_steps(first) } else { required.clone() };
    let skipping = match found.shortcuts.iter().min_by_key(|(_, win)| win.moves.len()) {
        Some((_, win)) => Some(win),
        None if required.is_empty() && found.is_first_stored => {
            found.approaches.iter().find(|other| !first.idea.is_part_of(&other.idea))
        }
        None => None,
    };
    if let Some(other) = skipping {
        return (Verdict::Skipped, skipped(other, &own_steps, found, analysis));
    }
    let ways: Vec<_> = found.approaches.iter().filter(|it| found.is_minimal(it)).collect();
    if required.is_empty() && ways.len() > 1 {
        let way = |win: &solver::Approach| {
            few(main_steps(win).iter().map(|it| doing(it, analysis)), "and")
        };
        let summary = format!(
            "It has {} ways to win: one by {}, and another by {}.",
            if found.is_complete {
                ways.len().to_string()
            } else {
                format!("at least {}", ways.len())
            },
            way(ways[0]),
            way(ways[1])
        );
        return (Verdict::SeveralWays, summary);
    }

    let own_steps = match required.is_empty() {
        true => ways.first().map_or(own_steps, |it| main_steps(it)),
        false => own_steps,
    };
    let needed: Vec<_> = own_steps.iter().filter(|step| found.is_taken_by_all(step)).collect();
    let is_proved = !needed.is_empty() && needed.iter().all(|step| found.is_proved(step));
    let steps = match needed.is_empty() {
        true => "push something".to_owned(),
        false => few(needed.iter().map(|it| plan_step(it, analysis)), "and"),
    };
    if is_proved {
        return (
            Verdict::Holds,
            format!("The idea holds: every win has to {steps}. That is proved."),
        );
    }
    let boards = count(found.search.progress.states, "board");
    (
        Verdict::NotRefuted,
        format!("The idea holds so far: every win found in {boards} has to {steps}."),
    )
}

fn skipped(
    other: &solver::Approach,
    own: &[Step],
    found: &solver::Review,
    analysis: &Analysis,
) -> String {
    let is_stated = !analysis.level.header.requirements.is_empty();
    let lacks = |step: &&Step| other.skips(step) || !is_stated && !other.idea.steps.contains(step);
    let without = few(own.iter().filter(lacks).map(|it| doing(it, analysis)), "or");
    let instead = main_steps(other).into_iter().filter(|step| !own.contains(step));
    let instead = few(instead.map(|it| doing(&it, analysis)), "and");
    let is_stored = found.is_first_stored && other.moves == found.approaches[0].moves;
    let who = match is_stored {
        true => "the stored solution wins".to_owned(),
        false => format!("{} will win", count(other.moves.len(), "move")),
    };
    let by = if instead.is_empty() { String::new() } else { format!(", by {instead}") };
    format!("The idea can be skipped: {who} without {without}{by}.")
}

/// "move 9 breaks BABA IS FLOAT, and baba is destroyed on skull".
pub(super) fn what_ends(miss: &Miss, analysis: &Analysis) -> String {
    let label = |tile: &Tile| analysis.level.label(*tile).to_string();
    let end = match &miss.end {
        MissEnd::Destroyed(player, others) if others.is_empty() => {
            format!("{} is gone", label(player))
        }
        MissEnd::Destroyed(player, others) => {
            format!("{} is destroyed on {}", label(player), list(others.iter().map(label), "and"))
        }
        MissEnd::NoControl => "nothing is YOU".to_owned(),
        MissEnd::NothingIsWin => "still nothing is WIN".to_owned(),
        MissEnd::Stuck => "no win follows".to_owned(),
    };
    let change = |step: &Step| match step {
        Step::Form(rule) => format!("forms {rule}"),
        other => format!("breaks {}", subject(other, analysis)),
    };
    match few(miss.changes.iter().map(change), "and") {
        changes if changes.is_empty() => format!("after move {}, {end}", miss.moves.len()),
        changes => format!("move {} {changes}, and {end}", miss.moves.len()),
    }
}
