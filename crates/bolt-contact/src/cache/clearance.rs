//! The proof of a near miss: a separating plane, less the motion since it was found.
//!
//! This is the bound of Mirtich's conservative advancement ("Impulse-based Dynamic Simulation of Rigid
//! Body Systems", 1996): a gap along an axis closes by no more than the shift along it and the swing.

use bolt_core::Vector;
use bolt_core::internal::{DVec, Pair};

use super::placement::Placement;
use crate::dispatch::signed_distance;
use crate::input::ConvexQuery;

/// Bounds the error of the few `f32` steps below, as a share of the lengths in them.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clearance {
    /// The unit normal of the plane, from B toward A.
    pub axis: Vector,
    /// How much wider than the tolerance and the prediction the gap along it was.
    spare: f32,
    /// The factor on the swing, which allows for rounding and for the quaternions' lengths.
    leverage: f32,
}

impl Clearance {
    /// `None` unless the shapes have room to spare. `hint` is a likely axis.
    pub fn new(query: &ConvexQuery, pair: &Pair, hint: Option<DVec>) -> Option<Self> {
        let (nearest, placement) =
            (signed_distance(pair, f64::INFINITY, hint)?, Placement::of(query));
        let gap = pair.separation_along(nearest.normal);
        let spare = (gap - pair.thresholds.contact - query.prediction as f64) as f32;
        let spare = spare - ROUNDING * placement.offset.abs().sum();
        let leverage = (1.0 + ROUNDING) / placement.least_norm();
        (spare > 0.0 && leverage > 0.0).then_some(Self {
            axis: nearest.normal.to_vector(),
            spare,
            leverage,
        })
    }

    /// Whether the shapes are still apart, having stood at `placement` when this was found.
    #[inline(always)]
    pub fn holds(&self, query: &ConvexQuery, placement: &Placement) -> bool {
        let shift = placement.shift(query);
        let closing = placement.swing(query) * self.leverage - shift.dot(&self.axis);
        closing + ROUNDING * shift.abs().sum() < self.spare
    }
}
