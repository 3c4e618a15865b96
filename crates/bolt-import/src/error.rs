//! Why a model could not be built, cooked or weighed.

use bolt_core::ShapeError;

/// Why a model could not be built, cooked or weighed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CookError {
    /// A vertex, an index or a setting is out of range.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A model was given no triangles.
    #[error("a model needs at least one triangle, but was given none")]
    NoTriangles,
    /// A budget is too small for any result.
    #[error("the {name} is {value}, but must be at least {least}")]
    #[non_exhaustive]
    BudgetTooSmall {
        /// Which budget it is.
        name: &'static str,
        /// What was given.
        value: usize,
        /// The smallest that works.
        least: usize,
    },
    /// A tolerance is negative or not a number.
    #[error("the tolerance is {value:?}, but must be finite and not negative")]
    #[non_exhaustive]
    InvalidTolerance {
        /// What was given.
        value: f32,
    },
    /// Exact mass properties were asked of a model with holes, or with edges that branch.
    #[error(
        "exact mass properties need a watertight model, but {open_edges} edges are open and \
         {overused_edges} have more than two triangles"
    )]
    #[non_exhaustive]
    NotClosed {
        /// The edges with one triangle.
        open_edges: usize,
        /// The edges with more than two triangles.
        overused_edges: usize,
    },
    /// Exact mass properties were asked of a model whose triangles disagree on its outside.
    #[error(
        "exact mass properties need consistent winding, but the triangles on {miswound_edges} \
         edges face opposite ways"
    )]
    #[non_exhaustive]
    WronglyWound {
        /// The edges whose two triangles disagree.
        miswound_edges: usize,
    },
    /// The progress callback asked to stop.
    #[error("the decomposition was cancelled")]
    Cancelled,
}

/// [`CookError::BudgetTooSmall`], which no other crate can construct.
pub fn budget_too_small(name: &'static str, value: usize, least: usize) -> CookError {
    CookError::BudgetTooSmall { name, value, least }
}

/// [`CookError::InvalidTolerance`], which no other crate can construct.
pub fn invalid_tolerance(value: f32) -> CookError {
    CookError::InvalidTolerance { value }
}
