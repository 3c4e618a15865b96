//! The nearest points of two cores, where one is a point or a segment and the other is that or a
//! box, and those of a point and a triangle, a cylinder or a cone.

use bolt_core::internal::{Core, DVec, Pair, SupportPoint, larger, smaller, within};

use super::SegmentInBox;
use super::revolved::offset_from_revolved;

/// The point of the cores' difference that is nearest the origin, if a closed form gives it.
#[inline(always)]
pub(crate) fn nearest(pair: &Pair) -> Option<SupportPoint> {
    use Core::{Cone, Cuboid, Cylinder, Point, Segment, Triangle};
    Some(match (pair.a.proxy.core, pair.b.proxy.core) {
        (Point, Point) => SupportPoint { point: pair.offset, on_b: DVec::ZERO },
        (Point, Segment { half_height }) => point_segment(pair, half_height),
        (Segment { half_height }, Point) => {
            swapped(pair, point_segment(&pair.swapped(), half_height))
        }
        (Segment { half_height: a }, Segment { half_height: b }) => {
            segments(pair, a as f64, b as f64)
        }
        (Point | Segment { .. }, Cuboid { half_size }) => to_box(pair, half_size),
        (Cuboid { half_size }, Point | Segment { .. }) => {
            swapped(pair, to_box(&pair.swapped(), half_size))
        }
        (Point, Triangle(corners)) => point_triangle(pair, corners),
        (Triangle(corners), Point) => swapped(pair, point_triangle(&pair.swapped(), corners)),
        (Point, Cylinder { .. } | Cone { .. }) => point_revolved(pair)?,
        (Cylinder { .. } | Cone { .. }, Point) => swapped(pair, point_revolved(&pair.swapped())?),
        _ => return None,
    })
}

/// The answer for `pair`, from that for its shapes exchanged.
#[inline(always)]
fn swapped(pair: &Pair, SupportPoint { point, on_b: on_a }: SupportPoint) -> SupportPoint {
    SupportPoint { point: -point, on_b: pair.offset + on_a + point }
}

#[inline(always)]
fn point_segment(pair: &Pair, half_height: f32) -> SupportPoint {
    let axis = pair.b.frame.axes[0];
    let on_b = axis * within(pair.offset.dot(axis), half_height as f64);
    SupportPoint { point: pair.offset - on_b, on_b }
}

/// Follows Ericson, "Real-Time Collision Detection" (2005), section 5.1.9.
#[inline(always)]
pub(super) fn segments(pair: &Pair, half_a: f64, half_b: f64) -> SupportPoint {
    let (u, v, offset) = (pair.a.frame.axes[0], pair.b.frame.axes[0], pair.offset);
    // Cross products keep their precision where the segments are nearly parallel. Where they are
    // exactly so, this is NaN, and any place on A will do.
    let across = u.cross(v);
    let on_line = within(v.cross(offset).dot(across) / across.length_squared(), half_a);
    let cosine = u.dot(v);
    let along_b = within(offset.dot(v) + cosine * on_line, half_b);
    let (on_a, on_b) = (u * within(cosine * along_b - offset.dot(u), half_a), v * along_b);
    SupportPoint { point: offset + on_a - on_b, on_b }
}

#[inline(always)]
fn to_box(pair: &Pair, half_size: [f32; 3]) -> SupportPoint {
    let frame = pair.b.frame;
    let point = match pair.a.proxy.core {
        Core::Segment { half_height } => SegmentInBox::new(pair, half_height, half_size).nearest(),
        _ => frame.inverse_rotate(pair.offset),
    };
    let on_b = point.clamped(half_size.into());
    SupportPoint { point: frame.rotate(point - on_b), on_b: frame.rotate(on_b) }
}

#[inline(always)]
fn point_revolved(pair: &Pair) -> Option<SupportPoint> {
    let (frame, core) = (pair.b.frame, &pair.b.proxy.core);
    let point = frame.rotate(offset_from_revolved(core, frame.inverse_rotate(pair.offset))?);
    Some(SupportPoint { point, on_b: pair.offset - point })
}

#[inline(always)]
fn point_triangle(pair: &Pair, &[a, b, c]: &[bolt_core::Point; 3]) -> SupportPoint {
    let center = pair.b.frame.inverse_rotate(pair.offset);
    let point = pair.b.frame.rotate(offset_from_triangle(center, [a.into(), b.into(), c.into()]));
    SupportPoint { point, on_b: pair.offset - point }
}

/// The way to a point from the nearest of a triangle: from its foot on the plane if that lies within
/// the triangle, and else from an edge.
#[inline(always)]
pub fn offset_from_triangle(center: DVec, [a, b, c]: [DVec; 3]) -> DVec {
    let normal = (b - a).cross(c - a);
    let is_within = |from: DVec, to: DVec| (to - from).cross(center - from).dot(normal) > 0.0;
    if is_within(a, b) & is_within(b, c) & is_within(c, a) {
        normal * ((center - a).dot(normal) / normal.length_squared())
    } else {
        let from_edge = |from: DVec, to: DVec| {
            let (edge, offset) = (to - from, center - from);
            offset - edge * smaller(larger(offset.dot(edge) / edge.length_squared(), 0.0), 1.0)
        };
        let nearer = |a: DVec, b: DVec| if b.length_squared() < a.length_squared() { b } else { a };
        nearer(nearer(from_edge(a, b), from_edge(b, c)), from_edge(c, a))
    }
}
