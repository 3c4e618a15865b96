//! The distance between two cores, by Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing
//! the Distance Between Complex Objects in Three-Dimensional Space" (1988).
//!
//! The simplex bounds the distance from above and each support plane from below, so every way out
//! of the loop is certified. Lengths are compared squared, and times the direction's own length,
//! which leaves no root and no division in the loop.

use bolt_core::internal::results::Gap;
use bolt_core::internal::{DVec, MAX_STEPS, Pair};
use fearless_simd::{Level, Simd, dispatch};

use crate::simplex::Simplex;

/// Where the cores' distance lies, relative to the two that were asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Within,
    /// The simplex then holds the nearest point.
    Between,
    /// The simplex's direction then separates the cores.
    Beyond,
}

#[inline(always)]
pub(crate) fn search<S: Simd>(
    simd: S,
    pair: &Pair,
    simplex: &mut Simplex,
    near: f64,
    far: f64,
) -> Verdict {
    let (near, far) = (near * near, far * far);
    let accuracy = pair.thresholds.accuracy * pair.thresholds.accuracy;
    let resolution = pair.thresholds.resolution * pair.thresholds.resolution;
    let mut upper = if simplex.count == 0 { f64::INFINITY } else { simplex.height() };
    for _ in 0..MAX_STEPS {
        let unit = simplex.direction.length_squared();
        if upper * upper <= near * unit {
            return Verdict::Within;
        }
        let vertex = pair.lowest(simd, simplex.direction);
        let lower = vertex.point.dot(simplex.direction);
        if signed_square(lower) > far * unit {
            return Verdict::Beyond;
        }
        // While the bounds straddle `near`, only full resolution can tell which side is right.
        let wanted = if signed_square(lower) > near * unit { accuracy } else { resolution };
        if signed_square(upper - lower) <= wanted * unit {
            break;
        }
        simplex.add(vertex);
        upper = simplex.height();
    }
    Verdict::Between
}

#[inline(always)]
fn signed_square(value: f64) -> f64 {
    value * value.abs()
}

/// A simplex of the difference's center: a point that costs no search, and often saves a step.
#[inline(always)]
pub(crate) fn cold_start(pair: &Pair) -> Simplex {
    let mut simplex = Simplex::empty(DVec::ZERO);
    simplex.add(pair.center());
    simplex
}

/// A direction that separates the shapes, of any length, unless they are in contact.
#[inline(always)]
fn separate<S: Simd>(simd: S, pair: &Pair, mut simplex: Simplex) -> Option<DVec> {
    let reach = pair.contact_radius();
    match search(simd, pair, &mut simplex, reach, reach) {
        Verdict::Within => None,
        _ => Some(simplex.direction),
    }
}

/// A direction that separates the shapes, of any length, unless they are in contact. The search
/// starts along `hint`, which must be finite and not zero.
pub fn separating_axis(pair: &Pair, hint: Option<DVec>) -> Option<DVec> {
    dispatch!(Level::new(), simd => {
        separate(simd, pair, match hint {
            Some(direction) => Simplex::empty(direction),
            None => cold_start(pair),
        })
    })
}

/// Whether the shapes are in contact.
#[inline]
pub fn overlap(pair: &Pair) -> bool {
    separating_axis(pair, None).is_none()
}

/// The gap between the shapes, if it is no wider than `limit`.
pub fn gap(pair: &Pair, limit: f64) -> Gap {
    dispatch!(Level::new(), simd => {
        let mut simplex = cold_start(pair);
        let near = pair.contact_radius();
        match search(simd, pair, &mut simplex, near, near + limit) {
            Verdict::Within => Gap::Touching(pair.shared_point(simplex.nearest())),
            Verdict::Beyond => Gap::Beyond,
            Verdict::Between => match simplex.direction.unit() {
                Some(normal) => Gap::Apart(pair.witness(simplex.nearest(), normal)),
                // Only a custom shape that answers NaN leads here.
                None => Gap::Beyond,
            },
        }
    })
}
