//! The distance between two cores, by Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing
//! the Distance Between Complex Objects in Three-Dimensional Space" (1988).
//!
//! The simplex bounds the distance from above and each support plane from below, so every way out
//! of the loop is certified. Lengths are compared squared, and times the direction's own length,
//! which leaves no root and no division in the loop.

use bolt_core::internal::dispatch;
use bolt_core::internal::results::Gap;
use bolt_core::internal::{DVec, Difference, MAX_STEPS, Pair, Thresholds};
use fearless_simd::Simd;

use crate::simplex::{Room, Simplex};

/// Where the cores' distance lies, relative to the two that were asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Within,
    /// The simplex then holds the nearest point.
    Between,
    /// The simplex's direction then separates the cores.
    Beyond,
}

/// Searches from `hint`, or else from the difference's center: a point that costs no search, and
/// often saves a step.
#[inline(always)]
pub(crate) fn search<'r, S: Simd>(
    difference: &Difference<S>,
    thresholds: &Thresholds,
    hint: Option<DVec>,
    [near, far]: [f64; 2],
    room: &'r mut Room,
) -> (Verdict, Simplex<'r>) {
    let hint = hint.filter(|hint| hint.length_squared().is_normal());
    let mut simplex = Simplex::empty(room, hint.unwrap_or_default());
    if hint.is_none() {
        simplex.add(difference.center());
    }
    let (near, far) = (near * near, far * far);
    let accuracy = thresholds.accuracy * thresholds.accuracy;
    let resolution = thresholds.resolution * thresholds.resolution;
    let mut steps = 0..MAX_STEPS;
    let verdict = loop {
        let (direction, upper) = (simplex.feature.direction, simplex.height);
        let unit = direction.length_squared();
        if upper * upper <= near * unit {
            break Verdict::Within;
        }
        let vertex = difference.lowest(direction);
        let lower = vertex.point.dot(direction);
        if signed_square(lower) > far * unit {
            break Verdict::Beyond;
        }
        // While the bounds straddle `near`, only full resolution can tell which side is right.
        let wanted = if signed_square(lower) > near * unit { accuracy } else { resolution };
        if signed_square(upper - lower) <= wanted * unit || steps.next().is_none() {
            break Verdict::Between;
        }
        simplex.add(vertex);
    };
    (verdict, simplex)
}

#[inline(always)]
fn signed_square(value: f64) -> f64 {
    value * value.abs()
}

/// A direction that separates the shapes, of any length, unless they are in contact. The search
/// starts along `hint`.
pub fn separating_axis(pair: &Pair, hint: Option<DVec>) -> Option<DVec> {
    dispatch!(simd => {
        let (difference, reach) = (Difference::new(simd, pair), pair.contact_radius());
        let room = &mut Room::default();
        let (verdict, simplex) = search(&difference, &pair.thresholds, hint, [reach; 2], room);
        (verdict != Verdict::Within).then_some(simplex.feature.direction)
    })
}

/// Whether the shapes are in contact.
#[inline]
pub fn overlap(pair: &Pair) -> bool {
    separating_axis(pair, None).is_none()
}

/// The gap between the shapes, if it is no wider than `limit`.
pub fn gap(pair: &Pair, limit: f64) -> Gap {
    dispatch!(simd => {
        let (difference, near) = (Difference::new(simd, pair), pair.contact_radius());
        let (range, room) = ([near, near + limit], &mut Room::default());
        let (verdict, simplex) = search(&difference, &pair.thresholds, None, range, room);
        if verdict == Verdict::Beyond {
            return Gap::Beyond;
        }
        let nearest = simplex.nearest();
        match simplex.feature.direction.unit() {
            _ if verdict == Verdict::Within => Gap::Touching(pair.shared_point(nearest)),
            Some(normal) => Gap::Apart(pair.witness(nearest, normal)),
            // Only a custom shape that answers NaN leads here.
            None => Gap::Beyond,
        }
    })
}
