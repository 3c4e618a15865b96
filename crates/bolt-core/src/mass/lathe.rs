//! The moments of a straight side that is turned about the X axis and inflated by a ball.

use std::f64::consts::PI;

use nalgebra::{Matrix3, Vector2};

use super::moments::Moments;
use crate::polytope::VectorF64;

/// Gauss and Legendre's five nodes on [-1, 1] with their weights: exact for a straight side.
const QUADRATURE: [(f64, f64); 5] = [
    (-0.906_179_845_938_664, 0.236_926_885_056_189),
    (-0.538_469_310_105_683, 0.478_628_670_499_366),
    (0.0, 0.568_888_888_888_889),
    (0.538_469_310_105_683, 0.478_628_670_499_366),
    (0.906_179_845_938_664, 0.236_926_885_056_189),
];

/// An arc is integrated in this many steps, which leaves an error far below `f32` rounding.
const ARC_STEPS: u32 = 8;

/// The moments of a straight side between two (radius, height) ends, the lower first.
///
/// The ends are closed by flat discs.
pub(super) fn turned_moments(profile: [[f64; 2]; 2], radius: f64) -> Moments {
    let [bottom, top] = profile.map(Vector2::from);
    let side = top - bottom;
    let slope = libm::atan2(-side.x, side.y);
    let offset = direction(slope) * radius;
    let arc = |center: Vector2<f64>, from: f64, to: f64| {
        integrate(ARC_STEPS, |t| {
            let normal = direction(from + (to - from) * t);
            (center + normal * radius, normal.x * radius * (to - from))
        })
    };
    arc(bottom, -PI / 2.0, slope)
        + integrate(1, |t| (bottom + offset + side * t, side.y))
        + arc(top, slope, PI / 2.0)
}

fn direction(angle: f64) -> Vector2<f64> {
    Vector2::new(libm::cos(angle), libm::sin(angle))
}

/// Sums the discs under a curve that gives, from 0 to 1, its point and its rate of climb.
fn integrate(steps: u32, curve: impl Fn(f64) -> (Vector2<f64>, f64)) -> Moments {
    let width = 1.0 / f64::from(steps);
    let slice = |step: u32, (node, weight): (f64, f64)| {
        let (point, climb) = curve((f64::from(step) + (node + 1.0) / 2.0) * width);
        disc(point.x).translated(VectorF64::x() * point.y) * (climb * weight * width / 2.0)
    };
    (0..steps).flat_map(|step| QUADRATURE.map(|node| slice(step, node))).sum()
}

fn disc(radius: f64) -> Moments {
    let measure = PI * radius * radius;
    let spread = measure * radius * radius / 4.0;
    let second = Matrix3::from_diagonal(&VectorF64::new(0.0, spread, spread));
    Moments { measure, first: VectorF64::zeros(), second }
}
