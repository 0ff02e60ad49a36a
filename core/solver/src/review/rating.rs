//! How hard a puzzle is, by what a player meets in it. The search's own effort plays no part.

use std::collections::BTreeSet;

use babalint_model::analysis::Analysis;
use babalint_model::words::Class;

use super::Idea;
use crate::Step;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    /// The steps of the easiest idea, and how many of those cannot be undone.
    pub steps: usize,
    pub irreversible: usize,
    /// The rules that can be formed, and that no idea has.
    pub decoys: Vec<String>,
}

impl Rating {
    /// A player tries decoys in bunches, so only each doubling of them counts.
    pub fn total(&self) -> usize {
        self.steps + self.irreversible + (1 + self.decoys.len()).ilog2() as usize
    }

    pub(super) fn of(
        analysis: &Analysis,
        ideas: &[&Idea],
        formable: &BTreeSet<String>,
    ) -> Option<Self> {
        let weigh = |idea: &&Idea| {
            let irreversible =
                idea.steps.iter().filter(|step| is_irreversible(step, analysis, formable)).count();
            let steps = idea.steps.len().max(idea.touches.into());
            (steps + irreversible, steps, irreversible)
        };
        let (_, steps, irreversible) = ideas.iter().map(weigh).min()?;
        let book = &analysis.book;
        let at_start: BTreeSet<String> =
            (0..book.rules.len()).map(|id| analysis.show_rule(id)).collect();
        let helps =
            |rule: &String| ideas.iter().any(|it| it.steps.contains(&Step::Form(rule.clone())));
        let decoys = formable.iter().filter(|rule| !helps(rule) && !at_start.contains(*rule));
        Some(Self { steps, irreversible, decoys: decoys.cloned().collect() })
    }
}

/// An obstacle stays destroyed, a thing stays converted, and some rules cannot be formed again.
fn is_irreversible(step: &Step, analysis: &Analysis, formable: &BTreeSet<String>) -> bool {
    let lexicon = analysis.lexicon();
    match step {
        Step::Use { .. } => true,
        Step::Reach(_) => false,
        Step::Break(rule) => !formable.contains(rule),
        Step::Form(rule) => rule.rsplit_once(" IS ").is_some_and(|(subject, object)| {
            subject != object
                && lexicon.find(object).is_some_and(|it| lexicon.class(it) == Class::Noun)
        }),
    }
}
