//! The OBB overlap test: SAT on two oriented boxes, in `f32` and straight from their poses.
//!
//! A whole query on boxes can cost less than setting up the `f64` frames does. So this tries the
//! fifteen axes of Gottschalk, Lin and Manocha, "OBBTree" (1996), first,
//! and gives an answer only if it clears every rounding error.

use bolt_core::Pose;
use bolt_core::internal::dispatch;
use bolt_core::internal::quad::{LaneRotation, lanes, last, next};
use bolt_core::internal::{ConvexProxy, Core, Shortcut};
use fearless_simd::prelude::*;

use super::obb_faces::faces_separate;

/// Bounds the error of a gap, as a share of the boxes' sizes and offset.
pub(super) const ROUNDING: f32 = 32.0 * f32::EPSILON;

/// Edges whose cross product is shorter than this are parallel but for rounding, and give no axis.
const PARALLEL: f32 = 2.0 * f32::EPSILON;

/// Boxes whose centers are nearer than this share of their radii overlap too often for a test that
/// can only show a miss to pay.
const LIKELY_MISS: f32 = 0.7;

/// Whether both shapes are boxes, and a quick test shows them to be further apart than `gap`.
#[inline(always)]
pub(crate) fn obb_miss(poses: [&Pose; 2], [a, b]: [&ConvexProxy; 2], gap: f32) -> bool {
    let (Core::Cuboid { half_size: half_a }, Core::Cuboid { half_size: half_b }) =
        (&a.core, &b.core)
    else {
        return false;
    };
    let near = LIKELY_MISS * (a.core_bounding_radius + b.core_bounding_radius);
    if (poses[0].translation.vector - poses[1].translation.vector).norm_squared() <= near * near {
        return false;
    }
    let contact_distance = gap + a.radius + b.radius;
    dispatch!(simd => faces_separate(simd, poses, [half_a, half_b], contact_distance))
}

/// Declines unless both shapes are boxes, and are clearly further apart than `gap` or clearly overlap.
#[inline(always)]
pub(crate) fn obb_overlap(poses: [&Pose; 2], [a, b]: [&ConvexProxy; 2], gap: f32) -> Shortcut<()> {
    let (Core::Cuboid { half_size: half_a }, Core::Cuboid { half_size: half_b }) =
        (&a.core, &b.core)
    else {
        return Shortcut::Undecided;
    };
    let contact_distance = gap + a.radius + b.radius;
    dispatch!(simd => test(simd, poses, [half_a, half_b], contact_distance))
}

#[inline(always)]
fn test<S: Simd>(
    simd: S,
    poses: [&Pose; 2],
    [half_a, half_b]: [&[f32; 3]; 2],
    contact_distance: f32,
) -> Shortcut<()> {
    let (rotation_a, rotation_b) =
        (LaneRotation::new(simd, poses[0]), LaneRotation::new(simd, poses[1]));
    let offset = lanes(simd, &poses[0].translation.vector.data.0[0])
        - lanes(simd, &poses[1].translation.vector.data.0[0]);
    let (in_a, in_b) = (rotation_a.inverse_rotate(offset), rotation_b.inverse_rotate(offset));
    let diagonals = rotation_a.diagonals_in(&rotation_b);
    let spans = [diagonals[0].abs(), diagonals[1].abs(), diagonals[2].abs()];

    let (a, b) = (lanes(simd, half_a), lanes(simd, half_b));
    let (sizes_a, sizes) = ([a, next(a), last(a)], a + b + offset.abs());
    let error = (sizes + next(sizes) + last(sizes)) * ROUNDING;
    let faces_b = in_b.abs() - b - (spans[0] * a + spans[1] * sizes_a[1] + spans[2] * sizes_a[2]);
    let faces_a = in_a.abs() - a - (spans[0] * b + last(spans[1] * b) + next(spans[2] * b));
    let mut is_apart =
        faces_a.simd_gt(error + contact_distance) | faces_b.simd_gt(error + contact_distance);
    let mut is_deep = faces_a.simd_lt(-error) & faces_b.simd_lt(-error);
    for shift in 0..3 {
        // Lane `i` crosses B's edge `i` with A's edge `i + shift`.
        let (after, before) = ((shift + 1) % 3, (shift + 2) % 3);
        let (below, above) = (next(diagonals[before]), last(diagonals[after]));
        let extent_a = spans[before] * sizes_a[after] + spans[after] * sizes_a[before];
        let extent_b = above.abs() * next(b) + below.abs() * last(b);
        let separations = (next(in_b) * above - last(in_b) * below).abs() - extent_a - extent_b;
        is_apart |= separations.simd_gt(error + contact_distance);
        is_deep &= separations.simd_lt(-error) | (above.abs() + below.abs()).simd_le(PARALLEL);
    }
    // Which of the two it is would be a coin toss to branch on.
    let (is_apart, is_deep) = (is_apart.any_true(), is_deep.all_true());
    let answer = if is_deep { Shortcut::Hit(()) } else { Shortcut::Miss };
    let is_sure = rotation_a.is_sound() & rotation_b.is_sound() & (is_apart | is_deep);
    if is_sure { answer } else { Shortcut::Undecided }
}
