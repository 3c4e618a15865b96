//! Chooses among eight lanes.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use crate::node::WIDTH;

/// Each lane's number.
pub(crate) const LANES: [u32; WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7];

/// The low bits of a key hold its lane, so that a minimum names its lane and ties go to the lower.
const LANE_BITS: u32 = WIDTH as u32 - 1;

/// The other bits hold its value, rounded down. The sign is dropped, since a zero may have either.
const VALUE_BITS: u32 = (u32::MAX >> 1) & !LANE_BITS;

#[inline(always)]
pub(crate) fn lane_mask<S: Simd>(simd: S, lanes: u8) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, lanes.into())
}

/// The lane with the lowest of some values that are not negative, and so order as their bits do.
#[inline(always)]
pub(crate) fn lowest_lane<S: Simd>(values: f32x8<S>, present: mask32x8<S>) -> usize {
    let keys = (values.to_bits() & VALUE_BITS) | u32x8::load_array(values.simd, LANES);
    (present.select(keys, u32x8::splat(values.simd, u32::MAX)).reduce_min() & LANE_BITS) as usize
}
