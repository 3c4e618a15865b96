//! The result of cooking, and the cooking of one hull.

use bolt_core::{HullData, Point};
use bolt_import::internal::narrow;
use bolt_import::{CookError, Inside, Model};
use rayon::prelude::*;

use crate::deviation::{Deviation, Gap};
use crate::fit::{Budget, Demands, Fitted};
use crate::geometry::hull_around;
use crate::solid::Solid;

/// The steps of the search for the error of a hull that is alone, and so as large as the model.
const SINGLE_HULL_STEPS: usize = 20_000;

/// Convex hulls that together enclose a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cooked {
    /// The hulls, where the model stands. Their reference size is that of the model's bounds.
    pub hulls: HullData,
    /// The furthest that a hull's surface stands out from the model as it was given, in the model's
    /// units. A lid over a hole counts, though the hulls may fit it exactly.
    ///
    /// It comes from a search, so it may be a little low, but is never high.
    #[doc(alias("concavity", "Hausdorff distance"))]
    pub error: f32,
    /// The point of a hull's surface that stands out that far.
    pub error_at: Point,
    /// The furthest that the [`Budget`] moved a hull's surface outwards.
    pub budget_error: f32,
    /// The sum of the hulls' volumes, in which overlaps count twice.
    pub volume: f32,
    /// What was guessed about the model, and why the tolerance was missed if it was, as sentences.
    pub notes: Vec<String>,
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
    single_hull_for(model, Demands { budget, needs_volume: false })
}

pub(crate) fn single_hull_for(model: &Model, demands: Demands) -> Result<Cooked, CookError> {
    // The hull's surface is nowhere inside the model, so nothing needs to be guessed about that.
    let solid = Solid::new(model, Inside::Sheet);
    let hull = hull_around(solid.vertices().iter().copied());
    let fitted = Fitted::new(&hull, &solid.frame, demands);
    let search = Deviation { steps: SINGLE_HULL_STEPS, ..Deviation::thorough(&solid) };
    Cooked::new(model, &solid, &[&fitted], search.of(&fitted.local))
}

/// The widest gap under any of the hulls, and that hull. It is soonest found if it is under the first.
pub(crate) fn widest_gap(hulls: &[&Fitted], search: Deviation) -> (Gap, usize) {
    let first = search.of(&hulls[0].local);
    if first.distance > search.ceiling {
        return (first, 0);
    }
    let search = Deviation { floor: search.floor.max(search.precision * first.distance), ..search };
    let others: Vec<Gap> = hulls[1..].par_iter().map(|hull| search.of(&hull.local)).collect();
    let wider = |a: (Gap, usize), b: (Gap, usize)| if b.0.distance > a.0.distance { b } else { a };
    others.into_iter().zip(1..).fold((first, 0), wider)
}

impl Cooked {
    pub(crate) fn new(
        model: &Model,
        solid: &Solid,
        hulls: &[&Fitted],
        gap: Gap,
    ) -> Result<Self, CookError> {
        let frame = &solid.frame;
        let pieces = hulls.iter().map(|fitted| fitted.to_piece()).collect::<Result<_, _>>()?;
        Ok(Self {
            hulls: HullData::new(model.bounds().size(), pieces)?,
            error: (gap.distance * frame.unit) as f32,
            error_at: narrow(gap.point * frame.unit + frame.origin),
            budget_error: hulls.iter().map(|fitted| fitted.growth).fold(0.0, f64::max) as f32,
            volume: hulls.iter().map(|fitted| f64::from(fitted.hull.volume())).sum::<f64>() as f32,
            notes: Vec::new(),
        })
    }
}
