//! What a puzzle's design comes to, as data and as a playtester's note.

use babalint_engine::Unknown;
use babalint_formats::baba::{self, Key};
use babalint_model::analysis::Analysis;
use babalint_model::grid::Address;
use babalint_model::level::Tile;
use babalint_model::text::{Edit, count, list};
use babalint_model::words::Lexicon;
use babalint_solver::{self as solver, Progress, Step, UnknownReason};
use serde::Serialize;

use crate::{Budget, CheckedLevel, Moves, SearchOutcome};

/// A win that differs from the others in what it forms, breaks or uses.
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
    /// All that in a few words.
    pub summary: String,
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
}

/// A word or a movable thing that no approach needs.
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
    /// Whether every board was tried, so that no other rule can be formed.
    pub complete: bool,
    /// The stored solution comes first, if it wins.
    pub approaches: Vec<Approach>,
    /// The level's `must-…` lines that an approach skips.
    pub shortcuts: Vec<Shortcut>,
    /// What all approaches have in common.
    pub needed: Vec<NeededStep>,
    /// What no approach needs.
    pub spare: Vec<SpareObject>,
    /// The rules that some move brings into force.
    pub formable: Vec<String>,
    /// The rules of the form NOUN IS WORD that the level has the words for, and that no moves form.
    pub ruled_out: Vec<String>,
    /// Those that were neither formed nor ruled out.
    pub unsettled: Vec<String>,
    /// Nothing without a win.
    pub difficulty: Option<Difficulty>,
    /// The rest of a sentence that starts with the outcome.
    #[serde(skip)]
    details: String,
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
        let shortest = found.approaches.iter().min_by_key(|it| it.moves.len());
        let best = search.solution.as_ref().and_then(|it| solver::Approach::of(analysis, &it.0));
        let shortest = best.as_ref().or(shortest);
        let approaches = found.approaches.iter().enumerate();
        let spare =
            found.spare.iter().map(|id| analysis.level.objects()[*id]).map(|it| SpareObject {
                name: game_name(it.tile, analysis.lexicon()),
                tile: baba::spell_tile(
                    Tile { facing: Default::default(), ..it.tile },
                    analysis.lexicon(),
                ),
                cell: self.address(it.cell),
            });
        Review {
            details: search.details(),
            outcome: search.outcome,
            reason: search.reason,
            complete: found.is_complete,
            approaches: approaches
                .map(|(place, it)| {
                    approach(it, place == 0 && found.is_first_stored, analysis.lexicon())
                })
                .collect(),
            shortcuts: found
                .search
                .shortcuts
                .iter()
                .map(|(step, moves)| Shortcut {
                    step: header_line(step, analysis),
                    solution: Moves(moves.clone()),
                })
                .collect(),
            needed: found
                .needed
                .iter()
                .map(|(step, proved)| NeededStep {
                    step: header_line(step, analysis),
                    proved: *proved,
                    stated: stated.contains(step),
                })
                .collect(),
            spare: spare.collect(),
            formable: found.formable.iter().cloned().collect(),
            ruled_out: found.ruled_out.clone(),
            unsettled: found.unsettled.clone(),
            difficulty: shortest.map(|it| Difficulty {
                states: found.states_to_win,
                rule_changes: it.rule_changes,
                moves: it.moves.len(),
            }),
            found: Box::new(found),
        }
    }

    /// The edit that adds a [`NeededStep::step`] to the header, if the file has one.
    pub fn require(&self, step: &str) -> Option<Edit> {
        let (key, value) = step.split_once(": ").filter(|_| !step.contains(char::is_control))?;
        let key = Key::named(key)
            .filter(|key| matches!(key, Key::MustForm | Key::MustBreak | Key::MustUse))?;
        self.editor().add_header(key, value)
    }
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

fn approach(found: &solver::Approach, stored: bool, lexicon: &Lexicon) -> Approach {
    let [mut formed, mut broken, mut used, mut tiles] = Default::default();
    for step in &found.steps {
        match *step {
            Step::Form(ref rule) => Vec::push(&mut formed, rule.clone()),
            Step::Break(ref rule) => broken.push(rule.clone()),
            Step::Reach(_) => {}
            Step::Use { name, is_word, .. } => {
                let tile = Tile { is_word, ..Tile::thing(name) };
                used.push(game_name(tile, lexicon));
                tiles.push(baba::spell_tile(tile, lexicon));
            }
        }
    }
    let parts = [("breaks", &broken), ("forms", &formed), ("uses", &tiles)];
    let parts = parts
        .iter()
        .filter(|it| !it.1.is_empty())
        .map(|(verb, items)| format!("{verb} {}", list(*items, "and")));
    let summary = parts
        .reduce(|all, one| format!("{all}; {one}"))
        .unwrap_or_else(|| "touches nothing".into());
    [&mut formed, &mut broken, &mut used].into_iter().for_each(|it| it.sort());
    Approach { solution: Moves(found.moves.clone()), stored, formed, broken, used, summary }
}

impl Review {
    /// The rest of a sentence that starts with the outcome.
    pub fn details(&self) -> &str {
        &self.details
    }

    /// The review as a note: headings, each with its lines.
    pub fn note(&self) -> Vec<(String, Vec<String>)> {
        /// A longer list is for a program to read.
        const MOST: usize = 24;
        let brief = |items: Vec<String>| match items.len() {
            0 => Vec::new(),
            1..=MOST => vec![items.join(", ")],
            all => vec![format!("{}, and {} more", items[..MOST].join(", "), all - MOST)],
        };
        let approaches = (1..).zip(&self.approaches).flat_map(|(number, it)| {
            let stored = if it.stored { ", the stored solution" } else { "" };
            [
                format!("{number}. {}{stored}: {}", count(it.solution.len(), "move"), it.solution),
                format!("   It {}.", it.summary),
            ]
        });
        let shortcuts =
            self.shortcuts.iter().map(|it| format!("{} skips `{}`", it.solution, it.step));
        let mut needed: Vec<_> = self
            .needed
            .iter()
            .map(|it| format!("{} ({})", it.step, if it.proved { "proved" } else { "so far" }))
            .collect();
        if needed.is_empty() && self.approaches.len() > 1 {
            needed.push("Nothing: they have no step in common.".to_owned());
        }
        let difficulty = self.difficulty.map(|it| {
            let unaided = match it.states {
                Some(states) => format!("a win turned up after {}", count(states, "board")),
                None => "no win turned up without a hint".to_owned(),
            };
            let changes = count(it.rule_changes, "rule change");
            format!("{} and {changes}; {unaided}.", count(it.moves, "move"))
        });
        let mut formable = brief(self.formable.clone());
        if formable.is_empty() && self.complete {
            formable.push("None.".to_owned());
        }
        let sections = [
            (
                if self.approaches.len() == 1 {
                    "One approach was found".to_owned()
                } else {
                    format!("{} approaches were found", self.approaches.len())
                },
                approaches.collect(),
            ),
            ("Shortcuts".to_owned(), shortcuts.collect()),
            ("What every approach does".to_owned(), needed),
            (
                "Spare in every approach found".to_owned(),
                brief(self.spare.iter().map(|it| format!("{} at {}", it.tile, it.cell)).collect()),
            ),
            (
                format!(
                    "Rules that can be formed ({})",
                    if self.complete { "every board was tried" } else { "so far" }
                ),
                formable,
            ),
            ("Rules that can never be formed (proved)".to_owned(), brief(self.ruled_out.clone())),
            ("Rules that are not settled".to_owned(), brief(self.unsettled.clone())),
            ("Difficulty".to_owned(), Vec::from_iter(difficulty)),
        ];
        sections.into_iter().filter(|(_, lines)| !lines.is_empty()).collect()
    }
}
