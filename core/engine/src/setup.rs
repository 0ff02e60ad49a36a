//! From a level to a board in motion, and back.

use std::rc::Rc;

use babalint_model::Dialect;
use babalint_model::analysis::Analysis;
use babalint_model::cell::Facing;
use babalint_model::level::{Level, Object, Tile};
use babalint_model::words::{Class, Name};

use super::kinds::Kinds;
use super::reading::Reader;
use super::snapshot::Snapshots;
use super::world::{Body, Way, World};
use super::{Play, TableId, Unknown};

impl Play {
    /// The level before its first move.
    pub fn new(analysis: &Analysis) -> Result<Self, Unknown> {
        Self::with_turning(analysis, [true; 2])
    }

    /// The same, but blind to facings that no rule could ever look at, so that a search has
    /// fewer boards to tell apart.
    pub fn for_search(analysis: &Analysis) -> Result<Self, Unknown> {
        let level = &analysis.level;
        let has_word = |names: &[Name]| {
            level.objects().iter().any(|Object { tile, .. }| {
                tile.is_word && names.contains(&tile.name)
                    || level.class(*tile) == Some(Class::Letter)
            })
        };
        let things = has_word(&[Name::MOVE, Name::FACING]);
        Self::with_turning(analysis, [things, things && has_word(&[Name::TEXT, Name::ALL])])
    }

    fn with_turning(analysis: &Analysis, turns: [bool; 2]) -> Result<Self, Unknown> {
        let level = &analysis.level;
        admit(analysis)?;
        let kinds = Kinds::of(level)?;
        let is_keke = level.dialect() == Dialect::Keke;
        let mut play = Self {
            start: level.clone(),
            convention: analysis.convention.clone(),
            world: World::new(level.width(), level.height(), kinds.len()),
            reader: Reader::new(level, &kinds),
            kinds,
            table: Rc::default(),
            table_id: TableId::MAX,
            snapshots: Snapshots::default(),
            turns,
            stamps: Vec::new(),
            phase: 0,
            unknown: None,
            unjudged: Default::default(),
            effort: Default::default(),
            has_you_stepped: false,
            has_destroyed_twice: false,
            actors: Vec::new(),
            line: Vec::new(),
            doomed: Vec::new(),
            made: Vec::new(),
            meetings: Vec::new(),
        };
        play.snapshots.has_ranks = is_keke;
        play.populate(level);
        play.world.word_changes.runs_changed = true;
        if is_keke {
            play.keke_read()
        } else {
            play.read_rules()
        }
        play.verdict().map(|()| play)
    }

    fn populate(&mut self, level: &Level) {
        let mut counts = vec![0; self.kinds.len()];
        let mut home = Vec::with_capacity(level.objects().len());
        for Object { tile, cell } in level.objects() {
            let Some(thing) = self.kinds.thing(tile.name).filter(|_| !tile.is_edge()) else {
                self.world.add_wall(*cell);
                continue;
            };
            let kind = if tile.is_word { thing.word() } else { thing };
            let way = self.way_for(kind, Way(tile.facing as u8));
            home.push(Body { spot: self.world.spot(*cell), kind, way, rank: counts[kind.index()] });
            counts[kind.index()] += u32::from(self.snapshots.has_ranks && !tile.is_word);
        }
        self.world.settle(home);
    }

    /// The board as it stands. Fails if a cell has filled past its limit.
    pub fn level(&self) -> Option<Level> {
        let mut bodies: Vec<Body> = self.world.living().collect();
        // Words and then YOU lie on top, as they are what a player looks for.
        let is_you = |body: &Body| self.table.yous.contains(&body.kind);
        bodies.sort_by_key(|body| (body.spot, body.kind.is_word(), is_you(body), *body));
        let edges = self.start.objects().iter().copied().filter(|object| object.tile.is_edge());
        let objects = edges.chain(bodies.iter().map(|body| Object {
            tile: Tile { facing: body.way.facing(), ..self.kinds.tile(body.kind) },
            cell: self.world.cell(body.spot),
        }));
        let mut level = self.start.clone();
        level.set_board(level.width(), level.height(), objects.collect()).ok()?;
        Some(level)
    }
}

/// Refuses the levels that no move of the model fits.
fn admit(analysis: &Analysis) -> Result<(), Unknown> {
    let level = &analysis.level;
    if !level.has_board() || analysis.past_limit.is_some() {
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
    match tiles.find(is_foreign).filter(|_| level.dialect() == Dialect::Keke) {
        Some(tile) => Err(Unknown::Word(tile.name)),
        None => Ok(()),
    }
}
