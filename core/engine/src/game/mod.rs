//! The game's own engine. This file has the order of a turn, and each phase has a file of its own.
//!
//! A phase that no rule in force calls for costs one test of a mask, so scenery costs nothing.

mod actor;
mod after_conversion;
mod back;
mod carry;
mod chance;
mod conversion;
mod effects;
mod empty;
mod fall;
mod fear;
mod hold;
mod level;
mod lifecycle;
mod look;
mod marks;
mod passes;
mod quick_answers;
mod read;
mod refresh;
mod rounds;
mod view;
mod walker;

use std::cell::Cell;

use babalint_model::cell::Facing;
use babalint_model::level::Level;
use babalint_model::moves::Move;
use babalint_model::rules::JudgeMemory;
use babalint_model::words::{Behaviour, Name};

use self::actor::{Actor, Listed};
use self::marks::Marks;
use self::quick_answers::Surroundings;
use crate::{
    CellIndex, Checkpoint, Ending, Engine, Event, Id, MoveReport, TableId, Unknown, Walker, World,
};

/// The game destroys a level with so many objects as too complex.
pub(crate) const MOST_OBJECTS: usize = 2000;
/// How many objects, cells and conditions one move may look at.
const EFFORT: usize = 20_000_000;

pub(crate) struct Game {
    world: World,
    turn: Turn,
    marks: Marks,
    movement: passes::Movement,
    falls: fall::Falls,
    history: back::History,
    chance: chance::Chance,
    memory: JudgeMemory,
    surroundings: Surroundings,
    /// The rules at the last refresh. They give the height of an object that has none of its own.
    heights: TableId,
    /// The first reading already condemned the level.
    condemned_at_start: Option<Ending>,
    /// Whether this move, and whether any so far, might have gone otherwise with the objects in
    /// another order.
    has_order_mattered: Cell<bool>,
    has_order_ever_mattered: bool,
    has_looked_at_map: Cell<bool>,
    /// Lists that phases borrow and give back, to spare allocations.
    spare_lists: Vec<Vec<Listed>>,
    word_things: [Vec<Id>; 2],
    victims: Vec<Id>,
    /// The empty cells that have been destroyed in this half of the turn.
    emptied: Vec<CellIndex>,
}

/// What lasts for one turn.
#[derive(Default)]
struct Turn {
    report: MoveReport,
    is_idle: bool,
    /// Why the level will lose every object when the turn ends.
    condemned: Option<Ending>,
    unknown: Option<Unknown>,
    readings: usize,
    /// How much of the board's journal the last reading had seen.
    read_up_to: usize,
    attempts: usize,
    carries: usize,
    effort: usize,
    has_broken_object: bool,
    has_object_outside: bool,
}

impl Game {
    pub fn new(world: World, seed: u64) -> Result<Self, Unknown> {
        let mut game = Self {
            marks: Marks::new(world.board.id_count()),
            surroundings: Surroundings::new(
                world.convention.for_rules_of(&world.level),
                &world.board,
            ),
            world,
            turn: Turn::default(),
            movement: passes::Movement::default(),
            falls: fall::Falls::default(),
            history: back::History::default(),
            chance: chance::Chance::new(seed),
            memory: JudgeMemory::default(),
            heights: 0,
            condemned_at_start: None,
            has_order_mattered: Cell::new(false),
            has_order_ever_mattered: false,
            has_looked_at_map: Cell::new(false),
            spare_lists: Vec::new(),
            word_things: [Vec::new(), Vec::new()],
            victims: Vec::new(),
            emptied: Vec::new(),
        };
        game.read_until_settled();
        game.refresh_heights();
        game.follow();
        game.turn_level_by_direction();
        game.condemned_at_start = game.turn.condemned;
        game.forget();
        game.answer().map(|_| game)
    }

    fn play(&mut self, key: Move) {
        self.light_refresh();
        self.move_everything(key);
        self.read();
        self.convert();
        self.read();
        self.after_conversion();
        self.end_half();

        self.read();
        self.fall(false);
        self.full_refresh();
        self.read();
        let is_transformed = self.is_level_converted();
        self.fall(true);
        self.read();
        self.empty_effects();
        self.level_effects();
        self.cell_effects();
        if is_transformed && self.turn.condemned.is_none() {
            self.end(Ending::Transformed);
        }
        self.trim_stacks();
        self.read();
        self.turn_level_by_direction();
        self.end_half();
        if let Some(ending) = self.turn.condemned {
            self.remove_everything();
            self.turn.report.ending = Some(ending);
        }
    }

    fn end_half(&mut self) {
        self.memory.forget_power();
        self.emptied.clear();
        self.movement.forget_outcomes();
        if self.world.board.count() >= MOST_OBJECTS {
            self.condemn(Ending::TooComplex);
        }
        if self.memory.is_too_deep.take() {
            self.memory.undecided.take();
            self.condemn(Ending::InfiniteLoop);
        }
    }

    /// The first ending of a turn counts.
    fn end(&mut self, ending: Ending) {
        self.turn.report.ending.get_or_insert(ending);
    }

    fn condemn(&mut self, ending: Ending) {
        self.turn.condemned.get_or_insert(ending);
    }

    /// Whether some rule in force gives any of this to anything.
    #[inline]
    fn may(&self, behaviour: Behaviour) -> bool {
        self.world.table.any.intersects(behaviour)
    }

    #[inline]
    fn order_matters_if(&self, condition: bool) {
        self.has_order_mattered.update(|it| it | condition);
    }

    fn is_spent(&self) -> bool {
        self.turn.effort + self.memory.effort.get() > EFFORT
    }

    fn answer(&mut self) -> Result<MoveReport, Unknown> {
        let undecided = self.memory.undecided.take().map(Unknown::Word);
        let has_order_mattered = self.has_order_mattered.take();
        self.has_order_ever_mattered |= has_order_mattered;
        if self.is_spent() {
            return Err(Unknown::TooMuch("too much going on in one move"));
        }
        let effort = self.turn.effort
            + self.memory.effort.take()
            + std::mem::take(&mut self.world.reader.effort);
        let report = MoveReport {
            has_drawn: self.chance.has_drawn(),
            has_looked_at_map: self.has_looked_at_map.take(),
            has_order_mattered,
            effort: effort + 4,
            ..self.turn.report
        };
        self.turn.unknown.or(undecided).map_or(Ok(report), Err)
    }

    /// Forgets what only a turn knows of its objects, since the board has been changed under it.
    fn lose_track(&mut self) {
        self.marks.clear();
        (self.heights, self.turn.has_broken_object) = (self.world.state.table, false);
    }
}

impl Engine for Game {
    fn world(&self) -> &World {
        &self.world
    }

    fn step(
        &mut self,
        key: Move,
        observer: Option<&mut dyn FnMut(Event)>,
    ) -> Result<MoveReport, Unknown> {
        let start = self.world.checkpoint();
        let (is_idle, read_up_to) = (key == Move::Wait, self.world.board.journal.len());
        self.turn =
            Turn { is_idle, read_up_to, condemned: self.condemned_at_start, ..Turn::default() };
        self.world.tables_met.clear();
        self.marks.clear();
        self.marks.make_room(self.world.board.id_count());
        self.chance.begin_turn();
        self.memory.effort.set(0);
        self.memory.undecided.take();
        self.memory.forget_power();
        self.history.begin_turn(start);
        self.play(key);
        self.record_turn();
        if std::mem::take(&mut self.world.board.has_tall_stack) {
            self.world.check_stacks(start)?;
        }
        if let Some(observer) = observer {
            self.world.report(start, observer);
        }
        self.answer()
    }

    fn undo(&mut self, to: Checkpoint) {
        self.world.undo(to);
        self.lose_track();
    }

    fn forget(&mut self) {
        self.world.board.journal.clear();
    }

    fn save(&mut self, out: &mut Vec<u32>) {
        self.world.save(out);
    }

    fn load(&mut self, snapshot: &[u32]) {
        self.world.load(snapshot);
        self.marks.make_room(self.world.board.id_count());
        self.lose_track();
    }

    fn is_outline_exact(&self) -> bool {
        let layout = &self.world.layout;
        !self.has_order_ever_mattered && !layout.has_any_facings() && !layout.has_memory()
    }

    fn keys(&self) -> &'static [Move] {
        let world = &self.world;
        let may_be = |behaviour| {
            let mut nouns = world.table.nouns_that_may(behaviour);
            nouns.any(|noun| !world.board.members(noun).is_empty() || noun <= crate::Noun::LEVEL)
        };
        match () {
            () if may_be(Behaviour::YOU2) => &Move::ALL,
            () if may_be(Behaviour::YOU) => &Move::FIRST,
            () if world.kinds.has_any(&[Name::IDLE]) => &[Move::Wait, Move::Right],
            () => &[Move::Wait],
        }
    }

    fn has(&self, behaviour: Behaviour) -> bool {
        // A question between turns must not use up a random number.
        let paused = self.chance.pause();
        let has = self
            .world
            .table
            .giving(behaviour)
            .any(|entry| self.actors_of(entry.noun).any(|actor| self.may_hold(entry, actor)));
        drop(paused);
        self.memory.forget_power();
        has
    }

    fn behaviour_of(&self, id: Id, among: Behaviour) -> Behaviour {
        let paused = self.chance.pause();
        let behaviour = self.which(id, among);
        drop(paused);
        self.memory.forget_power();
        behaviour
    }

    fn find_walker(&mut self, walker: &mut Walker) -> bool {
        self.describe_walker(walker) && self.is_at_rest()
    }

    fn walk(&mut self, walker: Id, to: CellIndex, facing: Facing) {
        self.world.board.put(walker, to, facing);
    }

    fn make_youngest(&mut self, id: Id) {
        let object = *self.world.board.object(id);
        self.world.board.remove(id);
        self.world.board.add(object);
    }

    fn override_rules(&mut self, overrides: &crate::Overrides) {
        self.world.override_rules(overrides);
    }

    fn level(&self) -> Option<Level> {
        self.world.level_with(|_| true)
    }
}
