//! The steps that moves must take on their way: those of a plan in order, and the required ones in any.

use babalint_engine::{Event, Id, Kind, TableId, World};
use babalint_model::words::Behaviour;
use smallvec::SmallVec;

use super::aim::Aim;
use super::rule_sets::{RuleNumber, RuleSet, RuleSets};
use crate::Step;
use crate::query::Query;

/// How far some moves have come. It is part of a search's state, like the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stage {
    /// How many steps of the plan they have taken.
    pub planned: u16,
    /// A bit for each required step that they have taken.
    required: u16,
}

impl Stage {
    pub fn pack(self) -> u32 {
        u32::from(self.planned) << u16::BITS | u32::from(self.required)
    }

    pub fn unpack(packed: u32) -> Self {
        Self { planned: (packed >> u16::BITS) as u16, required: packed as u16 }
    }

    /// How many steps they have taken in all.
    pub fn rank(self) -> usize {
        usize::from(self.planned) + self.required.count_ones() as usize
    }
}

pub(crate) struct Subgoal {
    pub step: Step,
    pub aim: Aim,
    /// The rule that it forms or breaks.
    rule: Option<RuleNumber>,
}

#[derive(Default)]
pub(crate) struct Subgoals {
    plan: Vec<Subgoal>,
    required: Vec<Subgoal>,
}

/// What one move has done.
struct Done<'a> {
    events: &'a [Event],
    table: TableId,
    world: &'a World,
}

impl Subgoals {
    /// The board must be as the level starts. Required steps past the bits of a [`Stage`] are left out.
    pub fn new(query: &Query, world: &World, rule_sets: &mut RuleSets) -> Self {
        let mut subgoal = |step: &Step| {
            let rule = match step {
                Step::Form(rule) | Step::Break(rule) => Some(rule_sets.number(rule.clone())),
                Step::Use { .. } | Step::Reach(_) => None,
            };
            Subgoal { step: step.clone(), aim: Aim::of(step, world), rule }
        };
        Self {
            plan: query.plan.iter().take(u16::MAX.into()).map(&mut subgoal).collect(),
            required: query.required.iter().take(u16::BITS as usize).map(subgoal).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.plan.len() + self.required.len()
    }

    /// Those that the next move could take: the plan's next, and then the required ones that are left.
    pub fn open(&self, stage: Stage) -> impl Iterator<Item = &Subgoal> {
        let required = self.required.iter().enumerate();
        let left = required.filter(move |(place, _)| stage.required & 1 << place == 0);
        self.plan.get(usize::from(stage.planned)).into_iter().chain(left.map(|(_, it)| it))
    }

    /// All that are left.
    pub fn left(&self, stage: Stage) -> impl Iterator<Item = &Subgoal> {
        self.open(stage).chain(self.plan.iter().skip(usize::from(stage.planned) + 1))
    }

    /// How many rules differ from those that the plan's steps so far would leave. None with no plan.
    pub fn count_off_plan(&self, stage: Stage, first: &RuleSet, now: &RuleSet) -> usize {
        if self.plan.is_empty() {
            return 0;
        }
        let taken = &self.plan[..usize::from(stage.planned)];
        let is_named = |rule: &RuleNumber| taken.iter().any(|it| it.rule == Some(*rule));
        let mut count =
            now.without(first).chain(first.without(now)).filter(|it| !is_named(it)).count();
        for (place, subgoal) in taken.iter().enumerate() {
            if let Some(rule) = subgoal.rule
                && now.is_in_force(rule) != matches!(subgoal.aim, Aim::Form(_))
                && taken[place + 1..].iter().all(|later| later.rule != Some(rule))
            {
                count += 1;
            }
        }
        count
    }

    /// Whether a mere walk of this object could take a step.
    pub fn watch_walk(&self, stage: Stage, id: Id, kind: Kind) -> bool {
        self.open(stage).any(|subgoal| match &subgoal.aim {
            Aim::Reach(_) => true,
            Aim::Use(objects) => objects.include(id, kind),
            _ => false,
        })
    }

    /// Whether they tell apart objects that look alike.
    pub fn follow_objects(&self) -> bool {
        let mut aims = self.plan.iter().chain(&self.required).map(|it| &it.aim);
        aims.any(|aim| matches!(aim, Aim::Use(objects) if objects.are_particular()))
    }

    /// The stage after a move with these events, which began under `table`.
    pub fn advance(
        &self,
        mut stage: Stage,
        events: &[Event],
        table: TableId,
        world: &World,
        rule_sets: &mut RuleSets,
    ) -> Stage {
        let done = Done { events, table, world };
        for (place, subgoal) in self.required.iter().enumerate() {
            if stage.required & 1 << place == 0 && done.takes(subgoal, rule_sets) {
                stage.required |= 1 << place;
            }
        }
        // One move may take several steps, but each only once.
        let mut taken = SmallVec::<[&Step; 4]>::new();
        while let Some(next) = self.plan.get(usize::from(stage.planned))
            && !taken.contains(&&next.step)
            && done.takes(next, rule_sets)
        {
            taken.push(&next.step);
            stage.planned += 1;
        }
        stage
    }
}

impl Done<'_> {
    fn takes(&self, subgoal: &Subgoal, rule_sets: &mut RuleSets) -> bool {
        let board = &self.world.board;
        match (&subgoal.aim, subgoal.rule) {
            (Aim::Use(objects), _) => self.events.iter().any(
                |event| matches!(*event, Event::Used { id, kind } if objects.include(id, kind)),
            ),
            (Aim::Reach(at), _) => board.at(*at).any(|id| {
                self.world
                    .table
                    .possible(board.object(id).kind.noun())
                    .intersects(Behaviour::PLAYER)
            }),
            (aim, Some(rule)) => self.changes(rule, matches!(aim, Aim::Form(_)), rule_sets),
            (_, None) => false,
        }
    }

    /// Whether the rule comes into force, or else goes out of it.
    fn changes(&self, rule: RuleNumber, into_force: bool, rule_sets: &mut RuleSets) -> bool {
        let mut table = self.table;
        for event in self.events {
            let Event::Read(next) = *event else { continue };
            if next != table {
                let (old, new) = (rule_sets.of(self.world, table), rule_sets.of(self.world, next));
                let has_changed =
                    if into_force { new.gains(rule, &old) } else { old.gains(rule, &new) };
                if has_changed {
                    return true;
                }
            }
            table = next;
        }
        false
    }
}
