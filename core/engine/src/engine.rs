//! All that a search knows of an engine.

use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::moves::Move;
use smallvec::SmallVec;

use crate::kinds::{Kind, Kinds};
use crate::table::{Properties, Table, YOU};
use crate::world::{Body, BodyId, Way, World};
use crate::{Checkpoint, Play, TableId, Unknown};

pub trait Engine {
    fn step_on_record(&mut self, key: Move) -> Result<bool, Unknown>;
    fn has_you(&self) -> bool;
    fn can_change(&self) -> bool;
    fn dialect(&self) -> Dialect;
    fn checkpoint(&self) -> Checkpoint;
    fn undo(&mut self, to: Checkpoint);
    fn snapshot(&mut self, out: &mut Vec<u32>);
    fn restore(&mut self, snapshot: &[u32], table: TableId);
    fn displaced(&self) -> &[Body];
    fn effort(&self) -> usize;
    fn bytes(&self) -> usize;
    fn certain(&self, id: BodyId) -> Properties;
    fn way_for(&self, kind: Kind, way: Way) -> Way;
    fn world(&self) -> &World;
    fn table(&self) -> &Table;
    fn kinds(&self) -> &Kinds;
    fn table_id(&self) -> TableId;
    fn yous(&self) -> SmallVec<[BodyId; 4]>;
    fn place(&mut self, id: BodyId, body: Body);
    fn take_double_destruction(&mut self) -> bool;
}

pub fn for_search(analysis: &Analysis) -> Result<Box<dyn Engine>, Unknown> {
    Ok(Box::new(Play::for_search(analysis)?))
}

impl Engine for Play {
    fn step_on_record(&mut self, key: Move) -> Result<bool, Unknown> {
        Play::step_on_record(self, key)
    }

    fn has_you(&self) -> bool {
        Play::has_you(self)
    }

    fn can_change(&self) -> bool {
        Play::can_change(self)
    }

    fn dialect(&self) -> Dialect {
        Play::dialect(self)
    }

    fn checkpoint(&self) -> Checkpoint {
        Play::checkpoint(self)
    }

    fn undo(&mut self, to: Checkpoint) {
        Play::undo(self, to)
    }

    fn snapshot(&mut self, out: &mut Vec<u32>) {
        Play::snapshot(self, out)
    }

    fn restore(&mut self, snapshot: &[u32], table: TableId) {
        Play::restore(self, snapshot, table)
    }

    fn displaced(&self) -> &[Body] {
        Play::displaced(self)
    }

    fn effort(&self) -> usize {
        Play::effort(self)
    }

    fn bytes(&self) -> usize {
        Play::bytes(self)
    }

    fn certain(&self, id: BodyId) -> Properties {
        Play::certain(self, id)
    }

    fn way_for(&self, kind: Kind, way: Way) -> Way {
        Play::way_for(self, kind, way)
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn table(&self) -> &Table {
        &self.table
    }

    fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    fn table_id(&self) -> TableId {
        self.table_id
    }

    fn yous(&self) -> SmallVec<[BodyId; 4]> {
        self.bodies_that_are(YOU, &self.table.yous).collect()
    }

    fn place(&mut self, id: BodyId, body: Body) {
        self.world.set(id, body)
    }

    fn take_double_destruction(&mut self) -> bool {
        std::mem::take(&mut self.has_destroyed_twice)
    }
}
