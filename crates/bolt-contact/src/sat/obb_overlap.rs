//! The OBB overlap test: SAT on two oriented boxes, in `f32` and straight from their poses.
//!
//! A whole query on boxes can cost less than setting up the `f64` frames does. So this tries the
//! fifteen axes of Gottschalk, Lin and Manocha, "OBBTree" (1996), first,
//! and gives an answer only if it clears every rounding error.
//!
//! Each half of a register looks from one box at the other, so both boxes' faces take one pass.

use bolt_core::Pose;
use bolt_core::internal::dispatch;
use bolt_core::internal::quad::{self, MAX_DRIFT};
use bolt_core::internal::{Core, Shortcut, usable_tolerance};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

use crate::input::ConvexQuery;

/// Bounds the error of a gap, as a share of the boxes' sizes and offset.
const ROUNDING: f32 = 32.0 * f32::EPSILON;

/// Edges whose cross product is shorter than this are parallel but for rounding, and give no axis.
const PARALLEL: f32 = 2.0 * f32::EPSILON;

/// Boxes whose centers are nearer than this share of their radii overlap too often for a test that
/// can only show a miss to pay.
const LIKELY_MISS: f32 = 0.7;

/// The lanes that hold X, Y and Z, in one half and in both. The fourth mean nothing.
const AXES: u64 = 0x7;
const BOTH_AXES: u64 = 0x77;

/// Declines unless both shapes are boxes, and are clearly apart or clearly overlap.
#[inline(always)]
pub(crate) fn obb_overlap(query: &ConvexQuery) -> Shortcut<()> {
    let Some((halves, gap)) = cores(query, 0.0) else { return Shortcut::Undecided };
    dispatch!(simd => {
        let boxes = Boxes::new(simd, query.poses, halves);
        let (faces, edges) = (boxes.faces(gap), boxes.edges(gap));
        // Which of the two it is would be a coin toss to branch on.
        let (is_apart, is_deep) = (faces.is_apart | edges.is_apart, faces.is_deep & edges.is_deep);
        let answer = if is_deep { Shortcut::Hit(()) } else { Shortcut::Miss };
        if boxes.is_sound & (is_apart | is_deep) { answer } else { Shortcut::Undecided }
    })
}

/// Whether both shapes are boxes, and a quick test shows them to be beyond the prediction.
#[inline(always)]
pub(crate) fn obb_miss(query: &ConvexQuery) -> bool {
    let ConvexQuery { poses: [pose_a, pose_b], shapes: [a, b], .. } = query;
    let near = LIKELY_MISS * (a.core_bounding_radius + b.core_bounding_radius);
    cores(query, 0.0).is_some()
        && (pose_a.translation.vector - pose_b.translation.vector).norm_squared() > near * near
        && dispatch!(simd => {
            let Some((halves, gap)) = cores(query, query.prediction) else { return false };
            let boxes = Boxes::new(simd, query.poses, halves);
            boxes.is_sound & (boxes.faces(gap).is_apart | boxes.edges(gap).is_apart)
        })
}

/// The half sizes of two boxes, and the widest gap between their cores that counts.
#[inline(always)]
fn cores<'a>(query: &ConvexQuery<'a>, prediction: f32) -> Option<([&'a [f32; 3]; 2], f32)> {
    let ([a, b], gap) = (query.shapes, usable_tolerance(query.tolerance) + prediction);
    match (&a.core, &b.core) {
        (Core::Cuboid { half_size: half_a }, Core::Cuboid { half_size: half_b }) => {
            Some(([half_a, half_b], gap + a.radius + b.radius))
        }
        _ => None,
    }
}

/// These lanes of each half.
macro_rules! lanes {
    ($v:ident, $($lane:literal)*) => {
        f32x8::load_array($v.simd, [$($v[$lane],)* $($v[4 + $lane],)*])
    };
}

/// B as seen from A, and then A as seen from B.
struct Boxes<S: Simd> {
    own_half: f32x8<S>,
    /// The other's half size, as it is and turned on by one axis and by two.
    other_half: [f32x8<S>; 3],
    /// The other's center, or its opposite: a box is symmetric.
    center: f32x8<S>,
    /// Lane `i` of the three holds the entries (i, i), (i, i + 1) and (i, i + 2) of its rotation.
    diagonals: [f32x8<S>; 3],
    error: f32x8<S>,
    /// Whether both quaternions are nearly of unit length.
    is_sound: bool,
}

/// Whether some axis surely shows a gap, and whether all surely show an overlap.
struct Verdict {
    is_apart: bool,
    is_deep: bool,
}

impl<S: Simd> Boxes<S> {
    #[inline(always)]
    fn new(simd: S, [a, b]: [&Pose; 2], [half_a, half_b]: [&[f32; 3]; 2]) -> Self {
        let own = f32x4::load_array_ref(simd, &a.rotation.coords.data.0[0])
            .combine(f32x4::load_array_ref(simd, &b.rotation.coords.data.0[0]));
        let own_half = padded(simd, half_a).combine(padded(simd, half_b)).abs();
        let (other, other_half) = (exchanged(own), exchanged(own_half));
        let offset = padded(simd, &a.translation.vector.data.0[0])
            - padded(simd, &b.translation.vector.data.0[0]);
        let offset = offset.combine(offset);

        // Two over the quaternion's squared length, to first order.
        let (weight, own_w) =
            (f32x8::splat(simd, 4.0) - sum(own * own) * 2.0, lanes!(own, 3 3 3 3));
        let twice = cross(offset, own) * weight;
        let center = offset + twice * own_w + cross(twice, own);

        // The other's quaternion in this one's frame.
        let v = other * own_w - own * lanes!(other, 3 3 3 3) + cross(other, own);
        let twice = v * (weight * exchanged(weight) * 0.5);
        let (squares, twice_w) = (twice * v, twice * sum(own * other));
        Self {
            own_half,
            other_half: [other_half, next(other_half), last(other_half)],
            center,
            diagonals: [
                f32x8::splat(simd, 1.0) - (next(squares) + last(squares)),
                twice * next(v) - last(twice_w),
                twice * last(v) + next(twice_w),
            ],
            error: sum(own_half + other_half + offset.abs()) * ROUNDING,
            is_sound: (weight - 2.0).abs().simd_le(MAX_DRIFT).all_true(),
        }
    }

    #[inline(always)]
    fn faces(&self, gap: f32) -> Verdict {
        let ([u, v, w], [x, y, z]) = (self.diagonals, self.other_half);
        let separations =
            self.center.abs() - self.own_half - (u.abs() * x + v.abs() * y + w.abs() * z);
        Verdict {
            is_apart: separations.simd_gt(self.error + gap).to_bitmask() & BOTH_AXES != 0,
            is_deep: separations.simd_lt(-self.error).to_bitmask() & BOTH_AXES == BOTH_AXES,
        }
    }

    /// The edges' axes are the same from both sides, so one half will do.
    #[inline(always)]
    fn edges(&self, gap: f32) -> Verdict {
        use quad::{last, next};
        let (center, own, error) = (low(self.center), low(self.own_half), low(self.error));
        let (mut apart, mut deep) = (0, AXES);
        for shift in 0..3 {
            // Lane `i` crosses A's edge `i` with B's edge `i + shift`.
            let (after, before) = ((shift + 1) % 3, (shift + 2) % 3);
            let (to_after, to_before) = (low(self.diagonals[after]), low(self.diagonals[before]));
            let (below, above) = (next(to_before), last(to_after));
            let extent = to_before.abs() * low(self.other_half[after])
                + to_after.abs() * low(self.other_half[before])
                + (above.abs() * next(own) + below.abs() * last(own));
            let separations = (next(center) * above - last(center) * below).abs() - extent;
            let is_parallel = (above.abs() + below.abs()).simd_le(PARALLEL);
            apart |= separations.simd_gt(error + gap).to_bitmask();
            deep &= (separations.simd_lt(-error) | is_parallel).to_bitmask();
        }
        Verdict { is_apart: apart & AXES != 0, is_deep: deep == AXES }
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
