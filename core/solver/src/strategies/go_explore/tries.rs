//! Picks among things to do, so that what has been tried least comes first.

use crate::random::Random;

const PURPOSES: usize = 1 << 18;
/// Chance multiplies a score by between 1 and 4, in this many parts.
const UNIT: usize = 256;
/// Keeps a score's precision when it is divided by a weight.
const SCALE: usize = 64;
/// Where a count goes on from once it has overflowed.
const AFTER_OVERFLOW: u8 = 64;

pub(super) struct Tries {
    pub random: Random,
    /// How often each purpose has been tried, by its hash. It is lossy, and only orders choices.
    counts: Vec<u8>,
}

/// The best offer so far.
pub(super) struct Choice<T>(Option<Offer<T>>);

struct Offer<T> {
    score: usize,
    purpose: u64,
    item: T,
}

impl<T> Choice<T> {
    pub const NONE: Self = Self(None);
}

impl Tries {
    pub const BYTES: usize = PURPOSES;

    pub fn new(seed: u64) -> Self {
        Self { random: Random(seed), counts: vec![0; PURPOSES] }
    }

    /// A purpose with twice the weight comes to be tried about twice as often.
    #[inline]
    pub fn offer<T>(&mut self, choice: &mut Choice<T>, purpose: u64, weight: usize, item: T) {
        let count = usize::from(self.counts[purpose as usize % PURPOSES]);
        let score = (1 + count) * (UNIT + self.random.below(3 * UNIT)) * SCALE;
        if choice.0.as_ref().is_none_or(|best| score < best.score * weight) {
            choice.0 = Some(Offer { score: score / weight, purpose, item });
        }
    }

    pub fn take<T>(&mut self, choice: Choice<T>) -> Option<T> {
        let offer = choice.0?;
        self.count(offer.purpose);
        Some(offer.item)
    }

    /// Whether to try a purpose now. The chance is 1 at first, and a half after so many `tries`.
    pub fn is_due(&mut self, purpose: u64, tries: usize) -> bool {
        let count = usize::from(self.counts[purpose as usize % PURPOSES]);
        let is_due = self.random.below(count + tries) < tries;
        if is_due {
            self.count(purpose);
        }
        is_due
    }

    /// Makes a purpose untried again.
    pub fn forget(&mut self, purpose: u64) {
        self.counts[purpose as usize % PURPOSES] = 0;
    }

    fn count(&mut self, purpose: u64) {
        let count = &mut self.counts[purpose as usize % PURPOSES];
        *count = count.checked_add(1).unwrap_or(AFTER_OVERFLOW);
    }
}
