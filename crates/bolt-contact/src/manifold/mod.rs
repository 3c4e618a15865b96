//! Contact manifolds: the few points that let a solver rest one shape on another.

mod build;
mod cache;
mod clip;
mod feature;
mod parts;
mod polygon;
mod reduce;
mod triangle;
mod types;

use bolt_core::internal::{DVec, Pair, Witness};
use build::Request;
pub use cache::ManifoldCache;
pub use clip::Candidate;
pub use parts::{is_corner_of, points_mut, single_point, swap_shapes};
pub use reduce::choose;
pub use triangle::{IncidentFace, ReferenceTriangle, facing_normal};
pub use types::{FeatureId, Manifold, ManifoldPoint};

use crate::dispatch::signed_distance;

/// The manifold, if the shapes are within `prediction` of contact.
#[inline]
pub fn manifold(pair: &Pair, prediction: f64) -> Option<Manifold> {
    manifold_around(pair, signed_distance(pair, prediction, None).as_ref()?, prediction)
}

/// The manifold of a signed distance that is already known.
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
    match cache
        .resting_contact
        .as_ref()
        .and_then(|resting_contact| resting_contact.resume(pair, prediction))
    {
        Some(manifold) => (!manifold.points.is_empty()).then_some(manifold),
        None => refresh(pair, prediction, cache),
    }
}

fn refresh(pair: &Pair, prediction: f64, cache: &mut ManifoldCache) -> Option<Manifold> {
    cache.resting_contact = None;
    let deepest = signed_distance(pair, prediction, cache.normal.take())?;
    cache.normal = Some(deepest.normal).filter(|normal| normal.is_finite());
    Request { pair, normal: &deepest.normal, deepest: Some(&deepest), prediction }
        .build(Some(&mut cache.resting_contact))
}
