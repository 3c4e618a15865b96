//! The smallest lengths that a decomposition tells apart.

use crate::fit::PADDING;

/// A point this near a cut, relative to the diagonal, lies in it: files round to about six digits.
pub(super) const SNAP: f64 = 2e-5;

/// A smaller tolerance would chase the rounding that [`SNAP`] allows, or a flat hull's padding.
pub(super) const MIN_TOLERANCE: f64 = PADDING + SNAP / 4.0;
