//! Casts among spheres, capsules and boxes, and points that are cast at cylinders and ellipsoids.
//!
//! A moving sphere is a ray at a larger shape. Where that shape has no closed form, its distance
//! still has: that is convex along the motion, so Newton's method closes in without ever passing
//! the impact.

use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{Core, DVec, Frame, Pair, Shortcut, SupportPoint, dispatch, larger};

use super::SegmentInBox;
use super::line::{Entry, Line, Slabs, narrow, widen};
use super::nearest::segments;

/// Each step about squares the error, unless the cast grazes: then each only halves it.
const MAX_STEPS: usize = 16;

/// A step of this share of the radii is the last. It turns the normal by no more than that.
const LAST_STEP: f64 = 1e-6;

/// Moves A by `motion`, if the shapes have a closed form.
#[inline(always)]
pub(crate) fn cast(pair: &Pair, motion: &Motion) -> Shortcut<Impact> {
    use Core::{Cuboid, Cylinder, Ellipsoid, Point, Segment};
    match (&pair.a.proxy.core, &pair.b.proxy.core) {
        (Point, Point | Segment { .. } | Cuboid { .. } | Cylinder { .. } | Ellipsoid { .. })
        | (Segment { .. }, Segment { .. } | Cuboid { .. }) => simpler_first(pair, motion),
        (Segment { .. } | Cuboid { .. }, Point) | (Cuboid { .. }, Segment { .. }) => {
            let back = Motion { heading: -motion.heading, ..*motion };
            simpler_first(&pair.swapped(), &back).and_then(|Impact { distance, point, normal }| {
                let point = point + motion.heading * distance;
                Shortcut::Hit(Impact { distance, point, normal: normal.map(|normal| -normal) })
            })
        }
        _ => Shortcut::Undecided,
    }
}

#[inline(always)]
fn simpler_first(pair: &Pair, motion: &Motion) -> Shortcut<Impact> {
    let (frame, contact) = (pair.b.frame, pair.thresholds.contact);
    let (end, limit) = (motion.length, motion.limit);
    let line = Line { origin: pair.offset, direction: motion.heading, end, limit, contact };
    let local = || line.turned_into(frame);
    let turned = |entry: Entry| Shortcut::Hit(entry.turned_out_of(frame));
    let is_sharp = pair.radius == 0.0;
    let entry = match (pair.a.proxy.core, pair.b.proxy.core) {
        (Core::Point, Core::Point) => line.clip_sphere(pair.radius),
        (Core::Point, Core::Segment { half_height }) => {
            line.clip_capsule(frame.axes[0], half_height as f64, pair.radius)
        }
        (Core::Point, Core::Cuboid { half_size }) if is_sharp => {
            clip_box(&local(), half_size.into()).and_then(turned)
        }
        (Core::Point, Core::Cylinder { half_height, radius }) if is_sharp => {
            local().clip_cylinder(half_height as f64, radius as f64).and_then(turned)
        }
        (Core::Point, Core::Ellipsoid { half_size }) if is_sharp && !half_size.contains(&0.0) => {
            local().clip_ellipsoid(half_size.into()).and_then(turned)
        }
        _ if is_sharp => return Shortcut::Undecided,
        (_, Core::Cuboid { half_size }) => return cast_at_box(pair, &local(), half_size),
        (Core::Segment { half_height: a }, Core::Segment { half_height: b }) => {
            return cast_capsules(pair, &line, [a as f64, b as f64]);
        }
        _ => return Shortcut::Undecided,
    };
    entry.and_then(|Entry { at, normal }| {
        let center = pair.a.frame.origin + motion.heading * at;
        let point = center - normal * pair.a.proxy.radius as f64;
        Shortcut::Hit(Impact { distance: at, point, normal: Some(normal) })
    })
}

fn clip_box(line: &Line, half: DVec) -> Shortcut<Entry> {
    dispatch!(simd => {
        let slabs = Slabs::new(widen(simd, line.origin), widen(simd, line.direction));
        slabs.clip(widen(simd, half), line.contact, [line.limit, line.end]).and_then(
            #[inline(always)]
            |(at, normal)| Shortcut::Hit(Entry { at, normal: narrow(normal) }),
        )
    })
}

fn cast_capsules(pair: &Pair, line: &Line, [a, b]: [f64; 2]) -> Shortcut<Impact> {
    let nearest = |offset| segments(&Pair { offset, ..*pair }, a, b);
    advance(pair, line, 0.0, &Frame::at(pair.b.frame.origin), nearest)
}

/// For a sphere or a capsule, whose center follows a line in the box's frame.
fn cast_at_box(pair: &Pair, line: &Line, half_size: [f32; 3]) -> Shortcut<Impact> {
    let segment = match pair.a.proxy.core {
        Core::Segment { half_height } => Some(SegmentInBox::new(pair, half_height, half_size)),
        _ => None,
    };
    // The box that holds their difference shows most misses, and gives the others a head start.
    let half = DVec::from(half_size);
    let outer = half + segment.map_or(DVec::ZERO, |it| it.axis.abs() * it.half_height);
    let entries = dispatch!(simd => {
        let slabs = Slabs::new(widen(simd, line.origin), widen(simd, line.direction));
        slabs.entries(widen(simd, outer) + pair.contact_radius(), line.limit).map(narrow)
    });
    let Some(DVec { x, y, z }) = entries else { return Shortcut::Miss };
    advance(pair, line, larger(larger(x, y), larger(z, 0.0)), pair.b.frame, |center| {
        let point = segment.map_or(center, |it| SegmentInBox { center, ..it }.nearest());
        let on_b = point.clamped(half);
        SupportPoint { point: point - on_b, on_b }
    })
}

/// Newton's method, from a distance up to which the shapes are out of contact. `nearest` gives the
/// cores' nearest points for a place of A's origin, all in `frame`.
#[inline(always)]
fn advance(
    pair: &Pair,
    line: &Line,
    mut distance: f64,
    frame: &Frame,
    nearest: impl Fn(DVec) -> SupportPoint,
) -> Shortcut<Impact> {
    let mut last_rate = f64::INFINITY;
    for _ in 0..MAX_STEPS {
        let SupportPoint { point, on_b } = nearest(line.point_at(distance));
        let (length, closing) = (point.length(), -point.dot(line.direction));
        let (gap, rate) = (length - pair.radius, closing / length);
        if distance == 0.0 && gap <= line.contact {
            break;
        } else if rate <= 0.0 {
            // The least gap is behind, and no less than where this tangent meets the last one.
            let is_clear = gap > line.contact * (1.0 - rate / last_rate);
            return if is_clear { Shortcut::Miss } else { Shortcut::Undecided };
        } else if gap - rate * (line.limit - distance) > line.contact {
            return Shortcut::Miss;
        }
        let step = gap * length / closing;
        (distance, last_rate) = (distance + step, rate);
        if !(0.0..=line.end).contains(&distance) {
            break;
        } else if step.abs() <= LAST_STEP * pair.radius {
            let normal = point * (1.0 / length);
            let point = frame.transform_point(on_b + normal * pair.b.proxy.radius as f64);
            return Shortcut::Hit(Impact { distance, point, normal: Some(frame.rotate(normal)) });
        }
    }
    Shortcut::Undecided
}
