//! Picks among things to do, so that what has been tried least comes first.

use crate::random::Random;

const PURPOSES: usize = 1 << 18;

pub(super) struct Tries {
    pub random: Random,
    /// How often each purpose has been tried, by its hash. It is lossy, and only orders choices.
    counts: Vec<u8>,
}

/// The best offer so far: its score, its purpose, and what is offered.
pub(super) struct Choice<T>(Option<(usize, u64, T)>);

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
    pub fn offer<T>(&mut self, choice: &mut Choice<T>, purpose: u64, weight: usize, it: T) {
        let count = usize::from(self.counts[purpose as usize % PURPOSES]);
        let score = (1 + count) * (256 + self.random.below(768)) * 64;
        if choice.0.as_ref().is_none_or(|best| score < best.0 * weight) {
            choice.0 = Some((score / weight, purpose, it));
        }
    }

    pub fn take<T>(&mut self, choice: Choice<T>) -> Option<T> {
        let (_, purpose, it) = choice.0?;
        let count = &mut self.counts[purpose as usize % PURPOSES];
        *count = count.checked_add(1).unwrap_or(64);
        Some(it)
    }
}
