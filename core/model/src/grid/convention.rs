//! The answers: the `[grid]` table of `babalint.toml`, with the contract's own keys and values.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::directions::{self, Direction};
use crate::level::Level;

/// Declares the answers to one question. The first is the default.
macro_rules! answers {
    ($($name:ident { $default:ident, $($other:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[derive(schemars::JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { #[default] $default, $($other),* }
    )*};
}

answers! {
    Axes { TopLeft, BottomLeft, UnboundedRightAndDown, UnboundedRightAndUp }
    PairOrder { ColumnFirst, RowFirst, NotApplicable }
    Counting { Zero, One }
    Ownership { NextCellAlong, TruncateTowardZero, CellCentresAreWholeNumbers, NotApplicable }
    Metric { DiagonalsCountTheSame, NoDiagonals, Octile, StraightLine, NotApplicable }
    Adjacency { FourNeighbours, EightNeighbours, NotApplicable }
    Enumeration { RowsThenColumns, ColumnsThenRows, BlockTiled, NotApplicable }
    Sweep { RowsThenColumns, ColumnsThenRows }
    TieBreak {
        LowerRowWins, LowerColumnWins, DirectionOrder, NamedPriorityList, ArrivalOrder,
        DeliberatelyArbitrary, RandomFromADeclaredSeed, PlayerChooses, NotApplicable
    }
    Turn { Clockwise, CounterClockwise, NotApplicable }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "`block-size` is a whole number, or [columns, rows]")]
pub(super) enum BlockSize {
    Square(usize),
    Oblong(usize, usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "`seed` is a whole number or a string")]
pub(super) enum Seed {
    Number(i64),
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(remote = "Self", default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Grid")]
pub struct Convention {
    pub(super) origin_and_axes: Axes,
    pub(super) coordinate_order: PairOrder,
    pub(super) counting_starts_at: Counting,
    pub(super) cell_ownership: Ownership,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cell_size: Option<f64>,
    pub(super) distance_metric: Metric,
    pub(super) adjacency_for_movement: Adjacency,
    pub(super) adjacency_for_effects: Adjacency,
    pub(super) enumeration_order: Enumeration,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) block_size: Option<BlockSize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) block_order: Option<Sweep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cell_order: Option<Sweep>,
    pub tie_break_between_cells: TieBreak,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) priority: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<Seed>,
    pub(super) turn_direction: Turn,
    /// Empty for the default words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) directions: Vec<Direction>,
}

impl Serialize for Convention {
    fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, output)
    }
}

/// Answers that contradict each other never get past reading.
impl<'de> Deserialize<'de> for Convention {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let convention = Self::deserialize(input)?;
        convention.validate().map(|()| convention).map_err(serde::de::Error::custom)
    }
}

/// A query needs the answer to this key, and the grid says that the question does not arise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotApplicable(pub(super) &'static str);

impl fmt::Display for NotApplicable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this needs an answer to `{}`, which the grid gives as `not-applicable`", self.0)
    }
}

impl std::error::Error for NotApplicable {}

impl Convention {
    fn validate(&self) -> Result<(), String> {
        if self.is_unbounded() && self.counting_starts_at == Counting::One {
            return Err("`counting-starts-at = \"one\"` needs a first cell, and `origin-and-axes` is unbounded".into());
        }
        if matches!(
            self.block_size,
            Some(BlockSize::Square(0) | BlockSize::Oblong(0, _) | BlockSize::Oblong(_, 0))
        ) {
            return Err("`block-size` must be at least 1".into());
        }
        let tie = self.tie_break_between_cells;
        let tiled = (
            "enumeration-order = \"block-tiled\"",
            self.enumeration_order == Enumeration::BlockTiled,
        );
        let listed = (
            "tie-break-between-cells = \"named-priority-list\"",
            tie == TieBreak::NamedPriorityList,
        );
        let drawn = (
            "tie-break-between-cells = \"random-from-a-declared-seed\"",
            tie == TieBreak::RandomFromADeclaredSeed,
        );
        for (key, is_given, is_required, (answer, is_chosen)) in [
            ("block-size", self.block_size.is_some(), true, tiled),
            ("block-order", self.block_order.is_some(), false, tiled),
            ("cell-order", self.cell_order.is_some(), false, tiled),
            ("priority", !self.priority.is_empty(), true, listed),
            ("seed", self.seed.is_some(), true, drawn),
        ] {
            if is_given && !is_chosen {
                return Err(format!("`{key}` only has a meaning with `{answer}`"));
            }
            if is_chosen && is_required && !is_given {
                return Err(format!("`{answer}` needs `{key}`"));
            }
        }
        directions::validate(&self.directions, tie == TieBreak::DirectionOrder)
    }

    pub fn is_unbounded(&self) -> bool {
        matches!(self.origin_and_axes, Axes::UnboundedRightAndDown | Axes::UnboundedRightAndUp)
    }

    /// Whether a cell can be written as a pair of numbers.
    pub fn reads_pairs(&self) -> Result<(), NotApplicable> {
        (self.coordinate_order != PairOrder::NotApplicable)
            .then_some(())
            .ok_or(NotApplicable("coordinate-order"))
    }

    /// The answers that decide what the level's rules mean. A level with an engine of its own
    /// has the defaults, whatever names its cells are given.
    pub fn for_rules_of(&self, level: &Level) -> &Self {
        static DEFAULT: LazyLock<Convention> = LazyLock::new(Convention::default);
        if level.has_engine { &DEFAULT } else { self }
    }
}
