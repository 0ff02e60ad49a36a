//! Looks at each move of a search for banned steps.

use babalint_engine::{Event, Id, Kind, TableId, World};
use babalint_model::level::Tile;
use rustc_hash::FxHashMap;

use super::rule_sets::{RuleNumber, RuleSets};
use crate::Step;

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
