//! Counts the analysis's work, so that it can give up on a board that is too much.

use std::sync::atomic::{AtomicUsize, Ordering};

/// The most blocks of cells to work through, up to a tenth of a second's worth.
pub(super) const MOST: usize = 2_000_000;
/// About four milliseconds' worth.
pub(super) const LABORIOUS: usize = 80_000;

/// It is atomic only so that a finished analysis can be shared between threads.
#[derive(Default)]
pub(super) struct Work(AtomicUsize);

impl Work {
    pub fn done(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    pub fn add(&self, blocks: usize) {
        self.0.store(self.done() + blocks, Ordering::Relaxed);
    }

    pub fn is_used_up(&self) -> bool {
        self.done() >= MOST
    }
}
