//! What a pair's last manifold can tell about its next.
//!
//! The last normal always gives the search a start. And while one shape's corners rest well within
//! a face of the other, the manifold is just those corners over that face, which is proved once for
//! a small range of motion and then costs almost nothing.

use arrayvec::ArrayVec;
use bolt_core::internal::{Core, DVec, Frame, Pair, PosedRef, larger, smaller};

use super::clip::INSIDE;
use super::feature::Corner;
use super::polygon::ClipPolygon;
use super::{FeatureId, Manifold};

/// How far a resting shape may turn, in radians, before another face of it might be the nearer.
const MAX_TURN: f64 = 0.01;

/// The cosine from which a face's normal is the contact's, but for rounding.
const SQUARE: f64 = 1.0 - 1e-12;

/// What [`manifold_cached`](crate::manifold_cached) remembers of a pair.
///
/// One from another pair, or from a shape since resized, costs time and never correctness.
#[derive(Clone, Debug, Default)]
pub struct ManifoldCache {
    pub(super) normal: Option<DVec>,
    pub(super) resting_contact: Option<RestingContact>,
}

/// Corners of one shape over a face of the other, the base.
#[derive(Clone, Debug)]
pub(super) struct RestingContact {
    shapes: [ShapeKey; 2],
    is_a_reference: bool,
    /// The face's outward normal and its height along that, in the base's frame.
    normal: DVec,
    height: f64,
    corners: ArrayVec<Corner, 4>,
    /// Where the resting shape stood in the base's frame, and how far its points may stray from there.
    anchor: Frame,
    leeway: f64,
}

/// Enough of a polytope core to tell it from any other.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ShapeKey {
    Segment(f32),
    Cuboid([f32; 3]),
    Hull(u64, [f32; 3]),
}

impl ShapeKey {
    #[inline(always)]
    fn of(shape: PosedRef) -> Option<Self> {
        match shape.proxy.core {
            Core::Point => Some(Self::Segment(-1.0)),
            Core::Segment { half_height } => Some(Self::Segment(half_height)),
            Core::Cuboid { half_size } => Some(Self::Cuboid(half_size)),
            Core::Hull { geometry, scale } => Some(Self::Hull(geometry.fingerprint(), scale)),
            _ => None,
        }
    }
}

impl RestingContact {
    /// `None` unless the contact's normal is the face's, and all the corners lie over it.
    #[inline(never)]
    pub(super) fn new(
        pair: &Pair,
        frame: &Frame,
        incident: &ClipPolygon,
        reference: &ClipPolygon,
    ) -> Option<Self> {
        let is_a_reference = reference.is_a;
        let (above, below) = if is_a_reference { (pair.b, pair.a) } else { (pair.a, pair.b) };
        (reference.alignment >= SQUARE && incident.len() <= 4).then_some(())?;
        let shapes = [ShapeKey::of(pair.a)?, ShapeKey::of(pair.b)?];
        let outward = reference.slope * (reference.alignment * reference.side);
        let least = |measure: &dyn Fn(DVec) -> f64| {
            (0..incident.len())
                .map(|index| measure(incident.corner(index)))
                .fold(f64::INFINITY, smaller)
        };
        let lowest = least(&|corner| (corner - reference.corner(0)).dot(outward));

        // The base holds the pyramid from its face to its center. A corner that is nearer the face
        // than the pyramid's sides has no shorter way out.
        let center = frame.inverse_transform_point(below.frame.origin + below.interior_point());
        let (mut room, mut clearance) = (f64::INFINITY, f64::INFINITY);
        for (from, to) in
            (0..reference.len()).map(|index| (reference.corner(index), reference.corner(index + 1)))
        {
            let along = (to - from).xy().try_normalize()? * reference.turn;
            room = smaller(least(&|corner| along.perp_dot(corner - from)), room);
            (room > 0.0).then_some(())?;
            let side = (from - center).cross(to - center);
            let inward = (side * side.dot(outward)).try_normalize().unwrap_or(DVec::ZERO);
            clearance = smaller(least(&|corner| (corner - center).dot(inward)), clearance);
        }
        // A face that was cut down to a few corners may have lost its lowest.
        (lowest <= pair.separation_along(frame.axes[2]) + pair.radius + pair.thresholds.accuracy)
            .then_some(())?;
        let local = |shape: PosedRef, point: DVec| {
            shape.frame.inverse_rotate(frame.rotate(point) + (frame.origin - shape.frame.origin))
        };
        let corner = |index| Corner {
            position: local(above, incident.corner(index)),
            id: incident.corner_id(index),
        };
        let normal = below.frame.inverse_rotate(frame.rotate(outward));
        Some(Self {
            shapes,
            is_a_reference,
            normal,
            height: local(below, reference.corner(0)).dot(normal),
            corners: (0..incident.len()).map(corner).collect(),
            anchor: below.frame.inverse_transform_frame(above.frame),
            leeway: smaller(room, larger(lowest, 0.5 * (clearance + smaller(lowest, 0.0)))),
        })
    }

    /// The manifold, perhaps with no point, unless the pair is another or has moved too far.
    #[inline(always)]
    pub(super) fn resume(&self, pair: &Pair, prediction: f64) -> Option<Manifold> {
        if [ShapeKey::of(pair.a)?, ShapeKey::of(pair.b)?] != self.shapes {
            return None;
        }
        let (incident, reference) =
            if self.is_a_reference { (pair.b, pair.a) } else { (pair.a, pair.b) };
        let now = reference.frame.inverse_transform_frame(incident.frame);
        let turn = |axis: usize| (now.axes[axis] - self.anchor.axes[axis]).length_squared();
        let turn = (0.5 * (turn(0) + turn(1) + turn(2))).sqrt();
        let swing = turn * incident.proxy.core_bounding_radius as f64;
        if !(turn <= MAX_TURN && swing + (now.origin - self.anchor.origin).length() <= self.leeway)
        {
            return None;
        }

        let outward = reference.frame.rotate(self.normal);
        let normal = if self.is_a_reference { -outward } else { outward };
        let level = reference.frame.origin.dot(outward) + self.height;
        let (mut manifold, mut lowest) = (Manifold::new(normal), f64::INFINITY);
        for corner in &self.corners {
            let position = incident.frame.transform_point(corner.position);
            let separation = position.dot(outward) - level;
            lowest = smaller(separation, lowest);
            if separation <= pair.contact_radius() + prediction {
                let (on_b, id) = match self.is_a_reference {
                    true => (position, FeatureId([INSIDE, corner.id])),
                    false => (position - outward * separation, FeatureId([corner.id, INSIDE])),
                };
                manifold.push(pair, on_b, normal, separation, id);
            }
        }
        // Only a turn can bring some other corner lower than these.
        let accuracy = pair.thresholds.accuracy;
        let is_lowest = 2.0 * swing <= accuracy
            || pair.separation_along(normal) + pair.radius >= lowest - accuracy;
        is_lowest.then_some(manifold)
    }
}
