//! Two convex shapes as the narrow phase takes them, and the witness points that it gives back.
//!
//! A [`Pair`] only borrows its shapes from a [`PairStorage`]. Copying a frame that was just written
//! would load it in other pieces than it was stored in, and that store-forwarding stall costs as much
//! as a support point.

use super::{ConvexProxy, MinkowskiDifference, PosedRef, Support, SupportPoint, Thresholds};
use crate::Pose;
use crate::internal::math::{DVec, Frame, dispatch, smaller};

/// A point on each shape's surface, and the normal between them.
#[derive(Clone, Copy, Debug)]
pub struct Witness {
    /// The point on A, in the world.
    pub point_a: DVec,
    /// The point on B, in the world.
    pub point_b: DVec,
    /// The unit vector from B toward A.
    pub normal: DVec,
    /// The signed distance along the normal: negative for a depth.
    pub separation: f64,
}

impl Witness {
    /// The same contact with the shapes' roles exchanged.
    #[inline(always)]
    #[must_use]
    pub fn swapped(&self) -> Self {
        Self {
            point_a: self.point_b,
            point_b: self.point_a,
            normal: -self.normal,
            separation: self.separation,
        }
    }
}

/// Two borrowed convex shapes, with what every query on them needs.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    /// The first shape.
    pub a: PosedRef<'a>,
    /// The second shape.
    pub b: PosedRef<'a>,
    /// From B's origin to A's. Taken first, so that distance from the world's origin costs nothing.
    pub offset: DVec,
    /// The sum of the two radii.
    pub radius: f64,
    /// The query's thresholds, at the size of these shapes.
    pub thresholds: Thresholds,
}

impl<'a> Pair<'a> {
    /// The pair of two shapes whose frames are finite.
    #[inline(always)]
    pub fn new(a: impl Into<PosedRef<'a>>, b: impl Into<PosedRef<'a>>, tolerance: f32) -> Self {
        let (a, b) = (a.into(), b.into());
        let offset = a.frame.origin - b.frame.origin;
        let bounding_radius = (a.proxy.bounding_radius() + b.proxy.bounding_radius()) as f64;
        let radius = a.proxy.radius as f64 + b.proxy.radius as f64;
        Self {
            a,
            b,
            offset,
            radius,
            thresholds: Thresholds::new(bounding_radius, offset.abs().sum(), tolerance),
        }
    }

    /// The pair, unless a pose is not finite.
    #[inline(always)]
    pub fn checked(
        a: impl Into<PosedRef<'a>>,
        b: impl Into<PosedRef<'a>>,
        tolerance: f32,
    ) -> Option<Self> {
        let pair = Self::new(a, b, tolerance);
        if pair.is_finite() { Some(pair) } else { None }
    }

    /// Whether both poses were finite. Any bad quaternion spoils this one entry of the axes.
    #[inline(always)]
    pub fn is_finite(&self) -> bool {
        (self.a.frame.axes[0].y + self.b.frame.axes[0].y + self.offset.abs().sum()).is_finite()
    }

    /// The same pair with the shapes' roles exchanged.
    #[inline(always)]
    #[must_use]
    pub fn swapped(&self) -> Self {
        Self { a: self.b, b: self.a, offset: -self.offset, ..*self }
    }

    /// The distance between the cores at which the shapes count as in contact.
    #[inline(always)]
    pub fn contact_radius(&self) -> f64 {
        self.radius + self.thresholds.contact
    }

    /// One support point of the Minkowski difference. An iteration sets up its own [`MinkowskiDifference`].
    #[inline(never)]
    pub fn support(&self, direction: DVec) -> SupportPoint {
        dispatch!(simd => MinkowskiDifference::new(simd, self).support(direction))
    }

    /// The separation of the shapes' projections on a unit axis: negative if these overlap.
    pub fn separation_along(&self, axis: DVec) -> f64 {
        self.support(-axis).point.dot(axis) - self.radius
    }

    /// A point well inside.
    #[inline(always)]
    pub fn center(&self) -> SupportPoint {
        let on_b = self.b.interior_point();
        SupportPoint { point: self.a.interior_point() + (self.offset - on_b), on_b }
    }

    /// The surface points that lie along the unit `normal` from the cores' points in `vertex`.
    #[inline(always)]
    pub fn witness(&self, vertex: SupportPoint, normal: DVec) -> Witness {
        let core_b = self.b.frame.origin + vertex.on_b;
        Witness {
            point_a: core_b + (vertex.point - normal * self.a.proxy.radius as f64),
            point_b: core_b + normal * self.b.proxy.radius as f64,
            normal,
            separation: vertex.point.dot(normal) - self.radius,
        }
    }

    /// A point that both shapes hold, given core points that are in contact.
    #[inline(always)]
    pub fn shared_point(&self, vertex: SupportPoint) -> DVec {
        let toward_a = smaller(self.b.proxy.radius as f64 / vertex.point.length(), 1.0);
        let share = if self.b.proxy.radius > 0.0 { toward_a } else { 0.0 };
        self.b.frame.origin + vertex.on_b + vertex.point * share
    }
}

/// Asks about two shapes, unless a pose is not finite.
#[inline(always)]
pub fn with_pair<T>(
    (pose_a, a): (&Pose, &dyn Support),
    (pose_b, b): (&Pose, &dyn Support),
    tolerance: f32,
    ask: impl FnOnce(&Pair) -> Option<T>,
) -> Option<T> {
    ask(&PairStorage::new(pose_a, &ConvexProxy::of(a), pose_b, &ConvexProxy::of(b))
        .pair(tolerance)?)
}

/// Two convex shapes at their poses: what a [`Pair`] borrows.
#[derive(Debug)]
pub struct PairStorage<'a> {
    proxies: [&'a ConvexProxy<'a>; 2],
    frames: [Frame; 2],
}

impl<'a> PairStorage<'a> {
    /// Turns both poses into frames at once.
    #[inline(always)]
    pub fn new(
        pose_a: &Pose,
        a: &'a ConvexProxy<'a>,
        pose_b: &Pose,
        b: &'a ConvexProxy<'a>,
    ) -> Self {
        Self { proxies: [a, b], frames: Frame::both(pose_a, pose_b) }
    }

    /// The pair, unless a pose is not finite.
    #[inline(always)]
    pub fn pair(&self, tolerance: f32) -> Option<Pair<'_>> {
        let Self { proxies: [a, b], frames } = self;
        Pair::checked(a.in_frame(&frames[0]), b.in_frame(&frames[1]), tolerance)
    }
}
