//! Seeded random numbers and hashes, which are the same on every machine.

pub(crate) struct Random(pub u64);

impl Random {
    /// A number from 0 up to, and without, `end`.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (((mix(self.0, 0) >> 32) * end as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, list: &[T]) -> Option<T> {
        list.get(self.below(list.len())).copied()
    }
}

#[inline]
pub(crate) fn mix(one: u64, other: u64) -> u64 {
    let product = u128::from(one ^ 0x243f_6a88_85a3_08d3)
        * u128::from(other.rotate_left(17) ^ 0xbf58_476d_1ce4_e5b9);
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x94d0_49bb_1331_11eb).rotate_left(31)
}
