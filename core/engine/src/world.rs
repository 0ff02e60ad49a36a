//! A board in motion, with the rules that it spells: the state that both engines share.

use std::sync::Arc;

use babalint_model::analysis::Analysis;
use babalint_model::cell::Facing;
use babalint_model::grid::Convention;
use babalint_model::level::{Level, Object, Tile};
use babalint_model::rules::ordinary_nouns;
use babalint_model::words::{Behaviour, Class, Name};
use babalint_model::{Dialect, limits};

use crate::board::{Memory, Moment};
use crate::overrides::Overriding;
use crate::reading::{NounsId, Reader};
use crate::snapshot::Layout;
use crate::{Board, Event, Id, Kinds, ObjectState, Table, TableId, Unknown};

/// What a turn keeps besides the objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub table: TableId,
    pub nouns: NounsId,
    pub level_facing: Facing,
    /// The last turn that BACK can rewind, in the game's list of them.
    pub history: u32,
    /// The last identity that was given out.
    pub identities: u32,
}

/// A moment that [`crate::Engine::undo`] can return to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    moment: Moment,
    state: State,
}

pub struct World {
    pub board: Board,
    pub kinds: Kinds,
    /// The rules in force.
    pub table: Arc<Table>,
    pub(crate) state: State,
    pub(crate) reader: Reader,
    pub(crate) layout: Layout,
    /// The level without its board.
    pub(crate) level: Level,
    edges: Vec<Object>,
    /// What the game may have in the level that its files do not show.
    pub hidden: Option<Unknown>,
    pub(crate) convention: Arc<Convention>,
    /// The rules that the current move has brought into force, in order.
    pub(crate) tables_met: Vec<TableId>,
}

impl World {
    pub(crate) fn new(analysis: &Analysis) -> Result<Self, Unknown> {
        let start = &analysis.level;
        admit(analysis)?;
        let kinds = Kinds::of(start)?;
        let mut board = Board::new(start.width(), start.height(), kinds.noun_count());
        let layout = Layout::of(&kinds);
        let edges: Vec<Object> =
            start.objects().iter().copied().filter(|it| it.tile.is_edge()).collect();
        edges.iter().for_each(|edge| board.add_edge(edge.cell));
        let objects = (1..).zip(creation_order(start)).filter_map(|(number, id)| {
            let Object { tile, cell, .. } = start.objects()[id];
            let identity = if layout.has_identities { number } else { 0 };
            Some(ObjectState {
                at: board.index(cell.into()),
                kind: kinds.kind(tile)?,
                facing: tile.facing,
                exists: true,
                memory: Memory { identity, ..Memory::default() },
                ..ObjectState::default()
            })
        });
        let objects: Vec<_> = objects.collect();
        let identities = if layout.has_identities { objects.len() as u32 } else { 0 };
        board.populate(objects);
        let needs_nouns = kinds.has_any(&[Name::ALL, Name::NOT])
            || kinds.nouns().any(|noun| kinds.name(noun).is_group());
        Ok(Self {
            table: Table::failed(&kinds, crate::table::Failure::TooComplex).into(),
            state: State {
                table: TableId::MAX,
                nouns: 0,
                level_facing: Facing::Down,
                history: 0,
                identities,
            },
            reader: Reader::new(if needs_nouns { ordinary_nouns(start) } else { Vec::new() }),
            level: start.without_board(),
            edges,
            hidden: Unknown::hidden_in(start),
            convention: analysis.convention.clone(),
            tables_met: Vec::new(),
            board,
            kinds,
            layout,
        })
    }

    pub fn table_id(&self) -> TableId {
        self.state.table
    }

    /// Any set of rules that this world has met.
    pub fn table_with_id(&self, id: TableId) -> &Table {
        &self.reader.tables[id as usize]
    }

    pub fn lexicon(&self) -> &babalint_model::words::Lexicon {
        &self.level.lexicon
    }

    /// About how much memory the rules met so far take.
    pub fn bytes(&self) -> usize {
        self.reader.bytes()
    }

    /// Whether any object on the board may do any of this.
    pub fn has_object_that_may(&self, behaviour: Behaviour) -> bool {
        self.table.nouns_that_may(behaviour).any(|noun| !self.board.members(noun).is_empty())
    }

    pub(crate) fn override_rules(&mut self, overrides: &crate::Overrides) {
        self.reader.override_with(Overriding::new(
            overrides,
            &self.table.book,
            &self.level.lexicon,
        ));
    }

    /// Brings the rules of the reader's last key into force.
    pub(crate) fn read(&mut self) {
        let (table, nouns) = self.reader.read(self.state.nouns, &self.kinds, &self.level.lexicon);
        self.state.nouns = nouns;
        if table != self.state.table {
            self.tables_met.push(table);
            self.use_table(table);
        }
    }

    #[inline]
    pub(crate) fn use_table(&mut self, id: TableId) {
        if self.state.table != id {
            (self.table, self.state.table) = (self.reader.tables[id as usize].clone(), id);
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { moment: self.board.now(), state: self.state }
    }

    pub(crate) fn undo(&mut self, to: Checkpoint) {
        self.board.undo(to.moment);
        self.use_table(to.state.table);
        self.state = to.state;
    }

    /// Each change since a checkpoint: the object's id, and what it was before.
    pub fn changes(&self, since: Checkpoint) -> &[(Id, ObjectState)] {
        &self.board.journal[since.moment.journal..]
    }

    /// The state of the object after each of these, the latest changes.
    pub(crate) fn after_each(&self, changes: &[(Id, ObjectState)]) -> Vec<ObjectState> {
        let mut later = rustc_hash::FxHashMap::default();
        let states = changes
            .iter()
            .rev()
            .map(|(id, old)| later.insert(*id, *old).unwrap_or(*self.board.object(*id)));
        states.collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// Whether anything at all has changed since a checkpoint.
    pub fn has_changed(&self, since: Checkpoint) -> bool {
        !self.changes(since).is_empty() || self.state != since.state
    }

    /// Fails if a move has filled a cell past what a level or a snapshot can hold.
    pub(crate) fn check_stacks(&self, since: Checkpoint) -> Result<(), Unknown> {
        let mut cells = self.changes(since).iter().map(|(id, _)| self.board.object(*id).at);
        match cells.any(|at| self.board.count_at(at) > limits::OBJECTS_PER_CELL) {
            true => Err(Unknown::TooMuch("more than 64 objects in a cell")),
            false => Ok(()),
        }
    }

    /// Tells an observer what the move since this checkpoint did.
    pub(crate) fn report(&self, since: Checkpoint, observer: &mut dyn FnMut(Event)) {
        for (id, old) in self.changes(since).iter().filter(|(_, old)| old.exists) {
            // An object that comes back within the move was somewhere else in between.
            let new = self.board.object(*id);
            if (old.at, old.exists) != (new.at, new.exists) {
                observer(Event::Used { id: *id, kind: old.kind });
            }
        }
        self.tables_met.iter().for_each(|table| observer(Event::Read(*table)));
    }

    /// A level that has these of the objects, each cell's in the order of their arrival.
    pub(crate) fn level_with(&self, is_shown: impl Fn(&ObjectState) -> bool) -> Option<Level> {
        let mut states: Vec<_> =
            self.board.ids().map(|id| self.board.object(id)).filter(|it| is_shown(it)).collect();
        states.sort_by_key(|it| (it.at, it.arrival));
        let objects = states.into_iter().filter_map(|it| {
            Some(Object::new(
                Tile { facing: it.facing, ..self.kinds.tile(it.kind) },
                self.board.cell(it.at)?,
            ))
        });
        let (mut level, (width, height)) = (self.level.clone(), self.board.size());
        level.set_board(width, height, self.edges.iter().copied().chain(objects).collect()).ok()?;
        level.past_nouns.clone_from(&self.reader.nouns[self.state.nouns as usize]);
        Some(level)
    }
}

/// The game goes by column, then row, then layer; the Keke engine in reading order.
fn creation_order(level: &Level) -> Vec<usize> {
    let objects = level.objects();
    let mut ids: Vec<_> = (0..objects.len()).filter(|id| !objects[*id].tile.is_edge()).collect();
    if level.dialect() != Dialect::Keke {
        ids.sort_by_key(|id| objects[*id].cell.column);
    }
    ids
}

/// Refuses the levels that no move of the model fits.
pub(crate) fn admit(analysis: &Analysis) -> Result<(), Unknown> {
    let level = &analysis.level;
    if !level.has_board() {
        return Err(Unknown::Misread);
    }
    if level.objects().len() > 250_000 {
        return Err(Unknown::TooMuch("more than 250,000 objects"));
    }
    let convention = analysis.convention.for_rules_of(level);
    let mut tiles = level.objects().iter().map(|object| object.tile);
    if convention.is_unbounded()
        || convention.steps().map(<[_]>::len) != Ok(4)
        || tiles.clone().any(|tile| !Facing::ALL.contains(&tile.facing))
    {
        return Err(Unknown::Grid);
    }
    let is_foreign = |tile: &Tile| match level.class(*tile) {
        None => false,
        Some(Class::Noun) => tile.name.is_special(),
        Some(class) => class != Class::Property && tile.name != Name::IS,
    };
    if level.dialect() == Dialect::Keke
        && let Some(tile) = tiles.find(is_foreign)
    {
        return Err(Unknown::Word(tile.name));
    }
    Ok(())
}
