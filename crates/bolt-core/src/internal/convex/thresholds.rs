//! The thresholds that all convex queries share. Those without a unit are shares of the shapes' size.

use crate::error::usable_margin;
use crate::internal::math::{SLOP, larger, smaller};

/// No search refines further than this, which is less than an `f32` answer can show. It also keeps
/// every simplex thick enough for `f64` to orient.
pub const RESOLUTION: f64 = SLOP / 8.0;

/// However generous the tolerance, distances and depths are refined at least this far.
pub const COARSEST_ACCURACY: f64 = 1e-4;

/// How much of the gap between two shapes counts toward their size. Two points have no size of
/// their own, yet `f64` still rounds their offset.
const OFFSET_SHARE: f64 = 1e-6;

/// The size of two points at one place, so that no threshold is ever zero.
const MIN_SIZE: f64 = 1e-30;

/// Polytopes need about ten steps, and curved shapes at zero tolerance about forty.
pub const MAX_STEPS: usize = 128;

/// The thresholds of one query, as lengths.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Shapes this close are in contact.
    pub contact: f64,
    /// A length is settled once its upper and lower bounds are this close.
    pub accuracy: f64,
    /// Bounds this close settle anything, even which side of `contact` a gap is on.
    pub resolution: f64,
}

impl Thresholds {
    /// For shapes whose circumradii sum to `bounding_radius`, about `offset` apart.
    #[inline(always)]
    pub fn new(bounding_radius: f64, offset: f64, tolerance: f32) -> Self {
        let size = bounding_radius + (offset * OFFSET_SHARE + MIN_SIZE);
        let tolerance = usable_tolerance(tolerance) as f64;
        let resolution = RESOLUTION * size;
        Self {
            contact: larger(tolerance, SLOP * size),
            accuracy: larger(smaller(0.5 * tolerance, COARSEST_ACCURACY * size), resolution),
            resolution,
        }
    }

    /// The gap that rounding alone can open.
    #[inline(always)]
    pub fn slop(&self) -> f64 {
        self.resolution * (SLOP / RESOLUTION)
    }
}

/// A negative or NaN tolerance counts as none, just as such a margin does.
#[inline(always)]
pub const fn usable_tolerance(tolerance: f32) -> f32 {
    usable_margin(tolerance)
}
