//! The nearest points of two cores, where one is a point or a segment and the other is that or a box.

use bolt_core::internal::{Core, DVec, Pair, SupportPoint, within};

use super::SegmentInBox;

/// The point of the cores' difference that is nearest the origin, if a closed form gives it.
#[inline(always)]
pub(crate) fn nearest(pair: &Pair) -> Option<SupportPoint> {
    use Core::{Cuboid, Point, Segment};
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
fn segments(pair: &Pair, half_a: f64, half_b: f64) -> SupportPoint {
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
