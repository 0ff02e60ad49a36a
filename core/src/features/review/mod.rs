//! What a puzzle's design comes to, as data.

mod note;
mod verdict;

use std::collections::BTreeSet;

use babalint_engine::Unknown;
use babalint_formats::baba::{self, Key};
use babalint_model::analysis::Analysis;
use babalint_model::grid::Address;
use babalint_model::level::Tile;
use babalint_model::text::{Edit, list};
use babalint_model::words::{Class, Lexicon};
use babalint_solver::{self as solver, Formation, Progress, Step, UnknownReason};
use serde::Serialize;

pub use self::verdict::Verdict;
pub(crate) use self::verdict::doing;
use crate::{Budget, CheckedLevel, Moves, NearestMiss, SearchOutcome};

/// A step that a win depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StoryStep {
    /// The move that takes it, from 1.
    #[serde(rename = "move")]
    pub at: usize,
    /// As a `plan` line has it: `form KEKE IS MOVE`.
    pub step: String,
}

/// A win with an idea of its own: it depends on other rules, or destroys other obstacles.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Approach {
    /// Its moves.
    #[cfg_attr(test, ts(type = "string"))]
    pub solution: Moves,
    /// Whether it is the level's stored solution.
    pub stored: bool,
    /// The rules that it brings into force.
    pub formed: Vec<String>,
    /// The rules that it puts out of force.
    pub broken: Vec<String>,
    /// What it moves, converts or destroys besides the player, with words as `text_name`.
    pub used: Vec<String>,
    /// The steps that it depends on, in order.
    pub story: Vec<StoryStep>,
    /// Those in a few words.
    pub summary: String,
    /// For how many moves it keeps to the stored solution. Nothing without one, or for that itself.
    pub leaves_after: Option<usize>,
    /// The steps of the stored solution that it skips, as `must-…` lines that the level lacks.
    pub lacks: Vec<String>,
}

/// Something that every win found does.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NeededStep {
    /// As a header line: `must-form: FLAG IS WIN`.
    pub step: String,
    /// Whether no win can do without it.
    pub proved: bool,
    /// Whether the level has that line already.
    pub stated: bool,
}

/// A win that skips a `must-…` line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Shortcut {
    /// The line.
    pub step: String,
    /// The win.
    #[cfg_attr(test, ts(type = "string"))]
    pub solution: Moves,
    /// As for an [`Approach`].
    pub story: Vec<StoryStep>,
    /// As for an [`Approach`].
    pub leaves_after: Option<usize>,
}

/// Moves that break a `never-form` line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ForbiddenRule {
    /// The rule that the last of them forms.
    pub rule: String,
    /// The moves.
    #[cfg_attr(test, ts(type = "string"))]
    pub solution: Moves,
}

/// A rule of the start that can never have an effect.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct IdleRule {
    /// The rule.
    pub rule: String,
    /// Why not: "there can never be a lava".
    pub reason: String,
}

/// A word or a movable thing that no approach needs, and without which no new one was found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SpareObject {
    /// With a word as `text_name`.
    pub name: String,
    /// As a level spells it.
    pub tile: String,
    /// Under the level's grid convention.
    #[cfg_attr(test, ts(type = "[number, number]"))]
    pub cell: Address,
}

/// How hard a level is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Difficulty {
    /// The steps, the irreversible ones again, and one for each doubling of the decoys.
    pub rating: usize,
    /// How many steps the easiest approach has to take.
    pub steps: usize,
    /// How many of those cannot be undone.
    pub irreversible: usize,
    /// How many rules can be formed and do not help.
    pub decoys: usize,
    /// How many boards it took to find a win with no hint. Nothing if none was found so.
    pub states: Option<usize>,
    /// How many moves of the shortest known win change the rules.
    pub rule_changes: usize,
    /// The length of that win.
    pub moves: usize,
}

/// What a puzzle's design comes to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// Whether the level can be won.
    pub outcome: SearchOutcome,
    /// Why the outcome is unknown.
    pub reason: Option<String>,
    /// What has become of the level's idea.
    pub verdict: Verdict,
    /// The same in a sentence or two.
    pub summary: String,
    /// The shortest win found, which has the idea of one of the approaches.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub solution: Option<Moves>,
    /// Whether no fewer moves win.
    pub shortest: bool,
    /// For a level that cannot be won, the moves that come nearest.
    pub nearest: Option<NearestMiss>,
    /// Whether every board was tried, so that no other rule can be formed.
    pub complete: bool,
    /// The stored solution comes first, if it wins.
    pub approaches: Vec<Approach>,
    /// The level's `must-…` lines that an approach skips.
    pub shortcuts: Vec<Shortcut>,
    /// The rules of the level's `never-form` lines that some moves form.
    pub forbidden: Vec<ForbiddenRule>,
    /// The steps of the first approach that every win found takes.
    pub needed: Vec<NeededStep>,
    /// What no approach needs.
    pub spare: Vec<SpareObject>,
    /// The rules of the start that can never have an effect.
    pub idle_rules: Vec<IdleRule>,
    /// The rules that some move brings into force.
    pub formable: Vec<String>,
    /// Those of them that are new, and part of no approach's idea.
    pub decoys: Vec<String>,
    /// The words besides nouns of the rules that the easiest approach forms, breaks or relies on.
    pub words: Vec<String>,
    /// The rules of the form NOUN IS WORD that the level has the words for, and that no moves form.
    pub ruled_out: Vec<String>,
    /// Those that were neither formed nor ruled out.
    pub unsettled: Vec<String>,
    /// Nothing without a win.
    pub difficulty: Option<Difficulty>,
    #[serde(skip)]
    found: Box<solver::Review>,
}

impl CheckedLevel {
    /// Searches for the ways to win for as long as `go_on`, which is called often, answers true.
    pub fn review(&self, budget: Budget, mut go_on: impl FnMut(Progress) -> bool) -> Review {
        let analysis = &self.analysis;
        let found = match self.is_playable() {
            true => solver::Review::run(analysis, budget.with(&mut go_on)),
            false => solver::Review::skipped(UnknownReason::Model(Unknown::Misread)),
        };
        self.show_review(found)
    }

    /// The review of lane 0, with what [other lanes](Budget::lane) have found beside it.
    pub fn join_reviews(&self, whole: Review, others: Vec<Review>) -> Review {
        if others.is_empty() {
            return whole;
        }
        let mut found = *whole.found;
        found.merge(&self.analysis, others.into_iter().map(|it| *it.found));
        self.show_review(found)
    }

    fn show_review(&self, found: solver::Review) -> Review {
        let analysis = &self.analysis;
        let (search, stated) = (self.search(|| found.search.clone()), Step::required(analysis));
        let (verdict, summary) = verdict::of(&found, &search, analysis);
        let shortcut = |(step, win): &(Step, solver::Approach)| Shortcut {
            step: header_line(step, analysis),
            solution: Moves(win.moves.clone()),
            story: story(win, analysis),
            leaves_after: found.parting(analysis, &win.moves),
        };
        let needed = |(step, proved): &(Step, bool)| NeededStep {
            step: header_line(step, analysis),
            proved: *proved,
            stated: stated.contains(step),
        };
        let forbidden = |formation: &Formation| match formation {
            Formation::Shown { rule, moves } => {
                Some(ForbiddenRule { rule: rule.clone(), solution: Moves(moves.clone()) })
            }
            _ => None,
        };
        let spare = found.spare.iter().map(|it| SpareObject {
            name: game_name(it.tile, analysis.lexicon()),
            tile: baba::spell_tile(
                Tile { facing: Default::default(), ..it.tile },
                analysis.lexicon(),
            ),
            cell: self.address(it.cell),
        });
        let nearest = |miss: &solver::Miss| NearestMiss {
            solution: Moves(miss.moves.clone()),
            steps: miss.steps,
        };
        Review {
            outcome: search.outcome,
            reason: search.reason,
            verdict,
            summary,
            shortest: search.shortest,
            difficulty: search.solution.as_ref().and_then(|it| difficulty(&found, it, analysis)),
            solution: search.solution,
            nearest: found.miss.as_ref().map(nearest),
            complete: found.is_complete,
            approaches: (0..found.approaches.len())
                .map(|it| approach(&found, it, analysis))
                .collect(),
            shortcuts: found.shortcuts.iter().map(shortcut).collect(),
            forbidden: found.search.formations.iter().filter_map(forbidden).collect(),
            needed: found.needed.iter().map(needed).collect(),
            spare: spare.collect(),
            idle_rules: self.idle_rules(&found),
            formable: found.formable.iter().cloned().collect(),
            decoys: found.rating.as_ref().map(|it| it.decoys.clone()).unwrap_or_default(),
            words: words(&found.rules_needed, analysis.lexicon()),
            ruled_out: found.ruled_out.clone(),
            unsettled: found.unsettled.clone(),
            found: Box::new(found),
        }
    }

    /// A rule that a win takes apart is there for its words, so it does not count.
    fn idle_rules(&self, found: &solver::Review) -> Vec<IdleRule> {
        let (book, mut idle) = (&self.analysis.book, Vec::<IdleRule>::new());
        let Some(known) = self.reachability().filter(|_| !self.is_map()) else { return idle };
        for id in (0..book.rules.len()).filter(|id| book.sentence_of(*id).is_some()) {
            let rule = self.analysis.show_rule(id);
            let is_raided = found.approaches.iter().any(|it| !it.skips(&Step::Break(rule.clone())));
            if !is_raided
                && idle.iter().all(|it| it.rule != rule)
                && let Some(reason) = known.why_idle(book.rules[id].statement)
            {
                idle.push(IdleRule { rule, reason });
            }
        }
        idle
    }

    /// The edit that adds a `must-…` or `never-form` line to the header, if the file has one.
    pub fn require(&self, step: &str) -> Option<Edit> {
        let (key, value) = step.split_once(": ").filter(|_| !step.contains(char::is_control))?;
        self.editor().add_header(Key::named(key).filter(|key| key.is_guard())?, value)
    }
}

impl Review {
    /// All the moves that it shows, for [`crate::Workspace::remember`].
    pub fn moves(&self) -> Vec<Moves> {
        let shortcuts = self.shortcuts.iter().map(|it| &it.solution);
        let forbidden = self.forbidden.iter().map(|it| &it.solution);
        shortcuts
            .chain(forbidden)
            .chain(self.approaches.iter().map(|it| &it.solution))
            .cloned()
            .collect()
    }
}

fn difficulty(found: &solver::Review, shortest: &Moves, analysis: &Analysis) -> Option<Difficulty> {
    let rating = found.rating.as_ref()?;
    Some(Difficulty {
        rating: rating.total(),
        steps: rating.steps,
        irreversible: rating.irreversible,
        decoys: rating.decoys.len(),
        states: found.states_to_win,
        rule_changes: solver::Approach::of(analysis, &shortest.0).map_or(0, |it| it.rule_changes),
        moves: shortest.len(),
    })
}

/// The words of some rules that are no ordinary nouns, sorted.
fn words(rules: &[String], lexicon: &Lexicon) -> Vec<String> {
    let is_telling = |word: &&str| {
        lexicon
            .find(word)
            .is_some_and(|name| lexicon.class(name) != Class::Noun || name.is_special())
    };
    let words: BTreeSet<&str> =
        rules.iter().flat_map(|it| it.split(' ')).filter(is_telling).collect();
    words.into_iter().map(String::from).collect()
}

fn game_name(tile: Tile, lexicon: &Lexicon) -> String {
    format!("{}{}", if tile.is_word { "text_" } else { "" }, lexicon.thing(tile.name))
}

pub(super) fn header_line(step: &Step, analysis: &Analysis) -> String {
    let (key, value) = match step {
        Step::Form(rule) => (Key::MustForm, rule.clone()),
        Step::Break(rule) => (Key::MustBreak, rule.clone()),
        Step::Use { .. } => (Key::MustUse, subject(step, analysis)),
        Step::Reach(_) => (Key::Plan, format!("reach {}", subject(step, analysis))),
    };
    format!("{}: {value}", key.name())
}

/// The rule or the object that a step is about.
pub(crate) fn subject(step: &Step, analysis: &Analysis) -> String {
    match *step {
        Step::Form(ref rule) | Step::Break(ref rule) => rule.clone(),
        Step::Reach(cell) => analysis.grid().address(cell).to_string(),
        Step::Use { name, is_word, at } => {
            let place = at.map(|cell| format!(" at {}", analysis.grid().address(cell)));
            baba::spell_tile(Tile { is_word, ..Tile::thing(name) }, analysis.lexicon())
                + &place.unwrap_or_default()
        }
    }
}

/// A step as a `plan` line has it: "form KEKE IS MOVE".
fn plan_step(step: &Step, analysis: &Analysis) -> String {
    let verb = match step {
        Step::Form(_) => "form",
        Step::Break(_) => "break",
        Step::Use { .. } => "use",
        Step::Reach(_) => "reach",
    };
    format!("{verb} {}", subject(step, analysis))
}

fn story(win: &solver::Approach, analysis: &Analysis) -> Vec<StoryStep> {
    win.story
        .iter()
        .map(|it| StoryStep { at: it.at, step: plan_step(&it.step, analysis) })
        .collect()
}

/// The approach at this place.
fn approach(found: &solver::Review, place: usize, analysis: &Analysis) -> Approach {
    let win = &found.approaches[place];
    let (mut formed, mut broken, mut used) = (Vec::new(), Vec::new(), Vec::new());
    for step in BTreeSet::from_iter(&win.steps) {
        match *step {
            Step::Form(ref rule) => formed.push(rule.clone()),
            Step::Break(ref rule) => broken.push(rule.clone()),
            Step::Use { name, is_word, .. } => {
                used.push(game_name(Tile { is_word, ..Tile::thing(name) }, analysis.lexicon()));
            }
            Step::Reach(_) => {}
        }
    }
    used.sort();

    let story = story(win, analysis);
    // "form" and its like become "forms".
    let summary = match list(story.iter().map(|it| it.step.replacen(' ', "s ", 1)), "and") {
        steps if steps.is_empty() => "touches nothing".to_owned(),
        steps => steps,
    };
    let mut lacks = Vec::new();
    if found.is_first_stored {
        let (own, stated) = (&found.approaches[0], Step::required(analysis));
        let steps = verdict::main_steps(own)
            .into_iter()
            .chain(own.story.iter().map(|it| it.step.anywhere()));
        for step in steps.filter(|it| win.skips(it) && !stated.contains(it)) {
            let line = header_line(&step, analysis);
            if !lacks.contains(&line) {
                lacks.push(line);
            }
        }
    }
    Approach {
        solution: Moves(win.moves.clone()),
        stored: place == 0 && found.is_first_stored,
        formed,
        broken,
        used,
        story,
        summary,
        leaves_after: found.parting(analysis, &win.moves),
        lacks,
    }
}
