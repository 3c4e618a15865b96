//! The OBB overlap test: SAT on two oriented boxes, in `f32` and straight from their poses.
//!
//! A whole query on boxes can cost less than setting up the `f64` frames does. So this tries the
//! fifteen axes of Gottschalk, Lin and Manocha, "OBBTree" (1996), first,
//! and gives an answer only if it clears every rounding error.

use std::hint::select_unpredictable;

use bolt_core::internal::{Core, Shortcut, dispatch, larger, usable_tolerance};
use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::obb_axes::ObbAxes;
use crate::input::ConvexQuery;

/// Edges whose cross product is shorter than this are parallel but for rounding, and give no axis.
const PARALLEL: f32 = 2.0 * f32::EPSILON;

/// A sine under this has too few good digits to divide by.
const MIN_DIVISOR: f32 = 1e-3;

/// Boxes whose centers are nearer than this share of their radii overlap too often for a test that
/// can only show a miss to pay.
const LIKELY_MISS: f32 = 0.7;

/// The lanes that hold X, Y and Z.
const AXES: u64 = 0x7;

/// Declines unless both shapes are boxes, and are clearly apart or clearly overlap.
#[inline(always)]
pub(crate) fn obb_overlap(query: &ConvexQuery) -> Shortcut<()> {
    let Some((halves, gap)) = cores(query, 0.0) else { return Shortcut::Undecided };
    dispatch!(simd => {
        let axes = ObbAxes::new(simd, query.poses, halves);
        let (is_apart, is_deep) = (axes.is_apart(gap), axes.is_deep());
        // Which of the two it is would be a coin toss to branch on.
        let answer = select_unpredictable(is_deep, Shortcut::Hit(()), Shortcut::Miss);
        select_unpredictable(axes.is_sound & (is_apart | is_deep), answer, Shortcut::Undecided)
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
            let axes = ObbAxes::new(simd, query.poses, halves);
            axes.is_sound & axes.is_apart(gap)
        })
}

/// The axis of least overlap, numbered as the exact test does. It declines unless both shapes are
/// boxes, and are clearly beyond the prediction or have one axis that is clearly the best.
#[inline(always)]
pub(crate) fn obb_way_out<S: Simd>(simd: S, query: &ConvexQuery) -> Shortcut<usize> {
    let Some((halves, gap)) = cores(query, query.prediction) else { return Shortcut::Undecided };
    let axes = ObbAxes::new(simd, query.poses, halves);
    match (axes.is_sound, axes.is_apart(gap)) {
        (false, _) => Shortcut::Undecided,
        (true, true) => Shortcut::Miss,
        (true, false) => axes.least_overlap().map_or(Shortcut::Undecided, Shortcut::Hit),
    }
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

impl<S: Simd> ObbAxes<S> {
    /// Whether some axis surely shows more than `gap`.
    #[inline(always)]
    fn is_apart(&self, gap: f32) -> bool {
        let ((of_a, of_b), [u, v, w]) = (self.faces.split(), self.edges);
        of_a.max(of_b).max(u.max(v).max(w)).simd_gt(self.error + gap).to_bitmask() & AXES != 0
    }

    /// Whether every axis surely shows an overlap.
    #[inline(always)]
    fn is_deep(&self) -> bool {
        let (of_a, of_b) = self.faces.split();
        let mut is_deep = of_a.max(of_b).simd_lt(-self.error);
        for (edges, sines) in self.edges.iter().zip(&self.sines_squared) {
            is_deep &= edges.simd_lt(-self.error) | sines.simd_le(PARALLEL * PARALLEL);
        }
        is_deep.to_bitmask() & AXES == AXES
    }

    /// The one axis whose overlap can be the least, if the boxes surely overlap.
    #[inline(always)]
    fn least_overlap(&self) -> Option<usize> {
        let (of_a, of_b) = self.faces.split();
        let one = f32x4::splat(of_a.simd, 1.0);
        let ([u, v, w], [x, y, z]) = (self.edges, self.sines_squared);
        let (rows, factors) =
            ([of_b, of_a, u, v, w], [one, one, one / x.sqrt(), one / y.sqrt(), one / z.sqrt()]);
        let mut lower = of_b - self.error;
        for (row, factor) in rows.iter().zip(&factors) {
            lower = lower.max((*row - self.error) * *factor);
        }
        let (lower, mut rivals) = (larger(lower[0], larger(lower[1], lower[2])), 0);
        for (index, (row, factor)) in rows.iter().zip(&factors).enumerate() {
            let may_be_least = ((*row + self.error) * *factor).simd_ge(lower);
            rivals |= (may_be_least.to_bitmask() & AXES) << (4 * index);
        }
        let are_crossed =
            x.min(y).min(z).simd_ge(MIN_DIVISOR * MIN_DIVISOR).to_bitmask() & AXES == AXES;
        let is_sure = rivals.is_power_of_two() & are_crossed & self.is_deep();
        is_sure.then(|| EXACT_AXES[rivals.trailing_zeros() as usize].into())
    }
}

/// The exact test's number for each lane of B's faces, A's faces and the three rows of edges. It has
/// a row for each edge of A, and a lane for each of B.
const EXACT_AXES: [u8; 20] = {
    let (mut numbers, mut index) = ([0; 20], 0);
    while index < numbers.len() {
        let (row, lane) = (index as u8 / 4, index as u8 % 4 % 3);
        numbers[index] = if row < 2 { index as u8 } else { 4 * (2 + lane) + (lane + row - 2) % 3 };
        index += 1;
    }
    numbers
};
