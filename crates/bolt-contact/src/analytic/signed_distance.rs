//! Overlap, distance and signed distance, for the cores whose nearest points have a closed form.

use bolt_core::internal::results::Distance;
use bolt_core::internal::{Core, DVec, Pair, Shortcut, Witness};

use super::nearest::nearest;
use super::revolved::foot_on_revolved;
use super::segment_box::{Foot, SegmentInBox, foot_of_point};

/// Whether the shapes are in contact.
#[inline(always)]
pub(crate) fn overlap(pair: &Pair) -> Shortcut<()> {
    let contact_radius = pair.contact_radius();
    let segment = match (pair.a.proxy.core, pair.b.proxy.core) {
        (Core::Segment { half_height }, Core::Cuboid { half_size }) => {
            Some(SegmentInBox::new(pair, half_height, half_size))
        }
        (Core::Cuboid { half_size }, Core::Segment { half_height }) => {
            Some(SegmentInBox::new(&pair.swapped(), half_height, half_size))
        }
        _ => None,
    };
    let apart = match segment {
        Some(segment) if segment.separations().exceed(contact_radius) => return Shortcut::Miss,
        Some(segment) if !segment.separations().exceed(0.0) => return Shortcut::Hit(()),
        Some(segment) => {
            let point = segment.nearest();
            point - point.clamped(segment.half_size)
        }
        None => match nearest(pair) {
            Some(nearest) => nearest.point,
            None => return Shortcut::Undecided,
        },
    };
    let is_hit = apart.length_squared() <= contact_radius * contact_radius;
    if is_hit { Shortcut::Hit(()) } else { Shortcut::Miss }
}

/// The distance, which is a miss beyond `limit`.
#[inline(always)]
pub(crate) fn distance(pair: &Pair, limit: f64) -> Shortcut<Distance> {
    let Some(nearest) = nearest(pair) else { return Shortcut::Undecided };
    let distance = nearest.point.length();
    if distance <= pair.contact_radius() {
        Shortcut::Hit(Distance::Touching(pair.shared_point(nearest)))
    } else if distance <= pair.contact_radius() + limit {
        Shortcut::Hit(Distance::Apart(pair.witness(nearest, nearest.point * (1.0 / distance))))
    } else {
        Shortcut::Miss
    }
}

/// The signed distance, unless it is wider than `limit` and the tolerance. It declines for
/// points and segments that meet, whose way out is any of many.
#[inline(always)]
pub(crate) fn signed_distance(pair: &Pair, limit: f64) -> Shortcut<Witness> {
    let max_separation = pair.contact_radius() + limit;
    match (pair.a.proxy.core, pair.b.proxy.core) {
        (Core::Point | Core::Segment { .. }, Core::Cuboid { half_size }) => {
            to_box(pair, half_size, max_separation)
        }
        (Core::Cuboid { half_size }, Core::Point | Core::Segment { .. }) => {
            to_box(&pair.swapped(), half_size, max_separation)
                .and_then(|deepest| Shortcut::Hit(deepest.swapped()))
        }
        (Core::Point, Core::Cylinder { .. } | Core::Cone { .. }) => {
            to_revolved(pair, max_separation)
        }
        (Core::Cylinder { .. } | Core::Cone { .. }, Core::Point) => {
            to_revolved(&pair.swapped(), max_separation)
                .and_then(|deepest| Shortcut::Hit(deepest.swapped()))
        }
        _ => {
            let Some(nearest) = nearest(pair) else { return Shortcut::Undecided };
            let square = nearest.point.length_squared();
            if square > max_separation * max_separation {
                return Shortcut::Miss;
            }
            let distance = square.sqrt();
            if distance <= pair.thresholds.resolution {
                return Shortcut::Undecided;
            }
            Shortcut::Hit(witness(pair, nearest.on_b, nearest.point * (1.0 / distance), distance))
        }
    }
}

#[inline(always)]
fn to_revolved(pair: &Pair, max_separation: f64) -> Shortcut<Witness> {
    let (frame, core) = (pair.b.frame, &pair.b.proxy.core);
    match foot_on_revolved(core, frame.inverse_rotate(pair.offset), pair.thresholds.resolution) {
        Some(Foot { separation, .. }) if separation > max_separation => Shortcut::Miss,
        Some(Foot { normal, separation, .. }) => {
            let normal = frame.rotate(normal);
            Shortcut::Hit(witness(pair, pair.offset - normal * separation, normal, separation))
        }
        None => Shortcut::Undecided,
    }
}

#[inline(always)]
fn to_box(pair: &Pair, half_size: [f32; 3], max_separation: f64) -> Shortcut<Witness> {
    let (frame, resolution) = (pair.b.frame, pair.thresholds.resolution);
    let Foot { on_core, normal, separation } =
        if let Core::Segment { half_height } = pair.a.proxy.core {
            let segment = SegmentInBox::new(pair, half_height, half_size);
            let separations = segment.separations();
            if separations.exceed(max_separation) {
                return Shortcut::Miss;
            }
            segment.foot(&separations, resolution)
        } else {
            foot_of_point(frame.inverse_rotate(pair.offset), half_size.into(), resolution)
        };
    if separation > max_separation {
        return Shortcut::Miss;
    }
    let normal = frame.rotate(normal);
    let on_b = match pair.a.proxy.core {
        Core::Point => pair.offset - normal * separation,
        _ => frame.rotate(on_core),
    };
    Shortcut::Hit(witness(pair, on_b, normal, separation))
}

/// The surface points over a point of B's core, from which A's lies `separation` along the normal.
#[inline(always)]
fn witness(pair: &Pair, on_b: DVec, normal: DVec, separation: f64) -> Witness {
    let core_b = pair.b.frame.origin + on_b;
    Witness {
        point_a: core_b + normal * (separation - pair.a.proxy.radius as f64),
        point_b: core_b + normal * pair.b.proxy.radius as f64,
        normal,
        separation: separation - pair.radius,
    }
}
