//! Looks at what each move of a search does: for banned steps, and for a rule that is sought.

use babalint_engine::{Event, Id, Kind, TableId, World};
use rustc_hash::FxHashMap;

use super::aim::{Aim, Objects};
use super::rule_sets::{RuleNumber, RuleSets};
use crate::Step;
use crate::query::{Query, Target};

/// What a move means to the query. Of several, the last counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Judgement {
    Allowed,
    /// It forms this rule, which fits the one that is sought.
    Forms(RuleNumber),
    Banned,
}

#[derive(Default)]
pub(crate) struct Watch {
    never_formed: Vec<RuleNumber>,
    never_broken: Vec<RuleNumber>,
    unused: Vec<Objects>,
    /// The rule that is sought, with `*` for any word; and the table of the start, whose rules do not
    /// count.
    sought: Option<(String, TableId)>,
    /// Each change from one table to the next that has been seen.
    pub changes: FxHashMap<(TableId, TableId), Judgement>,
}

impl Watch {
    /// The board must be as the level starts.
    pub fn new(query: &Query, world: &World, rule_sets: &mut RuleSets) -> Self {
        let mut watch = Self::default();
        if let Target::Rule(pattern) = query.target {
            watch.sought = Some((pattern.show(world.lexicon()), world.table_id()));
        }
        for step in query.banned {
            match *step {
                Step::Form(ref rule) => watch.never_formed.push(rule_sets.number(rule.clone())),
                Step::Break(ref rule) => watch.never_broken.push(rule_sets.number(rule.clone())),
                Step::Use { .. } | Step::Reach(_) => {
                    if let Aim::Use(objects) = Aim::of(step, world) {
                        watch.unused.push(objects);
                    }
                }
            }
        }
        watch
    }

    pub fn bans_use(&self, id: Id, kind: Kind) -> bool {
        self.unused.iter().any(|objects| objects.include(id, kind))
    }

    /// Whether it tells apart objects that look alike.
    pub fn follows_objects(&self) -> bool {
        self.unused.iter().any(Objects::are_particular)
    }

    /// Judges a move with these events, which began under `table`.
    pub fn judge(
        &mut self,
        events: &[Event],
        mut table: TableId,
        world: &World,
        rule_sets: &mut RuleSets,
    ) -> Judgement {
        let mut judgement = Judgement::Allowed;
        for event in events {
            match *event {
                Event::Used { id, kind } if self.bans_use(id, kind) => return Judgement::Banned,
                Event::Used { .. } => {}
                Event::Read(next) => {
                    if !self.changes.contains_key(&(table, next)) {
                        let new = self.judge_change(table, next, world, rule_sets);
                        self.changes.insert((table, next), new);
                    }
                    judgement = judgement.max(self.changes[&(table, next)]);
                    table = next;
                }
            }
        }
        judgement
    }

    fn judge_change(
        &self,
        from: TableId,
        to: TableId,
        world: &World,
        rule_sets: &mut RuleSets,
    ) -> Judgement {
        let (old, new) = (rule_sets.of(world, from), rule_sets.of(world, to));
        if self.never_formed.iter().any(|rule| new.gains(*rule, &old))
            || self.never_broken.iter().any(|rule| old.gains(*rule, &new))
        {
            return Judgement::Banned;
        }
        let Some((pattern, first)) = &self.sought else { return Judgement::Allowed };
        let first = rule_sets.of(world, *first);
        for &rule in new.in_force() {
            if !first.is_in_force(rule) && fits(pattern, rule_sets.text(rule)) {
                return Judgement::Forms(rule);
            }
        }
        Judgement::Allowed
    }
}

fn fits(pattern: &str, rule: &str) -> bool {
    let (wanted, words) = (pattern.split(' '), rule.split(' '));
    wanted.clone().count() == words.clone().count()
        && wanted.zip(words).all(|(wanted, word)| wanted == "*" || wanted == word)
}
