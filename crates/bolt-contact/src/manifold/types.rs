//! What a manifold is.

use arrayvec::ArrayVec;
use bolt_core::internal::{DVec, Pair};
use bolt_core::{ChildId, Point, Vector};

/// The contact between two convex shapes or children, in world space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Manifold {
    /// The unit vector from B toward A, for all the points.
    pub normal: Vector,
    /// The child of A, if A has children.
    pub child_a: Option<ChildId>,
    /// The child of B, if B has children.
    pub child_b: Option<ChildId>,
    pub(crate) points: ArrayVec<ManifoldPoint, 4>,
}

/// A manifold with no points, for a query to overwrite.
pub const BLANK_MANIFOLD: Manifold = Manifold {
    normal: Vector::new(0.0, 0.0, 0.0),
    child_a: None,
    child_b: None,
    points: ArrayVec::new_const(),
};

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ManifoldPoint {
    /// The point on A.
    pub point_a: Point,
    /// The point on B, at `point_a + normal * depth`.
    pub point_b: Point,
    /// How deep A is here. It is negative for a gap within the prediction distance or the tolerance.
    pub depth: f32,
    /// Tells this point from the manifold's others, from one frame to the next.
    pub id: FeatureId,
}

/// The corners or edges that make a contact point. A solver carries impulses over by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureId(pub(crate) [u32; 2]);

impl FeatureId {
    /// The id as a number, for an engine that keeps its own keys.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.0[0] as u64) << 32 | self.0[1] as u64
    }

    /// The id that [`FeatureId::to_bits`] gave this number for.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self([(bits >> 32) as u32, bits as u32])
    }
}

impl Manifold {
    /// One to four points, the deepest among them.
    #[inline]
    pub fn points(&self) -> &[ManifoldPoint] {
        &self.points
    }

    /// The depth of the deepest point.
    pub fn depth(&self) -> f32 {
        self.points
            .iter()
            .map(|point| point.depth)
            .fold(f32::NEG_INFINITY, bolt_core::internal::larger)
    }

    #[inline(always)]
    pub(crate) fn new(normal: DVec) -> Self {
        Self { normal: normal.to_vector(), ..BLANK_MANIFOLD }
    }

    /// Leaves it with this normal, and no points or children.
    #[inline(always)]
    pub(crate) fn restart(&mut self, normal: DVec) {
        (self.normal, self.child_a, self.child_b) = (normal.to_vector(), None, None);
        self.points.clear();
    }

    /// Adds the surface points over a point of B's core, whose separation from A's core is `core_separation`.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        pair: &Pair,
        on_b: DVec,
        normal: DVec,
        core_separation: f64,
        id: FeatureId,
    ) {
        self.points.push(ManifoldPoint {
            point_a: (on_b + normal * (core_separation - pair.a.proxy.radius as f64)).to_point(),
            point_b: (on_b + normal * pair.b.proxy.radius as f64).to_point(),
            depth: (pair.radius - core_separation) as f32,
            id,
        });
    }
}
