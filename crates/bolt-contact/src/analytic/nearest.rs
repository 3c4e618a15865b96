//! The nearest points of two cores, where one is a point or a segment and the other is that or a box.

use bolt_core::internal::{Core, DVec, Pair, PosedRef, SupportPoint, larger, within};

/// The point of the cores' difference that is nearest the origin, if a closed form gives it.
#[inline(always)]
pub(crate) fn nearest(pair: &Pair) -> Option<SupportPoint> {
    match (half_length(pair.a), half_length(pair.b), pair.a.proxy.core, pair.b.proxy.core) {
        (Some(a), Some(b), ..) => Some(segments(pair, a, b)),
        (Some(half_height), _, _, Core::Cuboid { half_size }) => {
            Some(segment_box(pair, half_height, half_size.into()))
        }
        (_, Some(half_height), Core::Cuboid { half_size }, _) => {
            let SupportPoint { point, on_b: on_a } =
                segment_box(&pair.swapped(), half_height, half_size.into());
            Some(SupportPoint { point: -point, on_b: pair.offset + on_a + point })
        }
        _ => None,
    }
}

/// Half the length of a core that is a segment. A point is one of no length.
#[inline(always)]
fn half_length(shape: PosedRef) -> Option<f64> {
    match shape.proxy.core {
        Core::Point => Some(0.0),
        Core::Segment { half_height } => Some(half_height as f64),
        _ => None,
    }
}

/// Follows Ericson, "Real-Time Collision Detection" (2005), section 5.1.9.
fn segments(pair: &Pair, half_a: f64, half_b: f64) -> SupportPoint {
    let (u, v, offset) = (pair.a.frame.axes[0], pair.b.frame.axes[0], pair.offset);
    // Cross products keep their precision where the segments are nearly parallel.
    let across = u.cross(v);
    let sine_squared = across.length_squared();
    let free = if sine_squared > 0.0 { v.cross(offset).dot(across) / sine_squared } else { 0.0 };
    let on_b = v * within((offset + u * within(free, half_a)).dot(v), half_b);
    let on_a = u * within((on_b - offset).dot(u), half_a);
    SupportPoint { point: offset + on_a - on_b, on_b }
}

fn segment_box(pair: &Pair, half_height: f64, half_size: DVec) -> SupportPoint {
    let frame = &pair.b.frame;
    let (center, axis) =
        (frame.inverse_rotate(pair.offset), frame.inverse_rotate(pair.a.frame.axes[0]));
    let mut point = center;
    if half_height > 0.0 {
        // The distance's slope along the segment only rises, and is linear between the places where
        // the segment crosses the box's planes. So its zero lies between two of those.
        let crossings = |side: DVec| {
            let to = side - center;
            [to.x / axis.x, to.y / axis.y, to.z / axis.z].map(|place| within(place, half_height))
        };
        let slope = |place: f64| {
            let point = center + axis * place;
            (place, (point - point.clamped(half_size)).dot(axis))
        };
        let (mut low, mut high) = (slope(-half_height), slope(half_height));
        for place in [crossings(half_size), crossings(-half_size)].into_iter().flatten() {
            let sample = slope(place);
            low = if (sample.1 <= 0.0) & (place > low.0) { sample } else { low };
            high = if (sample.1 > 0.0) & (place < high.0) { sample } else { high };
        }
        let share = if high.1 <= 0.0 { 1.0 } else { larger(low.1 / (low.1 - high.1), 0.0) };
        let place = if low.1 > 0.0 { low.0 } else { low.0 + (high.0 - low.0) * share };
        point = center + axis * place;
    }
    let on_b = point.clamped(half_size);
    SupportPoint { point: frame.rotate(point - on_b), on_b: frame.rotate(on_b) }
}
