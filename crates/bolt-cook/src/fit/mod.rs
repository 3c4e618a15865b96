//! Brings a hull within a simulator's limits, without uncovering any of it.

mod budget;
mod enclose;
mod measures;
mod prune;

use bolt_core::internal::{VectorF64, hull_volume_and_area, to_f64};
use bolt_core::{Aabb, HullPiece, Polytope, ShapeError, Vector};
use bolt_import::internal::{UnitFrame, narrow};
pub use budget::Budget;
use enclose::enclose;
use measures::{center_of, radii};
pub(crate) use prune::prune;
use prune::weld;

use crate::geometry::{hull_around, principal_frame, vertices_of};

/// What a flat hull grows by on every side, relative to the model's diagonal.
pub(crate) const PADDING: f64 = 1e-4;

/// It grows by at least this much of its distance from the origin, so that rounding keeps it solid.
const MIN_PADDING: f64 = 8.0 * f32::EPSILON as f64;

/// Simulators weld vertices within 1e-8 m, which leaves faces with no normal. So those within a few
/// times that are welded first, unless that is over this share of the diagonal.
const WELD: f64 = 4e-8;
const MAX_WELD_SHARE: f64 = 2e-5;

/// The first try at thickening a hull aims this share over the limit, and each other three times as far.
const FIRST_EXCESS: f64 = 0.005;

/// What each hull must be like.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demands {
    pub(crate) budget: Budget,
    /// Whether a flat hull is given a volume, since simulators refuse it otherwise.
    pub(crate) needs_volume: bool,
}

/// A hull that meets the demands.
#[derive(Clone, Debug)]
pub(crate) struct Fitted {
    offset: Vector,
    /// In the model's units, about `offset`.
    pub(crate) hull: Polytope,
    /// In the solid's frame.
    pub(crate) local: Polytope,
    /// How far the budget moved its surface outwards, in the model's units.
    pub(crate) growth: f64,
}

impl Fitted {
    /// `hull` is in the solid's frame.
    pub(crate) fn new(hull: &Polytope, frame: &UnitFrame, demands: Demands) -> Self {
        let center = to_f64(Aabb::from_points(hull.vertices().iter().copied()).center());
        let offset = narrow(center * frame.unit + frame.origin);
        let shift = frame.origin - to_f64(offset);
        let mut exact = hull_around(vertices_of(hull).map(|vertex| vertex * frame.unit + shift));
        if demands.needs_volume {
            let padding = (PADDING * frame.unit).max(MIN_PADDING * to_f64(offset).amax());
            exact = padded(exact, padding);
        }
        let (mut hull, growth) = within(&exact, demands.budget);
        if demands.needs_volume {
            let welded = weld(&hull, WELD.min(MAX_WELD_SHARE * frame.unit));
            hull = if demands.budget.admits(&welded) { welded } else { hull };
        }
        let local = hull_around(vertices_of(&hull).map(|vertex| (vertex - shift) / frame.unit));
        Self { offset: offset.coords, hull, local, growth }
    }

    pub(crate) fn to_piece(&self) -> Result<HullPiece, ShapeError> {
        HullPiece::new(self.offset, self.hull.vertices().into(), self.hull.triangles().into())
    }
}

/// The hull, grown on every side if it is thinner than `padding`.
fn padded(hull: Polytope, padding: f64) -> Polytope {
    let (volume, area) = hull_volume_and_area(hull.vertices());
    if 2.0 * volume > padding * area {
        return hull;
    }
    let steps = (0..6).map(|side| VectorF64::ith(side / 2, [-padding, padding][side % 2]));
    hull_around(vertices_of(&hull).flat_map(|at| steps.clone().map(move |step| at + step)))
}

/// `hull` itself if the budget admits it, or else one around it, and about how far that stands out.
fn within(hull: &Polytope, budget: Budget) -> (Polytope, f64) {
    let mut fitted = enclose(hull, budget);
    let Some(max_aspect) = budget.max_aspect() else { return fitted };
    let (center, [_, outer]) = (center_of(hull), radii(&fitted.0));
    let (mut excess, axes) = (FIRST_EXCESS, principal_frame(hull).1);
    // Long before it is as thick as it is long, only rounding can still keep it out.
    while !budget.admits(&fitted.0) && excess < max_aspect {
        let least = (1.0 + excess) * outer / max_aspect;
        excess *= 3.0;
        let (mut thicker, mut growth) = (hull.clone(), VectorF64::zeros());
        for axis in &axes[..2] {
            let heights = vertices_of(hull).map(|vertex| (vertex - center).dot(axis));
            let half = heights.clone().fold(0.0, f64::max).min(-heights.fold(0.0, f64::min));
            // A wedge is thinner at its center than its bounds are.
            let half = if axis == &axes[0] { radii(hull)[0] } else { half };
            let step = axis * (least - half).max(0.0);
            thicker = hull_around(vertices_of(&thicker).flat_map(|at| [at - step, at + step]));
            growth += step;
        }
        let (around, error) = enclose(&thicker, budget);
        fitted = (around, error + growth.norm());
    }
    fitted
}
