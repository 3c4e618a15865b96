//! What the stages share: the solid, and the test of a hull's concavity.

use bolt_core::Polytope;

use crate::deviation::Deviation;
use crate::solid::Solid;

/// Enough steps to find a piece's error within a small factor.
const ROUGH_STEPS: usize = 32;

/// A piece in which this many steps find nothing over the tolerance counts as within it.
const THOROUGH_STEPS: usize = 2000;

pub(super) struct Decomposition<'a> {
    pub(super) solid: &'a Solid,
    pub(super) tolerance: f64,
}

impl Decomposition<'_> {
    /// Roughly how far the hull stands out from the solid, if that is over the tolerance.
    pub(super) fn excess_concavity(&self, hull: &Polytope) -> Option<f64> {
        let mut deviation = Deviation::new(self.solid, [hull]);
        deviation.refine(ROUGH_STEPS, |lower, upper| upper <= self.tolerance.max(2.0 * lower));
        deviation.refine(THOROUGH_STEPS, |lower, upper| {
            lower > self.tolerance || upper <= self.tolerance
        });
        Some(deviation.worst()).filter(|&error| error > self.tolerance)
    }
}
