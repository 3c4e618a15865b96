//! The six face axes of the OBB overlap test, which show most near misses at a third of its cost.
//!
//! Each half of a register looks from one box at the other, so both boxes' faces take one pass.

use bolt_core::Pose;
use bolt_core::internal::quad::MAX_DRIFT;
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

use super::obb_overlap::ROUNDING;

/// These lanes of each half.
macro_rules! lanes {
    ($v:ident, $($lane:literal)*) => {
        f32x8::load_array($v.simd, [$($v[$lane],)* $($v[4 + $lane],)*])
    };
}

/// Whether a face of one box has all of the other further than `gap` in front of it, beyond any rounding.
#[inline(always)]
pub(super) fn faces_separate<S: Simd>(
    simd: S,
    [a, b]: [&Pose; 2],
    [half_a, half_b]: [&[f32; 3]; 2],
    gap: f32,
) -> bool {
    let quaternion_a = f32x4::load_array_ref(simd, &a.rotation.coords.data.0[0]);
    let quaternion_b = f32x4::load_array_ref(simd, &b.rotation.coords.data.0[0]);
    let (own, other) = (quaternion_a.combine(quaternion_b), quaternion_b.combine(quaternion_a));
    let (half_a, half_b) = (padded(simd, half_a), padded(simd, half_b));
    let (own_half, other_half) = (half_a.combine(half_b), half_b.combine(half_a));
    // Its sign does not matter, as a box is symmetric.
    let offset = padded(simd, &a.translation.vector.data.0[0])
        - padded(simd, &b.translation.vector.data.0[0]);
    let offset = offset.combine(offset);

    // Two over the quaternion's squared length, to first order.
    let weight = f32x8::splat(simd, 4.0) - sum(own * own) * 2.0;
    let own_w = lanes!(own, 3 3 3 3);
    let twice = cross(offset, own) * weight;
    let center = offset + twice * own_w + cross(twice, own);

    // The other box's rotation, and the diagonals of its matrix as `LaneRotation` has them.
    let (v, w) =
        (other * own_w - own * lanes!(other, 3 3 3 3) + cross(other, own), sum(own * other));
    let (low, high) = weight.split();
    let twice = v * (weight * high.combine(low) * 0.5);
    let (squares, twice_w) = (twice * v, twice * w);
    let extent = (f32x8::splat(simd, 1.0) - (next(squares) + last(squares))).abs() * other_half
        + (twice * next(v) - last(twice_w)).abs() * next(other_half)
        + (twice * last(v) + next(twice_w)).abs() * last(other_half);

    let error = sum(own_half + other_half + offset.abs()) * ROUNDING;
    let is_apart = (center.abs() - own_half - extent).simd_gt(error + gap).to_bitmask() & 0x77 != 0;
    is_apart & (weight - 2.0).abs().simd_le(MAX_DRIFT).all_true()
}

#[inline(always)]
fn padded<S: Simd>(simd: S, &[x, y, z]: &[f32; 3]) -> f32x4<S> {
    f32x4::load_array(simd, [x, y, z, 0.0])
}

#[inline(always)]
fn next<S: Simd>(v: f32x8<S>) -> f32x8<S> {
    lanes!(v, 1 2 0 3)
}

#[inline(always)]
fn last<S: Simd>(v: f32x8<S>) -> f32x8<S> {
    lanes!(v, 2 0 1 3)
}

#[inline(always)]
fn cross<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    next(a * next(b) - next(a) * b)
}

/// The sum of each half, in all its lanes.
#[inline(always)]
fn sum<S: Simd>(v: f32x8<S>) -> f32x8<S> {
    let pairs = v + lanes!(v, 1 0 3 2);
    pairs + lanes!(pairs, 2 3 0 1)
}
