//! The witness points of two boxes: where they touch, or are nearest, along one of their axes.

use bolt_core::internal::lanes::Two;
use bolt_core::internal::{DVec, Frame, SupportPoint};
use fearless_simd::prelude::*;

use super::Boxes;

/// Every axis is normal to two of the boxes' own six, where A's come first. In the order of `Rows`.
const SPANS: [[u8; 2]; 20] = {
    let (mut spans, mut index) = ([[0; 2]; 20], 0);
    while index < spans.len() {
        let (row, lane) = (index as u8 / 4, index as u8 % 4 % 3);
        spans[index] = match row {
            0 => [3 + (lane + 1) % 3, 3 + (lane + 2) % 3],
            1 => [(lane + 1) % 3, (lane + 2) % 3],
            _ => [row - 2, 3 + lane],
        };
        index += 1;
    }
    spans
};

/// The axis as a unit normal from B toward A, and points that lie `separation` apart along it, if they
/// are found. Without one, they lie as far apart as the boxes do. A stands at `offset` from B.
///
/// It starts from the corners that reach furthest toward each other, and slides them together in
/// the two directions that span the axis's plane. Each box takes those that are its own.
#[inline(always)]
pub(super) fn witness<S: Simd>(
    simd: S,
    boxes: &Boxes,
    axis: usize,
    offset: DVec,
    separation: Option<f64>,
) -> (DVec, Option<SupportPoint>) {
    let (a, b) = (boxes.pair.a.frame, boxes.pair.b.frame);
    let own = [&a.axes[0], &a.axes[1], &a.axes[2], &b.axes[0], &b.axes[1], &b.axes[2]];
    let [first, second] = SPANS[axis];
    let (p, q) = (*own[usize::from(first)], *own[usize::from(second)]);
    let across = p.cross(q);
    let per_length = (1.0 / across.length()).copysign(across.dot(offset));
    let normal = across * per_length;

    let axes @ [x, y, z] = Two::zip_axes(simd, a, b);
    let halves = Two::zip(simd, (*boxes.halves[0]).into(), (*boxes.halves[1]).into());
    let toward = Two::zip(simd, -normal, normal).along(&axes);
    let corners = x * halves.x.copysign(toward.x)
        + y * halves.y.copysign(toward.y)
        + z * halves.z.copysign(toward.z);
    let between = corners.lane(0) + offset - corners.lane(1);
    let around = normal.cross(between);
    let share_of = |direction: u8| per_length * f64::from(direction / 3);
    let on_b = corners.lane(1)
        + q * (around.dot(p) * -share_of(second))
        + p * (around.dot(q) * share_of(first));

    let point = normal * separation.unwrap_or(between.dot(normal));
    let local = Two::zip(simd, on_b + point - offset, on_b).along(&axes);
    let beyond =
        (local.x.abs() - halves.x).max(local.y.abs() - halves.y).max(local.z.abs() - halves.z);
    let on_b = if beyond.simd_le(2.0 * boxes.pair.thresholds.resolution).all_true() {
        Some(on_b)
    } else {
        slide_within(boxes, &Frame { origin: offset - point, ..*a }, on_b)
    };
    (normal, on_b.map(|on_b| SupportPoint { point, on_b }))
}

/// Where faces or edges are parallel, the point can lie off one box. This moves it into each in
/// turn, which fails if they are also turned against each other.
#[inline(always)]
fn slide_within(boxes: &Boxes, a: &Frame, point: DVec) -> Option<DVec> {
    let b = &Frame { origin: DVec::ZERO, ..*boxes.pair.b.frame };
    let on_a = into(a, boxes.halves[0], into(b, boxes.halves[1], point));
    let on_b = into(b, boxes.halves[1], on_a);
    let accuracy = boxes.pair.thresholds.accuracy;
    ((on_a - on_b).length_squared() <= accuracy * accuracy).then_some(on_b)
}

#[inline(always)]
fn into(frame: &Frame, half: &[f32; 3], point: DVec) -> DVec {
    frame.transform_point(frame.inverse_transform_point(point).clamped((*half).into()))
}
