//! What a pair's last manifold can tell about its next.
//!
//! The last normal always gives the search a start. And while one shape's corners rest well within
//! a face of the other, the manifold is just those corners over that face, which is proved once for
//! a small range of motion and then costs almost nothing.

use arrayvec::ArrayVec;
use bolt_core::internal::{Core, DVec, Frame, Pair, PlacedRef, larger, smaller};

use super::clip::INSIDE;
use super::feature::Corner;
use super::outline::Outline;
use super::{FeatureId, Manifold};

/// How far a resting shape may turn, in radians, before another face of it might be the nearer.
const MOST_TURN: f64 = 0.01;

/// The cosine from which a face's normal is the contact's, but for rounding.
const SQUARE: f64 = 1.0 - 1e-12;

/// What [`manifold_cached`](crate::manifold_cached) remembers of a pair.
///
/// One from another pair, or from a shape since resized, costs time and never correctness.
#[derive(Clone, Debug, Default)]
pub struct ManifoldCache {
    pub(super) normal: Option<DVec>,
    pub(super) rest: Option<Rest>,
}

/// Corners of one shape over a face of the other, the base.
#[derive(Clone, Debug)]
pub(super) struct Rest {
    shapes: [Likeness; 2],
    is_a_base: bool,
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
enum Likeness {
    Segment(f32),
    Cuboid([f32; 3]),
    Hull(u64, [f32; 3]),
}

impl Likeness {
    #[inline(always)]
    fn of(shape: PlacedRef) -> Option<Self> {
        match shape.view.core {
            Core::Point => Some(Self::Segment(-1.0)),
            Core::Segment { half_height } => Some(Self::Segment(half_height)),
            Core::Cuboid { half_size } => Some(Self::Cuboid(half_size)),
            Core::Hull { geometry, scale } => Some(Self::Hull(geometry.fingerprint(), scale)),
            _ => None,
        }
    }
}

impl Rest {
    /// `None` unless the contact's normal is the face's, and all the corners lie over it.
    #[inline(never)]
    pub(super) fn new(
        pair: &Pair,
        frame: &Frame,
        resting: &Outline,
        base: &Outline,
    ) -> Option<Self> {
        let is_a_base = base.is_a;
        let (above, below) = if is_a_base { (pair.b, pair.a) } else { (pair.a, pair.b) };
        (base.squareness >= SQUARE && resting.len() <= 4).then_some(())?;
        let shapes = [Likeness::of(pair.a)?, Likeness::of(pair.b)?];
        let outward = base.slope * (base.squareness * base.side);
        let least = |measure: &dyn Fn(DVec) -> f64| {
            (0..resting.len())
                .map(|index| measure(resting.corner(index)))
                .fold(f64::INFINITY, smaller)
        };
        let lowest = least(&|corner| (corner - base.corner(0)).dot(outward));

        // The base holds the pyramid from its face to its center. A corner that is nearer the face
        // than the pyramid's sides has no shorter way out.
        let center = frame.localize(below.frame.origin + below.interior_point());
        let (mut room, mut clearance) = (f64::INFINITY, f64::INFINITY);
        for (from, to) in (0..base.len()).map(|index| (base.corner(index), base.corner(index + 1)))
        {
            let along = (to - from).flat().unit()? * base.turn;
            room = smaller(least(&|corner| along.area(corner - from)), room);
            (room > 0.0).then_some(())?;
            let side = (from - center).cross(to - center);
            let inward = (side * side.dot(outward)).unit().unwrap_or(DVec::ZERO);
            clearance = smaller(least(&|corner| (corner - center).dot(inward)), clearance);
        }
        // A face that was cut down to a few corners may have lost its lowest.
        (lowest <= pair.gap_along(frame.axes[2]) + pair.radius + pair.thresholds.accuracy)
            .then_some(())?;
        let local = |shape: PlacedRef, point: DVec| {
            shape.frame.unrotate(frame.rotate(point) + (frame.origin - shape.frame.origin))
        };
        let corner = |index| Corner {
            position: local(above, resting.corner(index)),
            id: resting.corner_id(index),
        };
        let normal = below.frame.unrotate(frame.rotate(outward));
        Some(Self {
            shapes,
            is_a_base,
            normal,
            height: local(below, base.corner(0)).dot(normal),
            corners: (0..resting.len()).map(corner).collect(),
            anchor: below.frame.localize_frame(above.frame),
            leeway: smaller(room, larger(lowest, 0.5 * (clearance + smaller(lowest, 0.0)))),
        })
    }

    /// The manifold, perhaps with no point, unless the pair is another or has moved too far.
    #[inline(always)]
    pub(super) fn resume(&self, pair: &Pair, prediction: f64) -> Option<Manifold> {
        if [Likeness::of(pair.a)?, Likeness::of(pair.b)?] != self.shapes {
            return None;
        }
        let (resting, base) = if self.is_a_base { (pair.b, pair.a) } else { (pair.a, pair.b) };
        let now = base.frame.localize_frame(resting.frame);
        let turn = |axis: usize| (now.axes[axis] - self.anchor.axes[axis]).length_squared();
        let turn = (0.5 * (turn(0) + turn(1) + turn(2))).sqrt();
        let swing = turn * resting.view.core_reach as f64;
        if !(turn <= MOST_TURN && swing + (now.origin - self.anchor.origin).length() <= self.leeway)
        {
            return None;
        }

        let outward = base.frame.rotate(self.normal);
        let normal = if self.is_a_base { -outward } else { outward };
        let level = base.frame.origin.dot(outward) + self.height;
        let (mut manifold, mut lowest) = (Manifold::new(normal), f64::INFINITY);
        for corner in &self.corners {
            let position = resting.frame.place(corner.position);
            let gap = position.dot(outward) - level;
            lowest = smaller(gap, lowest);
            if gap <= pair.contact_radius() + prediction {
                let (on_b, id) = match self.is_a_base {
                    true => (position, FeatureId([INSIDE, corner.id])),
                    false => (position - outward * gap, FeatureId([corner.id, INSIDE])),
                };
                manifold.push(pair, on_b, normal, gap, id);
            }
        }
        // Only a turn can bring some other corner lower than these.
        let accuracy = pair.thresholds.accuracy;
        let is_lowest =
            2.0 * swing <= accuracy || pair.gap_along(normal) + pair.radius >= lowest - accuracy;
        is_lowest.then_some(manifold)
    }
}
