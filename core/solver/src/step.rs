//! The things that a win can do, or do without.

use babalint_engine::{Event, Id, Kind, TableId, World};
use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::level::{Demand, Tile};
use babalint_model::moves::Move;
use babalint_model::rules::written;
use babalint_model::words::Name;
use rustc_hash::FxHashMap;

use crate::Approach;
use crate::rule_sets::{RuleNumber, RuleSets};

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
}

impl Step {
    /// What a `must-…` line comes to. Nothing if it names an object that is not there.
    pub fn demanded(demand: &Demand, analysis: &Analysis) -> Vec<Self> {
        let rules = |words| written::rules(words, analysis.lexicon()).into_iter();
        match *demand {
            Demand::Form(ref words) => rules(words).map(Self::Form).collect(),
            Demand::Break(ref words) => rules(words).map(Self::Break).collect(),
            Demand::Use(Tile { name, is_word, .. }, address) => {
                let is_there = |cell: &Cell| {
                    analysis
                        .level
                        .tiles_at(*cell)
                        .any(|it| (it.name, it.is_word) == (name, is_word))
                };
                let at = address.and_then(|it| analysis.grid().cell(it)).filter(is_there);
                Vec::from_iter((at.is_some() == address.is_some()).then_some(Self::Use {
                    name,
                    is_word,
                    at,
                }))
            }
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

    /// Those of these steps that the moves win without.
    pub fn skipped(steps: &[Self], analysis: &Analysis, moves: &[Move]) -> Vec<Self> {
        if steps.is_empty() {
            return Vec::new();
        }
        let Some(win) = Approach::of(analysis, moves) else { return Vec::new() };
        steps.iter().filter(|step| win.skips(step)).cloned().collect()
    }
}

/// Looks at each move of a search for banned steps, and notes how the rules change.
#[derive(Default)]
pub(crate) struct Watch {
    /// Each with whether it must not be formed, or else not broken.
    rules: Vec<(RuleNumber, bool)>,
    kinds: Vec<Kind>,
    pub objects: Vec<Id>,
    /// Each step from one table to the next that has been seen, and whether it is banned.
    pub changes: FxHashMap<(TableId, TableId), bool>,
}

impl Watch {
    pub fn new(banned: &[Step], world: &World, rule_sets: &mut RuleSets) -> Self {
        let (mut watch, board) = (Self::default(), &world.board);
        for step in banned {
            match *step {
                Step::Form(ref rule) => watch.rules.push((rule_sets.number(rule.clone()), true)),
                Step::Break(ref rule) => watch.rules.push((rule_sets.number(rule.clone()), false)),
                Step::Use { name, is_word, at } => {
                    let kind = world.kinds.kind(Tile { is_word, ..Tile::thing(name) });
                    match at {
                        None => watch.kinds.extend(kind),
                        Some(cell) => watch.objects.extend(
                            board
                                .at(board.index(cell.into()))
                                .filter(|id| Some(board.object(*id).kind) == kind),
                        ),
                    }
                }
            }
        }
        watch
    }

    pub fn bans_use(&self, id: Id, kind: Kind) -> bool {
        self.kinds.contains(&kind) || self.objects.contains(&id)
    }

    /// Whether a move with these events, which began under `table`, did anything banned.
    pub fn bans(
        &mut self,
        events: &[Event],
        mut table: TableId,
        world: &World,
        rule_sets: &mut RuleSets,
    ) -> bool {
        events.iter().any(|event| match *event {
            Event::Used { id, kind } => self.bans_use(id, kind),
            Event::Read(next) => {
                let change = (std::mem::replace(&mut table, next), next);
                *self.changes.entry(change).or_insert_with(|| {
                    self.rules.iter().any(|&(rule, is_formed)| {
                        let mut has = |table| rule_sets.of(world, table).is_in_force(rule);
                        has(change.0) != is_formed && has(change.1) == is_formed
                    })
                })
            }
        })
    }
}
