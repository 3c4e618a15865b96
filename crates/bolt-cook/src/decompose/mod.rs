//! Approximate convex decomposition: cut too finely, join what is cheapest, and then move the cuts.
//!
//! As in Wei, Liu, Ling and Su, "Approximate Convex Decomposition for 3D Meshes with
//! Collision-Aware Concavity and Tree Search" (2022), the mesh itself is cut by planes, and a piece
//! is judged by its concavity: how far its hull stands out.

mod candidates;
mod cluster;
mod cuts;
mod fragment;
mod job;
mod merge;
mod piece;
mod recut;
mod split;
mod tolerance;
mod wireframe;

use std::ops::ControlFlow;

use bolt_import::internal::{budget_too_small, invalid_tolerance};
use bolt_import::{CookError, Model};
use job::Decomposition;
use piece::Piece;
use rayon::prelude::*;
use tolerance::MIN_TOLERANCE;

use crate::budget::Budget;
use crate::collider::Cooked;
use crate::solid::Solid;

/// The model is cut into this many pieces for each hull. More gains little, at a cost in time.
const SURPLUS: usize = 2;

/// A small hull budget still needs this many pieces to choose its joins from.
const MIN_PIECES: usize = 8;

/// How a model is to be decomposed.
///
/// ```
/// use bolt::cook::{Budget, DecomposeOptions};
///
/// let coarse = DecomposeOptions::default().with_max_hulls(8).with_budget(Budget::MJX);
/// assert_eq!(coarse.max_hulls(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DecomposeOptions {
    tolerance: f32,
    max_hulls: usize,
    budget: Budget,
}

impl Default for DecomposeOptions {
    fn default() -> Self {
        Self { tolerance: 0.01, max_hulls: 64, budget: Budget::PHYSX }
    }
}

impl DecomposeOptions {
    /// How far a hull may stand out from the model, as a share of its diagonal. The default is
    /// 0.01. At 0, hulls are added until there are `max_hulls`, or until they fit exactly.
    #[doc(alias = "concavity")]
    #[must_use]
    pub fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// The most hulls, even if they then miss the tolerance. The default is 64.
    #[must_use]
    pub fn with_max_hulls(self, max_hulls: usize) -> Self {
        Self { max_hulls, ..self }
    }

    /// The limits on each hull, even if it then misses the tolerance. The default is
    /// [`Budget::PHYSX`].
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// See [`DecomposeOptions::with_tolerance`].
    pub fn tolerance(&self) -> f32 {
        self.tolerance
    }

    /// See [`DecomposeOptions::with_max_hulls`].
    pub fn max_hulls(&self) -> usize {
        self.max_hulls
    }

    /// See [`DecomposeOptions::with_budget`].
    pub fn budget(&self) -> Budget {
        self.budget
    }

    pub(crate) fn check(&self) -> Result<(), CookError> {
        if self.max_hulls == 0 {
            return Err(budget_too_small("hull budget", 0, 1));
        }
        if !(0.0..f32::INFINITY).contains(&self.tolerance) {
            return Err(invalid_tolerance(self.tolerance));
        }
        Ok(())
    }
}

/// Convex hulls that cover the model's surface and inside, and keep its cavities and handles.
///
/// It runs on rayon's current pool, and gives the same bits on any number of threads.
///
/// ```
/// use bolt::cook::{DecomposeOptions, Model, decompose};
/// use bolt::Point;
///
/// // Two spikes that meet at their tips.
/// let corner = |i: usize| Point::from(std::array::from_fn(|axis| [0.0, 1.0][usize::from(i == axis + 1)]));
/// let positions = (0..4).map(corner).chain((0..4).map(|i| -corner(i))).collect();
/// let spike = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
/// let other = spike.map(|[a, b, c]| [c + 4, b + 4, a + 4]);
/// let model = Model::new(positions, [spike, other].concat())?;
///
/// let cooked = decompose(&model, &DecomposeOptions::default())?;
/// assert_eq!(cooked.hulls.hulls().len(), 2);
/// # Ok::<(), bolt::cook::CookError>(())
/// ```
///
/// # Errors
/// If an option is out of range, or the model is so large that its size or a hull is.
#[doc(alias("convex decomposition", "ACD", "VHACD", "CoACD"))]
pub fn decompose(model: &Model, options: &DecomposeOptions) -> Result<Cooked, CookError> {
    decompose_with_progress(model, options, |_| ControlFlow::Continue(()))
}

/// As [`decompose`], calling `progress` on this thread with a share that rises from 0 to 1.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use bolt::cook::{CookError, DecomposeOptions, Model, decompose_with_progress};
/// use bolt::Point;
///
/// let corners = vec![Point::origin(), Point::new(3.0, 0.0, 0.0), Point::new(0.0, 2.0, 0.0)];
/// let model = Model::new(corners, vec![[0, 1, 2]])?;
///
/// let halfway = |share| if share < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
/// let result = decompose_with_progress(&model, &DecomposeOptions::default(), halfway);
/// assert!(matches!(result, Err(CookError::Cancelled)));
/// # Ok::<(), CookError>(())
/// ```
///
/// # Errors
/// As for [`decompose`], and [`CookError::Cancelled`] as soon as `progress` breaks.
pub fn decompose_with_progress(
    model: &Model,
    options: &DecomposeOptions,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Cooked, CookError> {
    options.check()?;
    let mut report = |share| progress(share).continue_value().ok_or(CookError::Cancelled);
    report(0.0)?;
    let solid = Solid::new(model);
    let job =
        Decomposition { solid: &solid, tolerance: f64::from(options.tolerance).max(MIN_TOLERANCE) };
    let count = options.max_hulls;
    let pieces =
        job.split(count.saturating_mul(SURPLUS).max(MIN_PIECES), |share| report(0.5 * share))?;
    let mut pieces = job.merge(pieces, count, |share| report(0.5 + 0.1 * share))?;
    job.recut(&mut pieces, |share| report(0.6 + 0.35 * share))?;
    debug_assert!(pieces.len() <= count);
    let hulls: Vec<_> = pieces.par_iter().map(Piece::exact_hull).collect();
    let cooked = Cooked::new(model, &solid, &hulls, options.budget)?;
    report(1.0)?;
    Ok(cooked)
}
