//! Contact manifolds: the few points that let a solver rest one shape on another.

mod build;
pub(crate) mod clip;
mod edges;
mod feature;
mod outline;
mod parts;
mod plane;
pub(crate) mod polygon;
mod reduce;
mod round;
mod triangle;
mod types;

use bolt_core::internal::{DVec, Pair, Witness};
use build::Request;
pub(crate) use build::{Clipping, Observer};
pub use clip::Candidate;
pub use parts::{SpareCorners, is_corner_of, points_mut, single_point, swap_shapes, swapped};
pub use plane::OverPlane;
pub use reduce::choose;
pub(crate) use round::{lying_manifold, round_manifold};
pub use triangle::{IncidentFace, ReferenceTriangle, facing_normal};
pub use types::{BLANK_MANIFOLD, FeatureId, Manifold, ManifoldPoint};

use crate::dispatch::signed_distance;
use crate::separating_axes::boxes::{Boxes, WayOut};

/// The manifold, if the shapes are within `prediction` of contact.
#[inline]
pub fn manifold(pair: &Pair, prediction: f64) -> Option<Manifold> {
    written(|manifold| find_manifold(pair, prediction, None, None, manifold))
}

/// The manifold of a signed distance that is already known.
#[inline]
pub fn manifold_around(
    pair: &Pair,
    deepest: &Witness,
    prediction: f64,
    spares: &SpareCorners,
) -> Option<Manifold> {
    let request = Request { spares: Some(spares), ..Request::around(pair, deepest, prediction) };
    written(|manifold| around(&request, deepest, None, manifold))
}

/// The manifold along a unit normal that need not be that of least depth, such as a face's. There is
/// none if the shapes' facing features do not overlap when seen along it.
#[inline]
pub fn manifold_along(
    pair: &Pair,
    normal: DVec,
    prediction: f64,
    spares: &SpareCorners,
) -> Option<Manifold> {
    let request =
        Request { pair, normal: &normal, deepest: None, prediction, spares: Some(spares) };
    written(|manifold| request.build(None, manifold))
}

/// The manifold that `write` overwrites a blank one with, if it says that it did.
#[inline(always)]
pub(crate) fn written(write: impl FnOnce(&mut Manifold) -> bool) -> Option<Manifold> {
    let mut manifold = BLANK_MANIFOLD;
    write(&mut manifold).then_some(manifold)
}

/// As [`manifold`], written in place. `hint` is a likely normal.
pub(crate) fn find_manifold(
    pair: &Pair,
    prediction: f64,
    hint: Option<DVec>,
    observer: Option<Observer>,
    manifold: &mut Manifold,
) -> bool {
    match Boxes::of(pair).map(|boxes| boxes.way_out(prediction)) {
        Some(None) => return false,
        Some(Some(WayOut::Witness(ref deepest))) => {
            return around(
                &Request::around(pair, deepest, prediction),
                deepest,
                observer,
                manifold,
            );
        }
        Some(Some(WayOut::Face { ref normal, separation })) => {
            // A point that is as deep as the boxes overlap along the normal is the witness. At the
            // very end of the prediction, the signed distance decides whether there is a contact.
            let accuracy = pair.thresholds.accuracy;
            if separation + 2.0 * accuracy <= pair.thresholds.contact + prediction
                && (Request { pair, normal, deepest: None, prediction, spares: None })
                    .build(observer, manifold)
                && -manifold.depth() as f64 <= separation + accuracy
            {
                return true;
            }
        }
        None => {}
    }
    signed_distance(pair, prediction, hint).as_ref().is_some_and(|deepest| {
        around(&Request::around(pair, deepest, prediction), deepest, observer, manifold)
    })
}

fn around(
    request: &Request,
    deepest: &Witness,
    observer: Option<Observer>,
    manifold: &mut Manifold,
) -> bool {
    let Request { pair, prediction, .. } = *request;
    if observer.is_none() {
        return round_manifold(pair, deepest, prediction, manifold)
            .or_else(|| request.build(None, manifold).then_some(()))
            .is_some();
    }
    // An observer needs the polygons, even of a shape that touches at one point.
    let is_found = request.build(observer, manifold);
    if let (Some(id), Some(point)) = (round::sphere_id(pair), manifold.points.first_mut()) {
        point.id = id;
    }
    is_found
}
