//! The steps that a win depends on, in order, and the idea that they come to.
//!
//! The win is played again as if a rule had not been formed, or had not been broken. If it still
//! wins, that step is left out.

use std::collections::{BTreeMap, BTreeSet};

use babalint_engine::{Outcome, Overrides, Replay};
use babalint_model::analysis::Analysis;
use babalint_model::level::Object;
use babalint_model::moves::Move;

use super::approach::{Approach, Usage};
use crate::Step;

/// The effort that may go into the replays for one story: about a twentieth of a second. A step that
/// has not been tried by then stays in.
const MOST_EFFORT: usize = 2_500_000;
/// More objects of one kind than this are told as one step.
const MOST_NAMED: usize = 3;

/// A step, and the move that takes it, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Taken {
    pub at: usize,
    pub step: Step,
}

/// What is left of a win once its moves, and the choice of tiles to push, are forgotten.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Idea {
    /// The rules that it has to form and break, and the kinds of obstacle that it destroys.
    pub steps: BTreeSet<Step>,
    /// Whether it does more than walk.
    pub touches: bool,
}

impl Idea {
    pub fn is_part_of(&self, other: &Self) -> bool {
        self.steps.is_subset(&other.steps) && (other.touches || !self.touches)
    }
}

/// Replays one win under other rules, or on another board.
struct Trials<'a> {
    analysis: &'a Analysis,
    moves: &'a [Move],
    effort: usize,
}

impl Trials<'_> {
    /// Whether the moves win if only the rule changes that are marked take effect, and the rules of
    /// `ignored` never do.
    fn win_with(&mut self, changes: &[Taken], is_kept: &[bool], ignored: &[String]) -> bool {
        if self.effort > MOST_EFFORT {
            return false;
        }
        let mut now = Overrides { ignored: ignored.to_vec(), kept: Vec::new() };
        let Ok(mut engine) = babalint_engine::start_with(self.analysis, &now) else { return false };
        self.effort += 4 * self.analysis.level.objects().len();
        let goals = babalint_engine::goals(self.analysis);
        // For each rule that has changed, whether it is to be in force.
        let mut wanted = BTreeMap::<&String, bool>::new();
        let mut changes = changes.iter().zip(is_kept).peekable();
        for (at, key) in (1..).zip(self.moves) {
            let mut next = now.clone();
            while let Some((change, is_kept)) = changes.next_if(|(it, _)| it.at == at) {
                let (rule, is_formed) = rule_of(&change.step);
                let is_wanted = wanted.entry(rule).or_insert(!is_formed);
                if *is_kept {
                    *is_wanted = is_formed;
                }
                next.ignored.retain(|it| it != rule || ignored.contains(it));
                next.kept.retain(|it| it != rule);
                match (*is_wanted, is_formed) {
                    (false, true) => next.ignored.push(rule.clone()),
                    (true, false) => next.kept.push(rule.clone()),
                    _ => {}
                }
            }
            if next != now {
                engine.override_rules(&next);
                now = next;
            }
            engine.forget();
            let Ok(report) = engine.step(*key, None) else { return false };
            self.effort += report.effort;
            if report.reached(goals).is_some() || report.ending.is_some() {
                return report.reached(goals).is_some();
            }
        }
        false
    }

    fn win_without(&mut self, is_gone: impl Fn(&Object) -> bool) -> bool {
        if self.effort > MOST_EFFORT {
            return false;
        }
        let Some(analysis) = without(self.analysis, is_gone) else { return false };
        let replay = Replay::of(&analysis, self.moves);
        self.effort += replay.effort + 8 * analysis.level.objects().len();
        replay.outcome == Outcome::Won
    }
}

/// The level with some objects taken away.
pub(super) fn without(analysis: &Analysis, is_gone: impl Fn(&Object) -> bool) -> Option<Analysis> {
    let mut level = analysis.level.clone();
    let kept = level.objects().iter().copied().filter(|it| !is_gone(it)).collect();
    level.set_board(level.width(), level.height(), kept).ok()?;
    Some(Analysis::new(level, analysis.convention.clone()))
}

/// The rule that a change is about, and whether it is formed.
fn rule_of(step: &Step) -> (&String, bool) {
    match step {
        Step::Form(rule) => (rule, true),
        Step::Break(rule) => (rule, false),
        Step::Use { .. } | Step::Reach(_) => unreachable!("a change is about a rule"),
    }
}

/// The rule changes that the win cannot do without.
fn needed_changes(trials: &mut Trials, changes: &[Taken]) -> Vec<Taken> {
    let mut is_kept = vec![true; changes.len()];
    // Whole rules go first, since a machine may form and break one hundreds of times.
    let rules: BTreeSet<&String> = changes.iter().map(|it| rule_of(&it.step).0).collect();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for rule in rules {
        groups
            .push((0..changes.len()).filter(|at| rule_of(&changes[*at].step).0 == rule).collect());
    }
    groups.retain(|group| group.len() > 1);
    groups.extend((0..changes.len()).rev().map(|at| vec![at]));
    for group in groups {
        let mut trial = is_kept.clone();
        group.into_iter().for_each(|at| trial[at] = false);
        if trial != is_kept && trials.win_with(changes, &trial, &[]) {
            is_kept = trial;
        }
    }

    let mut in_force = BTreeMap::<&String, bool>::new();
    let mut needed = Vec::new();
    for (change, is_kept) in changes.iter().zip(is_kept) {
        let (rule, is_formed) = rule_of(&change.step);
        let is_in_force = in_force.entry(rule).or_insert(!is_formed);
        if is_kept && *is_in_force != is_formed {
            *is_in_force = is_formed;
            needed.push(change.clone());
        }
    }
    needed
}

impl Approach {
    /// The same as [`Self::of`], with its story and its idea, which take many replays.
    pub fn told(analysis: &Analysis, moves: &[Move]) -> Option<Self> {
        let mut win = Self::of(analysis, moves)?;
        let mut trials = Trials { analysis, moves, effort: 0 };
        win.story = needed_changes(&mut trials, &win.changes);
        win.idea.steps = win.story.iter().map(|it| it.step.clone()).collect();
        win.idea.touches = !win.story.is_empty() || !win.usages.is_empty();

        let mut by_kind = BTreeMap::<Step, Vec<Usage>>::new();
        for usage in win.usages.iter().filter(|it| !is_told_by_rules(it, &win.changes, analysis)) {
            by_kind.entry(usage.step(None)).or_default().push(*usage);
        }
        for (kind, usages) in by_kind {
            let tile = usages[0].tile;
            let is_of_kind =
                |it: &Object| (it.tile.name, it.tile.is_word) == (tile.name, tile.is_word);
            let is_used =
                |it: &Object| is_of_kind(it) && usages.iter().any(|u| u.start == Some(it.cell));
            if usages.iter().any(|it| it.is_obstacle) {
                win.idea.steps.insert(kind.clone());
            } else if usages.iter().all(|it| it.start.is_some()) && trials.win_without(is_used) {
                win.in_the_way.push(kind.clone());
            }
            let has_others =
                analysis.level.objects().iter().filter(|it| is_of_kind(it)).count() > 1;
            if has_others && usages.len() <= MOST_NAMED {
                win.story
                    .extend(usages.iter().map(|it| Taken { at: it.at, step: it.step(it.start) }));
            } else {
                win.story.push(Taken { at: usages[0].at, step: kind });
            }
        }
        // Within a move, what is pushed comes before what that does to the rules.
        win.story.sort_by_key(|it| (it.at, !matches!(it.step, Step::Use { .. })));
        win.story.dedup();
        Some(win)
    }

    /// The rules of the start without which these moves do not win.
    pub(super) fn relied_on(&self, analysis: &Analysis) -> Vec<String> {
        let mut trials = Trials { analysis, moves: &self.moves, effort: 0 };
        let book = &analysis.book;
        let spelled = (0..book.rules.len()).filter(|id| book.sentence_of(*id).is_some());
        let rules: BTreeSet<String> = spelled.map(|id| analysis.show_rule(id)).collect();
        let mut needed = Vec::new();
        for rule in rules {
            let has_time = trials.effort <= MOST_EFFORT;
            if has_time && !trials.win_with(&[], &[], std::slice::from_ref(&rule)) {
                needed.push(rule);
            }
        }
        needed
    }
}

/// Whether it is a word that is pushed into a sentence or out of one, which the rule's step tells.
fn is_told_by_rules(usage: &Usage, changes: &[Taken], analysis: &Analysis) -> bool {
    if !usage.tile.is_word || usage.is_gone {
        return false;
    }
    let word = analysis.lexicon().word(usage.tile.name);
    let is_letter =
        analysis.lexicon().class(usage.tile.name) == babalint_model::words::Class::Letter;
    let names_it = |change: &Taken| rule_of(&change.step).0.split(' ').any(|it| it == word);
    !changes.is_empty() && (is_letter || word == "AND") || changes.iter().any(names_it)
}
