//! Approximate convex decomposition: cut the worst piece, move the cuts around it, and join
//! what need not be apart.
//!
//! As in Wei, Liu, Ling and Su, "Approximate Convex Decomposition for 3D Meshes with
//! Collision-Aware Concavity and Tree Search" (2022), the mesh itself is cut by planes, and a piece
//! is judged by its concavity: how far its hull stands out.

mod candidates;
mod cluster;
mod cuts;
mod depth;
mod fragment;
mod grow;
mod improve;
mod job;
mod notes;
mod partition;
mod piece;
mod recut;
mod sketch;
mod split;
mod tolerance;
mod wireframe;

use std::ops::ControlFlow;

use bolt_import::internal::{budget_too_small, invalid_tolerance};
use bolt_import::{CookError, Inside, Model};
use job::Decomposition;
use tolerance::MIN_TOLERANCE;

use crate::collider::{Cooked, widest_gap};
use crate::deviation::Deviation;
use crate::fit::{Budget, Demands};
use crate::solid::Solid;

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
    max_error: Option<f32>,
    max_hulls: usize,
    budget: Budget,
    inside: Inside,
}

impl Default for DecomposeOptions {
    fn default() -> Self {
        Self {
            tolerance: 0.01,
            max_error: None,
            max_hulls: 64,
            budget: Budget::PHYSX,
            inside: Inside::Auto,
        }
    }
}

impl DecomposeOptions {
    /// How far a hull may stand out from the model, as a share of its diagonal. The default is
    /// 0.01. At 0, hulls are added until there are `max_hulls`, or until they fit exactly.
    #[doc(alias = "concavity")]
    #[must_use]
    pub fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, max_error: None, ..self }
    }

    /// The tolerance as a length in the model's units, in place of a share of its diagonal.
    #[must_use]
    pub fn with_max_error(self, length: f32) -> Self {
        Self { max_error: Some(length), ..self }
    }

    /// What counts as the model's inside. The default is [`Inside::Auto`].
    #[must_use]
    pub fn with_inside(self, inside: Inside) -> Self {
        Self { inside, ..self }
    }

    /// The most hulls, even if they then miss the tolerance. The default is 64.
    #[must_use]
    pub fn with_max_hulls(self, max_hulls: usize) -> Self {
        Self { max_hulls, ..self }
    }

    /// The limits on each hull. One that they keep from fitting is split. The default is
    /// [`Budget::PHYSX`].
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// See [`DecomposeOptions::with_tolerance`].
    pub fn tolerance(&self) -> f32 {
        self.tolerance
    }

    /// See [`DecomposeOptions::with_max_error`].
    pub fn max_error(&self) -> Option<f32> {
        self.max_error
    }

    /// See [`DecomposeOptions::with_inside`].
    pub fn inside(&self) -> Inside {
        self.inside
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
        let tolerance = self.max_error.unwrap_or(self.tolerance);
        if !(0.0..f32::INFINITY).contains(&tolerance) {
            return Err(invalid_tolerance(tolerance));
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
    progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Cooked, CookError> {
    decompose_for(model, options, Demands { budget: options.budget, needs_volume: false }, progress)
}

pub(crate) fn decompose_for(
    model: &Model,
    options: &DecomposeOptions,
    demands: Demands,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Cooked, CookError> {
    options.check()?;
    let mut report = |share| progress(share).continue_value().ok_or(CookError::Cancelled);
    report(0.0)?;
    let solid = Solid::new(model, options.inside);
    report(0.01)?;
    let share = |length: f32| f64::from(length) / solid.frame.unit;
    let asked = options.max_error.map_or(options.tolerance.into(), share);
    let job =
        Decomposition { solid: &solid, tolerance: asked.max(MIN_TOLERANCE), demands, level: 1.0 };
    let outcome = job.run(options.max_hulls, &mut report)?;
    debug_assert!(outcome.pieces.len() <= options.max_hulls);

    let hulls = job.fitted_all(&outcome.pieces);
    let gap = if solid.invented.is_empty() {
        outcome.gap
    } else {
        widest_gap(&hulls, Deviation { ignores_lids: true, ..Deviation::thorough(&solid) }).0
    };
    let mut notes = notes::guesses(&solid.guesses, &solid.frame);
    notes.extend(notes::miss(&job, &outcome, &gap, asked, options.max_hulls));
    let cooked = Cooked { notes, ..Cooked::new(model, &solid, &hulls, gap)? };
    report(1.0)?;
    Ok(cooked)
}
