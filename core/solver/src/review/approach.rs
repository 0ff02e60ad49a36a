//! What one win does.

use std::collections::BTreeSet;

use babalint_engine::{Event, Id, TableId, World};
use babalint_model::analysis::Analysis;
use babalint_model::cell::Cell;
use babalint_model::level::Tile;
use babalint_model::moves::Move;
use babalint_model::words::{Behaviour, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::story::{Idea, Taken};
use crate::query::Query;
use crate::space::explorer::{Explorer, MoveResult};
use crate::{Config, Step};

/// An object that a win pushes, pulls or destroys.
#[derive(Clone, Copy, Debug)]
pub(super) struct Usage {
    pub tile: Tile,
    /// Nothing for one that was created.
    pub start: Option<Cell>,
    /// The move that first does so, from 1.
    pub at: usize,
    pub is_gone: bool,
    /// Whether it is destroyed where it stands, and could not have been moved.
    pub is_obstacle: bool,
}

impl Usage {
    pub fn step(&self, at: Option<Cell>) -> Step {
        Step::Use { name: self.tile.name, is_word: self.tile.is_word, at }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Approach {
    pub moves: Vec<Move>,
    /// In the order that it first does them. The player's own walking is none.
    pub steps: Vec<Step>,
    /// Each rule that it forms or breaks, in order and as often as it does.
    pub changes: Vec<Taken>,
    /// The steps that it depends on, in order. Only [`Self::told`] fills in this and the next two.
    pub story: Vec<Taken>,
    pub idea: Idea,
    /// The kinds of object that it pushes, and that it would win without.
    pub(super) in_the_way: Vec<Step>,
    pub(super) usages: Vec<Usage>,
    /// How many of its moves change the rules.
    pub rule_changes: usize,
    /// Every step that a `must-…` line could ask of it, and that it does.
    done: FxHashSet<Step>,
    /// The objects that it uses, the player included, by name, kind and first cell.
    pub(super) used: BTreeSet<(Name, bool, Cell)>,
    /// The cells that are part of a sentence at some time.
    pub(super) spelling: BTreeSet<Cell>,
    /// The things that can be pushed or pulled at some time.
    pub(super) movable: BTreeSet<Name>,
}

impl Approach {
    /// Nothing if the moves do not win.
    pub fn of(analysis: &Analysis, moves: &[Move]) -> Option<Self> {
        let mut explorer = Explorer::new(analysis, &Query::ANY_WIN, Config::default()).ok()?;
        explorer.watch();
        let mut approach = Self::default();
        let (mut seen, mut usages) = (FxHashSet::default(), FxHashMap::default());
        approach.note_rules(analysis, explorer.world());
        for &key in moves {
            let (table, rules) = (explorer.world().table_id(), explorer.rules());
            let result = explorer.try_move(key);
            approach.moves.push(key);
            approach.note_events(&mut explorer, table, &mut seen);
            approach.note_usages(&explorer, table, &mut usages);
            explorer.engine.forget();
            if explorer.world().table_id() != table {
                approach.rule_changes += usize::from(explorer.rules().rules != rules.rules);
                if let Some(level) = explorer.engine.level() {
                    approach.note_rules(
                        &Analysis::new(level, analysis.convention.clone()),
                        explorer.world(),
                    );
                }
            }
            match result {
                MoveResult::Goal => return Some(approach),
                MoveResult::DeadEnd => break,
                MoveResult::Changed | MoveResult::Unchanged => {}
            }
        }
        None
    }

    fn note_rules(&mut self, analysis: &Analysis, world: &World) {
        let tiles = analysis.book.sentences.iter().flat_map(|it| &it.tiles);
        self.spelling.extend(tiles.map(|id| analysis.level.objects()[*id].cell));
        let movable =
            world.table.nouns_that_may(Behaviour::PUSH | Behaviour::PULL | Behaviour::SWAP);
        self.movable.extend(movable.map(|noun| world.kinds.name(noun)));
    }

    /// `places` has the place in `usages` of each object so far. What moves by itself, and what is
    /// converted, is the work of a rule.
    fn note_usages(
        &mut self,
        explorer: &Explorer,
        first: TableId,
        places: &mut FxHashMap<Id, usize>,
    ) {
        const MOVABLE: Behaviour = Behaviour::PUSH.union(Behaviour::PULL).union(Behaviour::SWAP);
        let world = explorer.world();
        for event in &explorer.events {
            let Event::Used { id, kind } = *event else { continue };
            let before = world.table_with_id(first).possible(kind.noun());
            let is_gone = !world.board.object(id).exists;
            let is_movable = before.intersects(MOVABLE);
            let after = world.table.possible(kind.noun());
            let is_by_rule = before.intersects(Behaviour::PLAYER)
                || is_gone && (before | after).contains(Behaviour::CONVERT)
                || before.intersects(Behaviour::RESTLESS) && !is_movable;
            let start = world.board.at_start(id).and_then(|it| world.board.cell(it.at));
            if is_by_rule || !is_movable && (!is_gone || start.is_none()) {
                continue;
            }
            let (tile, at) = (world.kinds.tile(kind), self.moves.len());
            let place = *places.entry(id).or_insert(self.usages.len());
            match self.usages.get_mut(place) {
                Some(usage) => usage.is_gone |= is_gone,
                None => {
                    self.usages.push(Usage { tile, start, at, is_gone, is_obstacle: !is_movable })
                }
            }
        }
    }

    /// `seen` has the objects that have been noted, each with the rules that it was used under.
    fn note_events(
        &mut self,
        explorer: &mut Explorer,
        first: TableId,
        seen: &mut FxHashSet<(Id, TableId)>,
    ) {
        let (world, mut table, mut steps) = (explorer.engine.world(), first, Vec::new());
        for event in &explorer.events {
            match *event {
                Event::Used { id, .. } if !seen.insert((id, first)) => {}
                Event::Used { id, kind } => {
                    let Tile { name, is_word, .. } = world.kinds.tile(kind);
                    let start = world.board.at_start(id).and_then(|it| world.board.cell(it.at));
                    self.used.extend(start.map(|cell| (name, is_word, cell)));
                    self.done.extend([None, start].map(|at| Step::Use { name, is_word, at }));
                    let is_player = world
                        .table_with_id(first)
                        .possible(kind.noun())
                        .intersects(Behaviour::PLAYER);
                    if !is_player {
                        steps.push(Step::Use { name, is_word, at: None });
                    }
                }
                Event::Read(next) => {
                    steps.extend(
                        explorer.rule_sets.gained(world, next, table).into_iter().map(Step::Break),
                    );
                    steps.extend(
                        explorer.rule_sets.gained(world, table, next).into_iter().map(Step::Form),
                    );
                    let rule_sets = &mut explorer.rule_sets;
                    self.done.extend(
                        rule_sets.come_into_force(world, next, table).into_iter().map(Step::Break),
                    );
                    self.done.extend(
                        rule_sets.come_into_force(world, table, next).into_iter().map(Step::Form),
                    );
                    table = next;
                }
            }
        }
        for step in steps {
            if !matches!(step, Step::Use { .. }) {
                self.changes.push(Taken { at: self.moves.len(), step: step.clone() });
            }
            if !self.steps.contains(&step) {
                self.steps.push(step);
            }
        }
    }

    pub fn skips(&self, step: &Step) -> bool {
        !self.done.contains(step)
    }

    /// Whether it moves, converts or destroys a word that starts in this cell.
    pub fn uses(&self, cell: Cell) -> bool {
        self.used.iter().any(|it| it.1 && it.2 == cell)
    }

    pub fn comes_to_spell(&self, cell: Cell) -> bool {
        self.spelling.contains(&cell)
    }
}
