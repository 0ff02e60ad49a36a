//! What stands where, with every change on record so that it can be undone.
//!
//! Once its lists have grown to the level's needs, no change allocates.

use babalint_model::cell::{Cell, Facing};
use babalint_model::grid::Spot;

use crate::{Kind, Noun};

/// A cell's place in the board, which has a border all round so that no step needs a range check.
pub type CellIndex = u32;
/// Objects are numbered in the order of their creation.
pub type Id = u32;

pub(crate) const NOBODY: Id = Id::MAX;

/// An object as it now is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ObjectState {
    /// Where it is, or last was.
    pub at: CellIndex,
    pub kind: Kind,
    pub facing: Facing,
    /// False once it is destroyed or removed.
    pub exists: bool,
    /// The objects of a cell are in the order of this, and then of their ids.
    pub(crate) arrival: u32,
    /// Five bits for the engine's own use.
    pub(crate) flags: u8,
    pub(crate) memory: Memory,
}

/// What only REVERT, HOLD, FOLLOW and BACK look at. All of it stays 0 in a level without them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    /// What it was before its first conversion.
    pub original: Option<Kind>,
    /// Conversion hands it on. The next two name objects by it, and 0 is nobody's.
    pub identity: u32,
    pub holder: u32,
    pub followed: u32,
    /// The turn around which BACK rewinds it.
    pub rewind_mark: u32,
}

#[derive(Clone, Copy)]
struct Place {
    first: Id,
    count: u16,
    words: u16,
    is_border: bool,
}

#[derive(Clone, Copy, Default)]
struct Links {
    /// The next object in its cell.
    next: Id,
    is_touched: bool,
}

/// A moment that [`Board::undo`] can return to.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub journal: usize,
    touched: usize,
    objects: usize,
}

pub struct Board {
    width: usize,
    height: usize,
    /// From a cell to its neighbour, in the order of [`Facing::ALL`].
    steps: [i32; 4],
    places: Vec<Place>,
    objects: Vec<ObjectState>,
    links: Vec<Links>,
    /// The objects of each noun, in order.
    members: Vec<Vec<Id>>,
    /// How many objects of each noun share their cell with another.
    crowded: Vec<u32>,
    count: usize,
    /// The objects as the level starts with them.
    pub(crate) home: Vec<ObjectState>,
    /// The objects that may differ from that.
    pub(crate) touched: Vec<Id>,
    /// Each change, as the object that it replaced.
    pub(crate) journal: Vec<(Id, ObjectState)>,
    pub(crate) arrivals: u32,
    /// Set when a word comes to or leaves a line of three, so that a sentence may have changed.
    pub(crate) has_new_runs: bool,
    /// Set when a cell comes to hold more than [`Self::TALL`] objects.
    pub(crate) has_tall_stack: bool,
}

impl Board {
    pub(crate) const TALL: usize = 6;
    /// Past the place of any object in its cell, which is what a snapshot has for an arrival.
    pub(crate) const FIRST_ARRIVAL: u32 = 64;

    pub(crate) fn new(width: usize, height: usize, nouns: usize) -> Self {
        // Objects may stand on the border for a while, so there is a further row above and below.
        let (stride, border) =
            (width + 2, Place { first: NOBODY, count: 0, words: 0, is_border: true });
        let mut places = vec![border; stride * (height + 4)];
        for row in places.chunks_mut(stride).skip(2).take(height) {
            row[1..=width].iter_mut().for_each(|place| place.is_border = false);
        }
        Self {
            width,
            height,
            steps: [1, -(stride as i32), -1, stride as i32],
            places,
            objects: Vec::new(),
            links: Vec::new(),
            members: vec![Vec::new(); nouns],
            crowded: vec![0; nouns],
            count: 0,
            home: Vec::new(),
            touched: Vec::with_capacity(16),
            journal: Vec::with_capacity(64),
            arrivals: Self::FIRST_ARRIVAL,
            has_new_runs: true,
            has_tall_stack: false,
        }
    }

    pub(crate) fn add_edge(&mut self, cell: Cell) {
        let at = self.index(cell.into());
        self.places[at as usize].is_border = true;
    }

    /// Puts the level's own objects, in their order, on the empty board.
    pub(crate) fn populate(&mut self, home: Vec<ObjectState>) {
        let mut counts = vec![0; self.members.len()];
        home.iter().for_each(|object| counts[object.kind.noun().index()] += 1);
        self.members.iter_mut().zip(counts).for_each(|(list, count)| list.reserve(count));
        self.objects.clone_from(&home);
        self.links = vec![Links::default(); home.len()];
        for (id, object) in (0..).zip(&home) {
            self.members[object.kind.noun().index()].push(id);
            self.enter(id);
        }
        (self.count, self.home) = (home.len(), home);
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// One more than the highest cell index.
    pub fn cell_count(&self) -> usize {
        self.places.len()
    }

    /// From a cell's index to that of the cell below.
    #[inline]
    pub fn stride(&self) -> u32 {
        self.steps[3] as u32
    }

    /// The index of a spot, or of the nearest on the border if it lies further out.
    #[inline]
    pub fn index(&self, Spot { column, row }: Spot) -> CellIndex {
        let (column, row) =
            (column.clamp(-1, self.width as i64), row.clamp(-1, self.height as i64));
        (row + 2) as u32 * self.stride() + (column + 1) as u32
    }

    #[inline]
    pub fn spot(&self, at: CellIndex) -> Spot {
        Spot { column: i64::from(at % self.stride()) - 1, row: i64::from(at / self.stride()) - 2 }
    }

    /// Nothing outside the board. An edge is on it.
    pub fn cell(&self, at: CellIndex) -> Option<Cell> {
        let Spot { column, row } = self.spot(at);
        let is_on = (column as u64) < self.width as u64 && (row as u64) < self.height as u64;
        if is_on { Some(Cell::new(column as usize, row as usize)) } else { None }
    }

    /// Every cell of the board, edges included, column by column.
    pub(crate) fn cells(&self) -> impl Iterator<Item = CellIndex> + use<> {
        let (stride, height) = (self.stride(), self.height as u32);
        (1..stride - 1)
            .flat_map(move |column| (2..height + 2).map(move |row| row * stride + column))
    }

    #[inline]
    pub fn ahead(&self, at: CellIndex, facing: Facing) -> CellIndex {
        at.wrapping_add_signed(self.steps[facing as usize & 3])
    }

    /// The outside, or an edge.
    #[inline]
    pub fn is_border(&self, at: CellIndex) -> bool {
        self.places[at as usize].is_border
    }

    #[inline]
    pub fn count_at(&self, at: CellIndex) -> usize {
        self.places[at as usize].count.into()
    }

    #[inline]
    pub fn is_empty(&self, at: CellIndex) -> bool {
        !self.is_border(at) && self.count_at(at) == 0
    }

    #[inline]
    pub fn has_word(&self, at: CellIndex) -> bool {
        self.places.get(at as usize).is_some_and(|place| place.words > 0)
    }

    #[inline]
    pub fn object(&self, id: Id) -> &ObjectState {
        &self.objects[id as usize]
    }

    /// The objects in a cell, in the order of their arrival.
    #[inline]
    pub fn at(&self, at: CellIndex) -> impl Iterator<Item = Id> + Clone + '_ {
        let mut next = self.places[at as usize].first;
        std::iter::from_fn(move || {
            let links = self.links.get(next as usize)?;
            Some(std::mem::replace(&mut next, links.next))
        })
    }

    /// The objects of a noun, in order.
    #[inline]
    pub fn members(&self, noun: Noun) -> &[Id] {
        &self.members[noun.index()]
    }

    /// Whether any object of the noun shares its cell.
    #[inline]
    pub(crate) fn is_crowded(&self, noun: Noun) -> bool {
        self.crowded[noun.index()] > 0
    }

    /// How many objects exist.
    pub fn count(&self) -> usize {
        self.count
    }

    /// One more than the highest id in use.
    pub fn id_count(&self) -> usize {
        self.objects.len()
    }

    /// The objects that exist, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + '_ {
        (0..self.objects.len() as Id).filter(|id| self.object(*id).exists)
    }

    /// The object as the level starts with it, unless it was created later.
    #[inline]
    pub fn at_start(&self, id: Id) -> Option<&ObjectState> {
        self.home.get(id as usize)
    }

    /// The objects that may not be as the level starts with them.
    pub fn touched(&self) -> &[Id] {
        &self.touched
    }

    #[inline]
    pub(crate) fn set(&mut self, id: Id, new: ObjectState) {
        let old = *self.object(id);
        if old == new {
            return;
        }
        self.journal.push((id, old));
        self.touch(id);
        let is_word_moving = new.kind.is_word() && (old.at, old.exists) != (new.at, new.exists);
        self.has_new_runs |= is_word_moving && old.exists && self.is_in_line(old.at);
        self.write(id, new);
        self.has_new_runs |= is_word_moving && new.exists && self.is_in_line(new.at);
    }

    #[inline]
    pub(crate) fn change(&mut self, id: Id, change: impl FnOnce(&mut ObjectState)) {
        let mut object = *self.object(id);
        change(&mut object);
        self.set(id, object);
    }

    #[inline]
    pub(crate) fn turn(&mut self, id: Id, facing: Facing) {
        if self.object(id).facing != facing {
            self.change(id, |object| object.facing = facing);
        }
    }

    /// The object arrives last in its new cell.
    #[inline]
    pub(crate) fn put(&mut self, id: Id, at: CellIndex, facing: Facing) {
        let old = *self.object(id);
        self.arrivals += 1;
        let arrival = if old.at == at { old.arrival } else { self.arrivals };
        self.set(id, ObjectState { at, facing, arrival, ..old });
    }

    pub(crate) fn remove(&mut self, id: Id) {
        self.change(id, |object| object.exists = false);
    }

    pub(crate) fn add(&mut self, object: ObjectState) -> Id {
        let id = self.objects.len() as Id;
        self.grow(self.objects.len() + 1);
        self.arrivals += 1;
        self.set(id, ObjectState { exists: true, arrival: self.arrivals, ..object });
        id
    }

    /// Makes room for so many ids, or drops the last ones, whose objects must not exist.
    pub(crate) fn grow(&mut self, ids: usize) {
        self.objects.resize(ids, ObjectState::default());
        self.links.resize(ids, Links::default());
    }

    pub(crate) fn now(&self) -> Moment {
        Moment {
            journal: self.journal.len(),
            touched: self.touched.len(),
            objects: self.objects.len(),
        }
    }

    pub(crate) fn undo(&mut self, to: Moment) {
        while self.journal.len() > to.journal
            && let Some((id, old)) = self.journal.pop()
        {
            self.write(id, old);
        }
        self.untouch_from(to.touched);
        self.objects.truncate(to.objects);
        self.links.truncate(to.objects);
        self.has_new_runs = false;
    }

    #[inline]
    pub(crate) fn touch(&mut self, id: Id) {
        if !std::mem::replace(&mut self.links[id as usize].is_touched, true) {
            self.touched.push(id);
        }
    }

    #[inline]
    pub(crate) fn is_touched(&self, id: Id) -> bool {
        self.links[id as usize].is_touched
    }

    pub(crate) fn untouch_from(&mut self, first: usize) {
        for id in self.touched.drain(first..) {
            self.links[id as usize].is_touched = false;
        }
    }

    /// Changes an object, off the record.
    #[inline]
    pub(crate) fn write(&mut self, id: Id, new: ObjectState) {
        let old = *self.object(id);
        let is_same_object = (old.kind, old.exists) == (new.kind, new.exists);
        if is_same_object && (old.at, old.arrival) == (new.at, new.arrival) {
            self.objects[id as usize] = new;
            return;
        }
        if old.exists {
            self.leave(id);
        }
        self.objects[id as usize] = new;
        if !is_same_object {
            self.change_membership(id, old, new);
        }
        if new.exists {
            self.enter(id);
        }
    }

    fn change_membership(&mut self, id: Id, old: ObjectState, new: ObjectState) {
        if old.exists {
            let members = &mut self.members[old.kind.noun().index()];
            members.remove(members.partition_point(|other| *other < id));
            self.count -= 1;
        }
        if new.exists {
            let members = &mut self.members[new.kind.noun().index()];
            members.insert(members.partition_point(|other| *other < id), id);
            self.count += 1;
        }
    }

    /// Whether a word in this cell is one of three in a row or column.
    #[inline]
    fn is_in_line(&self, at: CellIndex) -> bool {
        [1, self.stride()].into_iter().any(|step| {
            let has = |steps: i32| self.has_word(at.wrapping_add_signed(steps * step as i32));
            if has(-1) { has(1) || has(-2) } else { has(1) && has(2) }
        })
    }

    #[inline]
    fn enter(&mut self, id: Id) {
        let ObjectState { at, kind, arrival, .. } = *self.object(id);
        let place = &mut self.places[at as usize];
        place.count += 1;
        place.words += u16::from(kind.is_word());
        let Place { first, count, .. } = *place;
        if count == 1 {
            (place.first, self.links[id as usize].next) = (id, NOBODY);
            return;
        }
        self.has_tall_stack |= usize::from(count) > Self::TALL;
        self.crowded[kind.noun().index()] += 1;
        self.crowded[self.objects[first as usize].kind.noun().index()] += u32::from(count == 2);
        let earlier = self.at(at).take_while(|it| (self.object(*it).arrival, *it) < (arrival, id));
        let link = match earlier.last() {
            Some(before) => &mut self.links[before as usize].next,
            None => &mut self.places[at as usize].first,
        };
        self.links[id as usize].next = std::mem::replace(link, id);
    }

    #[inline]
    fn leave(&mut self, id: Id) {
        let (ObjectState { at, kind, .. }, next) = (*self.object(id), self.links[id as usize].next);
        match self.at(at).take_while(|other| *other != id).last() {
            Some(before) => self.links[before as usize].next = next,
            None => self.places[at as usize].first = next,
        }
        let place = &mut self.places[at as usize];
        place.count -= 1;
        place.words -= u16::from(kind.is_word());
        if place.count > 0 {
            self.crowded[kind.noun().index()] -= 1;
            let first = self.objects[place.first as usize];
            self.crowded[first.kind.noun().index()] -= u32::from(place.count == 1);
        }
    }
}
