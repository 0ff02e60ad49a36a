//! The things that a win can do, or do without.

use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::level::{Demand, Tile};
use babalint_model::moves::Move;
use babalint_model::rules::written;
use babalint_model::words::Name;

use crate::query::Query;
use crate::space::explorer::Explorer;
use crate::{Approach, Config};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// A rule, in its normal form, comes into force.
    Form(String),
    Break(String),
    /// Such an object, or the one that starts in a cell, moves, converts or is destroyed.
    Use {
        name: Name,
        is_word: bool,
        at: Option<Cell>,
    },
    /// A player is in this cell after a move. Only a plan has such a step.
    Reach(Cell),
}

impl Step {
    /// What a `must-…` line comes to. Nothing if it names an object that is not there.
    pub fn demanded(demand: &Demand, analysis: &Analysis) -> Vec<Self> {
        let rules = |words| written::rules(words, analysis.lexicon()).into_iter();
        match *demand {
            Demand::Form(ref words) => rules(words).map(Self::Form).collect(),
            Demand::Break(ref words) => rules(words).map(Self::Break).collect(),
            Demand::Reach(address) => {
                Vec::from_iter(analysis.grid().cell(address).map(Self::Reach))
            }
            Demand::Use(Tile { name, is_word, .. }, address) => {
                let Some(address) = address else {
                    return vec![Self::Use { name, is_word, at: None }];
                };
                let Some(cell) = analysis.grid().cell(address) else { return Vec::new() };
                if !analysis.level.tiles_at(cell).any(|it| (it.name, it.is_word) == (name, is_word))
                {
                    return Vec::new();
                }
                vec![Self::Use { name, is_word, at: Some(cell) }]
            }
        }
    }

    /// The same step by any object of its kind.
    pub fn anywhere(&self) -> Self {
        match *self {
            Self::Use { name, is_word, .. } => Self::Use { name, is_word, at: None },
            _ => self.clone(),
        }
    }

    /// What all of a level's `must-…` lines come to, each once.
    pub fn required(analysis: &Analysis) -> Vec<Self> {
        let lines = analysis.level.header.requirements.iter();
        let mut steps: Vec<_> = lines.flat_map(|it| Self::demanded(&it.demand, analysis)).collect();
        steps.sort();
        steps.dedup();
        steps
    }

    /// What the level's `plan` lines come to, in order.
    pub fn planned(analysis: &Analysis) -> Vec<Self> {
        let lines = analysis.level.header.plan.iter();
        lines.flat_map(|it| Self::demanded(&it.demand, analysis)).collect()
    }

    /// How many steps of the level's plan some moves take, up to the level's end.
    pub fn count_planned(analysis: &Analysis, moves: &[Move]) -> usize {
        let plan = Self::planned(analysis);
        let query = Query { plan: &plan, ..Query::ANY_WIN };
        let Ok(mut explorer) = Explorer::new(analysis, &query, Config::default()) else { return 0 };
        explorer.play_for_good(moves);
        explorer.stage().planned.into()
    }

    /// Those of these steps that the moves win without.
    pub fn skipped(steps: &[Self], analysis: &Analysis, moves: &[Move]) -> Vec<Self> {
        if steps.is_empty() {
            return Vec::new();
        }
        let Some(win) = Approach::of(analysis, moves) else { return Vec::new() };
        steps.iter().filter(|step| win.skips(step)).cloned().collect()
    }
}
