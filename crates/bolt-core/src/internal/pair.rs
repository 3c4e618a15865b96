//! Two convex shapes as one: the set of all differences `a - b` of their cores' points.
//!
//! The cores meet when this set holds the origin. Its point nearest the origin gives their
//! distance, and the direction to that point is the normal, from B toward A.

use crate::internal::dispatch;

use super::{DVec, Difference, Frame, PlacedRef, Thresholds, View, larger};
use crate::{Pose, Support};

/// A point of the difference.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vertex {
    pub point: DVec,
    /// The point of B's core that made it, measured from B's origin.
    pub on_b: DVec,
}

impl Vertex {
    /// A blend that stays within the corners, whatever rounding did to the weights.
    #[inline(always)]
    pub fn mix<const N: usize>(corners: [&Self; N], mut weights: [f64; N]) -> Self {
        let mut total = 0.0;
        for weight in &mut weights {
            *weight = larger(*weight, 0.0);
            total += *weight;
        }
        if total == 0.0 {
            return *corners[0];
        }
        let (mut sum, share) = (Self::default(), 1.0 / total);
        for (corner, weight) in corners.into_iter().zip(weights) {
            sum.point = sum.point + corner.point * (weight * share);
            sum.on_b = sum.on_b + corner.on_b * (weight * share);
        }
        sum
    }

    /// The same vertex after a change of axes.
    #[inline(always)]
    #[must_use]
    pub fn turned(&self, frame: &Frame) -> Self {
        Self { point: frame.rotate(self.point), on_b: frame.rotate(self.on_b) }
    }
}

/// A point on each shape's surface, and the normal between them.
#[derive(Clone, Copy, Debug)]
pub struct Witness {
    pub point_a: DVec,
    pub point_b: DVec,
    pub normal: DVec,
    /// The gap along the normal: negative for a depth.
    pub gap: f64,
}

impl Witness {
    /// The same contact with the shapes' roles exchanged.
    #[inline(always)]
    #[must_use]
    pub fn swapped(&self) -> Self {
        Self { point_a: self.point_b, point_b: self.point_a, normal: -self.normal, gap: self.gap }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub a: PlacedRef<'a>,
    pub b: PlacedRef<'a>,
    /// From B's origin to A's. Taken first, so that distance from the world's origin costs nothing.
    pub offset: DVec,
    /// The sum of the two radii.
    pub radius: f64,
    pub thresholds: Thresholds,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(a: impl Into<PlacedRef<'a>>, b: impl Into<PlacedRef<'a>>, tolerance: f32) -> Self {
        let (a, b) = (a.into(), b.into());
        let offset = a.frame.origin - b.frame.origin;
        let reach = (a.view.reach() + b.view.reach()) as f64;
        let radius = a.view.radius as f64 + b.view.radius as f64;
        Self {
            a,
            b,
            offset,
            radius,
            thresholds: Thresholds::new(reach, offset.abs().sum(), tolerance),
        }
    }

    /// The pair, unless a pose is not finite.
    #[inline(always)]
    pub fn checked(
        a: impl Into<PlacedRef<'a>>,
        b: impl Into<PlacedRef<'a>>,
        tolerance: f32,
    ) -> Option<Self> {
        let pair = Self::new(a, b, tolerance);
        // Any bad quaternion spoils this one entry of the axes.
        let sum = pair.a.frame.axes[0].y + pair.b.frame.axes[0].y + pair.offset.abs().sum();
        if sum.is_finite() { Some(pair) } else { None }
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

    /// The point that lies least far along `direction`. A search sets up its own [`Difference`].
    #[inline(never)]
    pub fn lowest(&self, direction: DVec) -> Vertex {
        dispatch!(simd => Difference::new(simd, self).lowest(direction))
    }

    /// The gap between the shapes' extents along a unit vector: negative if these overlap.
    pub fn gap_along(&self, axis: DVec) -> f64 {
        self.lowest(axis).point.dot(axis) - self.radius
    }

    /// A point well inside.
    #[inline(always)]
    pub fn center(&self) -> Vertex {
        let on_b = self.b.interior_point();
        Vertex { point: self.a.interior_point() + (self.offset - on_b), on_b }
    }

    /// The surface points that lie along the unit `normal` from the cores' points in `vertex`.
    #[inline(always)]
    pub fn witness(&self, vertex: Vertex, normal: DVec) -> Witness {
        let core_b = self.b.frame.origin + vertex.on_b;
        Witness {
            point_a: core_b + (vertex.point - normal * self.a.view.radius as f64),
            point_b: core_b + normal * self.b.view.radius as f64,
            normal,
            gap: vertex.point.dot(normal) - self.radius,
        }
    }

    /// A point that both shapes hold, given core points that are in contact.
    #[inline(always)]
    pub fn shared_point(&self, vertex: Vertex) -> DVec {
        let toward_a = super::smaller(self.b.view.radius as f64 / vertex.point.length(), 1.0);
        let share = if self.b.view.radius > 0.0 { toward_a } else { 0.0 };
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
    ask(&Couple::new(pose_a, &View::of(a), pose_b, &View::of(b)).pair(tolerance)?)
}

/// Two convex shapes at their poses: what a [`Pair`] borrows.
#[derive(Debug)]
pub struct Couple<'a> {
    views: [&'a View<'a>; 2],
    frames: [Frame; 2],
}

impl<'a> Couple<'a> {
    #[inline(always)]
    pub fn new(pose_a: &Pose, a: &'a View<'a>, pose_b: &Pose, b: &'a View<'a>) -> Self {
        Self { views: [a, b], frames: Frame::both(pose_a, pose_b) }
    }

    /// The pair, unless a pose is not finite.
    #[inline(always)]
    pub fn pair(&self, tolerance: f32) -> Option<Pair<'_>> {
        let Self { views: [a, b], frames } = self;
        Pair::checked(a.in_frame(&frames[0]), b.in_frame(&frames[1]), tolerance)
    }
}
