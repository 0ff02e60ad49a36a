//! A set of a board's cells, as one bit for each [`CellIndex`].

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Deref, DerefMut, Sub, SubAssign};

use babalint_model::cell::Facing;

use crate::{Board, CellIndex};

/// A board of 33×18 with its border fits in so many blocks, and then no set allocates.
const INLINE_BLOCKS: usize = 13;
const BITS: usize = u64::BITS as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CellSet {
    blocks: Blocks,
    stride: usize,
}

/// A small set is copied whole, which is several times as fast as a `SmallVec` is.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Blocks {
    Inline([u64; INLINE_BLOCKS]),
    Boxed(Box<[u64]>),
}

impl Blocks {
    fn zeroed(count: usize) -> Self {
        if count <= INLINE_BLOCKS {
            Self::Inline([0; INLINE_BLOCKS])
        } else {
            Self::Boxed(vec![0; count].into())
        }
    }
}

impl Deref for Blocks {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Inline(blocks) => blocks,
            Self::Boxed(blocks) => blocks,
        }
    }
}

impl DerefMut for Blocks {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Inline(blocks) => blocks,
            Self::Boxed(blocks) => blocks,
        }
    }
}

impl CellSet {
    pub fn none(board: &Board) -> Self {
        let blocks = Blocks::zeroed(board.cell_count().div_ceil(BITS));
        Self { blocks, stride: board.stride() as usize }
    }

    /// No cells, of the same board.
    #[inline]
    pub fn cleared(&self) -> Self {
        Self { blocks: Blocks::zeroed(self.blocks.len()), stride: self.stride }
    }

    /// How much work one operation on it is.
    pub fn cost(&self) -> usize {
        self.blocks.len()
    }

    pub fn insert(&mut self, at: CellIndex) {
        self.blocks[at as usize / BITS] |= 1 << (at as usize % BITS);
    }

    pub fn contains(&self, at: CellIndex) -> bool {
        self.blocks[at as usize / BITS] & 1 << (at as usize % BITS) != 0
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.iter().all(|block| *block == 0)
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.blocks.iter().zip(other.blocks.iter()).any(|(one, other)| one & other != 0)
    }

    /// Adds some cells, and says whether any is new.
    pub fn grow(&mut self, other: &Self) -> bool {
        let mut new = 0;
        for (block, other) in self.blocks.iter_mut().zip(other.blocks.iter()) {
            new |= other & !*block;
            *block |= other;
        }
        new != 0
    }

    /// Removes some cells, and says whether it had any of them.
    pub fn shrink(&mut self, other: &Self) -> bool {
        let had_any = self.intersects(other);
        *self -= other;
        had_any
    }

    /// The cell ahead of each. The board's border keeps one step from wrapping round.
    pub fn ahead(&self, facing: Facing) -> Self {
        let distance = if matches!(facing, Facing::Right | Facing::Left) { 1 } else { self.stride };
        let (whole, part) = (distance / BITS, distance % BITS);
        let mut moved = self.cleared();
        let (from, to) = (&self.blocks[..], &mut moved.blocks[..]);
        let kept = from.len() - whole;
        let mut carried = 0;
        if matches!(facing, Facing::Right | Facing::Down) {
            for (to, from) in to[whole..].iter_mut().zip(&from[..kept]) {
                *to = from << part | carried;
                carried = from.unbounded_shr((BITS - part) as u32);
            }
        } else {
            for (to, from) in to[..kept].iter_mut().zip(&from[whole..]).rev() {
                *to = from >> part | carried;
                carried = from.unbounded_shl((BITS - part) as u32);
            }
        }
        moved
    }

    /// The cell behind each.
    pub fn behind(&self, facing: Facing) -> Self {
        self.ahead(facing.opposite())
    }

    /// These cells and their neighbours.
    pub fn around(&self) -> Self {
        let mut all = self.clone();
        for facing in Facing::ALL {
            all |= &self.ahead(facing);
        }
        all
    }

    /// These cells, and those that follow them in an unbroken line of `through`.
    pub fn along(&self, facing: Facing, through: &Self) -> Self {
        let mut line = self.clone();
        while line.grow(&(line.ahead(facing) & through)) {}
        line
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = CellIndex> + '_ {
        (0..).step_by(BITS).zip(self.blocks.iter()).flat_map(|(first, block): (CellIndex, &u64)| {
            let mut rest = *block;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros())?;
                rest &= rest - 1;
                Some(first + bit)
            })
        })
    }
}

/// Gives a set an operator, in its assigning form and for an owned and a borrowed left side.
macro_rules! operator {
    ($assign:ident::$assign_method:ident, $plain:ident::$method:ident, $combine:expr) => {
        impl $assign<&CellSet> for CellSet {
            #[inline]
            fn $assign_method(&mut self, other: &CellSet) {
                let combine = |own: &mut [u64], other: &[u64]| {
                    for (block, other) in own.iter_mut().zip(other) {
                        *block = $combine(*block, *other);
                    }
                };
                match (&mut self.blocks, &other.blocks) {
                    // With the length known, the loop is unrolled.
                    (Blocks::Inline(own), Blocks::Inline(other)) => combine(own, other),
                    (own, other) => combine(own, other),
                }
            }
        }

        impl $plain<&CellSet> for CellSet {
            type Output = CellSet;

            #[inline]
            fn $method(mut self, other: &CellSet) -> CellSet {
                self.$assign_method(other);
                self
            }
        }

        impl $plain<&CellSet> for &CellSet {
            type Output = CellSet;

            #[inline]
            fn $method(self, other: &CellSet) -> CellSet {
                self.clone().$method(other)
            }
        }
    };
}

operator!(BitOrAssign::bitor_assign, BitOr::bitor, |one: u64, other: u64| one | other);
operator!(BitAndAssign::bitand_assign, BitAnd::bitand, |one: u64, other: u64| one & other);
operator!(SubAssign::sub_assign, Sub::sub, |one: u64, other: u64| one & !other);
