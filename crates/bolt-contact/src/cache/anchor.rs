//! Anchors a [`RestingContact`]: reads from a clipping how its points move, and for how long.

use bolt_core::internal::lanes::Four;
use bolt_core::internal::{DVec, Pair, dispatch, larger, smaller};
use fearless_simd::prelude::*;

use super::quaternion::from_axes;
use super::resting::{RestingContact, Row, Tracking, contact_frame, extent};
use crate::input::ConvexQuery;
use crate::manifold::Clipping;
use crate::manifold::clip::{Candidate, DEEPEST, INSIDE};
use crate::manifold::polygon::ClipPolygon;

/// How far the rider may turn, in radians, before another face of it might be the nearer.
const MAX_TURN: f32 = 0.01;

/// The same for a rider that rolls. Its contact leaves the material point, by its radius times this.
const MAX_ROLL: f32 = 1e-3;

/// The cosine from which a face's normal is the contact's, but for rounding.
const SQUARE: f64 = 1.0 - 1e-12;

impl RestingContact {
    /// `None` if a point's two ends are not opposite, as on curved shapes that are nearly concentric.
    pub fn new(query: &ConvexQuery, pair: &Pair, clipping: &Clipping) -> Option<Self> {
        let (frame, accuracy) = (clipping.frame, pair.thresholds.accuracy);
        if let Some(deepest) = clipping.deepest {
            let aside = (deepest.point_a - deepest.point_b).cross(deepest.normal);
            (aside.length_squared() <= accuracy * accuracy).then_some(())?;
        }
        let is_a_rider = is_a_rider(pair, clipping.polygons);
        let (rider, base, origin) = match is_a_rider {
            true => (0, pair.b, frame.inverse_rotate(pair.offset)),
            false => (1, pair.a, DVec::ZERO),
        };
        let arm = |point: &Candidate| {
            point.on_b + DVec::Z * if is_a_rider { point.separation } else { 0.0 } - origin
        };
        let points = &in_lanes(clipping.points);
        let in_base = from_axes(frame.axes.map(|axis| base.frame.inverse_rotate(axis)));
        dispatch!(simd => {
            let (_, offset, in_rider) = contact_frame(simd, query, rider, &in_base);
            let in_rider = in_rider.to_array();
            Some(Self {
                is_a_rider,
                len: clipping.points.len() as u8,
                in_base,
                in_rider,
                offset,
                arms: rows(points.map(|point| arm(point).to_array())),
                separations: points.map(|point| point.separation as f32),
                ids: points.map(|point| point.id),
                max_separation: (pair.contact_radius() + query.prediction as f64) as f32,
                accuracy: accuracy as f32,
                rolling_radius: pair.a.proxy.core_rolling_radius() + pair.b.proxy.core_rolling_radius(),
                tracking: tracking(simd, pair, clipping, rider, in_rider).unwrap_or_default(),
            })
        })
    }
}

/// The base is the shape whose face gives the normal. If both or neither do it is the larger, whose
/// far corners would swing the most.
fn is_a_rider(pair: &Pair, [a, b]: [&ClipPolygon; 2]) -> bool {
    match (a.alignment >= SQUARE, b.alignment >= SQUARE) {
        (true, false) => false,
        (false, true) => true,
        _ => pair.a.proxy.core_bounding_radius <= pair.b.proxy.core_bounding_radius,
    }
}

/// `None` unless every point lies on a face.
#[inline(always)]
fn tracking<S: Simd>(
    simd: S,
    pair: &Pair,
    clipping: &Clipping,
    index: usize,
    in_rider: [f64; 4],
) -> Option<Tracking> {
    let (rider, base) = (clipping.polygons[index], clipping.polygons[1 - index]);
    let has_outline = |polygon: &ClipPolygon| polygon.alignment > 0.0 || polygon.len() <= 2;
    (has_outline(rider) && has_outline(base) && rider.alignment + base.alignment > 0.0)
        .then_some(())?;
    let mut room = smaller(rider.room(simd, base), base.room(simd, rider));
    // A point that was left out can come nearer by the motion, and by as much again down a slope.
    let mut leeway = 0.5 * clipping.headroom;

    let (mut slips, mut max_slip) = ([[0.0; 4]; 4], 0.0);
    for (slip, point) in slips.iter_mut().zip(in_lanes(clipping.points)) {
        *slip = match [point.id.0[index], point.id.0[1 - index]] {
            [INSIDE, INSIDE] => {
                (base.alignment > 0.0).then_some(())?;
                // Clipping did not find this point, so it need not lie on the base's face.
                let on_base = point.on_b + DVec::Z * if base.is_a { point.separation } else { 0.0 };
                let height = base.separations(Four::zip(simd, [on_base; 4]))[0];
                (height.abs() <= 2.0 * pair.thresholds.accuracy).then_some(())?;
                room = smaller(base.inset(simd, point.on_b), room);
                [0.0; 4]
            }
            [_, INSIDE] => [0.0; 4],
            [INSIDE, _] => [-1.0, 0.0, 0.0, -1.0],
            [own, other] => {
                crossing(rider.tangent(own, point.on_b)?, base.tangent(other, point.on_b)?)
            }
        };
        let square = slip.iter().map(|entry| entry * entry).sum::<f64>();
        let rim = larger(rider.rim_radius, base.rim_radius);
        if rim > 0.0 && !point.id.0.contains(&INSIDE) {
            // The point moves along the rim's tangent, which leaves the rim by its square over 2 r.
            let along = (2.0 * rim * pair.thresholds.accuracy).sqrt();
            leeway = smaller(along / (1.0 + square.sqrt()), leeway);
        }
        max_slip = larger(square, max_slip);
    }
    let leeway = smaller(room, leeway);
    (leeway > pair.thresholds.accuracy && max_slip.is_finite()).then_some(())?;

    let (core, side) = (&[pair.a, pair.b][index].proxy.core, -rider.side as f32);
    let rolls = core.is_curved()
        && (rider.len() <= 2 || clipping.points.iter().any(|point| point.id == DEEPEST));
    let slopes = [rider.gradient(), base.gradient()];
    Some(Tracking {
        leeway: leeway as f32,
        room: room as f32,
        max_turn: if rolls { MAX_ROLL } else { MAX_TURN },
        slips: rows(slips),
        max_slip: (max_slip * (1.0 + slopes[0].abs().sum())) as f32,
        slopes: slopes.map(|slope| [slope.x as f32, slope.y as f32]),
        lowest: (pair.separation_along(clipping.frame.axes[2]) + pair.radius) as f32,
        extent: extent(core, in_rider, side),
        cone: cone(pair, clipping, room),
    })
}

/// The slip of the point where two edges cross. It stays on the base's edge, so it slips along the
/// rider's by whatever undoes the displacement across the base's.
fn crossing(own: DVec, other: DVec) -> [f64; 4] {
    let along = own * (1.0 / other.perp_dot(own));
    [along.x * other.y, -along.x * other.x, along.y * other.y, -along.y * other.x]
}

/// The steepest cone from the contact to an inner point of the Minkowski difference. That point
/// comes from a point of each shape: its center, or the contact itself.
fn cone(pair: &Pair, clipping: &Clipping, room: f64) -> [f32; 2] {
    let (frame, point) = (clipping.frame, &clipping.points[0]);
    let center_a = frame.inverse_rotate(pair.offset + pair.a.interior_point());
    let center_b = frame.inverse_rotate(pair.b.interior_point());
    let on_a = point.on_b + DVec::Z * point.separation;
    let cones = [center_a - center_b, center_a - point.on_b, on_a - center_b]
        .map(|apex| [apex.z, 2.0 * (apex.xy().length() + room)]);
    let steeper = |best: [f64; 2], cone: [f64; 2]| {
        if cone[0] * best[1] > best[0] * cone[1] { cone } else { best }
    };
    steeper(steeper(cones[0], cones[1]), cones[2]).map(|length| length as f32)
}

fn in_lanes(points: &[Candidate]) -> [&Candidate; 4] {
    std::array::from_fn(|lane| points.get(lane).unwrap_or(&points[0]))
}

/// From the values of each point to a row for each value.
fn rows<const N: usize>(points: [[f64; N]; 4]) -> [Row; N] {
    std::array::from_fn(|row| std::array::from_fn(|lane| points[lane][row] as f32))
}
