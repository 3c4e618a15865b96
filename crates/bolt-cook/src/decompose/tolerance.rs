//! The smallest lengths that a decomposition tells apart.

/// A point this near a cut, relative to the diagonal, lies in it: files round to about six digits.
pub(super) const SNAP: f64 = 2e-5;

/// A smaller tolerance would chase the rounding that [`SNAP`] allows.
pub(super) const MIN_TOLERANCE: f64 = 5.0 * SNAP;
