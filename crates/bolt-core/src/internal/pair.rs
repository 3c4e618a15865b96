//! Two convex shapes as one: the set of all differences `a - b` of their cores' points.
//!
//! The cores meet when this set holds the origin. Its point nearest the origin gives their
//! distance, and the direction to that point is the normal, from B toward A.

use fearless_simd::{Level, Simd, dispatch};

use super::{DVec, Frame, Placed, Thresholds};

/// A point of the difference.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vertex {
    pub point: DVec,
    /// The point of B's core that made it, measured from B's origin.
    pub on_b: DVec,
}

impl Vertex {
    #[inline(always)]
    pub fn blend<const N: usize>(vertices: [Self; N], weights: [f64; N]) -> Self {
        let mut sum = Self::default();
        for index in 0..N {
            sum.point = sum.point + vertices[index].point * weights[index];
            sum.on_b = sum.on_b + vertices[index].on_b * weights[index];
        }
        sum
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
    /// The same contact after a change of frame.
    #[inline(always)]
    #[must_use]
    pub fn placed(&self, frame: &Frame) -> Self {
        let (point_a, point_b) = (frame.place(self.point_a), frame.place(self.point_b));
        Self { point_a, point_b, normal: frame.rotate(self.normal), gap: self.gap }
    }

    /// The same contact with the shapes' roles exchanged.
    #[inline(always)]
    #[must_use]
    pub fn swapped(&self) -> Self {
        Self { point_a: self.point_b, point_b: self.point_a, normal: -self.normal, gap: self.gap }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub a: &'a Placed<'a>,
    pub b: &'a Placed<'a>,
    /// From B's origin to A's. Taken first, so that distance from the world's origin costs nothing.
    pub offset: DVec,
    /// The sum of the two radii.
    pub radius: f64,
    pub thresholds: Thresholds,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(a: &'a Placed<'a>, b: &'a Placed<'a>, tolerance: f32) -> Self {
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
    pub fn checked(a: &'a Placed<'a>, b: &'a Placed<'a>, tolerance: f32) -> Option<Self> {
        if a.frame.is_finite() & b.frame.is_finite() {
            Some(Self::new(a, b, tolerance))
        } else {
            None
        }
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

    /// The point that lies least far along `direction`.
    #[inline(always)]
    pub fn lowest<S: Simd>(&self, simd: S, direction: DVec) -> Vertex {
        let on_b = self.b.support(simd, direction);
        Vertex { point: self.a.support(simd, -direction) + (self.offset - on_b), on_b }
    }

    /// As [`Pair::lowest`], for callers that are not under a SIMD dispatch.
    #[inline(never)]
    pub fn lowest_alone(&self, direction: DVec) -> Vertex {
        dispatch!(Level::new(), simd => self.lowest(simd, direction))
    }

    /// The gap between the shapes' extents along a unit vector: negative if these overlap.
    pub fn gap_along(&self, axis: DVec) -> f64 {
        self.lowest_alone(axis).point.dot(axis) - self.radius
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
