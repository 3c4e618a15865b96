//! The separations of two oriented boxes on their fifteen axes, in `f32` with a bound on their error.
//!
//! Each half of a register looks from one box at the other, so both boxes' faces take one pass.

use bolt_core::Pose;
use bolt_core::internal::quad::{self, MAX_DRIFT};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

/// Bounds the error of a gap, as a share of the boxes' sizes and offset.
const ROUNDING: f32 = 32.0 * f32::EPSILON;

/// These lanes of each half.
macro_rules! lanes {
    ($v:ident, $($lane:literal)*) => {
        f32x8::load_array($v.simd, [$($v[$lane],)* $($v[4 + $lane],)*])
    };
}

/// The fourth lane of each register, or of each half, means nothing.
pub(super) struct ObbAxes<S: Simd> {
    /// The separations on A's faces, and then on B's.
    pub faces: f32x8<S>,
    /// Lane `i` of row `j` crosses A's edge `i` with B's edge `i + j`. The separations are times the
    /// sines between the edges.
    pub edges: [f32x4<S>; 3],
    pub sines_squared: [f32x4<S>; 3],
    pub error: f32,
    /// Whether both quaternions are nearly of unit length. Otherwise nothing else here holds.
    pub is_sound: bool,
}

impl<S: Simd> ObbAxes<S> {
    #[inline(always)]
    pub fn new(simd: S, [a, b]: [&Pose; 2], [half_a, half_b]: [&[f32; 3]; 2]) -> Self {
        let own = f32x4::load_array_ref(simd, &a.rotation.coords.data.0[0])
            .combine(f32x4::load_array_ref(simd, &b.rotation.coords.data.0[0]));
        let own_half = padded(simd, half_a).combine(padded(simd, half_b)).abs();
        let (other, other_half) = (exchanged(own), exchanged(own_half));
        let offset = padded(simd, &a.translation.vector.data.0[0])
            - padded(simd, &b.translation.vector.data.0[0]);
        let offset = offset.combine(offset);
        let error = sum(own_half + other_half + offset.abs())[0] * ROUNDING;

        // Two over the quaternion's squared length, to first order.
        let (weight, own_w) =
            (f32x8::splat(simd, 4.0) - sum(own * own) * 2.0, lanes!(own, 3 3 3 3));
        // The other's center in this one's frame, or its opposite: a box is symmetric.
        let twice = cross(offset, own) * weight;
        let center = offset + twice * own_w + cross(twice, own);

        // The other's quaternion in this one's frame.
        let v = other * own_w - own * lanes!(other, 3 3 3 3) + cross(other, own);
        let twice = v * (weight * exchanged(weight) * 0.5);
        let (squares, twice_w) = (twice * v, twice * sum(own * other));
        // Lane `i` of the three holds the entries (i, i), (i, i + 1) and (i, i + 2) of its matrix.
        let diagonals @ [u, v, w] = [
            f32x8::splat(simd, 1.0) - (next(squares) + last(squares)),
            twice * next(v) - last(twice_w),
            twice * last(v) + next(twice_w),
        ];
        let halves @ [x, y, z] = [other_half, next(other_half), last(other_half)];
        let faces = center.abs() - own_half - (u.abs() * x + v.abs() * y + w.abs() * z);

        // The edges' axes are the same from both sides, so one half will do.
        let (center, own_half) = (low(center), low(own_half));
        let (mut edges, mut sines_squared) = ([center; 3], [center; 3]);
        for shift in 0..3 {
            use quad::{last, next};
            let (after, before) = ((shift + 1) % 3, (shift + 2) % 3);
            let (to_after, to_before) = (low(diagonals[after]), low(diagonals[before]));
            let (below, above) = (next(to_before), last(to_after));
            let extent = to_before.abs() * low(halves[after])
                + to_after.abs() * low(halves[before])
                + (above.abs() * next(own_half) + below.abs() * last(own_half));
            edges[shift] = (next(center) * above - last(center) * below).abs() - extent;
            sines_squared[shift] = above * above + below * below;
        }
        let is_sound = (weight - 2.0).abs().simd_le(MAX_DRIFT).all_true();
        Self { faces, edges, sines_squared, error, is_sound }
    }
}

#[inline(always)]
fn padded<S: Simd>(simd: S, &[x, y, z]: &[f32; 3]) -> f32x4<S> {
    f32x4::load_array(simd, [x, y, z, 0.0])
}

#[inline(always)]
fn low<S: Simd>(v: f32x8<S>) -> f32x4<S> {
    v.split().0
}

#[inline(always)]
fn exchanged<S: Simd>(v: f32x8<S>) -> f32x8<S> {
    let (low, high) = v.split();
    high.combine(low)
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
