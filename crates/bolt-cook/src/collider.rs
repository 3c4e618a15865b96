//! The result of cooking, and the cooking of one hull.

use bolt_core::internal::to_f64;
use bolt_core::{Aabb, HullData, HullPiece, Polytope, Vector};
use bolt_import::internal::{UnitFrame, narrow};
use bolt_import::{CookError, Model};
use rayon::prelude::*;

use crate::budget::Budget;
use crate::deviation::Deviation;
use crate::enclose::enclose;
use crate::geometry::{hull_around, vertices_of};
use crate::solid::Solid;

/// The search for the worst error ends when it is known to within this factor.
const ERROR_PRECISION: f64 = 1.02;

/// It also ends when the error is at most this share of the diagonal.
const ROUNDING: f64 = 1e-6;

/// At the latest it ends after this many steps, with its samples about 1% of the diagonal apart.
const ERROR_STEPS: usize = 20_000;

/// Convex hulls that together enclose a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cooked {
    /// The hulls, where the model stands. Their reference size is that of the model's bounds.
    pub hulls: HullData,
    /// The furthest that a hull's surface stands out from the model, in the model's units.
    ///
    /// It comes from a search, so it may be a little low, but is never high.
    #[doc(alias("concavity", "Hausdorff distance"))]
    pub error: f32,
    /// The furthest that the [`Budget`] moved a hull's surface outwards.
    pub budget_error: f32,
    /// The sum of the hulls' volumes, in which overlaps count twice.
    pub volume: f32,
}

/// One hull that encloses the model: its exact hull if the budget allows, or else one around that.
///
/// ```
/// use bolt::cook::{Budget, Model, single_hull};
/// use bolt::{Sphere, tessellate};
///
/// let ball = tessellate(&Sphere::new(1.0)?, 1e-3)?;
/// let model = Model::new(ball.vertices().to_vec(), ball.triangles().to_vec())?;
/// let cooked = single_hull(&model, Budget::PHYSX_GPU)?;
/// assert!(cooked.hulls.hulls()[0].vertices().len() <= 64);
/// assert!(cooked.error < 0.2);
/// # Ok::<(), bolt::cook::CookError>(())
/// ```
///
/// # Errors
/// If the model is so large that its size or its hull is out of range.
#[doc(alias("convex hull", "hull simplification"))]
pub fn single_hull(model: &Model, budget: Budget) -> Result<Cooked, CookError> {
    let solid = Solid::new(model);
    let hull = hull_around(solid.triangles().as_flattened().iter().copied());
    Cooked::new(model, &solid, &[hull], budget)
}

impl Cooked {
    /// Brings hulls in the solid's frame within the budget, and measures them.
    pub(crate) fn new(
        model: &Model,
        solid: &Solid,
        hulls: &[Polytope],
        budget: Budget,
    ) -> Result<Self, CookError> {
        let frame = &solid.frame;
        let fitted: Vec<Fitted> =
            hulls.par_iter().map(|hull| Fitted::new(hull, frame, budget)).collect();
        let local: Vec<Polytope> = fitted.iter().map(|fitted| fitted.in_frame(frame)).collect();
        let mut deviation = Deviation::new(solid, &local);
        deviation
            .refine(ERROR_STEPS, |lower, upper| upper <= ROUNDING.max(lower * ERROR_PRECISION));
        let budget_error = fitted.iter().map(|fitted| fitted.error).fold(0.0, f64::max);
        let pieces = fitted.iter().map(|Fitted { offset, hull, .. }| {
            HullPiece::new(*offset, hull.vertices().into(), hull.triangles().into())
        });
        Ok(Self {
            hulls: HullData::new(model.bounds().size(), pieces.collect::<Result<_, _>>()?)?,
            error: (deviation.worst() * frame.unit) as f32,
            budget_error: budget_error as f32,
            volume: fitted.iter().map(|fitted| f64::from(fitted.hull.volume())).sum::<f64>() as f32,
        })
    }
}

/// A hull within its budget, in the model's units and about its own center.
struct Fitted {
    offset: Vector,
    hull: Polytope,
    error: f64,
}

impl Fitted {
    fn new(hull: &Polytope, frame: &UnitFrame, budget: Budget) -> Self {
        let center = to_f64(Aabb::from_points(hull.vertices().iter().copied()).center());
        let offset = narrow(center * frame.unit + frame.origin);
        let shift = frame.origin - to_f64(offset);
        let exact = hull_around(vertices_of(hull).map(|vertex| vertex * frame.unit + shift));
        let (hull, error) = enclose(&exact, budget);
        Self { offset: offset.coords, hull, error }
    }

    fn in_frame(&self, frame: &UnitFrame) -> Polytope {
        let center = frame.local(self.offset.into());
        hull_around(vertices_of(&self.hull).map(|vertex| vertex / frame.unit + center))
    }
}
