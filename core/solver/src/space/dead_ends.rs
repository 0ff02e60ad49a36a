//! Tells the boards from which the target is proved out of reach.
//!
//! The analysis takes as long as some dozens of moves. So it has a share of the work, and is not asked
//! again about a board that looks like one which it could not rule out.

use babalint_engine::{Assumptions, Board, CellIndex, Noun, Reachability, World};
use babalint_model::analysis::Analysis;
use babalint_model::cell::Facing;
use babalint_model::level::Goal;
use babalint_model::rules::{RulePattern, Statement, Term};
use babalint_model::words::{Lexicon, Name};
use rustc_hash::FxHashSet;

use super::subgoals::Stage;
use crate::Step;
use crate::query::{Query, Target};
use crate::random::mix;

pub(crate) struct DeadEnds {
    assumptions: Assumptions,
    /// The rule that is sought, with the rules of the start, which do not count.
    sought: Option<(RulePattern, Vec<Statement>)>,
    seeks_win: bool,
    /// For each cell, whether something stands in the way there for ever.
    pub is_blocked: Vec<bool>,
    /// Why the target cannot be reached from the start, if the analysis knows.
    pub at_start: Option<String>,
    /// Why it could not from the first later board that was dropped.
    pub first_dropped: Option<String>,
    /// The likenesses of the boards that could not be ruled out.
    alive: FxHashSet<u64>,
    /// Whether the analysis has anything to say of this level and this target.
    is_useful: bool,
    /// What one analysis is likely to take, and what all have taken.
    pub usual_effort: usize,
    pub work: usize,
}

impl DeadEnds {
    /// The board must be as the search starts.
    pub fn new(analysis: &Analysis, world: &World, query: &Query, goals: &[Goal]) -> Self {
        let in_force = plain_rules(world);
        let mut assumptions = Assumptions::default();
        for step in query.banned {
            if let Step::Form(rule) = step
                && let Some(statement) = simple_statement(rule, world.lexicon())
                && !in_force.contains(&statement)
            {
                assumptions.never_formed.push(statement);
            }
        }
        let sought = match query.target {
            Target::Rule(pattern) => Some((pattern.clone(), in_force)),
            Target::Win | Target::Plan | Target::Nothing => None,
        };
        let mut dead_ends = Self {
            assumptions,
            sought,
            seeks_win: query.target == Target::Win,
            is_blocked: borders(&world.board),
            at_start: None,
            first_dropped: None,
            alive: FxHashSet::default(),
            is_useful: false,
            usual_effort: 0,
            work: 0,
        };
        // The level's own analysis is kept with it, and holds for every later board too.
        let Some(of_level) = babalint_engine::reachability(analysis) else { return dead_ends };
        for at in of_level.blocked_cells() {
            dead_ends.is_blocked[at as usize] = true;
        }
        if query.target == Target::Nothing {
            return dead_ends;
        }
        dead_ends.is_useful = of_level.widened_by().is_none();
        dead_ends.usual_effort = of_level.effort();
        let may_know_more =
            !query.start.is_empty() || !dead_ends.assumptions.never_formed.is_empty();
        let mut closer = None;
        if may_know_more && of_level.effort() <= query.quota / 4 {
            closer = dead_ends.analyse(world);
        }
        dead_ends.at_start = dead_ends.hindrance(closer.as_ref().unwrap_or(of_level), goals, true);
        dead_ends
    }

    fn analyse(&mut self, world: &World) -> Option<Reachability> {
        let reachability = Reachability::of(world, &self.assumptions);
        self.work += reachability.as_ref().map_or(Reachability::MOST_EFFORT, Reachability::effort);
        reachability
    }

    /// Why the target is out of reach, if it is. The words are left out unless they are wanted.
    fn hindrance(&self, known: &Reachability, goals: &[Goal], is_told: bool) -> Option<String> {
        if let Some((pattern, exempt)) = &self.sought {
            return if known.may_form(pattern, exempt) { None } else { Some(String::new()) };
        }
        if !self.seeks_win || goals.iter().any(|goal| known.may_reach(*goal)) {
            return None;
        }
        let hindrance = known.hindrance(*goals.first()?)?;
        Some(if is_told { known.explain(&hindrance) } else { String::new() })
    }

    /// Whether the board as it stands is proved to lead to none of these goals, or not to the rule, or
    /// not to one of the steps that are left at its stage.
    pub fn is_dead(&mut self, world: &World, goals: &[Goal], stage: Stage, open: &[&Step]) -> bool {
        if !self.is_useful {
            return false;
        }
        self.work += 1 + world.board.touched().len();
        let likeness = self.likeness(world) ^ u64::from(stage.pack());
        if self.alive.contains(&likeness) {
            return false;
        }
        let is_told = self.first_dropped.is_none();
        let known = self.analyse(world);
        if known.as_ref().is_some_and(|known| open.iter().any(|step| rules_out(known, step, world)))
        {
            return true;
        }
        match known.and_then(|known| self.hindrance(&known, goals, is_told)) {
            Some(reason) => {
                self.first_dropped.get_or_insert(reason);
                true
            }
            None => {
                self.alive.insert(likeness);
                false
            }
        }
    }

    /// A hash of what cannot be undone: the rules, the number of objects, and each word that has been
    /// pushed against something fixed, by the line along which it can still go.
    fn likeness(&self, world: &World) -> u64 {
        let board = &world.board;
        let mut stuck = 0_u64;
        for word in board.touched().iter().map(|id| board.object(*id)) {
            if !word.exists || word.kind.noun() != Noun::TEXT {
                continue;
            }
            let is_blocked = |side| self.is_blocked[board.ahead(word.at, side) as usize];
            let (mut column, mut row) = (0, 0);
            if is_blocked(Facing::Left) || is_blocked(Facing::Right) {
                column = word.at % board.stride();
            }
            if is_blocked(Facing::Up) || is_blocked(Facing::Down) {
                row = word.at / board.stride();
            }
            if (column, row) != (0, 0) {
                let line = u64::from(row * board.stride() + column);
                stuck = stuck.wrapping_add(mix(word.kind.index() as u64, line));
            }
        }
        mix(mix(u64::from(world.table_id()), board.count() as u64), stuck)
    }
}

/// Whether the analysis proves that a step can never be taken.
fn rules_out(known: &Reachability, step: &Step, world: &World) -> bool {
    match step {
        Step::Form(rule) => simple_statement(rule, world.lexicon())
            .is_some_and(|it| !known.may_form(&RulePattern::exactly(it.words([])), &[])),
        Step::Break(rule) => known.fixed_rules().contains(rule),
        Step::Use { .. } | Step::Reach(_) => false,
    }
}

/// For each cell, whether it is an edge or outside.
pub(crate) fn borders(board: &Board) -> Vec<bool> {
    (0..board.cell_count() as CellIndex).map(|at| board.is_border(at)).collect()
}

/// The rules without conditions that are in force, as spelled and for each noun.
fn plain_rules(world: &World) -> Vec<Statement> {
    let book = &world.table.book;
    let mut rules = Vec::new();
    for (id, rule) in book.rules.iter().enumerate() {
        if !book.is_cancelled(id) && book.conditions_of(id).is_empty() {
            rules.push(rule.statement);
        }
    }
    for (_, effect) in book.standing() {
        if book.conditions(effect).next().is_none() {
            rules.push(effect.statement);
        }
    }
    rules
}

/// A rule's normal form as a statement, if it is NOUN VERB WORD with at most a NOT before the last.
fn simple_statement(rule: &str, lexicon: &Lexicon) -> Option<Statement> {
    let words: Vec<Name> = rule.split(' ').map(|word| lexicon.find(word)).collect::<Option<_>>()?;
    let (subject, verb, object) = match words[..] {
        [subject, verb, object] => (subject, verb, Term::plain(object)),
        [subject, verb, Name::NOT, object] => (subject, verb, Term::not(object)),
        _ => return None,
    };
    Some(Statement { subject: Term::plain(subject), verb, object })
}
