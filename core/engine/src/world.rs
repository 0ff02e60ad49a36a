//! A board in motion: what stands where, with every change on record so that it can be undone.
//!
//! Once its lists have grown to the level's needs, no change allocates.

use babalint_model::cell::{Cell, Facing};
use babalint_model::limits;

use super::kinds::Kind;

/// A cell's index in the board, which has a border of walls so that no step needs a range check.
pub type Spot = u32;
pub type BodyId = u32;

/// A corner of the border, where destroyed bodies are kept.
pub(super) const NOWHERE: Spot = 0;
const NOBODY: BodyId = BodyId::MAX;

/// The four ways to step, numbered as [`Facing::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way(pub u8);

impl Way {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    pub fn facing(self) -> Facing {
        Facing::ALL[usize::from(self.0)]
    }
}

/// An object. Two that are equal can take each other's place without changing the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Body {
    pub spot: Spot,
    pub kind: Kind,
    pub way: Way,
    /// Its turn among the things of its kind, where the physics has such an order.
    pub rank: u32,
}

#[derive(Clone, Copy)]
struct Place {
    first: BodyId,
    count: u16,
    words: u16,
    /// Its index in the list of crowded spots.
    crowd: u32,
    is_wall: bool,
}

#[derive(Clone, Copy, Default)]
struct Links {
    /// The next body in its spot.
    next: BodyId,
    /// Its index in the list of its kind.
    member: u32,
    is_touched: bool,
}

/// A moment that [`World::undo`] can return to.
#[derive(Clone, Copy)]
pub struct Moment {
    journal: usize,
    touched: usize,
    used: usize,
}

/// What has happened since somebody last took this value.
#[derive(Clone, Copy, Default)]
pub(super) struct WordChanges {
    pub word_moved: bool,
    /// A word came to or left the side of another, so a sentence may have changed.
    pub runs_changed: bool,
}

pub struct World {
    stride: u32,
    places: Vec<Place>,
    bodies: Vec<Body>,
    links: Vec<Links>,
    /// The bodies from here on are spare.
    used: usize,
    members: Vec<Vec<BodyId>>,
    /// The spots with two or more bodies: the only ones where bodies act on each other.
    crowded: Vec<Spot>,
    /// The bodies as the level has them, sorted.
    pub(super) home: Vec<Body>,
    /// The bodies that may differ from their home.
    pub(super) touched: Vec<BodyId>,
    journal: Vec<(BodyId, Body)>,
    pub(super) word_changes: WordChanges,
    pub(super) has_overflowed: bool,
}

impl World {
    pub(super) fn new(width: usize, height: usize, kinds: usize) -> Self {
        let wall = Place { first: NOBODY, count: 0, words: 0, crowd: 0, is_wall: true };
        let mut places = vec![wall; (width + 2) * (height + 2)];
        for row in places.chunks_mut(width + 2).skip(1).take(height) {
            row[1..=width].iter_mut().for_each(|place| place.is_wall = false);
        }
        Self {
            stride: width as u32 + 2,
            places,
            bodies: Vec::new(),
            links: Vec::new(),
            used: 0,
            members: vec![Vec::new(); kinds],
            crowded: Vec::new(),
            home: Vec::new(),
            touched: Vec::new(),
            journal: Vec::new(),
            word_changes: WordChanges::default(),
            has_overflowed: false,
        }
    }

    pub(super) fn add_wall(&mut self, cell: Cell) {
        let spot = self.spot(cell);
        self.places[spot as usize].is_wall = true;
    }

    /// Puts the level's own bodies on the empty board.
    pub(super) fn settle(&mut self, mut home: Vec<Body>) {
        home.sort_unstable();
        self.bodies.clone_from(&home);
        self.links = vec![Links::default(); home.len()];
        self.used = home.len();
        (0..home.len() as BodyId).for_each(|id| self.link(id));
        self.home = home;
    }

    pub fn spots(&self) -> usize {
        self.places.len()
    }

    pub fn stride(&self) -> u32 {
        self.stride
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        (u32::from(cell.row) + 1) * self.stride + u32::from(cell.column) + 1
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new((spot % self.stride - 1) as usize, (spot / self.stride - 1) as usize)
    }

    /// The neighbour of a spot that is not on the border.
    #[inline]
    pub fn ahead(&self, spot: Spot, way: Way) -> Spot {
        let stride = self.stride as i32;
        spot.wrapping_add_signed([1, -stride, -1, stride][usize::from(way.0 & 3)])
    }

    #[inline]
    pub fn is_wall(&self, spot: Spot) -> bool {
        self.places[spot as usize].is_wall
    }

    #[inline]
    pub fn has_word(&self, spot: Spot) -> bool {
        self.places[spot as usize].words > 0
    }

    #[inline]
    pub fn body(&self, id: BodyId) -> Body {
        self.bodies[id as usize]
    }

    /// The bodies in a spot, in no set order.
    #[inline]
    pub fn at(&self, spot: Spot) -> impl Iterator<Item = BodyId> + Clone + '_ {
        let somebody = |id: BodyId| (id != NOBODY).then_some(id);
        let first = somebody(self.places[spot as usize].first);
        std::iter::successors(first, move |id| somebody(self.links[*id as usize].next))
    }

    /// The bodies of a kind, in no set order.
    #[inline]
    pub fn members(&self, kind: Kind) -> &[BodyId] {
        &self.members[kind.index()]
    }

    pub fn crowded(&self) -> &[Spot] {
        &self.crowded
    }

    pub fn living(&self) -> impl Iterator<Item = Body> + '_ {
        self.bodies[..self.used].iter().copied().filter(|body| body.spot != NOWHERE)
    }

    /// One more than the highest id that has been in use.
    pub(super) fn ids(&self) -> usize {
        self.bodies.len()
    }

    #[inline]
    pub fn set(&mut self, id: BodyId, body: Body) {
        let old = self.body(id);
        if old == body {
            return;
        }
        self.journal.push((id, old));
        self.touch(id);
        self.note(old, body);
        self.write(id, body);
        self.note(body, old);
    }

    pub(super) fn remove(&mut self, id: BodyId) {
        self.set(id, Body::default());
    }

    pub(super) fn add(&mut self, body: Body) {
        let id = self.spare();
        self.set(id, body);
    }

    pub fn now(&self) -> Moment {
        Moment { journal: self.journal.len(), touched: self.touched.len(), used: self.used }
    }

    /// Each change since a moment: the body as it was, and its id.
    pub fn changes(&self, since: Moment) -> &[(BodyId, Body)] {
        &self.journal[since.journal..]
    }

    pub(super) fn undo(&mut self, to: Moment) {
        while self.journal.len() > to.journal {
            if let Some((id, old)) = self.journal.pop() {
                self.write(id, old);
            }
        }
        for id in self.touched.drain(to.touched..) {
            self.links[id as usize].is_touched = false;
        }
        (self.used, self.word_changes, self.has_overflowed) =
            (to.used, WordChanges::default(), false);
    }

    /// Drops the record of changes.
    pub(super) fn forget(&mut self) {
        self.journal.clear();
    }

    /// Returns every body to its home, off the record.
    pub(super) fn reset(&mut self) {
        while let Some(id) = self.touched.pop() {
            self.links[id as usize].is_touched = false;
            self.write(id, self.home.get(id as usize).copied().unwrap_or_default());
        }
        self.journal.clear();
        (self.used, self.word_changes, self.has_overflowed) =
            (self.home.len(), WordChanges::default(), false);
    }

    pub(super) fn spare(&mut self) -> BodyId {
        if self.used == self.bodies.len() {
            self.bodies.push(Body::default());
            self.links.push(Links::default());
        }
        self.used += 1;
        self.has_overflowed |= self.used > limits::OBJECTS;
        self.used as BodyId - 1
    }

    #[inline]
    pub(super) fn touch(&mut self, id: BodyId) {
        if !std::mem::replace(&mut self.links[id as usize].is_touched, true) {
            self.touched.push(id);
        }
    }

    /// Changes a body, off the record.
    #[inline]
    pub(super) fn write(&mut self, id: BodyId, body: Body) {
        let old = self.body(id);
        if old.kind == body.kind && old.spot != NOWHERE && body.spot != NOWHERE {
            self.leave(id, old);
            self.bodies[id as usize] = body;
            self.enter(id, body);
        } else {
            self.unlink(id);
            self.bodies[id as usize] = body;
            self.link(id);
        }
    }

    #[inline]
    fn note(&mut self, body: Body, other: Body) {
        if body.kind.is_word() && (body.spot, body.kind) != (other.spot, other.kind) {
            self.word_changes.word_moved = true;
            self.word_changes.runs_changed |=
                Way::ALL.into_iter().any(|way| self.has_word(self.ahead(body.spot, way)));
        }
    }

    fn link(&mut self, id: BodyId) {
        let body = self.body(id);
        if body.spot != NOWHERE {
            let members = &mut self.members[body.kind.index()];
            self.links[id as usize].member = members.len() as u32;
            members.push(id);
            self.enter(id, body);
        }
    }

    fn unlink(&mut self, id: BodyId) {
        let body = self.body(id);
        if body.spot != NOWHERE {
            let (members, at) =
                (&mut self.members[body.kind.index()], self.links[id as usize].member);
            members.swap_remove(at as usize);
            if let Some(moved) = members.get(at as usize) {
                self.links[*moved as usize].member = at;
            }
            self.leave(id, body);
        }
    }

    #[inline]
    fn enter(&mut self, id: BodyId, body: Body) {
        let place = &mut self.places[body.spot as usize];
        self.links[id as usize].next = std::mem::replace(&mut place.first, id);
        place.count += 1;
        place.words += u16::from(body.kind.is_word());
        if place.count == 2 {
            place.crowd = self.crowded.len() as u32;
            self.crowded.push(body.spot);
        }
        self.has_overflowed |= usize::from(place.count) > limits::OBJECTS_PER_CELL;
    }

    #[inline]
    fn leave(&mut self, id: BodyId, body: Body) {
        let next = self.links[id as usize].next;
        let place = &mut self.places[body.spot as usize];
        if place.first == id {
            place.first = next;
        } else {
            let mut before = place.first as usize;
            while self.links[before].next != id {
                before = self.links[before].next as usize;
            }
            self.links[before].next = next;
        }
        place.count -= 1;
        place.words -= u16::from(body.kind.is_word());
        if place.count == 1 {
            let at = place.crowd;
            self.crowded.swap_remove(at as usize);
            if let Some(moved) = self.crowded.get(at as usize) {
                self.places[*moved as usize].crowd = at;
            }
        }
    }
}
