//! Plays a level, one move at a time, by the physics of its dialect.
//!
//! `world` holds the board and `reading` keeps a `table` of its rules up to date. `keke` and
//! `game` are the two physics. Outside what they model, a move answers [`Unknown`].

mod engine;
mod game;
mod guard;
mod keke;
pub mod kinds;
pub mod opening;
mod reading;
mod replay;
mod setup;
mod snapshot;
pub mod table;
mod unknown;
pub mod world;

use std::cell::Cell as Counter;
use std::rc::Rc;
use std::sync::Arc;

use babalint_model::Dialect;
use babalint_model::grid::Convention;
use babalint_model::level::Level;
use babalint_model::moves::Move;
use babalint_model::words::Name;
pub use engine::{Engine, for_search};
pub use reading::TableId;
pub use replay::{Frame, Outcome, Replay, Setback, SetbackKind};
pub use unknown::Unknown;

use self::kinds::{Kind, Kinds};
use self::table::{FLOAT, MOVE, Properties, Table, WIN, YOU};
use self::world::{Body, BodyId, Moment, Spot, Way, World};

/// How many bodies, cells and conditions one move may look at.
const EFFORT_OF_A_MOVE: usize = 4_000_000;

pub struct Play {
    start: Level,
    convention: Arc<Convention>,
    pub kinds: Kinds,
    pub world: World,
    reader: reading::Reader,
    pub table: Rc<Table>,
    pub table_id: TableId,
    snapshots: snapshot::Snapshots,
    /// Whether things, and whether words, keep track of the way they face.
    turns: [bool; 2],

    /// For each body, the last phase in which it moved, and which way.
    stamps: Vec<(u64, Way)>,
    phase: u64,
    unknown: Option<Unknown>,
    /// A condition that the grid's convention has no answer to.
    unjudged: Counter<Option<Name>>,
    /// Spent on the current move.
    effort: Counter<usize>,
    /// Whether the last move took anything that is YOU anywhere.
    has_you_stepped: bool,
    /// Set by a move, and cleared by whoever has taken note.
    pub has_destroyed_twice: bool,

    // Lists that a move fills and empties, kept to spare allocations.
    actors: Vec<BodyId>,
    line: Vec<BodyId>,
    doomed: Vec<BodyId>,
    made: Vec<(BodyId, Kind)>,
    meetings: Vec<Spot>,
}

/// A moment that [`Play::undo`] can return to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub moment: Moment,
    table: TableId,
}

impl Play {
    /// Makes a move, and says whether it wins. After an error the board means nothing.
    pub fn step(&mut self, key: Move) -> Result<bool, Unknown> {
        self.world.forget();
        self.step_on_record(key)
    }

    /// Makes a move that [`Self::undo`] can take back.
    pub fn step_on_record(&mut self, key: Move) -> Result<bool, Unknown> {
        self.effort.set(0);
        self.has_you_stepped = false;
        let way = key.facing().map(|facing| Way(facing as u8));
        if self.is_keke() {
            self.begin_phase();
            self.keke_move(way);
        } else {
            self.game_move(way);
        }
        let is_won = self.is_won();
        self.verdict().map(|()| is_won)
    }

    /// Whether anything on the board is YOU.
    pub fn has_you(&self) -> bool {
        self.bodies_that_are(YOU, &self.table.yous).next().is_some()
    }

    /// Whether the player, or anything that moves by itself, is still there.
    pub fn can_change(&self) -> bool {
        self.has_you() || self.bodies_that_are(MOVE, &self.table.movers).next().is_some()
    }

    pub fn dialect(&self) -> Dialect {
        self.start.dialect()
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { moment: self.world.now(), table: self.table_id }
    }

    pub fn undo(&mut self, to: Checkpoint) {
        self.world.undo(to.moment);
        self.use_table(to.table);
    }

    /// Appends the board to `out`, in a form that is equal only for equal boards.
    pub fn snapshot(&mut self, out: &mut Vec<u32>) {
        self.snapshots.take(&self.world, out);
    }

    /// The bodies of the last snapshot that are not as the level has them.
    pub fn displaced(&self) -> &[Body] {
        &self.snapshots.added
    }

    pub fn restore(&mut self, snapshot: &[u32], table: TableId) {
        self.snapshots.restore(&mut self.world, snapshot);
        self.use_table(table);
    }

    /// How much the last move had to look at.
    pub fn effort(&self) -> usize {
        self.effort.get() + 1
    }

    /// About how much memory the rules met so far take.
    pub fn bytes(&self) -> usize {
        self.reader.bytes()
    }

    /// The properties that a body has whatever is around it.
    #[inline]
    pub fn certain(&self, id: BodyId) -> Properties {
        self.table.certain[self.world.body(id).kind.index()]
    }

    #[inline]
    pub fn properties(&self, id: BodyId) -> Properties {
        if self.table.guarded.is_empty() {
            return self.certain(id);
        }
        self.spend(self.table.guarded.len());
        let entries = self.table.guarded.iter().filter(|it| it.kind == self.world.body(id).kind);
        let admitted = entries.filter(|entry| entry.guard.admits(self, id));
        admitted.fold(self.certain(id), |all, entry| all | entry.value)
    }

    pub fn bodies_that_are<'a>(
        &'a self,
        property: Properties,
        among: &'a [Kind],
    ) -> impl Iterator<Item = BodyId> + 'a {
        let members = among.iter().flat_map(|kind| self.world.members(*kind)).copied();
        members.filter(move |id| self.properties(*id) & property != 0)
    }

    /// The body that is YOU and has reached WIN.
    pub fn winner(&self) -> Option<BodyId> {
        let wins = |you: &BodyId| {
            let floats = self.properties(*you) & FLOAT;
            let mut company = self.world.at(self.world.body(*you).spot);
            company.any(|other| self.properties(other) & (WIN | FLOAT) == WIN | floats)
        };
        self.bodies_that_are(YOU, &self.table.yous).find(wins)
    }

    /// The way that a body of this kind is kept as facing.
    #[inline]
    pub fn way_for(&self, kind: Kind, way: Way) -> Way {
        if self.turns[usize::from(kind.is_word())] { way } else { Way::default() }
    }

    fn is_keke(&self) -> bool {
        self.dialect() == Dialect::Keke
    }

    fn is_won(&self) -> bool {
        (!self.world.crowded().is_empty() || !self.table.self_affecting.is_empty())
            && self.winner().is_some()
    }

    fn verdict(&mut self) -> Result<(), Unknown> {
        let unknown = self.unknown.take().or(self.unjudged.take().map(Unknown::Word));
        if self.is_spent() {
            Err(Unknown::TooMuch("too much going on in one move"))
        } else if self.world.has_overflowed {
            Err(Unknown::TooMuch("more than 64 objects in a cell"))
        } else {
            unknown.map_or(Ok(()), Err)
        }
    }

    #[inline]
    fn spend(&self, effort: usize) {
        self.effort.update(|spent| spent + effort);
    }

    #[inline]
    fn is_spent(&self) -> bool {
        self.effort.get() > EFFORT_OF_A_MOVE
    }

    #[inline]
    fn use_table(&mut self, id: TableId) {
        if self.table_id != id {
            (self.table, self.table_id) = (self.reader.tables[id as usize].clone(), id);
        }
    }

    /// Brings the table up to date, and notes a word in force that is outside the model.
    #[inline]
    fn read_rules(&mut self) {
        if std::mem::take(&mut self.world.word_changes).runs_changed {
            let id = self.reader.read(&self.world, &self.kinds);
            let effort = std::mem::take(&mut self.reader.effort);
            self.spend(effort);
            self.use_table(id);
        }
        let in_force = || {
            self.table.unmodelled.iter().find(|entry| {
                self.world.members(entry.kind).iter().any(|id| entry.guard.admits(self, *id))
            })
        };
        let unknown = self.table.unknown.or_else(|| in_force().map(|it| Unknown::Word(it.value)));
        self.unknown = self.unknown.or(unknown);
    }

    fn begin_phase(&mut self) {
        self.phase += 1;
    }

    #[inline]
    fn moved_way(&self, id: BodyId) -> Option<Way> {
        self.stamps.get(id as usize).filter(|(phase, _)| *phase == self.phase).map(|(_, way)| *way)
    }

    #[inline]
    fn has_moved(&self, id: BodyId) -> bool {
        self.moved_way(id).is_some()
    }

    /// Moves each body of `line` one cell.
    fn advance_line(&mut self, way: Way) {
        self.stamps.resize(self.world.ids(), Default::default());
        for id in self.line.iter().rev() {
            let body = self.world.body(*id);
            let spot = self.world.ahead(body.spot, way);
            self.world.set(*id, Body { spot, way: self.way_for(body.kind, way), ..body });
            self.stamps[*id as usize] = (self.phase, way);
        }
    }

    /// Visits each spot where a body could be destroyed.
    fn for_each_meeting(&mut self, table: &Table, mut visit: impl FnMut(&mut Self, Spot)) {
        let mut meetings = std::mem::take(&mut self.meetings);
        meetings.clear();
        meetings.extend(self.world.crowded());
        let self_affecting = table.self_affecting.iter().flat_map(|kind| self.world.members(*kind));
        let spots = self_affecting.map(|id| self.world.body(*id).spot);
        meetings.extend(spots.filter(|spot| self.world.at(*spot).nth(1).is_none()));
        self.spend(4 * meetings.len());
        meetings.iter().for_each(|spot| visit(self, *spot));
        self.meetings = meetings;
    }
}
