//! A world as its difference from the level's start, so that still objects take no room.
//!
//! Equal snapshots are worlds that play alike. A snapshot leaves out only what no word of the level
//! could ever look at.

use babalint_model::cell::Facing;
use babalint_model::words::{Behaviour, FacingUse, MemoryUse, Name};

use crate::board::Memory;
use crate::{Board, Id, Kind, Kinds, ObjectState, World};

/// What a snapshot of this level has to hold.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    /// Whether the facings of things can matter.
    has_thing_facings: bool,
    has_word_facings: bool,
    has_level_facing: bool,
    pub has_identities: bool,
    pub has_originals: bool,
    /// Kept between snapshots, to spare allocations.
    ids: Vec<Id>,
}

impl Layout {
    pub fn of(kinds: &Kinds) -> Self {
        let uses_facings = kinds.traits().any(|it| it.facing != FacingUse::Blind);
        let notices_turns = kinds.traits().any(|it| it.facing == FacingUse::Notices);
        let has_rules_for_words = kinds.has_any(&[Name::TEXT, Name::ALL]);
        Self {
            has_thing_facings: uses_facings,
            has_word_facings: notices_turns || uses_facings && has_rules_for_words,
            has_level_facing: uses_facings && kinds.has_any(&[Name::LEVEL]),
            has_identities: kinds.traits().any(|it| it.memory == MemoryUse::Identity),
            has_originals: kinds.traits().any(|it| it.memory == MemoryUse::Original),
            ids: Vec::new(),
        }
    }

    pub fn has_memory(&self) -> bool {
        self.has_identities || self.has_originals
    }

    pub fn has_any_facings(&self) -> bool {
        self.has_thing_facings
    }

    fn has_facing_of(&self, kind: Kind) -> bool {
        if kind.is_word() { self.has_word_facings } else { self.has_thing_facings }
    }
}

/// Some neighbouring bits of a number in a snapshot.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

impl Field {
    const fn lowest(width: u32) -> Self {
        Self { shift: 0, width }
    }

    /// The field that starts where this one ends.
    const fn next(self, width: u32) -> Self {
        assert!(self.shift + self.width + width <= u32::BITS);
        Self { shift: self.shift + self.width, width }
    }

    #[inline(always)]
    fn pack(self, value: u32) -> u32 {
        value << self.shift
    }

    #[inline(always)]
    fn unpack(self, number: u32) -> u32 {
        (number >> self.shift) & ((1 << self.width) - 1)
    }
}

// The first number of a snapshot: the rules, and whether three numbers of other state follow.
const TABLE: Field = Field::lowest(31);
const HAS_STATE: Field = TABLE.next(1);
// The first of those three. The others are the history and the count of identities.
const LEVEL_FACING: Field = Field::lowest(2);
const NOUNS: Field = LEVEL_FACING.next(30);
// The first number of an object. With HAS_MEMORY, five numbers follow its second.
const FACING: Field = Field::lowest(2);
const KIND: Field = FACING.next(Kind::BITS);
const ID: Field = KIND.next(18);
const HAS_MEMORY: Field = ID.next(1);
// The second number of an object.
const FLAGS: Field = Field::lowest(5);
const PLACE_IN_CELL: Field = FLAGS.next(6);
const CELL: Field = PLACE_IN_CELL.next(21);
/// The second number of an object that is gone. No object stands in cell 0, which is a border.
const GONE: u32 = 0;

impl World {
    /// Appends the snapshot to `out`.
    pub(crate) fn save(&mut self, out: &mut Vec<u32>) {
        self.save_state(out);
        let (board, layout) = (&self.board, &mut self.layout);
        layout.ids.clone_from(&board.touched);
        layout.ids.sort_unstable();
        // The objects that were created are numbered afresh, in their order.
        let mut next_id = board.home.len() as Id;
        for &id in &layout.ids {
            let mut object = *board.object(id);
            let home = board.at_start(id);
            if !object.exists {
                if home.is_some() {
                    out.extend([ID.pack(id), GONE]);
                }
                continue;
            }
            object.arrival = place_in_cell(board, id);
            if !layout.has_facing_of(object.kind) {
                object.facing = home.map_or(Facing::Right, |home| home.facing);
            }
            match home {
                Some(home) if *home == object => {}
                Some(home) => save_object(id, &object, &home.memory, out),
                None => {
                    save_object(next_id, &object, &Memory::default(), out);
                    next_id += 1;
                }
            }
        }
    }

    #[inline]
    fn save_state(&self, out: &mut Vec<u32>) {
        let (layout, state) = (&self.layout, &self.state);
        let level_facing = if layout.has_level_facing { state.level_facing } else { Facing::Down };
        if state.nouns == 0 && level_facing == Facing::Down && !layout.has_identities {
            out.push(TABLE.pack(state.table));
            return;
        }
        out.extend([
            TABLE.pack(state.table) | HAS_STATE.pack(1),
            NOUNS.pack(state.nouns) | LEVEL_FACING.pack(level_facing as u32),
            state.history,
            state.identities,
        ]);
    }

    pub(crate) fn load(&mut self, snapshot: &[u32]) {
        let mut rest = self.load_state(snapshot);
        let board = &mut self.board;
        let touched_before = &mut self.layout.ids;
        touched_before.clone_from(&board.touched);
        board.untouch_from(0);
        let mut id_count = board.home.len();
        while let Some(first) = rest.first() {
            let id = ID.unpack(*first);
            let mut object = board.at_start(id).copied().unwrap_or_default();
            rest = load_object(rest, &mut object);
            id_count = id_count.max(id as usize + 1);
            if id_count > board.id_count() {
                board.grow(id_count);
            }
            board.touch(id);
            board.write(id, object);
        }
        // What the snapshot does not mention is as it was at the start.
        for &id in touched_before.iter() {
            if !board.is_touched(id) {
                board.write(id, board.at_start(id).copied().unwrap_or_default());
            }
        }
        board.grow(id_count);
        board.journal.clear();
        board.arrivals = Board::FIRST_ARRIVAL;
        board.has_new_runs = false;
    }

    /// Returns the rest of the snapshot, which is its objects.
    #[inline]
    fn load_state<'a>(&mut self, snapshot: &'a [u32]) -> &'a [u32] {
        self.use_table(TABLE.unpack(snapshot[0]));
        let state = &mut self.state;
        if HAS_STATE.unpack(snapshot[0]) == 0 {
            state.nouns = 0;
            state.level_facing = Facing::Down;
            state.history = 0;
            state.identities = 0;
            return &snapshot[1..];
        }
        state.nouns = NOUNS.unpack(snapshot[1]);
        state.level_facing = Facing::ALL[LEVEL_FACING.unpack(snapshot[1]) as usize];
        state.history = snapshot[2];
        state.identities = snapshot[3];
        &snapshot[4..]
    }

    /// All that the world holds, with nothing left out as a snapshot does, to test those against.
    pub fn in_full(&self) -> String {
        let board = &self.board;
        let place =
            |id: Id| board.at(board.object(id).at).position(|it| it == id).unwrap_or(0) as u32;
        let objects = board.ids().map(|id| ObjectState { arrival: place(id), ..*board.object(id) });
        format!("{:?} {:?}", self.state, objects.collect::<Vec<_>>())
    }

    /// A hash of the rules and of what stands where. It leaves out the order of the objects, their
    /// memories, and the facings that no rule in force looks at.
    pub fn outline(&self) -> u128 {
        let rules = u64::from(self.state.table) << u32::BITS | u64::from(self.state.nouns);
        // Inverted, so that it is not the number of some object.
        mix(!rules).wrapping_add(self.placement())
    }

    /// The same without the rules.
    pub fn placement(&self) -> u128 {
        let (board, table) = (&self.board, &self.table);
        let hash = |object: &ObjectState| {
            if !object.exists {
                return 0;
            }
            let noun = object.kind.noun();
            let is_facing_used = self.layout.has_any_facings()
                && (table.possible(noun).intersects(Behaviour::STEERING) || table.is_watched(noun));
            let facing = if is_facing_used { object.facing as u64 } else { 0 };
            mix(u64::from(object.at) << HASHED_CELL_SHIFT
                | u64::from(object.flags) << HASHED_FLAGS_SHIFT
                | facing << HASHED_FACING_SHIFT
                | u64::from(object.kind.0))
        };
        // A sum ignores the objects' order, and one that is as it started adds nothing to it.
        let mut sum = 0_u128;
        for &id in &board.touched {
            sum = sum.wrapping_add(hash(board.object(id)));
            if let Some(home) = board.at_start(id) {
                sum = sum.wrapping_sub(hash(home));
            }
        }
        sum
    }
}

// Where the parts of an object lie in the number that is hashed, above its kind. None overlap.
const HASHED_FACING_SHIFT: u32 = 16;
const HASHED_FLAGS_SHIFT: u32 = 18;
const HASHED_CELL_SHIFT: u32 = 24;

/// Appends an object that exists, and its memory if that is not what it started with.
#[inline(always)]
fn save_object(id: Id, object: &ObjectState, memory_at_start: &Memory, out: &mut Vec<u32>) {
    let has_memory = object.memory != *memory_at_start;
    let first = HAS_MEMORY.pack(has_memory.into())
        | ID.pack(id)
        | KIND.pack(object.kind.0.into())
        | FACING.pack(object.facing as u32);
    let second =
        CELL.pack(object.at) | PLACE_IN_CELL.pack(object.arrival) | FLAGS.pack(object.flags.into());
    out.extend([first, second]);
    if has_memory {
        let Memory { original, identity, holder, followed, rewind_mark } = object.memory;
        // 0 stands for no original.
        let original = original.map_or(0, |kind| u32::from(kind.0) + 1);
        out.extend([original, identity, holder, followed, rewind_mark]);
    }
}

/// Changes an object from how it started to the first one in `numbers`. Returns the rest of them.
#[inline(always)]
fn load_object<'a>(numbers: &'a [u32], object: &mut ObjectState) -> &'a [u32] {
    let (first, second) = (numbers[0], numbers[1]);
    object.exists = second != GONE;
    if object.exists {
        object.kind = Kind(KIND.unpack(first) as u16);
        object.facing = Facing::ALL[FACING.unpack(first) as usize];
        object.at = CELL.unpack(second);
        object.arrival = PLACE_IN_CELL.unpack(second);
        object.flags = FLAGS.unpack(second) as u8;
    }
    if HAS_MEMORY.unpack(first) == 0 {
        return &numbers[2..];
    }
    object.memory = Memory {
        original: numbers[2].checked_sub(1).map(|kind| Kind(kind as u16)),
        identity: numbers[3],
        holder: numbers[4],
        followed: numbers[5],
        rewind_mark: numbers[6],
    };
    &numbers[7..]
}

/// 0 for the objects that are in the order of their ids, up to the first that is not.
#[inline]
fn place_in_cell(board: &Board, id: Id) -> u32 {
    let at = board.object(id).at;
    if board.count_at(at) == 1 {
        return 0;
    }
    let mut previous = 0;
    let mut is_in_order = true;
    for (place, other) in (0..).zip(board.at(at)) {
        is_in_order &= previous <= other;
        previous = other;
        if other == id && !is_in_order {
            return place;
        }
    }
    0
}

/// Spreads a number over 128 bits, by multiplying with large odd constants and folding the halves.
#[inline]
fn mix(value: u64) -> u128 {
    let fold = |value: u64, by: u64| {
        let product = u128::from(value) * u128::from(by);
        (product >> 64) as u64 ^ product as u64
    };
    let first = fold(value ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
    u128::from(fold(first, 0xbf58_476d_1ce4_e5b9)) << 64
        | u128::from(fold(first ^ value, 0x94d0_49bb_1331_11eb))
}
