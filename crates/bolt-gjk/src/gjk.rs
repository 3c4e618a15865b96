//! GJK: the distance between two convex cores, by Gilbert, Johnson and Keerthi, "A Fast Procedure for
//! Computing the Distance Between Complex Objects in Three-Dimensional Space" (1988).
//!
//! A simplex of support points moves toward the origin within the Minkowski difference. It bounds the
//! distance from above and each support plane from below, so every exit but the step limit is certified.
//! The direction is not normalized: both sides of a comparison are squared and scaled by its squared
//! length, which leaves no root and no division in the loop.

use bolt_core::internal::dispatch;
use bolt_core::internal::results::Distance;
use bolt_core::internal::{DVec, MAX_STEPS, MinkowskiDifference, Pair, Thresholds};
use fearless_simd::Simd;

use crate::simplex::{Simplex, SimplexStorage};

/// Where the cores' distance lies, relative to the two that were asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Within,
    /// The simplex then holds the nearest point.
    Between,
    /// The simplex's direction then separates the cores.
    Beyond,
}

/// Places the cores' distance below `near`, above `far` or between them. It starts along `hint`, or
/// else from the difference's center, which costs no support point and often saves a step.
#[inline(always)]
pub(crate) fn gjk<'r, S: Simd>(
    difference: &MinkowskiDifference<S>,
    thresholds: &Thresholds,
    hint: Option<DVec>,
    [near, far]: [f64; 2],
    storage: &'r mut SimplexStorage,
) -> (Status, Simplex<'r>) {
    let hint = hint.filter(|hint| hint.length_squared().is_normal());
    let mut simplex = Simplex::empty(storage, hint.unwrap_or_default());
    if hint.is_none() {
        simplex.add(difference.center());
    }
    debug_assert!(
        near <= far || far.is_nan() || near.is_nan(),
        "the range {near}..{far} is inside out"
    );
    let (near, far) = (near * near, far * far);
    let accuracy = thresholds.accuracy * thresholds.accuracy;
    let resolution = thresholds.resolution * thresholds.resolution;
    let mut steps = 0..MAX_STEPS;
    let status = loop {
        // The simplex's closest point is the upper bound.
        let (direction, upper) = (simplex.feature.direction, simplex.height);
        let scale = direction.length_squared();
        if upper * upper <= near * scale {
            break Status::Within;
        }
        // The support point toward the origin is the lower bound.
        let vertex = difference.support(-direction);
        let lower = vertex.point.dot(direction);
        if signed_square(lower) > far * scale {
            break Status::Beyond;
        }
        // While the bounds straddle `near`, only full resolution can tell which side is right.
        let wanted = if signed_square(lower) > near * scale { accuracy } else { resolution };
        if signed_square(upper - lower) <= wanted * scale || steps.next().is_none() {
            break Status::Between;
        }
        // The bounds are still apart, so the support point brings the simplex closer.
        simplex.add(vertex);
    };
    (status, simplex)
}

#[inline(always)]
fn signed_square(value: f64) -> f64 {
    value * value.abs()
}

/// A direction that separates the shapes, of any length, unless they are in contact. The search
/// starts along `hint`.
pub fn separating_axis(pair: &Pair, hint: Option<DVec>) -> Option<DVec> {
    dispatch!(simd => {
        let (difference, contact_radius) = (MinkowskiDifference::new(simd, pair), pair.contact_radius());
        let storage = &mut SimplexStorage::default();
        let (status, simplex) = gjk(&difference, &pair.thresholds, hint, [contact_radius; 2], storage);
        (status != Status::Within).then_some(simplex.feature.direction)
    })
}

/// Whether the shapes are in contact.
#[inline]
pub fn overlap(pair: &Pair) -> bool {
    separating_axis(pair, None).is_none()
}

/// The distance between the shapes and their closest points, if it is no more than `limit`.
pub fn distance(pair: &Pair, limit: f64) -> Distance {
    dispatch!(simd => {
        let (difference, near) = (MinkowskiDifference::new(simd, pair), pair.contact_radius());
        let (range, storage) = ([near, near + limit], &mut SimplexStorage::default());
        let (status, simplex) = gjk(&difference, &pair.thresholds, None, range, storage);
        if status == Status::Beyond {
            return Distance::Beyond;
        }
        let nearest = simplex.nearest();
        match simplex.feature.direction.try_normalize() {
            _ if status == Status::Within => Distance::Touching(pair.shared_point(nearest)),
            Some(normal) => Distance::Apart(pair.witness(nearest, normal)),
            // Only a custom shape that answers NaN leads here.
            None => Distance::Beyond,
        }
    })
}
