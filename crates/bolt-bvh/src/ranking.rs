//! Takes eight lanes in rising order of a value, without sorting them.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use crate::node::WIDTH;

/// Each lane's number.
pub(crate) const LANES: [u32; WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7];

/// The low bits of a key hold its lane, so that a minimum names its lane and ties go to the lower.
const LANE_BITS: u32 = WIDTH as u32 - 1;

/// The other bits hold its value, rounded down. The sign is dropped, since a zero may have either.
const VALUE_BITS: u32 = (u32::MAX >> 1) & !LANE_BITS;

/// The key of a lane that is taken, or never took part.
const ABSENT: u32 = u32::MAX;

#[inline(always)]
pub(crate) fn lane_mask<S: Simd>(simd: S, lanes: u8) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, lanes.into())
}

/// Values that are not negative, which order as their bits do.
#[derive(Clone, Copy)]
pub(crate) struct Ranking<S: Simd>(u32x8<S>);

impl<S: Simd> Ranking<S> {
    #[inline(always)]
    pub fn new(simd: S, values: f32x8<S>, present: mask32x8<S>) -> Self {
        let keys = (values.to_bits() & VALUE_BITS) | u32x8::load_array(simd, LANES);
        Self(present.select(keys, u32x8::splat(simd, ABSENT)))
    }

    /// A bit for each lane whose value may be at most `limit`. A negative limit counts as zero.
    #[inline(always)]
    pub fn lanes_within(&self, limit: f32) -> u8 {
        self.0.simd_le((limit.to_bits() as i32).max(0) as u32 | LANE_BITS).to_bitmask() as u8
    }

    /// Takes the lane with the lowest value.
    #[inline(always)]
    pub fn take_first(&mut self) -> usize {
        let first = self.0.reduce_min();
        self.0 = self.0.simd_eq(first).select(u32x8::splat(self.0.simd, ABSENT), self.0);
        (first & LANE_BITS) as usize
    }

    /// Takes the one lane whose bit is set, and drops the others.
    #[inline(always)]
    pub fn take_only(&mut self, lanes: u8) -> usize {
        self.0 = u32x8::splat(self.0.simd, ABSENT);
        debug_assert!(lanes.is_power_of_two());
        lanes.trailing_zeros() as usize % WIDTH
    }
}
