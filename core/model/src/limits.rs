//! The sizes past which a level is refused. Below them, time and memory grow with the input.

use std::fmt;

/// The largest file that is read.
pub const FILE_BYTES: usize = 64 << 20;
pub const SIDE: usize = 1024;
pub const OBJECTS_PER_CELL: usize = 64;
/// A short legend can stand for a tall stack, so the file size alone does not bound memory.
pub const OBJECTS: usize = 8 * SIDE * SIDE;
pub const RULES: usize = 100_000;
/// The game gives up on a run of stacked words with this many readings.
pub const READINGS: usize = 5000;
/// Bounds the work on a board whose runs each stay just under [`READINGS`].
pub const STACKED_WORDS: usize = 20_000_000;
/// The game gives up when MIMIC copies more rules than this.
pub const MIMICKED_RULES: usize = 250;
/// A few digits can stand for many moves, so the file size alone does not bound them.
pub const REPEATED_MOVES: usize = 1_000_000;
/// Each `must-…` line costs a replay.
pub const REQUIREMENTS: usize = 100;
/// So may each `plan` line.
pub const PLAN_LINES: usize = 100;
/// Each rule of a `never-form` line may cost a search.
pub const FORBIDDEN_RULES: usize = 100;
/// Of one map in text. A `path` line can stand for many cells.
pub const LANDMARKS: usize = 10_000;
/// Unless it is told otherwise, a report holds at most this many findings of one lint for one level.
pub const FINDINGS: usize = 1000;

/// A limit that a level is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    FileBytes,
    Decompressed,
    Side,
    ObjectsPerCell,
    Objects,
    Rules,
    Readings,
    StackedWords,
    MimickedRules,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FileBytes => "the file is past the limit of 64 MiB",
            Self::Decompressed => "the file decompresses to more than the limit of 64 MiB",
            Self::Side => "the board is past the limit of 1,024 cells a side",
            Self::ObjectsPerCell => "a cell is past the limit of 64 objects",
            Self::Objects => "the level is past the limit of 8,388,608 objects",
            Self::Rules => "the level is past the limit of 100,000 rules",
            Self::Readings => "one run of stacked words reaches the limit of 5,000 readings",
            Self::StackedWords => {
                "the readings of stacked words are past the limit of 20,000,000 words in all"
            }
            Self::MimickedRules => "MIMIC is past the limit of 250 copied rules",
        })
    }
}
