//! A world as its difference from the level's start, so that still objects take no room.
//!
//! Equal snapshots are worlds that play alike. A snapshot leaves out only what no word of the level
//! could ever look at.

use babalint_model::cell::Facing;
use babalint_model::words::{Behaviour, Name};

use crate::board::Memory;
use crate::{Board, Id, Kind, Kinds, ObjectState, World};

/// What a snapshot of this level has to hold.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    /// Whether the facings of things, and of words, can matter.
    has_facings: [bool; 2],
    has_level_facing: bool,
    pub has_identities: bool,
    pub has_originals: bool,
    /// Kept between snapshots, to spare allocations.
    ids: Vec<Id>,
}

impl Layout {
    pub fn of(kinds: &Kinds) -> Self {
        let can = |behaviour| kinds.spellable.intersects(behaviour);
        // A thing's turn can bring on a reading, which shows with WORD.
        let by_facing = Behaviour::MOVE | Behaviour::AUTO | Behaviour::SHIFT | Behaviour::FEAR;
        let things = can(by_facing | Behaviour::BACK | Behaviour::WORD)
            || kinds.has_any(&[Name::FACING, Name::FACEDBY, Name::SEEING]);
        let words =
            can(Behaviour::WORD | Behaviour::BACK) || kinds.has_any(&[Name::TEXT, Name::ALL]);
        Self {
            has_facings: [things, things && words],
            has_level_facing: things && kinds.has_any(&[Name::LEVEL]),
            has_identities: can(Behaviour::HOLD | Behaviour::FOLLOW | Behaviour::BACK),
            has_originals: kinds.has_any(&[Name::REVERT]),
            ids: Vec::new(),
        }
    }

    pub fn has_memory(&self) -> bool {
        self.has_identities || self.has_originals
    }

    pub fn has_any_facings(&self) -> bool {
        self.has_facings[0]
    }
}

// The first number of a snapshot is the table. This bit on it says that the rest of the state follows.
const HAS_STATE: u32 = 1 << 31;
// An object is two numbers. The first has its id, kind and facing, and this bit if its memory follows.
const HAS_MEMORY: u32 = 1 << 31;
// The second has its cell, its place in that cell and its flags; or is this, for one that is gone.
const GONE: u32 = 0;

impl World {
    /// Appends the snapshot to `out`.
    pub(crate) fn save(&mut self, out: &mut Vec<u32>) {
        let (board, layout, state) = (&self.board, &mut self.layout, self.state);
        let level_facing = if layout.has_level_facing { state.level_facing } else { Facing::Down };
        if (state.nouns, level_facing, layout.has_identities) == (0, Facing::Down, false) {
            out.push(state.table);
        } else {
            let nouns = state.nouns << 2 | level_facing as u32;
            out.extend([state.table | HAS_STATE, nouns, state.history, state.identities]);
        }
        layout.ids.clone_from(&board.touched);
        layout.ids.sort_unstable();
        // The objects that were created are numbered afresh, in their order.
        let mut next_id = board.home.len() as Id;
        for &id in &layout.ids {
            let (mut object, home) = (*board.object(id), board.at_start(id));
            if !object.exists {
                out.extend(home.iter().flat_map(|_| [id << 13, GONE]));
                continue;
            }
            object.arrival = place_in_cell(board, id);
            if !layout.has_facings[usize::from(object.kind.is_word())] {
                object.facing = home.map_or(Facing::Right, |home| home.facing);
            }
            if home == Some(&object) {
                continue;
            }
            let id = if home.is_some() { id } else { next_id };
            next_id += u32::from(home.is_none());
            let has_memory = object.memory != home.map(|home| home.memory).unwrap_or_default();
            let first = id << 13 | u32::from(object.kind.0) << 2 | object.facing as u32;
            let second = object.at << 11 | object.arrival << 5 | u32::from(object.flags);
            out.extend([first | if has_memory { HAS_MEMORY } else { 0 }, second]);
            if has_memory {
                let Memory { original, identity, holder, followed, rewind_mark } = object.memory;
                let original = original.map_or(0, |kind| u32::from(kind.0) + 1);
                out.extend([original, identity, holder, followed, rewind_mark]);
            }
        }
    }

    pub(crate) fn load(&mut self, snapshot: &[u32]) {
        self.use_table(snapshot[0] & !HAS_STATE);
        let has_state = snapshot[0] & HAS_STATE != 0;
        let ([nouns, history, identities], mut rest) = match snapshot {
            [_, nouns, history, identities, rest @ ..] if has_state => {
                ([*nouns, *history, *identities], rest)
            }
            _ => ([Facing::Down as u32, 0, 0], &snapshot[1..]),
        };
        let (board, state) = (&mut self.board, &mut self.state);
        (state.nouns, state.level_facing) = (nouns >> 2, Facing::ALL[nouns as usize & 3]);
        (state.history, state.identities) = (history, identities);

        let before = &mut self.layout.ids;
        before.clone_from(&board.touched);
        board.untouch_from(0);
        let mut ids = board.home.len();
        while let [first, second, after @ ..] = rest {
            let id = (first & !HAS_MEMORY) >> 13;
            let mut object = board.at_start(id).copied().unwrap_or_default();
            object.exists = *second != GONE;
            rest = after;
            if object.exists {
                (object.kind, object.facing) = (
                    Kind((first >> 2) as u16 % (1 << Kind::BITS)),
                    Facing::ALL[*first as usize & 3],
                );
                (object.at, object.arrival, object.flags) =
                    (second >> 11, second >> 5 & 63, *second as u8 & 31);
            }
            if let (&[original, identity, holder, followed, rewind_mark, ref after @ ..], true) =
                (rest, first & HAS_MEMORY != 0)
            {
                let original = original.checked_sub(1).map(|kind| Kind(kind as u16));
                (object.memory, rest) =
                    (Memory { original, identity, holder, followed, rewind_mark }, after);
            }
            ids = ids.max(id as usize + 1);
            if ids > board.id_count() {
                board.grow(ids);
            }
            board.touch(id);
            board.write(id, object);
        }
        for &id in before.iter() {
            if !board.is_touched(id) {
                board.write(id, board.at_start(id).copied().unwrap_or_default());
            }
        }
        board.grow(ids);
        board.journal.clear();
        (board.arrivals, board.has_new_runs) = (Board::FIRST_ARRIVAL, false);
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
        let rules = mix(!(u64::from(self.state.table) << 32 | u64::from(self.state.nouns)));
        rules.wrapping_add(self.placement())
    }

    /// The same without the rules.
    pub fn placement(&self) -> u128 {
        let (board, table) = (&self.board, &self.table);
        let by_facing = Behaviour::MOVE | Behaviour::AUTO | Behaviour::SHIFT | Behaviour::FEAR;
        let hash = |object: &ObjectState| {
            let noun = object.kind.noun();
            let is_facing_used = self.layout.has_any_facings()
                && (table.possible(noun).intersects(by_facing) || table.is_watched(noun));
            let facing = if is_facing_used { object.facing as u64 } else { 0 };
            let state = u64::from(object.at) << 8 | u64::from(object.flags) << 2 | facing;
            if object.exists { mix(state << 16 | u64::from(object.kind.0)) } else { 0 }
        };
        board.touched.iter().fold(0_u128, |sum, id| {
            sum.wrapping_add(hash(board.object(*id)))
                .wrapping_sub(board.at_start(*id).map_or(0, hash))
        })
    }
}

/// 0 for the objects that are in the order of their ids, up to the first that is not.
#[inline]
fn place_in_cell(board: &Board, id: Id) -> u32 {
    let (at, mut previous, mut is_in_order) = (board.object(id).at, 0, true);
    if board.count_at(at) == 1 {
        return 0;
    }
    for (place, other) in (0..).zip(board.at(at)) {
        is_in_order &= std::mem::replace(&mut previous, other) <= other;
        if other == id && !is_in_order {
            return place;
        }
    }
    0
}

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
