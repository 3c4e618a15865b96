//! Contact manifolds: the few points that let a solver rest one shape on another.

mod build;
mod cache;
mod clip;
mod feature;
mod outline;
mod reduce;

use arrayvec::ArrayVec;
use bolt_core::internal::{DVec, Pair, Witness};
use bolt_core::{ChildId, Point, Vector};
use build::Request;
pub use cache::ManifoldCache;

use crate::route::signed_gap;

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
    points: ArrayVec<ManifoldPoint, 4>,
}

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
pub struct FeatureId([u32; 2]);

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
    fn new(normal: DVec) -> Self {
        Self { normal: normal.to_vector(), child_a: None, child_b: None, points: ArrayVec::new() }
    }

    /// Adds the surface points over a point of B's core, whose gap to A's core is `core_gap`.
    #[inline(always)]
    fn push(&mut self, pair: &Pair, on_b: DVec, normal: DVec, core_gap: f64, id: FeatureId) {
        self.points.push(ManifoldPoint {
            point_a: (on_b + normal * (core_gap - pair.a.view.radius as f64)).to_point(),
            point_b: (on_b + normal * pair.b.view.radius as f64).to_point(),
            depth: (pair.radius - core_gap) as f32,
            id,
        });
    }
}

/// The manifold, if the shapes are within `prediction` of contact.
#[inline]
pub fn manifold(pair: &Pair, prediction: f64) -> Option<Manifold> {
    manifold_around(pair, signed_gap(pair, prediction, None).as_ref()?, prediction)
}

/// The manifold of a signed gap that is already known.
#[inline]
pub fn manifold_around(pair: &Pair, deepest: &Witness, prediction: f64) -> Option<Manifold> {
    Request { pair, normal: &deepest.normal, deepest: Some(deepest), prediction }.build(None)
}

/// The manifold along a unit normal that need not be that of least depth, such as a face's. There is
/// none if the shapes' facing features do not overlap when seen along it.
pub fn manifold_along(pair: &Pair, normal: DVec, prediction: f64) -> Option<Manifold> {
    Request { pair, normal: &normal, deepest: None, prediction }.build(None)
}

/// As [`manifold`], but reuses what it can of the last call.
#[inline]
pub fn manifold_cached(
    pair: &Pair,
    prediction: f64,
    cache: &mut ManifoldCache,
) -> Option<Manifold> {
    match cache.rest.as_ref().and_then(|rest| rest.resume(pair, prediction)) {
        Some(manifold) => (!manifold.points.is_empty()).then_some(manifold),
        None => refresh(pair, prediction, cache),
    }
}

fn refresh(pair: &Pair, prediction: f64, cache: &mut ManifoldCache) -> Option<Manifold> {
    cache.rest = None;
    let deepest = signed_gap(pair, prediction, cache.normal.take())?;
    cache.normal = Some(deepest.normal).filter(|normal| normal.is_finite());
    Request { pair, normal: &deepest.normal, deepest: Some(&deepest), prediction }
        .build(Some(&mut cache.rest))
}
